#include "solver/smt/encoding.hpp"

#include <algorithm>

namespace solver::smt {
namespace {

using exact::Candidate;
using exact::Cell;
using exact::Group;
using exact::GroupId;
using exact::Slot;
using exact::SlotId;
using exact::ValueId;
using semantics::Contexts;

/// Whether two members of a DAG group are interchangeable: they have the same candidates, and no values, anchors or
/// current matches that tell them apart.
bool are_twins(const Slot& one, const Slot& other) {
  const auto is_plain = [](const Candidate& each) { return each.contexts == Contexts::all(); };
  return one.columns.empty() && other.columns.empty() && !one.had_match && !other.had_match &&
         std::ranges::equal(one.candidates, other.candidates, {}, &Candidate::span, &Candidate::span) &&
         std::ranges::all_of(one.candidates, is_plain) && std::ranges::all_of(other.candidates, is_plain);
}

}  // namespace

Encoding::Encoding(Workspace& workspace, const exact::Problem& problem) : workspace_(workspace), problem_(problem) {
  for (const GroupId id : problem.groups.ids()) {
    workspace.check_clock();
    const Group& group = problem.groups[id];
    for (const SlotId slot : group.slots()) encode_match(slot);
    define_edges(id);
    if (id == GroupId{}) continue;
    encode_order(id);
    encode_line(id);
    if (group.size() > 1 && !workspace.model.file.options.allow_dag_overlap) {
      encode_dag(id);
      encode_twins(id);
    }
    encode_not(id);
    for (const SlotId slot : group.slots()) encode_anchors(slot);
    encode_label(group.first);
  }
  for (const exact::ValueConstraint& flow : problem.flows) encode_value(flow);
  if (problem.unevaluable_not) add_rule(*problem.unevaluable_not, {.clauses = {{}}});
}

/// Each step takes exactly one of its matches. With a step for each round, this is also clause 5.
void Encoding::encode_match(SlotId id) {
  const Slot& slot = problem_.slots[id];
  if (!workspace_.model.steps[slot.step].has_pattern()) {
    choices_.add({always});
    return;
  }
  std::vector<Literal> choices(slot.candidates.size());
  for (Literal& choice : choices) choice = formula_.atom();
  add_rule(id, {.clauses = {{{}, choices}}});
  formula_.add({.at_most_one = {choices}});
  choices_.add(std::move(choices));
}

void Encoding::define_edges(GroupId id) {
  const Group& group = problem_.groups[id];
  Section definitions;
  for (const Edge::Side side : {Edge::Side::Begin, Edge::Side::End}) {
    std::vector<Edge::Option> all;
    for (const SlotId slot : group.slots()) std::ranges::copy(options(slot, side), std::back_inserter(all));
    (side == Edge::Side::Begin ? begins_ : ends_).add({formula_, definitions, side, std::move(all)});
  }
  formula_.add(std::move(definitions));
}

/// Clause 1: a group starts at or after the end of the group before it.
void Encoding::encode_order(GroupId id) {
  const Group& group = problem_.groups[id];
  Section section;
  for (const Offset end : ends_[group.previous].offsets()) {
    section.require({ends_[group.previous].at_least(end)}, {begins_[id].at_least(end + group.least_gap)});
  }
  add_rule(group.first, std::move(section));
}

/// Clause 2: the gap before a NEXT or EMPTY holds one line break, and the gap before a SAME holds none.
void Encoding::encode_line(GroupId id) {
  const Group& group = problem_.groups[id];
  if (!group.line_breaks) return;
  const Edge& before = ends_[group.previous];
  Section section;
  for (const Offset end : before.offsets()) {
    const OffsetRange reach = workspace_.allowed_starts(end, *group.line_breaks);
    section.require({before.at_least(end), before.at_most(end)}, {begins_[id].at_least(reach.first)});
    section.require({before.at_least(end), before.at_most(end)}, {begins_[id].at_most(reach.last)});
  }
  add_rule(group.first, std::move(section));
}

/// Clause 3: of the matches that cover one byte, at most one is taken. A sweep from left to right emits one at-most-one
/// constraint for each maximal set of candidates that share a byte.
void Encoding::encode_dag(GroupId id) {
  const Group& group = problem_.groups[id];
  struct Entry {
    Span span;
    SlotId slot;
    Literal chosen;
  };
  std::vector<Entry> entries;
  for (const SlotId slot : group.slots()) {
    for (std::size_t at = 0; at < choices_[slot].size(); ++at) {
      entries.push_back({problem_.slots[slot].candidates[at].span, slot, choices_[slot][at]});
    }
  }
  std::ranges::stable_sort(entries, {}, &Entry::span);

  Section section;
  std::vector<Entry> open;
  bool grown = false;
  const auto close_before = [&](Offset offset) {
    const auto has_ended = [&](const Entry& entry) { return entry.span.end <= offset; };
    if (std::ranges::none_of(open, has_ended)) return;
    workspace_.check_clock();
    const auto is_rival = [&](const Entry& entry) { return entry.slot != open.front().slot; };
    if (std::exchange(grown, false) && std::ranges::any_of(open, is_rival)) {
      std::ranges::transform(open, std::back_inserter(section.at_most_one.emplace_back()), &Entry::chosen);
    }
    std::erase_if(open, has_ended);
  };
  for (std::size_t at = 0; at < entries.size(); ++at) {
    const Entry& entry = entries[at];
    if (at == 0 || entries[at - 1].span.begin != entry.span.begin) close_before(entry.span.begin);
    if (entry.span.empty()) {
      for (const Entry& around : open) section.require({entry.chosen}, {!around.chosen});
    } else {
      open.push_back(entry);
      grown = true;
    }
  }
  close_before(workspace_.input_end());
  add_rule(group.first, std::move(section));
}

/// Symmetry breaking: identical DAGs take their matches in the order written. Otherwise Z3 would try every permutation.
void Encoding::encode_twins(GroupId id) {
  const Group& group = problem_.groups[id];
  // A `^` can hold at the end of an earlier-written member's match, so with one the members cannot be reordered.
  const auto is_anchored = [&](SlotId slot) {
    return workspace_.model.directive_of(problem_.slots[slot].step).pattern.looks_behind();
  };
  if (std::ranges::any_of(group.slots(), is_anchored)) return;
  Section section;
  std::vector<SlotId> latest;
  for (const SlotId slot : group.slots()) {
    const auto twin = std::ranges::find_if(
        latest, [&](SlotId other) { return are_twins(problem_.slots[other], problem_.slots[slot]); });
    if (twin == latest.end()) {
      latest.push_back(slot);
      continue;
    }
    const Edge end{formula_, section, Edge::Side::End, options(*twin, Edge::Side::End)};
    const Edge begin{formula_, section, Edge::Side::Begin, options(slot, Edge::Side::Begin)};
    for (const Offset offset : end.offsets()) section.require({end.at_least(offset)}, {begin.at_least(offset)});
    *twin = slot;
  }
  formula_.add(std::move(section));
}

/// Clause 4: no gap covers a known match of its NOTs. `learn` adds the matches that are found later.
void Encoding::encode_not(GroupId id) {
  const Group& group = problem_.groups[id];
  for (const exact::NotConstraint& constraint : group.nots) {
    Section section;
    for (const exact::NotMatch& match : group.forbidden) {
      if (match.directive != constraint.not_check->directive) continue;
      section.require({ends_[group.previous].at_most(match.span.begin)}, {!begins_[id].at_least(match.span.end)});
    }
    add_rule(constraint.not_check->directive, std::move(section));
  }
}

void Encoding::learn(const exact::BlockingClause& clause) {
  const Edge& gap_begin = ends_[problem_.groups[clause.group].previous];
  const Edge& gap_end = begins_[clause.group];
  std::vector<Literal> conditions{gap_begin.at_least(clause.gap_begins.first),
                                  gap_begin.at_most(clause.gap_begins.last), gap_end.at_least(clause.gap_ends.first),
                                  gap_end.at_most(clause.gap_ends.last)};
  for (const auto& [cell, value] : clause.values) conditions.push_back(holds_value(cell, value));
  Section section;
  section.require(std::move(conditions), {});
  add_rule(clause.directive, std::move(section));
}

/// A candidate with anchors may match only if its search range starts or ends at its edge, or only if it does not. For
/// example, `{{^}}b` matches in `ab` only if the previous match ends after the `a`.
void Encoding::encode_anchors(SlotId id) {
  const Slot& slot = problem_.slots[id];
  const Group& group = problem_.groups[slot.group];
  Section section;
  for (std::size_t at = 0; at < slot.candidates.size(); ++at) {
    const Candidate& each = slot.candidates[at];
    if (each.contexts == Contexts::all()) continue;
    const bool end_is_open = workspace_.model.may_end_block(slot.step) && !slot.scan;
    const Literal ends_block = workspace_.model.may_end_block(slot.step) && slot.scan
                                   ? ends_at(problem_.slots[*slot.scan].group, each.span.end)
                                   : never;
    const Literal starts_range = slot.start_is_open ? never : ends_at(group.previous, each.span.begin);
    for (const bool at_end : {false, true}) {
      const Contexts usable = each.contexts & (end_is_open ? Contexts::all() : Contexts::ending(at_end));
      const Literal chosen = choices_[id][at];
      const Literal ending = at_end ? ends_block : !ends_block;
      if (!usable.meets(Contexts::starting(true))) section.require({chosen, ending}, {!starts_range});
      if (usable.meets(slot.start_is_open ? Contexts::all() : Contexts::starting(false))) continue;
      std::vector<Literal> edges = usable.empty() ? std::vector<Literal>{} : siblings_ending_at(id, each.span.begin);
      edges.push_back(starts_range);
      section.require({chosen, ending}, std::move(edges));
    }
  }
  add_rule(id, std::move(section));
}

/// A label's second match ends inside the block and, unless it depends on its anchors, lies inside the scan.
void Encoding::encode_label(SlotId id) {
  const Slot& slot = problem_.slots[id];
  if (workspace_.model.steps[slot.step].role != Step::Role::Rematch || !slot.scan) return;
  const GroupId scan = problem_.slots[*slot.scan].group;
  Section section;
  for (std::size_t at = 0; at < slot.candidates.size(); ++at) {
    const Candidate& each = slot.candidates[at];
    section.require({choices_[id][at]}, {ends_[scan].at_least(each.span.end)});
    if (each.contexts == Contexts::all()) section.require({choices_[id][at]}, {begins_[scan].at_most(each.span.begin)});
  }
  add_rule(id, std::move(section));
}

/// Definition 12.4.5: a use can stand for a text only if the captures that it reads have values that give that text.
void Encoding::encode_value(const exact::ValueConstraint& flow) {
  std::map<ValueId, std::vector<Literal>> ways;
  Section section;
  for (const auto& row : flow.rows) {
    if (holds_value(flow.to, row.back()) == never) continue;
    Literal way = holds_value(flow.from.front(), row.front());
    if (flow.from.size() > 1) {
      way = formula_.atom();
      for (std::size_t at = 0; at < flow.from.size(); ++at)
        section.require({way}, {holds_value(flow.from[at], row[at])});
    }
    ways[row.back()].push_back(way);
  }
  for (const ValueId text : problem_.values_in(flow.to)) section.require({holds_value(flow.to, text)}, ways[text]);
  add_rule(flow.to.slot, std::move(section));
}

std::vector<Edge::Option> Encoding::options(SlotId slot, Edge::Side side) const {
  std::vector<Edge::Option> all;
  for (std::size_t at = 0; at < choices_[slot].size(); ++at) {
    const Span span = problem_.slots[slot].candidates[at].span;
    all.push_back({side == Edge::Side::Begin ? span.begin : span.end, choices_[slot][at]});
  }
  return all;
}

/// The literals of earlier DAGs' candidates that end at `offset`. FileCheck restarts a DAG's search at the end of a
/// match that it overlapped, and a `^` then holds there.
std::vector<Literal> Encoding::siblings_ending_at(SlotId id, Offset offset) const {
  std::vector<Literal> ways;
  if (!workspace_.dags_may_restart()) return ways;
  for (const SlotId sibling : ids_between(problem_.groups[problem_.slots[id].group].first, id)) {
    for (const Edge::Option& option : options(sibling, Edge::Side::End)) {
      if (option.offset == offset) ways.push_back(option.chosen);
    }
  }
  return ways;
}

Literal Encoding::ends_at(GroupId group, Offset offset) {
  const Edge& end = ends_[group];
  if (!std::ranges::binary_search(end.offsets(), offset)) return never;
  const auto [entry, is_new] = exact_ends_.try_emplace({group, offset});
  if (!is_new) return entry->second;
  const Literal is = entry->second = formula_.atom();
  Section definition;
  definition.require({is}, {end.at_least(offset)});
  definition.require({is}, {end.at_most(offset)});
  definition.require({end.at_least(offset), end.at_most(offset)}, {is});
  formula_.add(std::move(definition));
  return is;
}

Literal Encoding::holds_value(Cell cell, ValueId value) {
  const auto [entry, is_new] = values_.try_emplace({cell.slot, cell.column});
  std::map<ValueId, Literal>& atoms = entry->second;
  if (is_new) {
    const Slot& slot = problem_.slots[cell.slot];
    std::map<ValueId, std::vector<Literal>> holders;
    for (std::size_t at = 0; at < slot.candidates.size(); ++at) {
      holders[problem_.value_in(cell, slot.candidates[at])].push_back(choices_[cell.slot][at]);
    }
    Section definitions;
    for (auto& [each, choices] : holders) {
      const Literal is = atoms[each] = formula_.atom();
      for (const Literal chosen : choices) definitions.require({chosen}, {is});
      definitions.require({is}, std::move(choices));
    }
    formula_.add(std::move(definitions));
  }
  const auto found = atoms.find(value);
  return found == atoms.end() ? never : found->second;
}

void Encoding::add_rule(SlotId slot, Section section) {
  add_rule(workspace_.model.steps[problem_.slots[slot].step].directive, std::move(section));
}

void Encoding::add_rule(DirectiveId directive, Section section) {
  section.directive = directive;
  formula_.add(std::move(section));
}

}  // namespace solver::smt
