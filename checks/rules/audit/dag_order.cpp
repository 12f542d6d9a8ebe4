// The dag-order rule. A DAG group claims that the order of its lines does not matter, but `CHECK-DAG: x` followed by
// `CHECK-DAG: x y` fails if the line `x y` comes before the line `x`. This looks for such an order.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "checks/rules/audit/audit.hpp"

namespace checks::rules {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Span;
using Moves = std::vector<PassingCall::Move>;

constexpr std::size_t most_rival_lines = 6;
constexpr std::size_t most_orders = 40;

/// The reorderings to try for the group [first, end). A member can be misled only if it also matches a later line of
/// the group, so each order swaps such a line with the member's own. The last order reverses the group.
std::vector<Moves> orders_to_try(PassingCall& call, DirectiveId first, DirectiveId end) {
  std::set<Line> lines;
  for (const DirectiveId id : ids_between(first, end)) lines.insert(call.line_of(call.run.matches[id].front().span));
  const Line last = *lines.rbegin();
  std::vector<Moves> orders;
  std::set<std::pair<Line, Line>> swaps;
  for (const DirectiveId id : ids_between(first, end)) {
    const Line own = call.line_of(call.run.matches[id].front().span);
    if (own == last || orders.size() >= most_orders) continue;
    for (const Span rival :
         call.matches_of(id, {call.input.span_of(own).end + 1, call.input.span_of(last).end}, most_rival_lines)) {
      const Line other = *lines.lower_bound(std::min(call.line_of(rival), last));
      if (call.input.text_of(own) != call.input.text_of(other) && swaps.emplace(own, other).second)
        orders.push_back({{own, other}, {other, own}});
    }
  }
  if (orders.empty() || lines.size() == 2) return orders;
  Moves& reversed = orders.emplace_back();
  std::ranges::transform(lines, lines | std::views::reverse, std::back_inserter(reversed),
                         [](Line from, Line to) { return PassingCall::Move{from, to}; });
  return orders;
}

std::optional<Finding> audit_group(PassingCall& call, DirectiveId first, DirectiveId end) {
  std::optional<Finding> strained;
  for (const Moves& moves : orders_to_try(call, first, end)) {
    if (!call.may_try()) break;
    std::string reordered = call.permuted(moves);
    const oracle::Explanation explanation = call.judge(reordered);
    if (explanation.verdict != oracle::Verdict::Pitfall) continue;
    const auto cause = std::ranges::find_if(
        explanation.causes, [&](const oracle::Cause& each) { return first <= each.directive && each.directive < end; });
    const std::string change =
        moves.size() == 2
            ? fmt::format("output lines {} and {} change places", moves[0].from.value(), moves[0].to.value())
            : fmt::format("the group's {} lines come in reverse order", moves.size());
    const semantics::Directive& victim = call.file.directives[explanation.greedy.errors.front().step.directive];
    Finding finding = call.finding(
        Rule::DagOrder, cause != explanation.causes.end() ? cause->directive : first,
        fmt::format(
            "If {}, this DAG takes the wrong one and FileCheck fails{}, though the output still meets every check.",
            change, victim.implicit ? "" : fmt::format(" at line {}", victim.line.value())));
    finding.reproducer = std::move(reordered);
    if (explanation.doubts.empty()) return finding;
    if (!strained) strained = std::move(finding);
  }
  return strained;
}

}  // namespace

void find_dag_orders(PassingCall& call, std::vector<Finding>& findings) {
  const auto& directives = call.file.directives;
  for (DirectiveId first; first != directives.end_id();) {
    DirectiveId end = first;
    while (directives[end].kind == Kind::Dag) ++end;
    if (end - first > 1 && call.may_try()) {
      if (std::optional<Finding> finding = audit_group(call, first, end)) findings.push_back(std::move(*finding));
    }
    first = end + 1;
  }
}

}  // namespace checks::rules
