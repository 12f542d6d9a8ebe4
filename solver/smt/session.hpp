#pragma once

#include <optional>
#include <vector>

#include "solver/smt/encoding.hpp"
#include "solver/smt/z3_solver.hpp"

namespace solver::smt {

/// Solves one problem with Z3: solve, judge the NOTs, add the instances that were broken, and solve again.
class Session {
 public:
  Session(Workspace& workspace, const exact::Problem& problem, const semantics::Source* input = nullptr)
      : workspace_(workspace),
        problem_(problem),
        encoding_(workspace, problem, input),
        z3_(workspace.z3, encoding_.formula()) {}

  /// Throws LimitReached.
  [[nodiscard]] std::optional<exact::Picks> solve();

  /// A solution that moves the fewest steps from their current matches, then has the fewest unnatural matches, and
  /// then gives earlier steps their better candidates. If time runs out, the best so far.
  [[nodiscard]] exact::Picks improve(exact::Picks picks);

  [[nodiscard]] std::vector<DirectiveId> core() const { return z3_.core(); }
  [[nodiscard]] const Formula& formula() { return encoding_.formula(); }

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
