// Has Z3 judge the solver's conflicts, as the verifier judges its assignments.
#pragma once

#include <memory>

#include "solver/solver.hpp"

namespace solver {

namespace smt {
class Z3Context;
}

class Judge {
 public:
  /// Starts Z3, which takes longer than solving most files.
  Judge();

  /// For each conflict, whether Z3 answers `unsat` on the plain encoding of its members alone. It is false if the
  /// formula is too large or too hard, or if the time runs out. Throws std::logic_error if Z3 finds that they can all
  /// be met.
  [[nodiscard]] std::vector<bool> confirm(const semantics::CheckFile& file, std::string_view input,
                                          const std::vector<Conflict>& conflicts, Deadline deadline) const;

 private:
  std::shared_ptr<smt::Z3Context> z3_;
};

}  // namespace solver
