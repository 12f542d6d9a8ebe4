#pragma once

#include <vector>

#include "solver/workspace.hpp"

namespace solver {

struct Shrunk {
  std::vector<DirectiveId> directives;
  bool minimal = true;
};

/// Drops members from directives that cannot all be met, until relaxing any one of the rest would let them be. It keeps
/// those nearest to `focus` where it has a choice. If a limit stops it, what it returns is still impossible.
[[nodiscard]] Shrunk shrink(Workspace& workspace, std::vector<DirectiveId> directives, DirectiveId focus);

}  // namespace solver
