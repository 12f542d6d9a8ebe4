#include "cli/investigate.hpp"

#include "suite/run_lines.hpp"

namespace cli {

Findings investigate(const Request& request) {
  const Pair& pair = request.pair;
  const auto deadline = request.deadline();
  Findings findings{.explanation = oracle::explain(pair.file(), pair.input(), deadline)};
  if (findings.explanation.verdict == oracle::Verdict::Pitfall) {
    findings.fix =
        find_fix(oracle::FixRequest{pair.draft(), pair.input(), findings.explanation,
                                    suite::other_runs(pair.draft().saved(), pair.file().options), false, deadline});
  }
  if (solver::Clock::now() < deadline)
    findings.advice = advise(pair.draft(), pair.saved_input(), pair.input(), findings.explanation);
  return findings;
}

}  // namespace cli
