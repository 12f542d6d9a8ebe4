// Cuts a set of directives that cannot all be met down to a minimal conflict, by deletion: leave some members out,
// solve again, and drop them for good if the rest is still impossible.
#pragma once

#include <vector>

#include "solver/workspace.hpp"

namespace solver {

struct Shrunk {
  std::vector<DirectiveId> directives;
  bool minimal = true;
};

/// `directives` must be impossible to meet together. Returns a subset that is still impossible, but becomes possible if
/// any one member is relaxed. Given a choice, it keeps the directives nearest to `focus`. If a limit stops it early,
/// the subset is impossible but not marked minimal.
[[nodiscard]] Shrunk shrink(Workspace& workspace, std::vector<DirectiveId> directives, DirectiveId focus);

}  // namespace solver
