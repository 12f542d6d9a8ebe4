// Practice problems: a check file, and output that looks like a compiler's.
#pragma once

#include <cstdint>
#include <string>

namespace theorems {

enum class Difficulty : std::uint8_t {
  Easy,    ///< CHECK and NEXT.
  Medium,  ///< Also DAG and NOT.
  Hard,    ///< Also labels, counts and captures.
};

struct Problem {
  std::string checks;
  std::string input;
};

/// A seed gives the same problem on every platform. Passes, pitfalls and mismatches are about equally likely.
[[nodiscard]] Problem make_problem(std::uint32_t seed, Difficulty difficulty);

}  // namespace theorems
