#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "report/findings/findings.hpp"
#include "report/review/review.hpp"
#include "report/run/run.hpp"
#include "report/wording.hpp"
#include "semantics/lines.hpp"
#include "semantics/printable.hpp"
#include "suite/tool_errors.hpp"

namespace report {
namespace {

using semantics::printable;
using suite::Reason;
using wording::counted;

std::string indented(std::string_view text, std::string_view lead) {
  std::string shown;
  for (const std::string_view line : semantics::lines_of(text))
    shown.append(line.empty() ? "" : lead).append(line).append("\n");
  return shown;
}

std::string list_of_failures(const RunReport& report, const Style& style) {
  constexpr std::size_t names_of_each_kind = 5;
  const bool is_summary = !report.details_file.empty();
  std::vector<const ReportedFailure*> failures;
  std::map<std::string_view, std::size_t> counts;
  for (const ReportedFailure& each : report.failures) {
    failures.push_back(&each);
    ++counts[label_of(each)];
  }
  // The rarest kinds come first, since a crash should not be lost among a thousand mismatches.
  if (is_summary)
    std::ranges::stable_sort(
        failures, {}, [&](const ReportedFailure* each) { return std::pair{counts[label_of(*each)], label_of(*each)}; });
  std::string text;
  std::map<std::string_view, std::size_t> shown;
  for (const ReportedFailure* each : failures) {
    const std::string_view label = label_of(*each);
    const std::size_t before = shown[label]++;
    if (is_summary && before > names_of_each_kind) continue;
    const bool is_rest = is_summary && before == names_of_each_kind && counts[label] > before + 1;
    text += "  " + style.paint(each->is_pitfall() ? Colour::Yellow : Colour::Red, fmt::format("{:17}", label)) +
            (is_rest ? fmt::format("... and {} more", counts[label] - before) : printable(each->name)) + "\n";
  }
  const auto pitfalls = std::ranges::count_if(report.failures, &ReportedFailure::is_pitfall);
  if (pitfalls == 0) return text;
  return text + style.wrap(fmt::format("{} of {} {}: the output meets every check, and only FileCheck's search fails.",
                                       pitfalls, counted(report.failures.size(), "failure"),
                                       pitfalls == 1 ? "is a pitfall" : "are pitfalls"),
                           2);
}

std::string list_of_causes(const RunReport& report, const Style& style) {
  if (report.failures.size() < 2) return {};
  std::vector<std::string> names;
  std::ranges::transform(report.failures, std::back_inserter(names), &ReportedFailure::name);
  const Extent extent = report.details_file.empty() ? Extent::Whole : Extent::Summary;
  return render_alarms(report.causes, names, style, extent) + render_causes(report.causes, names, style, extent) +
         render_basis(report.diffs, style);
}

std::string next_steps(const RunReport& report) {
  std::string text;
  if (!report.details_file.empty())
    text += fmt::format("Each failure is explained, and each cause listed, in {}; --all prints that here.\n",
                        printable(report.details_file));
  if (report.others_listed > 0)
    text += fmt::format("Still listed from earlier runs: {}.\n", counted(report.others_listed, "failure"));
  if (std::ranges::any_of(report.causes.all, [](const suite::Cause& cause) { return !cause.parts.empty(); }))
    text += fmt::format("To go through the changes, and accept those that are right: whycheck review{}\n",
                        printable(report.state_flag));
  if (report.failures.empty() && report.others_listed == 0) return text;
  return text + fmt::format("To run just the failures again: whycheck run --failed{}\n", printable(report.state_flag));
}

}  // namespace

bool ReportedFailure::is_pitfall() const {
  return failure.reason == suite::Reason::FileCheck && !calls.empty() &&
         std::ranges::all_of(calls, [](const ExplainedCall& call) { return call.verdict == oracle::Verdict::Pitfall; });
}

std::string_view label_of(const ReportedFailure& failure) {
  if (failure.failure.crashed) return "crash";
  if (failure.failure.reason != Reason::FileCheck || failure.calls.empty()) return name_of(failure.failure.reason);
  if (failure.is_pitfall())
    return std::ranges::any_of(failure.calls, &ExplainedCall::is_doubtful) ? "doubtful pitfall" : "pitfall";
  const auto worst = std::ranges::find_if(
      failure.calls, [](const ExplainedCall& call) { return call.verdict != oracle::Verdict::Pitfall; });
  return worst->verdict ? name_of(*worst->verdict) : "filecheck error";
}

std::string count_line(const std::map<std::string, std::size_t>& verdicts) {
  std::vector<std::pair<std::string, std::size_t>> counts{verdicts.begin(), verdicts.end()};
  std::ranges::stable_partition(counts, [](const auto& count) { return count.first == "PASS"; });
  std::size_t total = 0;
  for (const auto& count : counts) total += count.second;
  std::string text = counted(total, "test");
  for (const auto& count : counts)
    text += fmt::format("{} {} {}", &count == counts.data() ? ":" : ",", count.second, printable(count.first));
  return text;
}

std::string count_line(const suite::Results& results) {
  const std::string text = count_line(results.counts);
  return results.excluded == 0 ? text : fmt::format("{} ({} more not selected)", text, results.excluded);
}

std::string failure_details(const ReportedFailure& failure, const Style& style) {
  const suite::Failure& facts = failure.failure;
  std::string text;
  if (facts.run_line)
    text +=
        fmt::format("  {}  RUN: {}\n",
                    style.paint(Colour::Bold, fmt::format("{}:{}", printable(failure.name), facts.run_line->value())),
                    printable(facts.command));
  const bool is_explained = facts.reason == Reason::FileCheck && !failure.calls.empty();
  if (!is_explained || facts.has_other_filecheck()) {
    text += style.wrap(printable(failure.message), 2);
    for (const std::string_view line : semantics::lines_of(facts.output))
      text += style.paint(Colour::Dim, "    | ") +
              (suite::is_error_line(line) ? printable(line) : abridged(line, style.columns - 6)) + "\n";
  }
  if (!failure.hint.empty()) text += style.paint(Colour::Yellow, style.wrap(failure.hint, 2));
  for (const ExplainedCall& call : failure.calls) {
    if (is_explained) text += "\n" + indented(call.rendered, "  ") + "\n";
    if (!call.explain_command.empty()) text += "  explain: " + printable(call.explain_command) + "\n";
    if (!call.fix_command.empty()) text += "  fix:     " + printable(call.fix_command) + "\n";
  }
  return facts.log.empty() ? text : text + "  log:     " + printable(failure.log) + "\n";
}

std::string render_text(const RunReport& report, const Style& style) {
  std::string text;
  const auto paragraph = [&](const std::string& more) { text += (text.empty() || more.empty() ? "" : "\n") + more; };
  for (const ReportedFailure& each :
       report.details_file.empty() ? report.failures : std::span<const ReportedFailure>{}) {
    paragraph(fmt::format("{} {} ({})\n{}", style.paint(Colour::Red, printable(each.failure.verdict) + ":"),
                          style.paint(Colour::Bold, printable(each.name)), name_of(each.failure.reason),
                          failure_details(each, style)));
  }
  if (report.audit) paragraph(render_text(*report.audit, style));
  if (!report.failures.empty())
    paragraph(list_of_causes(report, style) + style.paint(Colour::Bold, "Failures:") + "\n" +
              list_of_failures(report, style));
  for (const std::string& note : report.notes)
    paragraph(style.wrap((report.folder.empty() ? "" : "note: ") + printable(note), 0));
  if (report.folder.empty()) return text;
  paragraph(style.paint(report.results.status == 0 ? Colour::Green : Colour::Red, count_line(report.results)) + "\n");
  return text + next_steps(report);
}

}  // namespace report
