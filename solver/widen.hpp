#pragma once

#include <optional>
#include <vector>

#include "solver/guess.hpp"

namespace solver {

/// Gets a guess past its obstacle, or returns directives that cannot all be met.
///
/// It looks at ever wider neighbourhoods of the obstacle. For each it asks two things: is it impossible even with all
/// else relaxed, and can it be solved with all else left where it is? For the whole file, one of the two is true.
[[nodiscard]] std::optional<std::vector<DirectiveId>> widen(Workspace& workspace, Guess& guess,
                                                            const Obstacle& obstacle);

}  // namespace solver
