#include "solver/exact/picks.hpp"

#include <algorithm>

#include "solver/fit.hpp"

namespace solver::exact {
namespace {

const Candidate& picked(const Problem& problem, const Picks& picks, SlotId slot) {
  return problem.slots[slot].candidates[picks[slot]];
}

Span hull_of(const Problem& problem, const Picks& picks, const Group& group) {
  Span hull = picked(problem, picks, group.first).span;
  for (const SlotId slot : group.slots()) hull = hull.hull(picked(problem, picks, slot).span);
  return hull;
}

class Picker {
 public:
  Picker(Workspace& workspace, const Problem& problem)
      : workspace_(workspace), problem_(problem), picks_(problem.slots.size()), flow_(problem.flows.begin()) {}

  std::optional<Picks> pick() {
    for (const GroupId id : ids_between(GroupId{1}, problem_.groups.end_id())) {
      const Group& group = problem_.groups[id];
      const Offset previous_end = hull_of(problem_, picks_, problem_.groups[group.previous]).end;
      const OffsetRange reach = allowed_starts_of(workspace_, group, previous_end);
      SiblingMatches taken;
      for (const SlotId slot : group.slots()) {
        if (!pick_for(slot, previous_end, reach, taken)) return std::nullopt;
      }
    }
    return std::move(picks_);
  }

 private:
  bool pick_for(SlotId id, Offset previous_end, OffsetRange reach, SiblingMatches& taken) {
    const Slot& slot = problem_.slots[id];
    std::vector<std::pair<Cell, ValueId>> wanted;
    for (; flow_ != problem_.flows.end() && flow_->to.slot == id; ++flow_) {
      const auto row = std::ranges::find_if(flow_->rows, [&](const auto& each) {
        return std::ranges::equal(flow_->from, std::span{each}.first(flow_->from.size()), {}, [&](Cell cell) {
          return problem_.value_in(cell, picked(problem_, picks_, cell.slot));
        });
      });
      if (row == flow_->rows.end()) return false;
      wanted.emplace_back(flow_->to, row->back());
    }

    const Surroundings around{
        .previous_end = previous_end,
        .start_is_open = slot.start_is_open,
        .scan = slot.scan ? std::optional{picked(problem_, picks_, *slot.scan).span} : std::nullopt,
        .siblings = taken};
    const bool may_be_late =
        id + 1 != problem_.groups[slot.group].end || (!taken.empty() && taken.begin() <= reach.last);
    const auto found = std::ranges::find_if(slot.candidates, [&](const Candidate& each) {
      return reach.first <= each.span.begin && (may_be_late || each.span.begin <= reach.last) &&
             std::ranges::all_of(wanted, [&](const auto& w) { return problem_.value_in(w.first, each) == w.second; }) &&
             fits(workspace_, slot.step, each.span, each.contexts, around);
    });
    if (found == slot.candidates.end()) return false;
    picks_[id] = static_cast<std::size_t>(found - slot.candidates.begin());
    taken.add(found->span);
    return true;
  }

  Workspace& workspace_;
  const Problem& problem_;
  Picks picks_;
  std::vector<ValueConstraint>::const_iterator flow_;
};

std::optional<BlockingClause> judge_not(Workspace& workspace, const Problem& problem, const Picks& picks, GroupId group,
                                        const NotConstraint& constraint, Span gap) {
  const OffsetRange anywhere{Offset{}, workspace.input_end()};
  BlockingClause clause{constraint.not_check->directive, group, anywhere, anywhere, {}};
  std::vector<std::string> texts;
  for (std::size_t at = 0; at < constraint.inputs.size(); ++at) {
    std::vector<ValueId> row;
    for (const auto& input : constraint.inputs[at]) {
      if (const Cell* cell = std::get_if<Cell>(&input)) {
        row.push_back(problem.value_in(*cell, picked(problem, picks, cell->slot)));
        clause.values.emplace_back(*cell, row.back());
      }
    }
    std::vector<semantics::Fault> faults;
    auto text =
        workspace.text_of(constraint.not_check->uses[at], values_of(problem, constraint.inputs[at], row), faults);
    if (!text) return clause;
    texts.push_back(std::move(*text));
  }

  const semantics::Pattern& pattern = workspace.model.file.directives[clause.directive].pattern;
  const Match* match =
      workspace.matcher.first(pattern, std::vector<semantics::Operand>{texts.begin(), texts.end()}, gap);
  if (match == nullptr) return std::nullopt;
  clause.gap_begins.last = match->span.begin;
  clause.gap_ends.first = match->span.end;
  if (!pattern.has_anchor()) return clause;
  // An anchor sees the edge of the gap as a line break. So the clause covers only gaps that share an edge with the
  // match where this gap does, and extend past the match where this gap does.
  clause.gap_begins =
      match->span.begin == gap.begin ? OffsetRange{gap.begin, gap.begin} : OffsetRange{Offset{}, match->span.begin - 1};
  clause.gap_ends =
      match->span.end == gap.end ? OffsetRange{gap.end, gap.end} : OffsetRange{match->span.end + 1, anywhere.last};
  return clause;
}

}  // namespace

std::optional<Picks> pick_in_turn(Workspace& workspace, const Problem& problem) {
  return Picker{workspace, problem}.pick();
}

std::vector<BlockingClause> violated_nots(Workspace& workspace, const Problem& problem, const Picks& picks) {
  std::vector<BlockingClause> clauses;
  for (const GroupId id : problem.groups.ids()) {
    const Group& group = problem.groups[id];
    if (group.nots.empty()) continue;
    const Span gap{hull_of(problem, picks, problem.groups[group.previous]).end, hull_of(problem, picks, group).begin};
    for (const NotConstraint& constraint : group.nots) {
      if (auto clause = judge_not(workspace, problem, picks, id, constraint, gap))
        clauses.push_back(std::move(*clause));
    }
  }
  return clauses;
}

}  // namespace solver::exact
