#include "playground/analysis.hpp"

#include <ranges>

#include "checks/investigate.hpp"
#include "checks/rules/apply_rules.hpp"
#include "playground/reasons.hpp"
#include "report/pair/html.hpp"
#include "report/pair/json.hpp"
#include "report/pair/textbook.hpp"
#include "report/style.hpp"

namespace playground {
namespace {

using report::json::Json;
using semantics::DirectiveId;

/// The editor counts in UTF-16 code units. This has that offset for each byte offset of a text, which is valid UTF-8.
std::vector<std::size_t> editor_offsets(std::string_view text) {
  constexpr unsigned char first_of_four_bytes = 0xF0;
  std::vector<std::size_t> offsets{0};
  offsets.reserve(text.size() + 1);
  for (const char c : text)
    offsets.push_back(offsets.back() + (semantics::continues_character(c) ? 0 : 1) +
                      (semantics::byte_of(c) >= first_of_four_bytes ? 1 : 0));
  return offsets;
}

class MatchTable {
 public:
  MatchTable(const checks::Pair& pair, const oracle::Explanation& explanation)
      : pair_(pair), explanation_(explanation), offsets_(editor_offsets(pair.saved_input().text())) {}

  [[nodiscard]] Json rows() const {
    semantics::Table<DirectiveId, const oracle::GreedyError*> errors{pair_.file().directives.size()};
    for (const oracle::GreedyError& error : explanation_.greedy.errors) errors[error.step.directive] = &error;
    Json all = Json::array();
    for (const DirectiveId id : pair_.file().directives.ids()) {
      const semantics::Directive& directive = pair_.directive(id);
      if (directive.kind == semantics::Kind::EndOfInput || (directive.implicit && errors[id] == nullptr)) continue;
      Json taken = places(explanation_.greedy.matches, id);
      if (errors[id] != nullptr && taken.empty() && has_match(errors[id]->step))
        taken.push_back(place(errors[id]->step.match.span));
      all.push_back({{"line", directive.line.value()},
                     {"text", report::abridged(pair_.written(id), longest_text)},
                     {"outcome", outcome_of(id, errors[id])},
                     {"fails", errors[id] != nullptr},
                     {"taken", std::move(taken)},
                     {"works", places(explanation_.assignment, id)}});
    }
    return all;
  }

  /// The words of the input that the diff says have changed.
  [[nodiscard]] Json edits() const {
    Json all = Json::array();
    if (!report::point_of_textbook_example(pair_).empty()) return all;
    for (const oracle::Edit& edit : explanation_.diff.edits) {
      if (edit.op == oracle::Edit::Op::Missing) continue;
      const semantics::Span line = pair_.input().span_of(edit.line);
      const std::vector<semantics::Span> words = spans_of(edit.words, &oracle::WordChange::actual);
      for (const semantics::Span word : words)
        all.push_back(place({line.begin + word.begin.value(), line.begin + word.end.value()}));
      if (words.empty()) all.push_back(place(line));
    }
    return all;
  }

 private:
  static constexpr std::size_t longest_text = 80;

  static bool has_match(const greedy::Step& step) {
    return step.outcome == greedy::Step::Outcome::Found || step.outcome == greedy::Step::Outcome::WrongLine;
  }

  /// What became of FileCheck's search, unless it simply matched.
  [[nodiscard]] std::string_view outcome_of(DirectiveId id, const oracle::GreedyError* error) const {
    if (error == nullptr && !explanation_.greedy.ranges[id]) return "not reached";
    if (error == nullptr) return pair_.directive(id).kind == semantics::Kind::Not ? "absent" : "";
    switch (error->step.outcome) {
      case greedy::Step::Outcome::Found: return "forbidden";
      case greedy::Step::Outcome::WrongLine: return "wrong line";
      case greedy::Step::Outcome::Unevaluable: return "no value";
      default: return "not found";
    }
  }

  [[nodiscard]] Json place(semantics::Span span) const {
    const semantics::Place begin = pair_.locate(span.begin).place;
    return {{"line", begin.line.value()},
            {"column", begin.column},
            {"from", offsets_.at(begin.byte)},
            {"to", offsets_.at(pair_.locate(span.end).place.byte)},
            {"text", report::abridged(slice(pair_.input().text(), span), longest_text / 2)}};
  }

  /// A label has two matches, of which one is enough.
  [[nodiscard]] Json places(const semantics::Assignment& assignment, DirectiveId id) const {
    constexpr std::uint32_t most_rounds = 20;
    if (assignment.empty()) return Json::array();
    return report::json::array_of(assignment[id] | std::views::take(static_cast<std::ptrdiff_t>(
                                                       std::min(pair_.directive(id).count, most_rounds))),
                                  [&](const semantics::Match& match) { return place(match.span); });
  }

  const checks::Pair& pair_;
  const oracle::Explanation& explanation_;
  std::vector<std::size_t> offsets_;
};

}  // namespace

Json findings_in(const semantics::Source& checks, const semantics::Source& input, const semantics::Options& options) {
  constexpr std::chrono::milliseconds time_to_audit{500};
  // One small test has few findings, so those that would be noise in a suite are worth showing.
  checks::rules::Selection selection;
  for (const checks::rules::RuleFacts& facts : checks::rules::all_rules) {
    if (facts.is_default || (facts.needs_output() && facts.rule != checks::rules::Rule::UncheckedFunction))
      selection.set(facts.rule, checks::rules::Selection::Level::All);
  }
  const std::vector<std::size_t> offsets = editor_offsets(checks.text());
  return report::json::array_of(
      checks::rules::apply_rules(checks, {{options, [&] { return input; }}}, selection, time_to_audit).findings,
      [&](const checks::rules::QuotedFinding& each) {
        const checks::rules::Finding& finding = each.finding;
        const semantics::Span line = checks.span_of(finding.line);
        const std::size_t begin = line.begin.value() + finding.column - 1;
        return Json{{"rule", facts_of(finding.rule).id},
                    {"line", finding.line.value()},
                    {"message", finding.message},
                    {"advice", facts_of(finding.rule).advice},
                    {"isSure", !finding.is_weak},
                    {"reproducer", finding.reproducer},
                    {"from", offsets.at(begin)},
                    {"to", offsets.at(finding.length == 0 ? line.end.value() : begin + finding.length)}};
      });
}

Json analyse(const checks::Pair& pair, semantics::Deadline deadline) {
  const checks::Investigation investigation = checks::investigate(pair, deadline, oracle::Confirmation::None);
  const checks::Fix& fix = investigation.fix;
  const MatchTable table{pair, investigation.explanation};
  return {{"explanation", Json::parse(report::json::render(pair, investigation))},
          {"viewer", report::viewer_data(pair, investigation, report::Opening::FirstStep)},
          {"reasons", reasons_for(pair, investigation)},
          {"matches", table.rows()},
          {"edits", table.edits()},
          {"repair",
           fix.text ? Json{{"checks", fix.text->after()}, {"isSafe", fix.outcome == checks::Fix::Outcome::Repaired}}
                    : Json(nullptr)}};
}

}  // namespace playground
