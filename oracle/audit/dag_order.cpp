// A DAG group claims that the order of its lines does not matter. This looks for an order in which it does.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "oracle/audit/audit.hpp"

namespace oracle::audit {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Span;
using Moves = std::vector<Subject::Move>;

constexpr std::size_t most_rivals = 6;
constexpr std::size_t most_orders = 40;

/// Only a member that matches some other line than its own can be misled, so each order puts such a line first.
std::vector<Moves> orders_to_try(Subject& subject, DirectiveId first, DirectiveId end) {
  std::set<Line> lines;
  for (const DirectiveId id : ids_between(first, end))
    lines.insert(subject.line_of(subject.run.matches[id].front().span));
  const Line last = *lines.rbegin();
  std::vector<Moves> orders;
  std::set<std::pair<Line, Line>> swaps;
  for (const DirectiveId id : ids_between(first, end)) {
    const Line own = subject.line_of(subject.run.matches[id].front().span);
    if (own == last || orders.size() >= most_orders) continue;
    for (const Span rival :
         subject.matches_of(id, {subject.input.span_of(own).end + 1, subject.input.span_of(last).end}, most_rivals)) {
      const Line other = *lines.lower_bound(std::min(subject.line_of(rival), last));
      if (subject.input.text_of(own) != subject.input.text_of(other) && swaps.emplace(own, other).second)
        orders.push_back({{own, other}, {other, own}});
    }
  }
  if (orders.empty() || lines.size() == 2) return orders;
  Moves& reversed = orders.emplace_back();
  std::ranges::transform(lines, lines | std::views::reverse, std::back_inserter(reversed),
                         [](Line from, Line to) { return Subject::Move{from, to}; });
  return orders;
}

std::optional<Finding> audit_group(Subject& subject, DirectiveId first, DirectiveId end) {
  std::optional<Finding> strained;
  for (const Moves& moves : orders_to_try(subject, first, end)) {
    if (!subject.may_try()) break;
    std::string reordered = subject.permuted(moves);
    const Explanation explanation = subject.judge(reordered);
    if (explanation.verdict != Verdict::Pitfall) continue;
    const auto cause = std::ranges::find_if(
        explanation.causes, [&](const Cause& each) { return first <= each.directive && each.directive < end; });
    const std::string change =
        moves.size() == 2
            ? fmt::format("output lines {} and {} change places", moves[0].from.value(), moves[0].to.value())
            : fmt::format("the group's {} lines come in reverse order", moves.size());
    const semantics::Directive& victim = subject.file.directives[explanation.greedy.errors.front().step.directive];
    Finding finding = subject.finding(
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

void find_dag_orders(Subject& subject, std::vector<Finding>& findings) {
  const auto& directives = subject.file.directives;
  for (DirectiveId first; first != directives.end_id();) {
    DirectiveId end = first;
    while (directives[end].kind == Kind::Dag) ++end;
    if (end - first > 1 && subject.may_try()) {
      if (std::optional<Finding> finding = audit_group(subject, first, end)) findings.push_back(std::move(*finding));
    }
    first = end + 1;
  }
}

}  // namespace oracle::audit
