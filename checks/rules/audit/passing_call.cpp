#include "checks/rules/audit/passing_call.hpp"

#include <algorithm>

#include "greedy/greedy.hpp"
#include "oracle/diff/word_alignment.hpp"
#include "semantics/substitution.hpp"

namespace checks::rules {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Offset;
using semantics::Span;

constexpr std::size_t work_for_a_rule = 100'000'000;
constexpr std::size_t solver_factor = 16;

}  // namespace

PassingCall::PassingCall(const Draft& checks, const semantics::Source& saved, const semantics::Source& canonical_input,
                         const Selection& wanted, semantics::Deadline give_up)
    : draft(checks),
      file(checks.file()),
      saved_input(saved),
      input(canonical_input),
      selection(wanted),
      deadline(give_up),
      run(oracle::run_greedy(file, input.text(), semantics::with_grace(deadline))),
      uses_(file.directives.size()),
      matcher_(input.text(), semantics::with_grace(deadline)) {
  for (const std::vector<semantics::Match>& matches : run.matches) {
    for (const semantics::Match& match : matches) matched_.push_back(match.span);
  }
  std::ranges::sort(matched_);

  // Replay the captures in file order, to learn the values that each directive was searched with. FileCheck searches
  // for a NOT only after the positive directive below it has matched, so a NOT sees that directive's captures.
  semantics::Bindings values = file.defines();
  semantics::Substitution substitution;
  const auto note_uses = [&](DirectiveId id) {
    if (substitution.evaluate(file.directives[id], values))
      uses_[id].assign(substitution.texts().begin(), substitution.texts().end());
  };
  for (const semantics::CheckString string : file.strings) {
    for (const DirectiveId id : ids_between(string.first, string.positive + 1)) {
      if (file.directives[id].kind != Kind::Not) note_uses(id);
      for (const semantics::Match& match : run.matches[id])
        bind_captures(file.directives[id].pattern, match, input.text(), values);
    }
    for (const DirectiveId id : ids_between(string.first, string.positive)) {
      if (file.directives[id].kind == Kind::Not) note_uses(id);
    }
  }
}

bool PassingCall::may_try() {
  const bool is_spent = work_ > work_for_a_rule || semantics::has_passed(deadline);
  was_cut_short_ = was_cut_short_ || is_spent;
  return !is_spent;
}

bool PassingCall::passes(const std::string& saved, const semantics::CheckFile& checks) {
  work_ += saved.size() + checks.source().text().size();
  return greedy::passes(checks, canonical(saved, checks.options.blanks()), semantics::with_grace(deadline));
}

oracle::Explanation PassingCall::judge(const std::string& saved, const semantics::CheckFile& checks) {
  if (passes(saved, checks)) return {.verdict = oracle::Verdict::Pass};
  work_ += solver_factor * saved.size();
  return oracle::find_pitfall(checks, {input.name(), canonical(saved, checks.options.blanks())}, deadline);
}

Finding PassingCall::finding(Rule rule, DirectiveId id, semantics::Line output_line, std::string message) const {
  const semantics::Directive& directive = file.directives[id];
  Finding found{.rule = rule,
                .line = semantics::Line{1},
                .message = std::move(message),
                .output = Location{input.name(), {output_line}}};
  if (directive.implicit) return found;
  found.line = directive.line;
  found.column = place_in(draft.saved(), file.source(), file.source().span_of(directive.prefix).begin).column;
  return found;
}

std::string PassingCall::quote(semantics::Line line) const {
  return quotation(semantics::trim_left(input.text_of(line)));
}

bool PassingCall::is_matched(Span span) const {
  const auto first = std::ranges::partition_point(matched_, [&](Span match) { return match.end <= span.begin; });
  return first != matched_.end() && first->overlaps(span);
}

std::string PassingCall::replaced(Span span, std::string text) const {
  return semantics::spliced(saved_input.text(), {{place_in(saved_input, input, span.begin).byte,
                                                  place_in(saved_input, input, span.end).byte, std::move(text)}});
}

std::string PassingCall::permuted(const std::vector<Move>& moves) const {
  std::vector<semantics::Splice> splices;
  for (const Move& move : moves) {
    const Span place = saved_input.span_of(move.to);
    splices.push_back({place.begin.value(), place.end.value(), std::string{saved_input.text_of(move.from)}});
  }
  return semantics::spliced(saved_input.text(), std::move(splices));
}

std::vector<Span> PassingCall::matches_of(DirectiveId id, Span range, std::size_t most) {
  const semantics::Pattern& pattern = file.directives[id].pattern;
  std::vector<semantics::Operand> operands;
  for (const std::string& text : uses_[id]) operands.emplace_back(std::string_view{text});
  std::vector<Span> spans;
  if (std::ranges::count_if(pattern.pieces, &semantics::Piece::is_use) != std::ssize(operands)) return spans;
  work_ += range.size() / solver_factor;
  while (spans.size() < most && range.begin <= range.end) {
    const semantics::Match* match = matcher_.first(pattern, operands, range);
    if (match == nullptr) break;
    spans.push_back(match->span);
    range.begin = std::max(input.span_of(line_of(match->span)).end, match->span.begin) + 1;
  }
  return spans;
}

std::string PassingCall::sample_of(DirectiveId id) const {
  const semantics::Pattern& pattern = file.directives[id].pattern;
  std::vector<std::optional<std::string>> uses{uses_[id].begin(), uses_[id].end()};
  uses.resize(static_cast<std::size_t>(std::ranges::count_if(pattern.pieces, &semantics::Piece::is_use)));
  return oracle::WordPattern{pattern, oracle::by_piece(pattern, uses)}.sample();
}

}  // namespace checks::rules
