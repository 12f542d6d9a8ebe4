#include "checks/rules/apply_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "checks/rules/audit/audit.hpp"
#include "checks/rules/lint/lint.hpp"

namespace checks::rules {
namespace {

using semantics::base_name;

/// Merges one call's result into `finding.woken`. A mended check that fails under any call fails the test, so Fails
/// wins. For an unused prefix Passes wins, since its checks need to suit only the call that they were meant for.
void note_woken(Finding& finding, Woken woken) {
  const Woken decisive = finding.rule == Rule::UnusedPrefix ? Woken::Passes : Woken::Fails;
  if (woken != Woken::Untried && finding.woken != decisive) finding.woken = woken;
}

void wake_each(std::vector<Finding>& findings, PassingCall& passing) {
  const auto try_mends = [&](const std::vector<const Mend*>& mends) {
    return wake(mends, passing.draft.saved(), passing.file.options, passing.input, passing.deadline);
  };
  // First try the sure mends all together: if the test passes, one run settles them all. Take only one for each line,
  // since two could overlap.
  std::vector<const Mend*> rewrites;
  std::set<semantics::Line> lines;
  for (const Finding& finding : findings) {
    if (finding.mend.is_sure && lines.insert(finding.line).second) rewrites.push_back(&finding.mend);
  }
  const bool all_pass = rewrites.size() > 1 && try_mends(rewrites) == Woken::Passes;
  for (Finding& finding : findings) {
    const Mend& mend = finding.mend;
    if (all_pass && std::ranges::binary_search(rewrites, &mend)) {
      note_woken(finding, Woken::Passes);
    } else if ((!mend.splices.empty() || !mend.prefix.empty() || !mend.implicit_not.empty() || !mend.probe.empty()) &&
               passing.may_try()) {
      note_woken(finding, try_mends({&mend}));
    }
  }
}

/// Runs the call with the mends of lint's `findings` applied, and adds the findings that need this call's output to
/// `audited`. Returns false if a limit on work or time cut that short.
bool audit_call(const semantics::Source& saved, const SeenCall& call, const Selection& selection,
                semantics::Deadline deadline, std::vector<Finding>& findings, std::vector<Finding>& audited) {
  const Draft draft{saved, call.options};
  const semantics::Source saved_input = call.saved_input();
  const semantics::Source input{saved_input.name(), canonical(std::string{saved_input.text()}, call.options.blanks())};
  const bool passes = draft.passes(input.text(), semantics::with_grace(deadline));
  for (Finding& finding : findings) {
    if (finding.rule == Rule::NoFileCheck) note_woken(finding, passes ? Woken::Passes : Woken::Fails);
  }
  if (!passes) return true;
  PassingCall passing{draft, saved_input, input, selection, deadline};
  wake_each(findings, passing);
  std::vector<Finding> more = audit(passing);
  passing.start_rule();
  wake_each(more, passing);
  for (Finding& finding : more) finding.options = call.options;
  std::ranges::move(more, std::back_inserter(audited));
  return !passing.was_cut_short();
}

}  // namespace

FileFindings apply_rules(const semantics::Source& saved, const std::vector<SeenCall>& calls, const Selection& selection,
                         std::chrono::duration<double> timeout, std::vector<Finding> audited) {
  std::vector<semantics::Options> known;
  std::ranges::transform(calls, std::back_inserter(known), &SeenCall::options);
  const TestFile test{saved, known, selection};
  std::vector<Finding> findings = lint(test, selection);
  FileFindings result{.file = saved.name(), .notes = apply_suppressions(test, findings)};

  const bool has_output = std::ranges::any_of(calls, [](const SeenCall& call) { return call.saved_input != nullptr; });
  for (const RuleFacts& facts : all_rules)
    result.applied[static_cast<std::size_t>(facts.rule)] =
        selection.wants(facts.rule) && (has_output || !facts.needs_output());

  bool was_cut_short = false;
  for (const SeenCall& call : calls) {
    if (!call.saved_input) continue;
    try {
      was_cut_short =
          !audit_call(saved, call, selection, semantics::deadline_after(timeout), findings, audited) || was_cut_short;
    } catch (const semantics::LimitReached&) {
      was_cut_short = true;
    }
  }
  if (was_cut_short)
    result.notes.emplace_back("a bound on work or time ended the audit early, so there may be more findings");
  if (!audited.empty()) {
    std::ranges::move(audited, std::back_inserter(findings));
    apply_suppressions(test, findings);
  }

  for (Finding& finding : findings) {
    if (finding.is_real_if_it_fails && finding.woken == Woken::Fails) finding.is_weak = false;
    if (!selection.wants(finding.rule, finding.is_weak)) continue;
    std::string line{saved.text_of(finding.line)};
    std::string above{finding.line.value() > 1 ? saved.text_of(finding.line - 1) : ""};
    result.findings.push_back({std::move(finding), std::move(line), std::move(above)});
  }
  for (const WrittenCall& call : test.script.calls) {
    if (call.check_word.find('/') != std::string::npos)
      result.other_check_files.emplace_back(base_name(call.check_word));
  }
  return result;
}

FileFindings report_uncollected(const semantics::Source& saved, const std::vector<std::string>& suffixes,
                                bool is_named_by_a_test, const Selection& selection) {
  const TestFile test{saved, {}};
  FileFindings result{.file = saved.name()};
  result.applied.set(static_cast<std::size_t>(Rule::UncollectedTest));
  const auto run = std::ranges::find(test.marks.comments, "RUN", &Mark::word);
  if (run == test.marks.comments.end()) return result;
  std::vector<Finding> findings{
      test.finding(Rule::UncollectedTest, run->line, run->word,
                   fmt::format("In this folder lit takes only files that end in {}, so this test never runs.",
                               fmt::join(suffixes, ", ")))};
  const std::string name = semantics::lower_case(base_name(saved.name()));
  findings.front().is_weak =
      is_named_by_a_test || semantics::contains(name, "disable") || name.ends_with(".off") || name.ends_with(".in");
  apply_suppressions(test, findings);
  for (Finding& finding : findings) {
    if (selection.wants(finding.rule, finding.is_weak))
      result.findings.push_back({std::move(finding), std::string{saved.text_of(run->line)}});
  }
  return result;
}

void drop_findings_on_shared_check_files(std::vector<FileFindings>& reviews) {
  std::set<std::string_view> borrowed;
  for (const FileFindings& each : reviews)
    borrowed.insert(each.other_check_files.begin(), each.other_check_files.end());
  for (FileFindings& each : reviews) {
    if (!borrowed.contains(base_name(each.file))) continue;
    std::erase_if(each.findings, [](const QuotedFinding& quoted_finding) {
      return quoted_finding.finding.rule == Rule::UnusedPrefix || quoted_finding.finding.rule == Rule::NoFileCheck;
    });
  }
}

}  // namespace checks::rules
