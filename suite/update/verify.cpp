#include "suite/update/verify.hpp"

#include <fmt/format.h>

#include <map>
#include "oracle/draft.hpp"
#include "oracle/greedy_run.hpp"
#include "suite/lint/test_file.hpp"
#include "suite/refusal.hpp"
#include "suite/review.hpp"
#include "suite/update/old_checks.hpp"

namespace suite::update {
namespace {

using Names = std::set<std::string>;

/// The test with the checks of some functions made into blanks.
semantics::Source without(const semantics::Source& test, const std::vector<OldBlock>& blocks, const Names& functions) {
  std::string text{test.text()};
  for (const OldBlock& block : blocks) {
    if (!functions.contains(block.function)) continue;
    for (const lint::Mark* mark : block.marks)
      std::fill(text.begin() + (mark->word.begin() - test.text().begin()),
                text.begin() + (mark->rest.end() - test.text().begin()), ' ');
  }
  return {test.name(), std::move(text)};
}

/// The functions that are not asked for, and whose checks fail as they stand.
Names failing_already(const semantics::Source& test, const MadeCall& call, const Options& asked) {
  const lint::TestFile file{test.text(), {call.options}};
  const std::vector<OldBlock> blocks = old_blocks(file.marks.live);
  std::map<semantics::Line, const std::string*> owners;
  Names hidden;
  for (const OldBlock& block : blocks) {
    if (block.function.empty()) continue;
    if (asked.covers(block.function)) hidden.insert(block.function);
    for (const lint::Mark* mark : block.marks) owners[mark->line] = &block.function;
  }
  const std::string output = canonical(call.output, call.options.blanks());
  semantics::Options options = call.options;
  options.allow_unused_prefixes = true;
  // A label that is not found ends the run, and so hides the failures after it.
  for (Names failing;;) {
    const semantics::Source rest = without(test, blocks, hidden);
    const oracle::Draft draft{rest, options};
    if (!draft.is_valid()) return failing;
    const std::size_t known = failing.size();
    for (const auto& error : oracle::run_greedy(draft.file(), output).errors) {
      const semantics::Directive& directive = draft.file().directives[error.step.directive];
      if (const auto owner = owners.find(directive.line); !directive.implicit && owner != owners.end())
        failing.insert(*owner->second);
    }
    if (failing.size() == known) return failing;
    hidden.insert(failing.begin(), failing.end());
  }
}

void require_pass(const semantics::Source& test, const semantics::Options& options, const std::string& output,
                  const std::string& origin, const semantics::Source& old_test,
                  const std::vector<semantics::Line>& kept) {
  const oracle::Draft draft{test, options};
  if (!draft.is_valid())
    throw Refusal("unverified", fmt::format("FileCheck would refuse the new checks in {}: {}", origin,
                                            draft.parsed().faults.back().message));
  const oracle::GreedyRun run = oracle::run_greedy(draft.file(), canonical(output, options.blanks()));
  if (run.passed) return;
  const semantics::Directive& failing = draft.file().directives[run.errors.front().step.directive];
  const std::string written =
      failing.implicit ? "--implicit-check-not=" + std::string{failing.text} : std::string{oracle::whole_text(failing)};
  const std::string_view failing_line = failing.implicit ? "" : test.text_of(failing.line);
  for (const semantics::Line line : kept) {
    if (old_test.text_of(line) != failing_line) continue;
    throw Refusal("unreplaced",
                  fmt::format("no generated check would replace {} on line {}, and {} would fail there",
                              lint::quoted(written), line.value(), origin),
                  "Generated checks cover only the functions that the output has. Bring that check up to date, or "
                  "delete it if it no longer matters.");
  }
  throw Refusal("unverified", fmt::format("with the new checks, {} would fail at {}", origin, lint::quoted(written)),
                "A check that was left alone may be stale or in the way, or the RUN lines may print their functions in "
                "different orders.");
}

}  // namespace

Names verify(const semantics::Source& old_test, const Rewritten& rewritten, const std::vector<MadeCall>& old_calls,
             const Options& asked) {
  const semantics::Source test{old_test.name(), rewritten.text};
  const std::vector<semantics::Options>& options = rewritten.options;
  constexpr std::chrono::minutes audit_time{1};
  Names still_failing;
  for (const MadeCall& call : old_calls) {
    if (!asked.functions.empty()) still_failing.merge(failing_already(old_test, call, asked));
  }
  const Script old_script = read_script(old_test.text());
  const lint::TestFile file{test.text(), options};
  const std::vector<OldBlock> blocks = old_blocks(file.marks.live);
  const semantics::Source tried = without(test, blocks, still_failing);
  std::vector<SeenCall> seen;
  for (const MadeCall& call : old_calls) {
    semantics::Options now = options[seen.size()];
    now.allow_unused_prefixes = now.allow_unused_prefixes || !still_failing.empty();
    require_pass(tried, now, call.output, origin_of(old_script, old_calls.size(), seen.size()), old_test,
                 rewritten.kept);
    seen.push_back({now, [&call] { return semantics::Source{"output", call.output}; }});
  }
  const Review found = review(tried, seen, {}, audit_time);
  std::set<semantics::Line> generated;
  for (const OldBlock& block : blocks) {
    for (const lint::Mark* mark : block.marks) {
      if (block.has_our_form) generated.insert(mark->line);
    }
  }
  for (const Reviewed& each : found.findings) {
    if (generated.contains(each.finding.line) && each.finding.rule != lint::Rule::NoFileCheck) {
      throw Refusal("unverified",
                    fmt::format("the audit has a finding of {} on the new check {}", facts_of(each.finding.rule).id,
                                lint::quoted(each.line)),
                    each.finding.message);
    }
  }
  return still_failing;
}

}  // namespace suite::update
