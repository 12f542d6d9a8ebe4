#include "report/pair/failure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/pair/evidence.hpp"
#include "report/wording.hpp"

namespace report {
namespace {

using oracle::Impasse;
using semantics::Kind;
using semantics::Span;

constexpr std::size_t captures_shown = 3;

void add_likeness(Evidence& evidence, std::string label, const oracle::Likeness& likeness) {
  std::vector<Span> marks = spans_of(likeness.words, &oracle::WordChange::actual);
  for (Span& mark : marks) mark = {likeness.text.begin + mark.begin.value(), likeness.text.begin + mark.end.value()};
  evidence.input(std::move(label), likeness.text.begin, std::move(marks), Colour::Red);
}

/// The offset to quote for "searched from". A range usually starts in the line of the previous match, so this skips to
/// the first text after that line.
semantics::Offset first_text_in(const checks::Pair& pair, Span range) {
  const std::string_view text = slice(pair.input().text(), range);
  const std::size_t line_end = range.begin == semantics::Offset{} ? 0 : text.find('\n');
  const std::size_t next = text.find_first_not_of(" \t\n", line_end);
  return next == std::string_view::npos ? range.begin : range.begin + next;
}

void add_impasse(Evidence& evidence, const checks::Pair& pair, const Impasse& impasse) {
  const semantics::Directive& directive = pair.directive(impasse.obstacle.directive);
  const oracle::Likeness* closest = impasse.due ? &*impasse.due : nullptr;
  if (impasse.nearest) closest = &*impasse.nearest;
  const bool has_values = directive.pattern.has_use() && impasse.reason != Impasse::Reason::NoValue;
  if (has_values || (closest != nullptr && directive.kind != Kind::Empty)) {
    evidence.text(directive.kind == Kind::Not ? "forbids" : "needs",
                  closest != nullptr ? closest->expected : impasse.wanted,
                  closest != nullptr ? spans_of(closest->words, &oracle::WordChange::expected) : std::vector<Span>{},
                  Colour::Green);
  }
  if (impasse.nearest) add_likeness(evidence, "nearest line", *impasse.nearest);
  if (impasse.due) add_likeness(evidence, directive.kind == Kind::Same ? "the line is" : "next line is", *impasse.due);
  if (closest == nullptr && impasse.reason != Impasse::Reason::Forbidden &&
      impasse.reason != Impasse::Reason::NoValue) {
    evidence.input("searched from", first_text_in(pair, impasse.obstacle.range), {}, Colour::Bold);
  }
  if (!impasse.found) return;
  std::string label = "first match";
  if (impasse.reason == Impasse::Reason::TooEarly) label = "too early";
  if (impasse.reason == Impasse::Reason::TooLate) label = "too late";
  if (impasse.reason == Impasse::Reason::Crowded) label = "already taken";
  if (impasse.reason == Impasse::Reason::Forbidden) label = "found at";
  evidence.input(std::move(label), impasse.found->begin, {*impasse.found}, Colour::Yellow);
}

using Centres = std::pair<std::optional<semantics::Offset>, std::optional<semantics::Offset>>;

/// Where two matches, or else their lines, first differ. Nothing if that is near where the matches begin.
Centres first_difference(const semantics::Source& input, Span one, Span other) {
  constexpr std::size_t near = 16;
  if (one.begin == other.begin) {
    const semantics::Offset end = std::min(one.end, other.end);
    return end - one.begin < near ? Centres{} : Centres{end, end};
  }
  const Span left = input.span_of(input.line_of(one.begin));
  const Span right = input.span_of(input.line_of(other.begin));
  const auto common = [&](Span first, Span second) {
    const std::string_view text = slice(input.text(), first);
    return static_cast<std::size_t>(std::ranges::mismatch(text, slice(input.text(), second)).in1 - text.begin());
  };
  if (const std::size_t same = common({one.begin, left.end}, {other.begin, right.end});
      one.begin + same < left.end || other.begin + same < right.end)
    return same < near ? Centres{} : Centres{one.begin + same, other.begin + same};
  const std::size_t same = common(left, right);
  return same == left.size() ? Centres{} : Centres{left.begin + same, right.begin + same};
}

void add_attempt(Evidence& evidence, const oracle::Member& member) {
  if (!member.attempt) return;
  evidence.input(member.lines_matched == 1 ? "matches only" : "matches", member.attempt->begin, {}, Colour::Green);
  std::vector<std::string> facts;
  for (const oracle::Value& value : member.captures | std::views::take(captures_shown)) {
    facts.push_back(fmt::format("{} is \"{}\"", value.name, abridged(value.text)));
  }
  std::string remark = facts.empty() ? "" : fmt::format("so {}", fmt::join(facts, " and "));
  if (member.lines_matched > 1) {
    const std::string others = member.lines_matched == oracle::many_lines
                                   ? "many other lines"
                                   : wording::counted(member.lines_matched - 1, "other line");
    remark += fmt::format("{}(it also matches {}, to no avail)", remark.empty() ? "" : " ", others);
  }
  if (!remark.empty()) evidence.remark(std::move(remark));
}

}  // namespace

std::string render_cause(const checks::Pair& pair, const oracle::Cause& cause, const Style& style) {
  const auto marked = [&](const semantics::Match& match) {
    return std::vector{cause.capture ? match.captures[*cause.capture] : match.span};
  };
  const auto [taken_centre, better_centre] =
      cause.taken ? first_difference(pair.input(), marked(*cause.taken).front(), marked(cause.better).front())
                  : Centres{};
  Evidence evidence{pair, style};
  evidence.directive(cause.directive);
  if (cause.taken) {
    evidence.input(cause.reached ? "FileCheck took" : "FileCheck would take", cause.taken->span.begin,
                   marked(*cause.taken), Colour::Red, taken_centre);
  }
  evidence.input(cause.taken ? "it also matches" : "it matches", cause.better.span.begin, marked(cause.better),
                 Colour::Green, better_centre);
  return evidence.render() + style.wrap(wording::describe(pair, cause), 2);
}

std::string render_conflict(const checks::Pair& pair, const oracle::Conflict& conflict, const Style& style) {
  Evidence evidence{pair, style};
  const std::size_t size = conflict.members.size();
  std::size_t hidden = 0;
  for (std::size_t index = 0; index < size; ++index) {
    const oracle::Member& member = conflict.members[index];
    const bool is_focus = conflict.impasse && member.directive == conflict.focus();
    if (index >= oracle::first_members_shown && index + oracle::last_members_shown < size && !is_focus) {
      ++hidden;
      continue;
    }
    if (hidden > 0) evidence.remark("... and " + wording::counted(std::exchange(hidden, 0), "more check") + " ...");
    evidence.directive(member.directive);
    if (is_focus) {
      add_impasse(evidence, pair, *conflict.impasse);
    } else {
      add_attempt(evidence, member);
    }
  }
  std::string text = evidence.render() + style.wrap(wording::describe_briefly(pair, conflict), 2);
  if (!conflict.minimal)
    text += style.wrap("A limit cut the search short, so fewer of these checks may be enough to conflict.", 2);
  return text;
}

}  // namespace report
