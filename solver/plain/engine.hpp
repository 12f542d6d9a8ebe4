// What the plain encoding is used for: confirming conflicts, deciding a file with Z3 alone, and `--emit-smt2`. The last
// two are declared in solver.hpp.
#pragma once

#include "solver/workspace.hpp"

namespace solver::plain {

/// Has Z3 show that the members of each conflict cannot all be met, and sets `confirmed` where it does. It stays false if
/// the formula is too large or too hard, or if the time runs out. Throws std::logic_error if Z3 finds that they can.
void confirm(Workspace& workspace, std::vector<Conflict>& conflicts);

}  // namespace solver::plain
