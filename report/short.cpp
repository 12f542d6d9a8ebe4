#include "report/short.hpp"

#include <fmt/format.h>

#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

using oracle::Edit;
using semantics::printable;

constexpr std::size_t widest_quotation = 200;

/// `message` must be printable, so that it stays on its line.
std::string diagnostic(const std::string& place, std::string_view severity, const std::string& message) {
  return fmt::format("{}: {}: {}\n", place, severity, message);
}

/// An implicit NOT is in no file, so it is reported at the top of the check file.
std::string place_of(const checks::Pair& pair, semantics::DirectiveId id) {
  return pair.directive(id).implicit ? printable(pair.file().source().name()) + ":1:1" : pair.locate(id).text();
}

std::string output_note(const checks::Pair& pair, semantics::Offset at, std::string_view label) {
  const std::string_view line = semantics::trim(pair.input().text_of(pair.input().line_of(at)));
  return diagnostic(pair.locate(at).text(), "note", fmt::format("{}: {}", label, abridged(line, widest_quotation)));
}

std::string short_edit(const checks::Pair& pair, const Edit& edit) {
  const semantics::Span line = pair.input().span_of(std::max(edit.line, semantics::Line{1}));
  const semantics::Offset at = line.begin + (edit.words.empty() ? 0 : edit.words.front().actual.begin.value());
  std::string text = diagnostic(place_of(pair, edit.directives.front()), "error",
                                fmt::format("{}: {}", name_of(edit.op), wording::describe(pair, edit)));
  if (edit.old)
    text += diagnostic(place_of(pair, edit.directives.front()), "note",
                       "the last passing output had: " + abridged(semantics::trim(edit.old->text), widest_quotation));
  if (!edit.similar.empty() && edit.op == Edit::Op::Missing)
    text += output_note(pair, pair.input().span_of(edit.similar.front()).begin, "it may have become");
  if (edit.op != Edit::Op::Missing) return text + output_note(pair, at, "the output has");
  if (edit.function.empty())
    return text + output_note(pair, at, edit.line == semantics::Line{} ? "it belongs before" : "it belongs after");
  for (const semantics::Line mention : edit.mentions)
    text += output_note(pair, pair.input().span_of(mention).begin, "it is mentioned in");
  return text;
}

}  // namespace

std::string render_short(const checks::Pair& pair, const checks::Investigation& investigation) {
  const oracle::Explanation& explanation = investigation.explanation;
  std::string text;
  for (const bool wants_forbidden : {true, false}) {
    for (const Edit& edit : explanation.diff.edits) {
      if ((edit.op == Edit::Op::Forbidden) == wants_forbidden) text += short_edit(pair, edit);
    }
  }
  for (const oracle::Conflict& conflict : explanation.conflicts) {
    if (explanation.diff.edits.empty() || conflict.lacks_value())
      text += diagnostic(place_of(pair, conflict.focus()), "error",
                         "conflict: " + wording::describe_briefly(pair, conflict));
  }
  for (const oracle::Cause& cause : explanation.causes) {
    text +=
        diagnostic(place_of(pair, cause.directive), "error",
                   (explanation.doubts.empty() ? "pitfall: " : "doubtful pitfall: ") + wording::describe(pair, cause));
    if (cause.taken) text += output_note(pair, cause.taken->span.begin, "FileCheck took");
    text += output_note(pair, cause.better.span.begin, "the checks hold with");
  }
  if (!text.empty()) return text;
  for (const oracle::GreedyError& error : explanation.greedy.errors)
    text += diagnostic(place_of(pair, error.step.directive), "error", printable(error.message));
  return text;
}

std::string render_short(const FindingsReport& report) {
  std::string text;
  for (const ListedFinding& each : report.findings) {
    const checks::rules::Finding& finding = each.finding();
    text += diagnostic(checks::Location{each.file, {finding.line, finding.column}}.text(), severity_of(finding),
                       fmt::format("{} [{}]", printable(describe(finding)), facts_of(finding.rule).id));
    if (finding.output) text += diagnostic(finding.output->text(), "note", "this is the output line");
    for (const semantics::Line line : each.repeats)
      text += diagnostic(checks::Location{each.file, {line}}.text(), "note", "the same is here");
  }
  for (const GradedOutput& each : report.graded) {
    if (!each.is_right()) text += diagnostic(printable(each.file) + ":1:1", "error", "this output " + describe(each));
  }
  for (const suite::Unreadable& each : report.unreadable)
    text += diagnostic(printable(each.path.native()) + ":1:1", "error", printable(each.reason));
  for (const std::string& note : report.notes) text += diagnostic("whycheck", "note", printable(note));
  return text;
}

std::string render_short(const RunReport& report) {
  std::string text;
  for (const ReportedFailure& each : report.failures) {
    const std::size_t before = text.size();
    for (const ExplainedCall& call : each.calls) text += call.rendered;
    if (text.size() > before) continue;
    const checks::Location place{each.name, {each.failure.run_line.value_or(semantics::Line{1})}};
    text += diagnostic(place.text(), "error", printable(each.message));
  }
  if (report.audit) text += render_short(*report.audit);
  for (const std::string& note : report.notes) text += diagnostic("whycheck", "note", printable(note));
  return text;
}

std::string render_short(const checks::UserError& error) {
  const std::string place = error.location ? error.location->text() : "whycheck";
  return diagnostic(place, "error", printable(error.what())) +
         (error.hint.empty() ? "" : diagnostic(place, "note", printable(error.hint)));
}

}  // namespace report
