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
  semantics::Deadline deadline;  ///< Also for what a renderer looks up.
};

/// The explanation of a pair, with a repair or hints where there are any. Throws LimitReached.
[[nodiscard]] Investigation investigate(const Pair& pair, semantics::Deadline deadline);

}  // namespace checks
