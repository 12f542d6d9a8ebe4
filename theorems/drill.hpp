// Practice problems: a check file, and output that looks like a compiler's.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace theorems {

enum class Difficulty : std::uint8_t {
  Easy,    ///< CHECK and NEXT.
  Medium,  ///< Also DAG and NOT.
  Hard,    ///< Also labels, counts and captures.
};

/// A feature that a problem must have, beyond those of its difficulty.
enum class Topic : std::uint8_t { Any, Same, Regex };

constexpr std::array<std::string_view, 3> difficulty_names{"easy", "medium", "hard"};
constexpr std::array<std::string_view, 3> topic_names{"any", "same", "regex"};

struct Problem {
  std::string checks;
  std::string input;
};

/// A seed gives the same problem on every platform. Passes, pitfalls and mismatches are about equally likely.
[[nodiscard]] Problem make_problem(std::uint32_t seed, Difficulty difficulty, Topic topic);

}  // namespace theorems
