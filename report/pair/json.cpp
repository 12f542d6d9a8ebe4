#include "report/pair/json.hpp"

#include <array>

#include "report/json_parts.hpp"
#include "report/patch.hpp"
#include "report/wording.hpp"

namespace report::json {
namespace {

using semantics::DirectiveId;
using semantics::Match;

Json assignment_of(const checks::Pair& pair, const semantics::Assignment& assignment) {
  Json entries = Json::array();
  for (const DirectiveId id : assignment.ids()) {
    for (const Match& match : assignment[id]) {
      // FileCheck matches each label twice, nearly always at the same place. List that place once.
      const bool repeats_scan = pair.directive(id).kind == semantics::Kind::Label && &match != assignment[id].data() &&
                                match == assignment[id].front();
      if (!repeats_scan) entries.push_back(match_of(pair, id, match));
    }
  }
  return entries;
}

Json conflicts_of(const checks::Pair& pair, const std::vector<oracle::Conflict>& conflicts) {
  return array_of(conflicts, [&](const oracle::Conflict& conflict) {
    Json lines = Json::array();
    Json implicit = Json::array();
    for (const oracle::Member& member : conflict.members) {
      const semantics::Directive& directive = pair.directive(member.directive);
      if (directive.implicit) {
        implicit.push_back(directive.text);
      } else {
        lines.push_back(directive.line.value());
      }
    }
    return Json{{"check_lines", lines},
                {"implicit_nots", implicit},
                {"minimal", conflict.minimal},
                {"confirmed", conflict.confirmed},
                {"message", wording::describe(pair, conflict)}};
  });
}

Json numbers_of(const std::vector<semantics::Line>& lines) {
  return array_of(lines, [](semantics::Line line) { return line.value(); });
}

Json old_line_of(const oracle::OldLine& old) { return {{"line", old.line.value()}, {"text", old.text}}; }

Json unchecked_change_of(const checks::Pair& pair, const oracle::UncheckedChange& change) {
  Json entry{{"input_line", change.is_gone ? Json(nullptr) : Json(change.line.value())},
             {"actual", change.is_gone ? Json(nullptr) : Json(pair.input().text_of(change.line))},
             {"old", change.old ? old_line_of(*change.old) : Json(nullptr)}};
  if (change.is_gone) entry["after_line"] = change.line.value();
  return entry;
}

Json edits_of(const checks::Pair& pair, const oracle::Diff& diff) {
  using Op = oracle::Edit::Op;
  constexpr std::size_t most_copies_listed = 1000;
  Json entries = Json::array();
  for (const oracle::Edit& edit : diff.edits) {
    const bool is_abridged = edit.copies > most_copies_listed;
    Json entry{{"op", name_of(edit.op)},
               {"check_line", check_line(pair, edit.directives.front())},
               {"input_line", edit.op == Op::Missing ? Json(nullptr) : Json(edit.line.value())}};
    if (edit.op == Op::Missing) entry["after_line"] = edit.line.value();
    if (edit.op == Op::Moved) entry["after_line"] = edit.after.value();
    if (edit.last) entry["last_line"] = edit.last->value();
    if (!edit.function.empty()) entry["function"] = edit.function;
    if (!edit.function.empty()) entry["mentions"] = numbers_of(edit.mentions);
    if (!edit.similar.empty()) entry["similar_line"] = edit.similar.front().value();
    if (is_abridged) entry["copies"] = edit.copies;
    entry["actual"] = edit.op == Op::Missing ? Json(nullptr) : Json(pair.input().text_of(edit.line));
    entry["expected"] = edit.op == Op::Extra || edit.op == Op::Forbidden ? Json(nullptr) : Json(edit.expected);
    entry["replacement"] = edit.text ? Json(*edit.text) : Json(nullptr);
    if (edit.old) entry["old"] = old_line_of(*edit.old);
    for (std::size_t copy = 0; copy < (is_abridged ? 1 : edit.copies); ++copy) entries.push_back(entry);
  }
  return entries;
}

Json error_of(const checks::Pair& pair, const oracle::GreedyError& error) {
  using Outcome = greedy::Step::Outcome;
  const bool has_match = error.step.outcome == Outcome::Found || error.step.outcome == Outcome::WrongLine;
  return {{"check_line", check_line(pair, error.step.directive)},
          {"input_line", pair.input().line_of((has_match ? error.step.match.span : error.step.range).begin).value()},
          {"message", error.message}};
}

Json doubt_of(const checks::Pair& pair, const oracle::Doubt& doubt) {
  constexpr std::array kinds{"splits-word",     "skips-match",     "sibling-anchor", "label-in-body",
                             "leaves-function", "skips-forbidden", "loses-line"};
  return {{"kind", kinds.at(static_cast<std::size_t>(doubt.kind))},
          {"check_line", check_line(pair, doubt.directive)},
          {"message", wording::describe(pair, doubt)}};
}

Json block_of(const checks::Pair& pair, const oracle::Block& block) {
  return {{"label_line", block.first == DirectiveId{} ? Json(nullptr) : check_line(pair, block.first - 1)},
          {"verdict", block.verdict == oracle::Verdict::Pass ? "knock-on" : name_of(block.verdict)}};
}

/// The repair if it has this outcome, or else null.
Json repair_of(const checks::Pair& pair, const checks::Fix& fix, checks::Fix::Outcome outcome) {
  if (fix.outcome != outcome) return nullptr;
  const auto step = [](const checks::Repair& each) {
    return Json{{"kind", name_of(each.kind)}, {"check_line", each.line.value()}};
  };
  const auto accepted = [](const checks::AcceptedOutput& each) {
    const bool is_order = each.kind == checks::AcceptedOutput::Kind::Order;
    return Json{{"kind", is_order ? "order" : "line"},
                {"input_lines", numbers_of(is_order ? std::vector{each.line, each.later} : std::vector{each.line})}};
  };
  return {{"steps", array_of(fix.repairs, step)},
          {"patch", make_patch(pair.patch_path(), pair.draft().saved().text(), fix.text->after())},
          {"accepts", array_of(fix.accepts, accepted)},
          {"shared_with", own_lines_of(fix.text->untried())},
          {"shared_with_tests", other_tests_of(fix.text->untried())}};
}

Json hints_of(const checks::Pair& pair, const checks::Advice& advice, bool is_mismatch) {
  Json hints = array_of(advice.invisibles, [&](const checks::Invisible& each) {
    return Json{{"kind", "invisible"},
                {"check_lines", Json::array()},
                {"message", wording::describe(pair, each)},
                {"examples", Json::array()}};
  });
  if (const std::string note = is_mismatch ? pair.encoding_note() : ""; !note.empty())
    hints.push_back(
        {{"kind", "encoding"}, {"check_lines", Json::array()}, {"message", note}, {"examples", Json::array()}});
  for (const checks::Hint& hint : advice.hints) {
    hints.push_back({{"kind", name_of(hint.kind)},
                     {"check_lines", numbers_of(hint.lines)},
                     {"message", wording::describe(hint)},
                     {"examples", hint.examples}});
  }
  return hints;
}

}  // namespace

std::string render(const checks::Pair& pair, const checks::Fix& fix, const std::string& message, bool written) {
  constexpr std::array results{"repaired", "passing", "mismatch", "doubtful", "unknown", "no-repair", "needs-force"};
  return document({{"result", results.at(static_cast<std::size_t>(fix.outcome))},
                   {"message", message},
                   {"written", written},
                   {"repair", repair_of(pair, fix, checks::Fix::Outcome::Repaired)},
                   {"forced_repair", repair_of(pair, fix, checks::Fix::Outcome::NeedsForce)}});
}

std::string render(const checks::Pair& pair, const checks::Investigation& investigation) {
  const oracle::Explanation& explanation = investigation.explanation;
  Json fields{{"verdict", name_of(explanation.verdict)}, {"reason", text_or_null(explanation.limit)}};
  fields["errors"] = array_of(explanation.greedy.errors, [&](const auto& error) { return error_of(pair, error); });
  fields["blocks"] = array_of(explanation.blocks, [&](const auto& block) { return block_of(pair, block); });
  fields["causes"] = array_of(explanation.causes, [&](const auto& cause) { return cause_of(pair, cause); });
  fields["doubtful"] = !explanation.doubts.empty();
  fields["doubts"] = array_of(explanation.doubts, [&](const auto& doubt) { return doubt_of(pair, doubt); });
  fields["conflicts"] = conflicts_of(pair, explanation.conflicts);
  fields["repair"] = repair_of(pair, investigation.fix, checks::Fix::Outcome::Repaired);
  fields["forced_repair"] = repair_of(pair, investigation.fix, checks::Fix::Outcome::NeedsForce);
  fields["hints"] = hints_of(pair, investigation.advice, explanation.verdict == oracle::Verdict::Mismatch);
  fields["edits"] = edits_of(pair, explanation.diff);
  fields["edits_guessed"] = pair.old_input() == nullptr;
  fields["unchecked_changes"] =
      array_of(explanation.diff.unchecked, [&](const auto& change) { return unchecked_change_of(pair, change); });
  fields["edits_smallest"] = explanation.diff.exhaustive;
  fields["edits_complete"] = explanation.diff.complete;
  fields["assignment"] = assignment_of(pair, explanation.assignment);
  return document(std::move(fields));
}

std::string render(const checks::Pair& pair, const solver::Solution& solution,
                   const std::vector<oracle::Conflict>& conflicts) {
  constexpr std::array verdicts{"holds", "impossible", "unknown"};
  Json fields{{"verdict", verdicts.at(static_cast<std::size_t>(solution.verdict))},
              {"reason", text_or_null(solution.limit)}};
  fields["conflicts"] = conflicts_of(pair, conflicts);
  fields["assignment"] =
      solution.verdict == solver::Verdict::Holds ? assignment_of(pair, solution.assignment) : Json::array();
  return document(std::move(fields));
}

}  // namespace report::json
