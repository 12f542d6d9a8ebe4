// Greedy beside another FileCheck, on random cases over the whole language.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "theorems/random/random_case.hpp"

namespace theorems {

struct Answer {
  int status = 0;                             ///< 0 for a pass, 1 for a failure, 2 for a file that is refused.
  std::optional<semantics::Line> error_line;  ///< Of the check file, if the first error is there.
};

/// Gives nothing if the program crashed or hung.
using Peer = std::function<std::optional<Answer>(const RandomCase&)>;

struct Disagreement {
  std::uint32_t seed = 0;
  RandomCase shrunk;
  Answer ours;
  Answer theirs;
};

struct Tally {
  std::array<std::size_t, 3> agreed{};  ///< By exit status.
  std::size_t unanswered = 0;
  std::size_t disagreed = 0;
  std::vector<Disagreement> examples;  ///< The first few.
};

/// `progress` is told how many cases are done.
[[nodiscard]] Tally compare_with(const Peer& peer, std::uint32_t first_seed, std::uint32_t cases,
                                 const std::function<void(std::size_t)>& progress);

}  // namespace theorems
