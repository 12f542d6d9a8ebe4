// Constraint propagation, which makes a problem smaller before Z3 sees it. For example, a candidate of a CHECK is
// dropped if the CHECK-NEXT after it has no candidate on the following line. Each drop can allow others, so the passes
// run backwards and forwards for several rounds.
#pragma once

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// Drops candidates that no solution can use, and marks the problem refuted if a slot is left with none.
void narrow(Workspace& workspace, Problem& problem);

}  // namespace solver::exact
