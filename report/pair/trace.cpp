#include "report/pair/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "report/json_parts.hpp"
#include "report/wording.hpp"

namespace report {
namespace {

using oracle::TraceRow;
using semantics::DirectiveId;
using semantics::Kind;
using semantics::Match;
using semantics::Offset;
using StepOutcome = greedy::Step::Outcome;
using Cells = std::array<std::string, 6>;

constexpr std::size_t pattern_columns = 24;
constexpr std::size_t value_columns = 16;

std::string place(const checks::Pair& pair, Offset offset) {
  if (offset.value() == pair.input().text().size()) return "end";
  const semantics::Place found = pair.locate(offset).place;
  return fmt::format("{}:{}", found.line.value(), found.column);
}

std::string number_of(const checks::Pair& pair, DirectiveId id) {
  const semantics::Directive& directive = pair.directive(id);
  if (directive.kind == Kind::EndOfInput) return "end";
  return directive.implicit ? "implicit" : std::to_string(directive.line.value());
}

std::string kind_of(const semantics::Directive& directive) {
  if (directive.count > 1) return "COUNT";
  return directive.kind == Kind::Plain ? "CHECK" : std::string{suffix_of(directive.kind).substr(1)};
}

std::string action_of(const checks::Pair& pair, const TraceRow& row) {
  const greedy::Step& step = row.step;
  const semantics::Directive& directive = pair.directive(step.directive);
  if (directive.kind == Kind::EndOfInput) return fmt::format("c{} end of input", row.check_string);
  std::string text = step.label_scan ? "scan " : fmt::format("c{} ", row.check_string);
  text += directive.implicit ? "implicit NOT" : kind_of(directive) + " " + number_of(pair, step.directive);
  if (directive.count > 1) text += fmt::format(" ({} of {})", step.last_round, directive.count);
  return directive.text.empty() ? text : text + ": " + abridged(directive.text, pattern_columns);
}

std::string result_of(const checks::Pair& pair, const greedy::Step& step) {
  const bool is_not = pair.directive(step.directive).kind == Kind::Not;
  const std::string at = place(pair, step.match.span.begin);
  switch (step.outcome) {
    case StepOutcome::Found: return is_not ? "found at " + at : at;
    case StepOutcome::NotFound: return is_not ? "absent" : "not found";
    case StepOutcome::Unevaluable: return "no value";
    case StepOutcome::Discarded: return at + ", taken";
    case StepOutcome::WrongLine: return at + ", wrong line";
  }
  return {};
}

std::vector<std::string> values_of(const checks::Pair& pair, DirectiveId id, const Match& match) {
  std::vector<std::string> values;
  auto capture = match.captures.begin();
  for (const semantics::Piece& piece : pair.directive(id).pattern.pieces) {
    if (!piece.defines) continue;
    values.push_back(fmt::format("{} = {}", pair.file().variables()[piece.variable].name,
                                 abridged(slice(pair.input().text(), *capture++), value_columns)));
  }
  return values;
}

std::string state_of(const checks::Pair& pair, const TraceRow& row) {
  const greedy::Step& step = row.step;
  if (step.is_error(pair.directive(step.directive).kind))
    return step.label_scan ? "the run stops" : fmt::format("block {} fails", row.block);
  std::vector<std::string> facts;
  if (step.outcome == StepOutcome::Discarded) facts.push_back("retry from " + place(pair, step.overlapped.end));
  if (row.position)
    facts.push_back((step.label_scan ? fmt::format("block {} ends at ", row.block) : "pos = ") +
                    place(pair, *row.position));
  if (step.outcome == StepOutcome::Found || step.outcome == StepOutcome::Discarded)
    std::ranges::move(values_of(pair, step.directive, step.match), std::back_inserter(facts));
  return fmt::format("{}", fmt::join(facts, ", "));
}

std::string solvers_match(const checks::Pair& pair, DirectiveId id, const Match& match) {
  std::vector<std::string> facts = values_of(pair, id, match);
  facts.insert(facts.begin(), place(pair, match.span.begin) + " to " + place(pair, match.span.end));
  return fmt::format("{}", fmt::join(facts, ", "));
}

/// Shows a check string by its line numbers. `c4=({5, 6}, 7; 8)` is the fourth: a DAG group on lines 5 and 6, a NOT on
/// line 7, and the positive directive on line 8.
std::string grouping(const checks::Pair& pair, semantics::CheckString string, std::size_t number) {
  std::string text;
  for (const DirectiveId id : ids_between(string.first, string.positive)) {
    const bool is_dag = pair.directive(id).kind == Kind::Dag;
    if (is_dag && (id == string.first || pair.directive(id - 1).kind != Kind::Dag)) text += '{';
    text += number_of(pair, id);
    if (is_dag && pair.directive(id + 1).kind != Kind::Dag) text += '}';
    text += id + 1 == string.positive ? "; " : ", ";
  }
  return fmt::format("c{}=({}{})", number, text, number_of(pair, string.positive));
}

std::string as_table(const std::vector<Cells>& rows, const std::vector<bool>& fails, const Style& style) {
  std::array<std::size_t, std::tuple_size_v<Cells>> widths{};
  for (const Cells& cells : rows) {
    for (std::size_t column = 0; column < cells.size(); ++column)
      widths[column] = std::max(widths[column], width_of(cells[column]));
  }
  std::string text;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::string line;
    for (std::size_t column = 0; column < widths.size(); ++column)
      line.append(rows[row][column]).append(widths[column] - width_of(rows[row][column]) + 2, ' ');
    line.resize(semantics::trim_right(line).size());
    text += (row == 0 || fails[row] ? style.paint(row == 0 ? Colour::Bold : Colour::Red, line) : line) + "\n";
  }
  return text;
}

std::string conclusion(const oracle::Explanation& explanation) {
  switch (explanation.verdict) {
    case oracle::Verdict::Pass: return "pass: every search succeeded.";
    case oracle::Verdict::Pitfall: return "pitfall: FileCheck fails, but with the solver's matches every check holds.";
    case oracle::Verdict::Mismatch: return "mismatch: FileCheck fails, and no way of matching meets every check.";
    case oracle::Verdict::Unknown: break;
  }
  return "unknown: FileCheck fails, and the solver gave no answer: " + explanation.limit;
}

json::Json fields_of_row(const checks::Pair& pair, const TraceRow& row) {
  constexpr std::array outcomes{"found", "not-found", "no-value", "discarded", "wrong-line"};
  const greedy::Step& step = row.step;
  const semantics::Directive& directive = pair.directive(step.directive);
  const bool is_end = directive.kind == Kind::EndOfInput;
  const bool has_match = step.outcome != StepOutcome::NotFound && step.outcome != StepOutcome::Unevaluable && !is_end;
  return {
      {"block", row.block},
      {"check_string", row.check_string},
      {"check_line", is_end ? json::Json(nullptr) : json::check_line(pair, step.directive)},
      {"action", action_of(pair, row)},
      {"range", {{"start", pair.locate(step.range.begin).place.byte}, {"end", pair.locate(step.range.end).place.byte}}},
      {"result", outcomes.at(static_cast<std::size_t>(step.outcome))},
      {"fails", step.is_error(directive.kind)},
      {"match", has_match ? json::match_of(pair, step.directive, step.match) : json::Json(nullptr)},
      {"state", state_of(pair, row)},
      {"solver", row.solvers ? json::match_of(pair, step.directive, *row.solvers) : json::Json(nullptr)}};
}

}  // namespace

std::string render_trace(const checks::Pair& pair, const oracle::Explanation& explanation, const Style& style) {
  const oracle::Trace trace = trace_greedy(pair.file(), pair.input().text(), explanation);
  std::string strings = "Check strings, by line number:";
  std::size_t number = 0;
  for (const semantics::CheckString string : pair.file().strings) strings += " " + grouping(pair, string, ++number);

  std::vector<Cells> rows{{"step", "action", "range searched", "result", "state", ""}};
  std::vector<bool> fails{false};
  for (const TraceRow& row : trace.rows) {
    rows.push_back({std::to_string(rows.size()), action_of(pair, row),
                    place(pair, row.step.range.begin) + " to " + place(pair, row.step.range.end),
                    result_of(pair, row.step), state_of(pair, row),
                    row.solvers ? solvers_match(pair, row.step.directive, *row.solvers) : ""});
    fails.push_back(row.step.is_error(pair.directive(row.step.directive).kind));
  }
  for (const oracle::Unreached& each : trace.unreached) {
    const semantics::Directive& directive = pair.directive(each.directive);
    rows.push_back({"",
                    fmt::format("{} {}: {}", kind_of(directive), directive.line.value(),
                                abridged(directive.text, pattern_columns)),
                    "not reached", "", "", solvers_match(pair, each.directive, each.match)});
    fails.push_back(false);
  }
  if (std::ranges::any_of(rows, [](const Cells& cells) { return !cells.back().empty(); }))
    rows.front().back() = "solver";
  const std::string note = explanation.verdict == oracle::Verdict::Mismatch ? pair.encoding_note() : "";
  return style.wrap(strings, 0) + "\n" + as_table(rows, fails, style) + "\n" +
         style.wrap(conclusion(explanation) + (note.empty() ? "" : " ") + note, 0);
}

std::string json::render_trace(const checks::Pair& pair, const oracle::Explanation& explanation) {
  const oracle::Trace trace = trace_greedy(pair.file(), pair.input().text(), explanation);
  const auto string_of = [&](semantics::CheckString string) {
    const bool is_end = pair.directive(string.positive).kind == Kind::EndOfInput;
    return Json{{"before", array_of(ids_between(string.first, string.positive),
                                    [&](DirectiveId id) { return check_line(pair, id); })},
                {"positive", is_end ? Json(nullptr) : check_line(pair, string.positive)}};
  };
  return document({{"verdict", name_of(explanation.verdict)},
                   {"check_strings", array_of(pair.file().strings, string_of)},
                   {"steps", array_of(trace.rows, [&](const TraceRow& row) { return fields_of_row(pair, row); })},
                   {"unreached", array_of(trace.unreached, [&](const oracle::Unreached& each) {
                      return match_of(pair, each.directive, each.match);
                    })}});
}

}  // namespace report
