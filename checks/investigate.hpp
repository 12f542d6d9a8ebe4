// The whole analysis behind `whycheck explain`: the verdict with its evidence, and then a repair or hints.
#pragma once

#include "checks/fix/fix.hpp"
#include "checks/fix/hints.hpp"
#include "checks/pair.hpp"
#include "oracle/explain.hpp"

namespace checks {

/// All that `explain` has found.
struct Investigation {
  oracle::Explanation explanation;
  Fix fix;
  Advice advice;
  semantics::Deadline deadline;  ///< Also bounds the searches that a renderer makes later.
};

/// The explanation of a pair, with a repair or hints where there are any. Throws LimitReached.
[[nodiscard]] Investigation investigate(const Pair& pair, semantics::Deadline deadline,
                                        oracle::Confirmation confirmation = oracle::Confirmation::InTurn);

}  // namespace checks
