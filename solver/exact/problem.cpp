#include "solver/exact/problem.hpp"

#include <algorithm>

namespace solver::exact {
namespace {

template <class T>
std::vector<T> sorted_set(std::vector<T> items) {
  if (!std::ranges::is_sorted(items)) std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  return items;
}

/// The offsets at which a group can end, or start, in rising order. A group ends where its last member does, so it
/// cannot end before the earliest end of any member; likewise for starts. `inside(a, b)` tells whether edge `a` is
/// nearer to the middle of the group than `b`.
template <class Inside>
std::vector<Offset> outer_edges(const Problem& problem, const Group& group, Offset Span::* edge, Inside inside) {
  std::vector<Offset> edges;
  std::optional<Offset> bound;
  for (const SlotId slot : group.slots()) {
    const std::size_t first = edges.size();
    for (const Candidate& candidate : problem.slots[slot].candidates) edges.push_back(candidate.span.*edge);
    if (edges.size() == first) return {};
    const Offset innermost = std::ranges::min(std::span{edges}.subspan(first), inside);
    bound = std::max(bound.value_or(innermost), innermost, inside);
  }
  std::erase_if(edges, [&](Offset offset) { return inside(offset, bound.value_or(offset)); });
  return sorted_set(std::move(edges));
}

}  // namespace

ValueId Values::id_of(std::string_view text) {
  if (const auto known = ids_.find(text); known != ids_.end()) return known->second;
  const ValueId id{texts_.size()};
  ids_.emplace(texts_.emplace_back(text), id);
  return id;
}

std::vector<ValueId> Problem::values_in(Cell cell) const {
  std::vector<ValueId> found;
  for (const Candidate& candidate : slots[cell.slot].candidates) found.push_back(value_in(cell, candidate));
  return sorted_set(std::move(found));
}

std::vector<Offset> Problem::ends_of(GroupId group) const {
  return outer_edges(*this, groups[group], &Span::end, std::less{});
}

std::vector<Offset> Problem::begins_of(GroupId group) const {
  return outer_edges(*this, groups[group], &Span::begin, std::greater{});
}

std::vector<OffsetRange> merged(std::vector<OffsetRange> ranges) {
  std::erase_if(ranges, [](OffsetRange range) { return range.empty(); });
  std::ranges::sort(ranges, {}, &OffsetRange::first);
  std::vector<OffsetRange> disjoint;
  for (const OffsetRange range : ranges) {
    if (disjoint.empty() || disjoint.back().last + 1 < range.first) disjoint.push_back(range);
    disjoint.back().last = std::max(disjoint.back().last, range.last);
  }
  return disjoint;
}

std::vector<std::string> values_of(const Problem& problem, const Inputs& inputs, std::span<const ValueId> row) {
  std::vector<std::string> values;
  auto next = row.begin();
  for (const auto& input : inputs) {
    const auto* known = std::get_if<std::string>(&input);
    values.push_back(known != nullptr ? *known : problem.values[*next++]);
  }
  return values;
}

OffsetRange allowed_starts_of(Workspace& workspace, const Group& group, Offset end) {
  OffsetRange reach =
      group.line_breaks ? workspace.allowed_starts(end, *group.line_breaks) : OffsetRange{end, workspace.input_end()};
  reach.first = std::max(reach.first, end + group.least_gap);
  const auto next = std::ranges::lower_bound(group.forbidden, end, {}, [](const NotMatch& f) { return f.span.begin; });
  if (next == group.forbidden.end()) return reach;
  if (next->nearest_end == end) return {end + 1, end};
  reach.last = std::min(reach.last, next->nearest_end - 1);
  return reach;
}

}  // namespace solver::exact
