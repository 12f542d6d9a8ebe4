// Judging a choice of candidates without Z3.
#pragma once

#include <optional>
#include <vector>

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// Gives each slot in turn its best candidate that fits those before it, and never goes back. After narrowing, this
/// solves any problem whose constraints form a chain. It does not look for the matches of NOTs that are found lazily.
[[nodiscard]] std::optional<Picks> pick_in_turn(Workspace& workspace, const Problem& problem);

/// A clause for each NOT that matches in its gap, or cannot be evaluated, under `picks`.
[[nodiscard]] std::vector<BlockingClause> violated_nots(Workspace& workspace, const Problem& problem,
                                                        const Picks& picks);

}  // namespace solver::exact
