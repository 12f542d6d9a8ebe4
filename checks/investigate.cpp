#include "checks/investigate.hpp"

namespace checks {

Investigation investigate(const Pair& pair, semantics::Deadline deadline, oracle::Confirmation confirmation) {
  Investigation investigation{
      .explanation = oracle::explain(pair.file(), pair.input(), deadline, confirmation, pair.old_input()),
      .deadline = deadline};
  if (investigation.explanation.verdict == oracle::Verdict::Pitfall) {
    investigation.fix =
        find_fix(FixRequest{pair.draft(), pair.input(), investigation.explanation, {}, false, deadline});
  }
  investigation.advice = advise(pair.draft(), pair.saved_input(), pair.input(), investigation.explanation, deadline);
  return investigation;
}

}  // namespace checks
