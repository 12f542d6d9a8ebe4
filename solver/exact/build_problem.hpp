// Builds the constraint problem (problem.hpp) for a chosen part of the check file.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// The part of the file that a problem is about. All three lists are sorted.
struct Subproblem {
  /// The steps whose matches are to be found.
  std::vector<StepId> free;
  std::vector<StepId> fixed;  ///< The steps that keep the match they have in `placements`.
  std::vector<DirectiveId> nots;
  /// If given, uses read the values that steps outside `free` have captured here, and free steps prefer the matches
  /// that they have here.
  const Placements* placements = nullptr;
};

/// All the steps and NOTs of some directives.
[[nodiscard]] Subproblem scope_of(const Model& model, std::span<const DirectiveId> directives);

/// Which matches are listed as candidates.
enum class Detail : std::uint8_t {
  Deciding,    ///< Just enough candidates that a solution exists if any does.
  Preferring,  ///< As Deciding, plus each step's current and natural matches (see Rank), ranked first.
  Unbounded,   ///< Also the matches that the order and line rules would exclude.
  /// Only matches inside the step's placement, if it has one. A solution is valid, but finding none proves nothing.
  Confined,
};

/// Throws LimitReached after looking at more than `budget` matches.
[[nodiscard]] Problem build_problem(Workspace& workspace, const Subproblem& scope, Detail detail, std::size_t budget);

}  // namespace solver::exact
