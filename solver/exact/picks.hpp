// Picks candidates greedily, and checks a choice of candidates against the NOTs. Neither needs Z3.
#pragma once

#include <optional>
#include <vector>

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// Gives each slot in turn its best candidate that fits the earlier picks, without backtracking. After narrowing, this
/// solves any problem whose constraints form a chain. It avoids only the NOT matches in Group::forbidden, so the caller
/// must check the result with `violated_nots`.
[[nodiscard]] std::optional<Picks> pick_in_turn(Workspace& workspace, const Problem& problem);

/// A clause for each NOT that matches in its gap, or cannot be evaluated, under `picks`.
[[nodiscard]] std::vector<BlockingClause> violated_nots(Workspace& workspace, const Problem& problem,
                                                        const Picks& picks);

}  // namespace solver::exact
