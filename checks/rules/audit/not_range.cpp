// The not-range rule. A CHECK-NOT covers only the text between the matches around it. This reports a NOT whose range is
// empty, or whose forbidden text occurs just outside the range.
#include <fmt/format.h>

#include <algorithm>

#include "checks/rules/audit/audit.hpp"
#include "outputs/words.hpp"

namespace checks::rules {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Offset;
using semantics::Span;

/// Forbidden text within this many lines of a NOT's range counts as a near miss.
constexpr std::size_t reach = 2;

/// An empty range may be harmless, since it would grow if the forbidden text appeared there. So this inserts that text,
/// and the finding is a weak one unless the test still passes. At the top of the output, the text may be a line of its
/// own.
std::optional<Finding> judge_empty_range(PassingCall& call, DirectiveId id, Span range) {
  const std::string sample = call.sample_of(id);
  const bool is_blind = call.may_try() && call.passes(call.replaced(range, sample)) &&
                        call.passes(call.replaced(range, " " + sample + " ")) &&
                        (range.begin != Offset{} || call.passes(call.replaced(range, sample + "\n")));
  Finding finding =
      call.finding(Rule::NotRange, id, call.line_of(range),
                   fmt::format("This NOT's range, on output line {}, is empty{}.", call.line_of(range).value(),
                               is_blind ? ", and the test passes even with " + quotation(sample) + " put there" : ""));
  finding.is_weak = !is_blind;
  return finding;
}

std::optional<Finding> find_near_miss(PassingCall& call, DirectiveId id, Span range, Span block) {
  const semantics::Source& input = call.input;
  const Line first = input.line_of(range.begin);
  const Line last = input.line_of(range.end);
  const Span above{std::max(block.begin, input.span_of(first - std::min(reach, first.value() - 1)).begin), range.begin};
  const Span below{range.end,
                   std::min(block.end, input.span_of(std::max(last, std::min(last + reach, input.last_line()))).end)};
  for (const Span side : {above, below}) {
    for (const Span match : call.matches_of(id, side, reach + 1)) {
      if (match.empty() || call.is_matched(match)) continue;
      const Line line = call.line_of(match);
      Finding finding = call.finding(
          Rule::NotRange, id, line,
          fmt::format("Output line {} has {} just {} this NOT's range, and no check accounts for it. To forbid it "
                      "everywhere, use --implicit-check-not.",
                      line.value(), quotation(slice(input.text(), match)), side == above ? "before" : "after"));
      finding.is_weak = true;
      if (!call.file.directives[id].pattern.has_use() && !call.file.directives[id].literal)
        finding.mend.implicit_not = call.file.directives[id].text;
      return finding;
    }
  }
  return std::nullopt;
}

/// Whether a nearby NOT in the block has the same pattern. Tests often repeat a NOT between each pair of checks, and
/// then some of the ranges are empty by design.
bool has_twin(const PassingCall& call, DirectiveId id, DirectiveId first, DirectiveId end) {
  constexpr std::size_t farthest = 8;
  const auto& directives = call.file.directives;
  return std::ranges::any_of(
      ids_between(id - std::min(id - first, farthest), std::min(end, id + farthest)), [&](DirectiveId other) {
        return other != id && directives[other].kind == Kind::Not && directives[other].text == directives[id].text;
      });
}

}  // namespace

void find_not_ranges(PassingCall& call, std::vector<Finding>& findings) {
  const auto& directives = call.file.directives;
  Span block;
  for (DirectiveId first; first != directives.end_id();) {
    DirectiveId end = first;
    while (end + 1 != directives.end_id() && directives[end].kind != Kind::Label) ++end;
    const bool is_closed = directives[end].kind == Kind::Label;
    block.end = is_closed ? call.run.matches[end].front().span.begin : Offset{call.input.text().size()};
    for (const DirectiveId id : ids_between(first, end)) {
      if (directives[id].kind != Kind::Not || directives[id].implicit) continue;
      const Span range = *call.run.ranges[id];
      std::optional<Finding> finding = find_near_miss(call, id, range, block);
      if (range.empty() && !has_twin(call, id, first, end)) {
        std::optional<Finding> empty = judge_empty_range(call, id, range);
        if (!finding || !empty->is_weak) finding = std::move(empty);
      }
      if (finding) findings.push_back(std::move(*finding));
    }
    if (is_closed) block.begin = call.run.matches[end].front().span.end;
    first = end + 1;
  }
}

}  // namespace checks::rules
