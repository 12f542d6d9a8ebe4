#include "report/pair/hunt.hpp"

#include <fmt/format.h>

#include "report/json_parts.hpp"
#include "report/pair/failure.hpp"
#include "report/patch.hpp"
#include "report/wording.hpp"

namespace report {
namespace {

using oracle::hunt::Bound;
using oracle::hunt::Outcome;
using semantics::Line;
using wording::counted;

constexpr std::size_t lines_shown = 16;

std::string show_input(const std::string& text, const Style& style) {
  const semantics::Source input{{}, text};
  std::string shown;
  for (const Line line : ids_between(Line{1}, std::min(input.last_line(), Line{lines_shown}) + 1)) {
    shown += style.paint(Colour::Dim, fmt::format("{:6} |", line.value()));
    shown += (input.text_of(line).empty() ? "" : " ") + abridged(input.text_of(line), 100) + "\n";
  }
  if (input.last_line() > Line{lines_shown})
    shown +=
        fmt::format("  ... and {}; -o writes them all\n", counted(input.last_line() - Line{lines_shown}, "more line"));
  return shown;
}

std::string show(const checks::Pair& pair, const DescribedFind& each, bool is_real, const Style& style) {
  std::string size = "an input of " + counted(each.input.size(), "byte");
  if (is_real)
    size = each.edits == 0 ? "this output as it is" : "this output with " + counted(each.edits, "line") + " edited";
  const std::string head = fmt::format("found: FileCheck fails on {}, though it meets every check. The cause is `{}`.",
                                       size, name_of(each.cause));
  std::string text =
      style.paint(Colour::Yellow, "found:") + style.wrap(head, 0).substr(std::string_view{"found:"}.size()) + "\n";
  text +=
      is_real ? show_changed_lines(pair.saved_input(), each.input, style, lines_shown) : show_input(each.input, style);
  text += "\n" + each.evidence;
  if (!each.doubt.empty()) text += style.wrap("The reading is a strained one, since " + each.doubt, 2);
  if (!is_real && !each.is_minimal)
    text += style.wrap("A bound cut the shrinking short, so a smaller input may do.", 2);
  return text;
}

std::string bound_searched(const oracle::hunt::Result& result) {
  std::string text = fmt::format("Tried {}: decoys, reorderings and run-on lines for {}",
                                 counted(result.inputs_tried, "input"), counted(result.directives_tried, "directive"));
  if (result.words > 0)
    text += fmt::format(", and every row of up to {} line breaks and sample strings of the patterns", result.words);
  switch (result.bound) {
    case Bound::Candidates: return text + ".";
    case Bound::Work: return text + ". The bound on work left the other directives untried.";
    case Bound::Time: return text + ". The time ran out; a larger --timeout would try more.";
    case Bound::NoStart:
      return text + ". No input could be made up that meets the checks; give a real one with --input-file.";
  }
  return text;
}

json::Json fields_of_find(const DescribedFind& each, bool is_real) {
  json::Json fields{
      {"input", each.input},
      {"cause", {{"kind", name_of(each.cause)}, {"check_line", each.check_line.value()}, {"message", each.message}}},
      {"doubtful", !each.doubt.empty()}};
  fields.update(is_real ? json::Json{{"edits", each.edits}} : json::Json{{"minimal", each.is_minimal}});
  return fields;
}

}  // namespace

DescribedFind describe_find(const checks::Pair& pair, const oracle::Explanation& explanation,
                            const oracle::hunt::Find& find, const Style& style) {
  const oracle::Cause& cause = explanation.causes.front();
  const Line line = pair.directive(cause.directive).line;
  return {.input = std::string{pair.saved_input().text()},
          .file_name = fmt::format("line-{}.input", line.value()),
          .cause = cause.kind,
          .check_line = line,
          .message = wording::describe(pair, cause),
          .evidence = render_cause(pair, cause, style),
          .doubt = explanation.doubts.empty() ? "" : wording::describe(pair, explanation.doubts.front()),
          .edits = find.edits.lines,
          .is_minimal = find.is_minimal};
}

std::string render_text(const checks::Pair& pair, const HuntReport& report, const Style& style) {
  const oracle::hunt::Result& result = report.result;
  if (result.outcome == Outcome::Proved) {
    return style.wrap(
        "proved: FileCheck passes on every input that meets these checks. Each directive is a CHECK or a COUNT "
        "with a literal pattern, and there is no implicit NOT, so Theorem 12.4.10 applies.",
        0);
  }
  if (result.outcome == Outcome::Exhausted)
    return style.wrap(
        "exhausted: no misleading input was found, which does not prove that there is none. " + bound_searched(result),
        0);
  std::string text;
  for (const DescribedFind& each : report.described)
    text += (text.empty() ? "" : "\n") + show(pair, each, report.is_real, style);
  const bool is_cut_short = result.bound == Bound::Work || result.bound == Bound::Time;
  return is_cut_short ? text + "\n" + style.wrap(bound_searched(result), 0) : text;
}

std::string json::render(const HuntReport& report) {
  const oracle::hunt::Result& result = report.result;
  Json fields{{"result", name_of(result.outcome)}};
  if (result.outcome == Outcome::Proved) fields["theorem"] = "12.4.10";
  if (!report.described.empty()) fields.update(fields_of_find(report.described.front(), report.is_real));
  fields["finds"] =
      array_of(report.described, [&](const DescribedFind& each) { return fields_of_find(each, report.is_real); });
  fields["searched"] = {{"bound", name_of(result.bound)},
                        {"inputs", result.inputs_tried},
                        {"directives", result.directives_tried},
                        {"words", result.words}};
  return document(std::move(fields));
}

}  // namespace report
