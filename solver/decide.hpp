// Decides one part of a file exactly: list the candidates, narrow them, and give Z3 what remains.
#pragma once

#include <optional>
#include <vector>

#include "solver/exact/build_problem.hpp"

namespace solver {

struct Decision {
  exact::Problem problem;
  std::optional<exact::Picks> picks;  ///< Nothing if there is no solution.
  /// If Z3 found no solution, the directives in its unsat core. Z3 saw only the candidates that narrowing left, so
  /// these directives need not conflict without the others.
  std::vector<DirectiveId> core;
};

/// How many matches may be looked at while listing candidates. It keeps memory near 1 GB.
constexpr std::size_t budget_to_decide = 8'000'000;

/// Finds any solution of `scope`, or shows that it has none. Throws LimitReached.
[[nodiscard]] Decision decide(Workspace& workspace, const exact::Subproblem& scope,
                              exact::Detail detail = exact::Detail::Deciding, std::size_t budget = budget_to_decide);

/// What is remembered of whether some directives can be met if all others are relaxed.
class Recall {
 public:
  Recall(Workspace& workspace, std::span<const DirectiveId> directives);

  [[nodiscard]] std::optional<bool> is_possible() const;
  /// Returns `is_possible`.
  bool remember(bool is_possible);

 private:
  Workspace& workspace_;
  std::optional<std::string> shape_;
};

/// Whether `directives` can be met if all others are relaxed. Throws LimitReached.
[[nodiscard]] bool can_be_met(Workspace& workspace, std::span<const DirectiveId> directives);

/// The solution that moves the fewest steps from the scope's placements. `known` is what `decide` found for the same
/// scope, and is returned if a limit is reached.
[[nodiscard]] Decision nearest(Workspace& workspace, const exact::Subproblem& scope, Decision known);

}  // namespace solver
