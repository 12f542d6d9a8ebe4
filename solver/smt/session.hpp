// Solves one problem with Z3, adding NOT constraints lazily. A NOT such as `CHECK-NOT: [[X]]` has different matches for
// each value of X, too many to encode up front. So each model is checked by searching its gaps, each failing NOT adds a
// blocking clause, and Z3 is asked again.
#pragma once

#include <optional>
#include <vector>

#include "solver/smt/encoding.hpp"
#include "solver/smt/z3_solver.hpp"

namespace solver::smt {

/// The encoding of one problem, and an incremental Z3 solver for it.
class Session {
 public:
  Session(Workspace& workspace, const exact::Problem& problem)
      : workspace_(workspace),
        problem_(problem),
        encoding_(workspace, problem),
        z3_(workspace.z3, encoding_.formula()) {}

  /// Nothing if the problem has no solution. Throws LimitReached.
  [[nodiscard]] std::optional<exact::Picks> solve();

  /// A solution that moves the fewest steps from their current matches, then has the fewest unnatural matches, and
  /// then gives earlier steps their better candidates. If time runs out, the best so far.
  [[nodiscard]] exact::Picks improve(exact::Picks picks);

  [[nodiscard]] std::vector<DirectiveId> core() const { return z3_.core(); }

 private:
  void minimise(exact::Picks& picks, exact::Rank from);
  void settle(exact::Picks& picks, exact::SlotId slot);

  Workspace& workspace_;
  const exact::Problem& problem_;
  Encoding encoding_;
  Z3Solver z3_;
  std::vector<Literal> assumed_;
  Deadline deadline_ = workspace_.settings.deadline;
};

}  // namespace solver::smt
