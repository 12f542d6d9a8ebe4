#pragma once

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// Whether a DAG group has more members than places, by Hall's theorem. SAT solvers cannot count, and take exponential
/// time to find this out. False says nothing.
[[nodiscard]] bool is_overfull(const Workspace& workspace, const Problem& problem, const Group& group);

}  // namespace solver::exact
