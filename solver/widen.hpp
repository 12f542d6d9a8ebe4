// Finds how much of the file must be solved exactly to get past one failure of leftmost matching.
#pragma once

#include <optional>
#include <vector>

#include "solver/guess.hpp"

namespace solver {

/// Moves `guess` past its obstacle and returns nothing, or returns directives that cannot all be met.
///
/// It takes a neighbourhood of the obstacle and asks two questions. Is the neighbourhood impossible even with every
/// other directive relaxed? Then it holds a conflict. Can it be solved with every other match left where it is? Then
/// the guess adopts that solution. If both answers are no, the neighbourhood doubles. Once it covers every step up to
/// the obstacle, one answer must be yes, so the search is complete.
[[nodiscard]] std::optional<std::vector<DirectiveId>> widen(Workspace& workspace, Guess& guess,
                                                            const Obstacle& obstacle);

}  // namespace solver
