// Decides one part of a file exactly: list the candidates, narrow them, and give Z3 what remains.
#pragma once

#include <optional>
#include <vector>

#include "solver/exact/pose.hpp"

namespace solver {

struct Decision {
  exact::Problem problem;
  std::optional<exact::Picks> picks;  ///< Nothing if there is no solution.
  /// If Z3 refuted it, the directives in its unsat core. Narrowing came first, so they alone may be no conflict.
  std::vector<DirectiveId> core;
};

/// Throws LimitReached.
[[nodiscard]] Decision decide(Workspace& workspace, const exact::Scope& scope,
                              exact::Detail detail = exact::Detail::Deciding);

/// The solution nearest to the scope's placements, for a scope that `decide` has solved with `known`.
[[nodiscard]] Decision nearest(Workspace& workspace, const exact::Scope& scope, Decision known);

}  // namespace solver
