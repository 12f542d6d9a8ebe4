// Differential testing, for `whycheck theorems --against`: compares our greedy matcher with another FileCheck, the
// peer, on random cases that cover the whole language.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "theorems/random/random_case.hpp"

namespace theorems {

struct Answer {
  int status = 0;  ///< 0 for a pass, 1 for a failure, 2 for a file that is refused.
  /// The check line of the first error, if that error is in the check file.
  std::optional<semantics::Line> error_line;
};

/// Runs the other FileCheck on a case. Returns nothing if it crashed or hung.
using Peer = std::function<std::optional<Answer>(const RandomCase&)>;

struct Disagreement {
  std::uint32_t seed = 0;
  RandomCase shrunk;
  Answer ours;
  Answer theirs;
};

struct Tally {
  std::array<std::size_t, 3> agreed{};  ///< The number of cases that agreed, indexed by exit status.
  std::size_t unanswered = 0;
  std::size_t disagreed = 0;
  std::vector<Disagreement> examples;  ///< The first few disagreements.
};

/// `progress` is told how many cases are done.
[[nodiscard]] Tally compare_with(const Peer& peer, std::uint32_t first_seed, std::uint32_t cases,
                                 const std::function<void(std::size_t)>& progress);

}  // namespace theorems
