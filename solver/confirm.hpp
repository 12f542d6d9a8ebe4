// Has Z3 judge the solver's conflicts, as the verifier judges its assignments.
#pragma once

#include <future>
#include <memory>
#include <span>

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
  /// be met. If `policy` allows another thread, many conflicts are shared with a second Z3 on that.
  [[nodiscard]] std::vector<bool> confirm(const semantics::CheckFile& file, std::string_view input,
                                          std::span<const Conflict> conflicts, Deadline deadline,
                                          std::launch policy = std::launch::deferred) const;

 private:
  std::shared_ptr<smt::Z3Context> z3_;
};

}  // namespace solver
