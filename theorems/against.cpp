#include "theorems/against.hpp"

#include "oracle/greedy_run.hpp"
#include "theorems/random/generator.hpp"

namespace theorems {
namespace {

constexpr std::size_t most_examples = 20;

Answer greedy_answer(const RandomCase& test_case) {
  const semantics::ParsedFile parsed = test_case.parse();
  if (parsed.refusal) return {*parsed.refusal, std::nullopt};
  const oracle::GreedyRun run = oracle::run_greedy(parsed.file, test_case.canonical_input());
  if (run.passed) return {};
  const semantics::Directive& failing = parsed.file.directives[run.errors.front().step.directive];
  return {1, failing.implicit ? std::nullopt : std::optional{failing.line}};
}

/// Error lines are compared only if both are known, since another FileCheck may format its errors differently.
bool agree(const Answer& ours, const Answer& theirs) {
  return ours.status == theirs.status &&
         (!ours.error_line || !theirs.error_line || ours.error_line == theirs.error_line);
}

Disagreement shrunk(std::uint32_t seed, const RandomCase& test_case, const Answer& theirs, const Peer& peer) {
  Disagreement last{seed, test_case, greedy_answer(test_case), theirs};
  last.shrunk = shrink(test_case, [&](const RandomCase& smaller) {
    const Answer ours = greedy_answer(smaller);
    const std::optional<Answer> other = smaller.rows.empty() ? std::nullopt : peer(smaller);
    if (!other || agree(ours, *other)) return false;
    last.ours = ours;
    last.theirs = *other;
    return true;
  });
  return last;
}

}  // namespace

Tally compare_with(const Peer& peer, std::uint32_t first_seed, std::uint32_t cases,
                   const std::function<void(std::size_t)>& progress) {
  Tally tally;
  for (std::uint32_t done = 0; done < cases; ++done) {
    progress(done);
    const RandomCase test_case = any_case(first_seed + done);
    const Answer ours = greedy_answer(test_case);
    const std::optional<Answer> theirs = peer(test_case);
    if (!theirs) {
      ++tally.unanswered;
    } else if (agree(ours, *theirs)) {
      ++tally.agreed.at(static_cast<std::size_t>(ours.status));
    } else if (++tally.disagreed <= most_examples) {
      tally.examples.push_back(shrunk(first_seed + done, test_case, *theirs, peer));
    }
  }
  return tally;
}

}  // namespace theorems
