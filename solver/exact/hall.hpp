// Refutes a DAG group by counting, as when ten `CHECK-DAG: load` face nine loads. That is the pigeonhole problem, on
// which a SAT solver takes exponential time.
//
// Choose a set of input bytes, the pins, such that every candidate covers one. Members may not overlap, so each needs a
// pin of its own. If no bipartite matching gives every member a pin, the group has no solution.
#pragma once

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// True if the group's members cannot all have disjoint matches. False does not show that they can.
[[nodiscard]] bool is_overfull(const Workspace& workspace, const Problem& problem, const Group& group);

}  // namespace solver::exact
