// The dag-order rule. A DAG group claims that the order of its lines does not matter, but `CHECK-DAG: x` followed by
// `CHECK-DAG: x y` fails if the line `x y` comes before the line `x`. This looks for such an order.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "checks/edit/blocks.hpp"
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
constexpr std::size_t fewest_blocks_to_cut = 8;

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

/// What goes wrong if the lines move, in terms of the whole check file.
struct Failure {
  DirectiveId culprit;
  Line victim;  ///< 0 for an implicit NOT.
  bool is_doubtful = false;
};

/// `file` is the whole check file, or a block of it that starts after `lines_above` lines.
std::optional<Failure> failure_in(const oracle::Explanation& explanation, const semantics::CheckFile& file,
                                  std::size_t lines_above, const PassingCall& call, DirectiveId first,
                                  DirectiveId end) {
  if (explanation.verdict != oracle::Verdict::Pitfall) return std::nullopt;
  const semantics::Directive& victim = file.directives[explanation.greedy.errors.front().step.directive];
  Failure failure{first, victim.implicit ? Line{} : victim.line + lines_above, !explanation.doubts.empty()};
  for (const oracle::Cause& cause : explanation.causes | std::views::reverse) {
    for (const DirectiveId id : ids_between(first, end)) {
      if (call.file.directives[id].line == file.directives[cause.directive].line + lines_above) failure.culprit = id;
    }
  }
  return failure;
}

/// Judges only the group's block if it can, since a file may have hundreds of groups.
std::optional<Failure> failure_after(PassingCall& call, const std::optional<BlockPair>& block, const Moves& moves,
                                     DirectiveId first, DirectiveId end) {
  const auto is_inside = [&](PassingCall::Move move) {
    return block->input_span.contains(call.input.span_of(move.to));
  };
  if (!block || !std::ranges::all_of(moves, is_inside))
    return failure_in(call.judge(call.permuted(moves)), call.file, 0, call, first, end);
  std::vector<semantics::Splice> splices;
  for (const PassingCall::Move move : moves) {
    const Span place = call.input.span_of(move.to);
    splices.push_back({place.begin - block->input_span.begin, place.end - block->input_span.begin,
                       std::string{call.input.text_of(move.from)}});
  }
  const semantics::CheckFile& file = block->draft.file();
  return failure_in(call.judge(semantics::spliced(block->input.text(), std::move(splices)), file), file,
                    block->check_lines_above, call, first, end);
}

std::optional<Finding> audit_group(PassingCall& call, const Blocks& blocks, DirectiveId first, DirectiveId end) {
  std::optional<Finding> strained;
  const std::vector<Moves> orders = orders_to_try(call, first, end);
  const std::optional<BlockPair> block =
      orders.empty() || blocks.size() < fewest_blocks_to_cut ? std::nullopt : blocks.cut_out(blocks.block_of(first));
  for (const Moves& moves : orders) {
    if (!call.may_try()) break;
    const std::optional<Failure> failure = failure_after(call, block, moves, first, end);
    if (!failure) continue;
    const std::string change =
        moves.size() == 2
            ? fmt::format("output lines {} and {} change places", moves[0].from.value(), moves[0].to.value())
            : fmt::format("the group's {} lines come in reverse order", moves.size());
    Finding finding = call.finding(
        Rule::DagOrder, failure->culprit, moves.front().from,
        fmt::format(
            "If {}, this DAG takes the wrong one and FileCheck fails{}, though the output still meets every check.",
            change, failure->victim == Line{} ? "" : fmt::format(" at line {}", failure->victim.value())));
    finding.reproducer = call.permuted(moves);
    if (!failure->is_doubtful) return finding;
    if (!strained) strained = std::move(finding);
  }
  return strained;
}

}  // namespace

void find_dag_orders(PassingCall& call, std::vector<Finding>& findings) {
  const auto& directives = call.file.directives;
  const Blocks blocks{call.draft, call.input, call.run.matches};
  for (DirectiveId first; first != directives.end_id();) {
    DirectiveId end = first;
    while (directives[end].kind == Kind::Dag) ++end;
    if (end - first > 1 && call.may_try()) {
      if (std::optional<Finding> finding = audit_group(call, blocks, first, end))
        findings.push_back(std::move(*finding));
    }
    first = end + 1;
  }
}

}  // namespace checks::rules
