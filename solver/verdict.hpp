// The last checks before either engine gives a verdict.
#pragma once

#include "solver/workspace.hpp"

namespace solver {

/// Sets the verdict to Holds if the verifier accepts the solution's assignment, and sets `limit` if it cannot tell.
/// Throws std::logic_error if it refuses.
void verify_solution(const Workspace& workspace, Solution& solution);

/// Why a set of directives that cannot all be met does not show that FileCheck must fail; empty if it does.
[[nodiscard]] std::string doubt_about(const Model& model, const std::vector<DirectiveId>& members);

}  // namespace solver
