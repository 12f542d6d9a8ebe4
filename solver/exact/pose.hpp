#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// The part of the file that a problem is about. All three lists are sorted.
struct Scope {
  std::vector<StepId> free;
  std::vector<StepId> fixed;  ///< Held to their placements.
  std::vector<DirectiveId> nots;
  /// If given, steps that are not free lend their values, and free steps prefer to stay.
  const Placements* placements = nullptr;
};

/// All the steps and NOTs of some directives.
[[nodiscard]] Scope scope_of(const Model& model, std::span<const DirectiveId> directives);

enum class Detail : std::uint8_t {
  Deciding,    ///< Just enough candidates that a solution exists if any does.
  Preferring,  ///< Those, and the natural ones, ranked.
  Unbounded,   ///< Without using order or line rules to leave any out.
  Confined,  ///< Only those inside a step's placement, if it has one. A solution is then real, but a refutation is not.
};

/// Throws LimitReached after looking at more than `budget` matches.
[[nodiscard]] Problem pose(Workspace& workspace, const Scope& scope, Detail detail, std::size_t budget);

}  // namespace solver::exact
