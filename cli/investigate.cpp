#include "cli/investigate.hpp"

#include "suite/run_lines.hpp"

namespace cli {

Investigation investigate(const Pair& pair, semantics::Deadline deadline) {
  Investigation investigation{.explanation = oracle::explain(pair.file(), pair.input(), deadline),
                              .deadline = deadline};
  if (investigation.explanation.verdict == oracle::Verdict::Pitfall) {
    investigation.fix =
        find_fix(oracle::FixRequest{pair.draft(), pair.input(), investigation.explanation,
                                    suite::other_runs(pair.draft().saved(), pair.file().options), false, deadline});
  }
  investigation.advice = advise(pair.draft(), pair.saved_input(), pair.input(), investigation.explanation, deadline);
  return investigation;
}

}  // namespace cli
