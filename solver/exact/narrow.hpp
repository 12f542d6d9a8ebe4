#pragma once

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// Drops candidates that no solution can use, and marks the problem refuted if a slot is left with none.
void narrow(Workspace& workspace, Problem& problem);

}  // namespace solver::exact
