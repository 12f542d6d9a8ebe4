#include "solver/exact/narrow.hpp"

#include <algorithm>

namespace solver::exact {
namespace {

/// Later rounds seldom drop much, and Z3 finishes the job.
constexpr int most_rounds = 12;

template <class T>
bool has(const std::vector<T>& sorted, T item) {
  return std::ranges::binary_search(sorted, item);
}

class Narrower {
 public:
  Narrower(Workspace& workspace, Problem& problem) : workspace_(workspace), problem_(problem) {}

  void narrow() {
    const auto groups = ids_between(GroupId{1}, problem_.groups.end_id());
    for (int round = 0; round < most_rounds && std::exchange(changed_, false); ++round) {
      for (ValueConstraint& flow : problem_.flows | std::views::reverse) by_values(flow);
      for (const GroupId group : groups | std::views::reverse) by_position(group);
      for (ValueConstraint& flow : problem_.flows) by_values(flow);
      for (const GroupId group : groups) by_position(group);
    }
  }

 private:
  void by_position(GroupId id) {
    if (problem_.refuted) return;
    workspace_.check_clock();
    const Group& group = problem_.groups[id];
    by_gap(id);
    if (group.size() > 1 && !workspace_.model.file.options.allow_dag_overlap) by_overlap(group);
    const Slot& slot = problem_.slots[group.first];
    if (workspace_.model.steps[slot.step].role == Step::Role::Rematch && slot.scan) by_label(group.first, *slot.scan);
  }

  /// Keeps an end of the previous group only if this group can start at a legal distance from it, and keeps a start of
  /// this group only if such an end exists.
  void by_gap(GroupId id) {
    const Group& group = problem_.groups[id];
    const std::vector<Offset> begins = problem_.begins_of(id);
    std::vector<Offset> ends = problem_.ends_of(group.previous);
    std::vector<OffsetRange> reached;
    std::erase_if(ends, [&](Offset end) {
      const OffsetRange reach = allowed_starts_of(workspace_, group, end);
      const auto begin = std::ranges::lower_bound(begins, reach.first);
      if (begin == begins.end() || !reach.contains(*begin)) return true;
      reached.push_back({*begin, reach.last});
      return false;
    });
    reached = merged(std::move(reached));
    problem_.refuted = problem_.refuted || ends.empty();

    // In a DAG group, any one member need not be the first or last, so the group's edge only bounds its matches.
    const Group& before = problem_.groups[group.previous];
    for (const SlotId slot : before.slots()) {
      keep(slot, [&](const Candidate& each) {
        return before.size() > 1 ? each.span.end <= ends.back() : has(ends, each.span.end);
      });
    }
    for (const SlotId slot : group.slots()) {
      keep(slot, [&](const Candidate& each) {
        if (group.size() > 1) return reached.front().first <= each.span.begin;
        const auto reach = std::ranges::lower_bound(reached, each.span.begin, {}, &OffsetRange::last);
        return reach != reached.end() && reach->contains(each.span.begin);
      });
    }
  }

  /// If all candidates of one DAG cover some text, no other member of the group can overlap that text.
  void by_overlap(const Group& group) {
    std::vector<std::pair<Span, SlotId>> claims;
    for (const SlotId slot : group.slots()) {
      Span common = semantics::whole(workspace_.input);
      for (const Candidate& each : problem_.slots[slot].candidates) {
        common = {std::max(common.begin, each.span.begin), std::min(common.end, each.span.end)};
      }
      if (common.begin < common.end) claims.emplace_back(common, slot);
    }
    std::ranges::sort(claims);
    const auto clash = [](const auto& left, const auto& right) { return left.first.overlaps(right.first); };
    problem_.refuted = problem_.refuted || std::ranges::adjacent_find(claims, clash) != claims.end();
    for (const SlotId slot : group.slots()) {
      keep(slot, [&](const Candidate& each) {
        auto claim = std::ranges::upper_bound(claims, each.span.begin, {}, [](const auto& c) { return c.first.end; });
        if (claim != claims.end() && claim->second == slot) ++claim;
        return claim == claims.end() || !claim->first.overlaps(each.span);
      });
    }
  }

  /// Keeps the candidates of a label's scan and rematch that have a partner in the other slot. The rematch must lie
  /// inside the scan, or may start before it if the match depends on an anchor.
  void by_label(SlotId again, SlotId scan) {
    const auto latest_scan_start = [&](const Candidate& each) {
      return each.contexts == semantics::Contexts::all() ? each.span.begin : workspace_.input_end();
    };
    std::vector<Span> scans;
    for (const Candidate& each : problem_.slots[scan].candidates) scans.push_back(each.span);
    std::ranges::sort(scans);
    for (std::size_t at = 1; at < scans.size(); ++at) scans[at].end = std::max(scans[at].end, scans[at - 1].end);
    keep(again, [&](const Candidate& each) {
      const auto past = std::ranges::upper_bound(scans, latest_scan_start(each), {}, &Span::begin);
      return past != scans.begin() && (past - 1)->end >= each.span.end;
    });

    std::vector<Span> agains;
    for (const Candidate& each : problem_.slots[again].candidates)
      agains.push_back({latest_scan_start(each), each.span.end});
    std::ranges::sort(agains);
    for (std::size_t at = agains.size(); at > 1; --at)
      agains[at - 2].end = std::min(agains[at - 2].end, agains[at - 1].end);
    keep(scan, [&](const Candidate& each) {
      const auto first = std::ranges::lower_bound(agains, each.span.begin, {}, &Span::begin);
      return first != agains.end() && first->end <= each.span.end;
    });
  }

  /// Keeps the flow's rows whose values some candidates still have, and then the candidates whose value is in a row.
  void by_values(ValueConstraint& flow) {
    if (problem_.refuted) return;
    workspace_.check_clock();
    std::vector<Cell> cells = flow.from;
    cells.push_back(flow.to);
    for (std::size_t at = 0; at < cells.size(); ++at) {
      const std::vector<ValueId> present = problem_.values_in(cells[at]);
      std::erase_if(flow.rows, [&](const auto& row) { return !has(present, row[at]); });
    }
    for (std::size_t at = 0; at < cells.size(); ++at) {
      std::vector<ValueId> wanted;
      wanted.reserve(flow.rows.size());
      for (const auto& row : flow.rows) wanted.push_back(row[at]);
      std::ranges::sort(wanted);
      keep(cells[at].slot, [&](const Candidate& each) { return has(wanted, problem_.value_in(cells[at], each)); });
    }
  }

  template <class Fits>
  void keep(SlotId slot, Fits fits) {
    if (problem_.refuted) return;
    std::vector<Candidate>& candidates = problem_.slots[slot].candidates;
    changed_ = std::erase_if(candidates, std::not_fn(fits)) > 0 || changed_;
    problem_.refuted = candidates.empty();
  }

  Workspace& workspace_;
  Problem& problem_;
  bool changed_ = true;
};

}  // namespace

void narrow(Workspace& workspace, Problem& problem) { Narrower{workspace, problem}.narrow(); }

}  // namespace solver::exact
