#include "solver/exact/dominance.hpp"

#include <algorithm>
#include <compare>
#include <tuple>

#include "semantics/find.hpp"

namespace solver::exact {
namespace {

using semantics::Contexts;

template <class T>
std::strong_ordering compare(std::span<const T> left, std::span<const T> right) {
  return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(), right.end());
}

/// Two paths through a regex can give the same match in different contexts. This merges them into one candidate.
void merge_contexts(Slot& slot) {
  std::vector<Candidate>& all = slot.candidates;
  if (std::ranges::all_of(all, [](const Candidate& each) { return each.contexts == Contexts::all(); })) return;
  const auto order = [&](const Candidate& left, const Candidate& right) {
    if (left.span != right.span) return left.span <=> right.span;
    const auto by_cells = compare(slot.cells_of(left), slot.cells_of(right));
    return std::is_neq(by_cells) ? by_cells : compare(slot.captures_of(left), slot.captures_of(right));
  };
  std::ranges::stable_sort(all, [&](const Candidate& left, const Candidate& right) { return order(left, right) < 0; });
  std::vector<Candidate> distinct;
  for (const Candidate& each : all) {
    if (distinct.empty() || std::is_neq(order(distinct.back(), each))) distinct.push_back(each);
    distinct.back().contexts = distinct.back().contexts | each.contexts;
  }
  all = std::move(distinct);
}

/// Marks the current match, and the natural ones: those that repeated leftmost-longest searches would find, each
/// starting where the last ended. Each choice of texts for the uses is a separate series of searches.
void rank(Slot& slot, const Match* current) {
  const auto first_use = static_cast<std::size_t>(std::ranges::count_if(slot.columns, &Column::defines));
  const auto uses = [&](const Candidate& each) { return slot.cells_of(each).subspan(first_use); };
  std::ranges::sort(slot.candidates, [&](const Candidate& left, const Candidate& right) {
    if (const auto by_uses = compare(uses(left), uses(right)); std::is_neq(by_uses)) return by_uses < 0;
    return std::tie(left.span.begin, right.span.end, left.row) < std::tie(right.span.begin, left.span.end, right.row);
  });
  const Candidate* last = nullptr;
  for (Candidate& each : slot.candidates) {
    if (last == nullptr || std::is_neq(compare(uses(*last), uses(each))) ||
        (each.span.begin >= last->span.end && each.span.begin != last->span.begin)) {
      each.rank = Rank::Natural;
      last = &each;
    }
    if (current != nullptr && each.span == current->span &&
        std::ranges::equal(slot.captures_of(each), current->captures)) {
      each.rank = Rank::Current;
    }
  }
}

/// Drops each candidate that contains a rival: one with the same values, and the same edges where `needs` cares.
void thin(Slot& slot, RelevantEdges needs) {
  const auto rivalry = [&](const Candidate& left, const Candidate& right) {
    if (needs.start && left.span.begin != right.span.begin) return left.span.begin <=> right.span.begin;
    if (needs.end && left.span.end != right.span.end) return left.span.end <=> right.span.end;
    return compare(slot.cells_of(left), slot.cells_of(right));
  };
  // Rivals are sorted latest start first, so a candidate contains an earlier one unless it ends before them all.
  std::ranges::sort(slot.candidates, [&](const Candidate& left, const Candidate& right) {
    if (const auto apart = rivalry(left, right); std::is_neq(apart)) return apart < 0;
    return std::tie(right.span.begin, left.span.end, left.rank, left.row) <
           std::tie(left.span.begin, right.span.end, right.rank, right.row);
  });
  std::optional<Candidate> innermost;
  std::erase_if(slot.candidates, [&](const Candidate& each) {
    if (each.contexts != Contexts::all()) return false;
    if (innermost && std::is_eq(rivalry(*innermost, each)) && innermost->span.end <= each.span.end) {
      return each.rank == Rank::Other;
    }
    innermost = each;
    return false;
  });
}

}  // namespace

Table<GroupId, RelevantEdges> needs_of(const Workspace& workspace, const Problem& problem) {
  const Model& model = workspace.model;
  Table<GroupId, RelevantEdges> needs{problem.groups.size()};
  for (const GroupId id : ids_between(GroupId{1}, problem.groups.end_id())) {
    const Group& group = problem.groups[id];
    const bool looks_behind = std::ranges::any_of(group.slots(), [&](SlotId slot) {
      return !problem.slots[slot].fixed && model.directive_of(problem.slots[slot].step).pattern.looks_behind();
    });
    const Step::Role role = model.steps[problem.slots[group.first].step].role;
    RelevantEdges& own = needs[id];
    own.start = !group.nots.empty() || role == Step::Role::Scan;
    own.end = role == Step::Role::Scan || (looks_behind && group.size() > 1);
    own.line_before = group.line_breaks.has_value();
    own.order_only = role == Step::Role::Match && group.size() == 1 && !own.start && !own.line_before;

    RelevantEdges& before = needs[group.previous];
    before.end = before.end || !group.nots.empty() || (looks_behind && group.follows_directly);
    before.line_after = before.line_after || own.line_before;
    before.order_only = before.order_only && !before.end && !before.line_after;
  }
  return needs;
}

void rank_and_thin(Slot& slot, RelevantEdges needs, std::string_view input, bool preferring, const Match* current) {
  merge_contexts(slot);
  if (preferring) rank(slot, current);
  if (slot.candidates.size() < 2) return;
  // Moving an edge across a line break changes the count in the gap beside it.
  if ((needs.line_before || needs.line_after) && std::ranges::any_of(slot.candidates, [&](const Candidate& each) {
        return semantics::find_either(slice(input, each.span), '\n', '\r') != std::string_view::npos;
      })) {
    needs.start = needs.start || needs.line_before;
    needs.end = needs.end || needs.line_after;
  }
  thin(slot, needs);
  std::ranges::sort(slot.candidates, {},
                    [](const Candidate& each) { return std::tie(each.rank, each.span, each.row); });
}

}  // namespace solver::exact
