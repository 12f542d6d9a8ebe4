#include "cli/run/run_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "checks/investigate.hpp"
#include "cli/options/lit.hpp"
#include "cli/progress.hpp"
#include "report/error.hpp"
#include "report/page/frame.hpp"
#include "report/pair/html.hpp"
#include "report/pair/json.hpp"
#include "report/pair/text.hpp"
#include "report/short.hpp"
#include "report/wording.hpp"
#include "semantics/encoding.hpp"
#include "semantics/option_flags.hpp"
#include "suite/patch_path.hpp"

namespace cli {
namespace {

using suite::Reason;

std::string command_for(std::string_view verb, const suite::Call& call) {
  checks::Command words{"whycheck", std::string{verb}, shown_path(call.current_checks()), "--input-file",
                        shown_path(call.input)};
  std::ranges::move(as_flags(call.options), std::back_inserter(words));
  if (call.allows_empty) words.emplace_back("--allow-empty");
  return checks::shell_line(words);
}

/// A recorded call's files, under the names that a user can open. Throws UserError.
checks::Pair load_call(const suite::Call& call) {
  checks::Pair pair{{shown_path(call.current_checks()), os::read_file(call.checks)},
                    call.options,
                    suite::patch_path(call.current_checks())};
  semantics::Source input{shown_path(call.input), os::read_file(call.input)};
  if (input.text().empty() && !call.allows_empty) throw checks::empty_input_error(input.name());
  pair.set_input(std::move(input));
  return pair;
}

report::ExplainedCall explain_call(const suite::Call& call, const std::optional<std::string>& old_input, bool is_kept,
                                   const ReportOptions& options) {
  report::ExplainedCall explained{.explain_command = is_kept ? command_for("explain", call) : ""};
  const bool as_json = options.format == Format::Json;
  const auto rendered = [&](const checks::UserError& error) {
    if (options.format == Format::Short) return report::render_short(error);
    return as_json ? report::error_document(error) : report::render_error(error, "error", options.text.style);
  };
  try {
    checks::Pair pair = load_call(call);
    const semantics::Deadline deadline = semantics::deadline_after(options.timeout);
    if (old_input && pair.set_old_input({"old input", *old_input}, deadline) && is_kept) {
      const std::filesystem::path copy = call.input.parent_path() / ("old-" + call.input.filename().native());
      os::write_new_file(copy, *old_input);
      explained.explain_command += " --old-input " + checks::shell_word(shown_path(copy));
    }
    const checks::Investigation investigation = checks::investigate(pair, deadline);
    if (!investigation.explanation.diff.edits.empty())
      ++(pair.old_input() != nullptr ? explained.diffs.remembered : explained.diffs.guessed);
    explained.verdict = investigation.explanation.verdict;
    explained.is_doubtful = !investigation.explanation.doubts.empty();
    const auto changes = checks::causes::changes_of(pair.file(), pair.input(), outputs::Reading{pair.input().text()},
                                                    investigation.explanation.diff);
    std::ranges::copy(changes | std::views::join, std::back_inserter(explained.changes));
    switch (options.format) {
      case Format::Json: explained.rendered = report::json::render(pair, investigation); break;
      case Format::Short: explained.rendered = report::render_short(pair, investigation); break;
      default: explained.rendered = report::render_text(pair, investigation, options.text);
    }
    if (options.format == Format::Html)
      explained.viewer_data =
          report::script_data(report::viewer_data(pair, investigation, report::Opening::FirstFailure));
    if (is_kept && call.has_source_file() && investigation.fix.outcome == checks::Fix::Outcome::Repaired)
      explained.fix_command = command_for("fix", call) + " --write";
  } catch (const std::logic_error& bug) {
    explained.rendered = rendered(
        checks::UserError{std::string{"a bug in whycheck kept it from explaining this: "} + bug.what(), "internal"});
  } catch (const std::exception&) {
    explained.rendered = rendered(checks::current_error());
  }
  return explained;
}

std::string describe_command(const suite::Failure& failure) {
  const suite::lit::Stage& stage = *failure.culprit;
  const std::string program = std::filesystem::path{*checks::program_of(stage.words)}.filename();
  constexpr int not_found = 127;
  if (stage.status < 0)
    return fmt::format("`{}` {} signal {} ({})", program, failure.crashed ? "crashed with" : "was ended by",
                       -stage.status, strsignal(-stage.status));
  if (failure.crashed) return fmt::format("`{}` crashed, and exited with status {}", program, stage.status);
  if (stage.status == not_found && stage.output.find("not found") != std::string::npos)
    return fmt::format("`{}` was not found", program);
  if (!checks::is_negated(stage.words)) return fmt::format("`{}` exited with status {}", program, stage.status);
  if (checks::names_filecheck(program)) return "FileCheck passed, though `not` expects it to fail";
  return fmt::format("`{}` did not fail in the way that `not` expects: it succeeded, or crashed", program);
}

std::vector<std::string> notes_on(const report::RunReport& report) {
  const suite::Results& results = report.results;
  std::vector<std::string> notes = results.lit_warnings;
  std::vector<std::string_view> unrecorded;
  for (const suite::RanTest& test : results.tests) {
    if (test.is_unrecorded) unrecorded.emplace_back(test.name);
  }
  if (!results.has_executed) notes.emplace_back("lit has executed no test, so the list of failures is as it was.");
  if (!unrecorded.empty()) {
    notes.push_back(fmt::format(
        "{} in {}, such as `{}`, though FileCheck is named there. The RUN lines probably give the full path of "
        "another FileCheck, so those calls cannot be explained or audited. Have them use plain `FileCheck`, or a "
        "substitution.",
        "No FileCheck call was seen", report::wording::counted(unrecorded.size(), "test"), unrecorded.front()));
  }
  std::set<std::string> disputed;
  std::string_view own_program;
  for (const suite::Call& call : results.calls) {
    if (!call.is_disputed) continue;
    disputed.insert(call.test.empty() ? call.check_word : call.test);
    own_program = call.own_program;
  }
  if (!disputed.empty()) {
    notes.push_back(fmt::format(
        "The suite's own FileCheck, {}, and whycheck's differ on {}, such as `{}`. The verdicts are the suite's.",
        own_program, report::wording::counted(disputed.size(), "test"), *disputed.begin()));
  }
  const auto lost = static_cast<std::size_t>(std::ranges::count_if(
      report.failures, [](const report::ReportedFailure& each) { return each.failure.log.empty(); }));
  if (lost > 0)
    notes.push_back(fmt::format("The state folder had no room for the files of {}; --state-size gives it more.",
                                report::wording::counted(lost, "failure")));
  return notes;
}

}  // namespace

std::string describe(const suite::Failure& failure) {
  if (failure.reason == Reason::Timeout) return "The test ran out of time.";
  if (failure.reason == Reason::UnexpectedPass)
    return "The test passed, though it is marked XFAIL. If that is as it should be, take the mark out.";
  if (failure.reason == Reason::FileCheck && std::ranges::any_of(failure.calls, &suite::Call::is_disputed))
    return "The suite's own FileCheck failed, though whycheck's passes, so whycheck cannot explain it.";
  if (failure.reason == Reason::FileCheck && std::ranges::any_of(failure.calls, &suite::Call::is_other_dialect))
    return "The suite's own FileCheck failed. It is not LLVM's, by whose rules whycheck explains, so trust its words "
           "first.";
  if (failure.reason == Reason::FileCheck)
    return failure.calls.empty() ? "FileCheck failed, and left no files to explain." : "FileCheck failed.";
  if (failure.verdict == "UNRESOLVED" && is_regular_file(failure.test.file) &&
      semantics::is_utf16(os::read_file(failure.test.file)))
    return "The test is in UTF-16, which lit cannot read. Save it as UTF-8.";
  if (!failure.culprit) return failure.verdict == "UNRESOLVED" ? "lit could not run the test." : "The test failed.";
  return describe_command(failure) +
         (failure.calls.empty() ? "." : ", so FileCheck's failure after it may mean nothing.");
}

report::RunReport make_report(suite::Results results, const suite::PassedOutputs& passed,
                              const ReportOptions& options) {
  report::RunReport report{.results = std::move(results), .working_folder = std::filesystem::current_path()};
  for (suite::Failure& failure : std::exchange(report.results.failures, {})) {
    std::string name = failure.test.file.empty() ? failure.test.name : shown_path(failure.test.file);
    std::string message = describe(failure);
    const bool needs_quotes = failure.test.file.native().find_first_of(" '\"") != std::string::npos;
    if (needs_quotes && failure.calls.empty() && failure.reason != Reason::UnexpectedPass)
      message += " If its path is the cause: lit does not quote %s, so write \"%s\".";
    std::string file = shown_path(failure.test.file);
    std::string log = shown_path(failure.log);
    report.failures.push_back(
        {std::move(failure), std::move(name), std::move(file), std::move(log), std::move(message)});
  }

  std::vector<suite::Symptoms> symptoms(report.failures.size());
  Progress progress;
  const auto show = [&](std::size_t done, std::size_t total) { progress.show("failures explained", done, total); };
  suite::for_each_index(report.failures.size(), options.threads, show, [&](std::size_t index) {
    report::ReportedFailure& reported = report.failures[index];
    symptoms[index] = {suite::identity_of(reported.failure.test), {}, reported.failure.errors};
    if (const std::optional<semantics::Line> line = reported.failure.check_met_by_stderr)
      reported.hint = fmt::format(
          "The text that the check on line {} wants went to standard error, which is not piped to FileCheck. Add "
          "`2>&1` before the `|`.",
          line->value());
    const bool is_kept = !reported.failure.log.empty();
    for (const suite::Call& call : reported.failure.calls) {
      if (call.is_disputed) continue;
      if (reported.failure.reason != Reason::FileCheck) {
        if (is_kept && !std::filesystem::is_empty(call.input))
          reported.calls.push_back({.explain_command = command_for("explain", call)});
        continue;
      }
      const std::optional<std::string> old_input =
          passed.find({reported.failure.test.file, call.run_line, call.check_path, call.options});
      std::ranges::copy(reported.calls.emplace_back(explain_call(call, old_input, is_kept, options)).changes,
                        std::back_inserter(symptoms[index].changes));
    }
  });
  for (const report::ReportedFailure& failure : report.failures) {
    for (const report::ExplainedCall& call : failure.calls) report.diffs += call.diffs;
  }
  report.causes = suite::find_causes(symptoms, {});
  report.notes = notes_on(report);
  return report;
}

}  // namespace cli
