#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "report/findings/findings.hpp"
#include "report/run/run.hpp"
#include "report/wording.hpp"
#include "semantics/lines.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

using semantics::printable;
using suite::Reason;
using wording::counted;

constexpr std::size_t shared_edits_shown = 10;
constexpr std::size_t sharers_shown = 5;

std::string indented(std::string_view text, std::string_view lead) {
  std::string shown;
  for (const std::string_view line : semantics::lines_of(text))
    shown.append(line.empty() ? "" : lead).append(line).append("\n");
  return shown;
}

std::string list_of_failures(const RunReport& report, const Style& style) {
  std::string text;
  std::size_t pitfalls = 0;
  for (const ReportedFailure& each : report.failures) {
    text += "  " + style.paint(each.is_pitfall() ? Colour::Yellow : Colour::Red, fmt::format("{:17}", label_of(each))) +
            printable(each.name) + "\n";
    if (each.is_pitfall()) ++pitfalls;
  }
  if (pitfalls == 0) return text;
  return text + style.wrap(fmt::format("{} of {} {}: the output meets every check, and only FileCheck's search fails.",
                                       pitfalls, counted(report.failures.size(), "failure"),
                                       pitfalls == 1 ? "is a pitfall" : "are pitfalls"),
                           2);
}

std::string list_of_shared_edits(const RunReport& report, const Style& style) {
  std::string text;
  for (const suite::SharedEdit& edit : report.shared_edits | std::views::take(shared_edits_shown)) {
    const std::string alone = edit.alone == edit.failures.size() ? ", and have no other"
                              : edit.alone == 0                  ? ""
                                                                 : fmt::format(", and {} of them no other", edit.alone);
    text += "\n" + style.wrap(fmt::format("{} share one edit{}: {}", counted(edit.failures.size(), "failure"), alone,
                                          describe(edit.change)),
                              0);
    for (const std::size_t index : edit.failures | std::views::take(sharers_shown))
      text += "  " + printable(report.failures[index].name) + "\n";
    if (edit.failures.size() > sharers_shown)
      text += fmt::format("  ... and {} more\n", edit.failures.size() - sharers_shown);
  }
  if (report.shared_edits.size() > shared_edits_shown)
    text += fmt::format("\n... and {}; --format=html lists them all.\n",
                        counted(report.shared_edits.size() - shared_edits_shown, "more shared edit"));
  return text;
}

}  // namespace

bool ReportedFailure::is_pitfall() const {
  return failure.reason == suite::Reason::FileCheck && !calls.empty() &&
         std::ranges::all_of(calls, [](const ExplainedCall& call) { return call.verdict == oracle::Verdict::Pitfall; });
}

std::string describe(const suite::Change& change) {
  const std::string expected = abridged(change.expected);
  const std::string actual = abridged(change.actual);
  switch (change.op) {
    case oracle::Edit::Op::Missing: return fmt::format("the output lacks the line \"{}\".", expected);
    case oracle::Edit::Op::Extra: return fmt::format("the output has the extra line \"{}\".", actual);
    case oracle::Edit::Op::Forbidden: return fmt::format("the output has \"{}\", which a NOT forbids.", actual);
    case oracle::Edit::Op::Moved: return fmt::format("the output has \"{}\" in another place.", actual);
    case oracle::Edit::Op::Changed: break;
  }
  if (expected.empty()) return fmt::format("the output has \"{}\" where the checks have nothing.", actual);
  if (actual.empty()) return fmt::format("the output lacks \"{}\".", expected);
  return fmt::format(R"(the output has "{}" where the checks have "{}".)", actual, expected);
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

std::string count_line(const suite::Results& results) {
  std::vector<std::pair<std::string, std::size_t>> counts{results.counts.begin(), results.counts.end()};
  std::ranges::stable_partition(counts, [](const auto& count) { return count.first == "PASS"; });
  std::string text = counted(results.total(), "test");
  for (const auto& count : counts)
    text += fmt::format("{} {} {}", &count == counts.data() ? ":" : ",", count.second, printable(count.first));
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
  if (!is_explained) {
    text += style.wrap(printable(failure.message), 2);
    for (const std::string_view line : semantics::lines_of(facts.output))
      text += style.paint(Colour::Dim, "    | ") + abridged(line, style.columns - 6) + "\n";
  }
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
  for (const ReportedFailure& each : report.failures) {
    paragraph(fmt::format("{} {} ({})\n{}", style.paint(Colour::Red, printable(each.failure.verdict) + ":"),
                          style.paint(Colour::Bold, printable(each.name)), name_of(each.failure.reason),
                          failure_details(each, style)));
  }
  if (report.audit) paragraph(render_text(*report.audit, style));
  if (!report.failures.empty())
    paragraph(style.paint(Colour::Bold, "Failures:") + "\n" + list_of_failures(report, style) +
              list_of_shared_edits(report, style));
  for (const std::string& note : report.notes)
    paragraph(style.wrap((report.folder.empty() ? "" : "note: ") + printable(note), 0));
  if (report.folder.empty()) return text;
  paragraph(style.paint(report.results.status == 0 ? Colour::Green : Colour::Red, count_line(report.results)) + "\n");
  return report.failures.empty() ? text
                                 : text + "To run just the failures again: " + printable(report.rerun_command) + "\n";
}

}  // namespace report
