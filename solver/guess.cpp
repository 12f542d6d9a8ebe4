#include "solver/guess.hpp"

#include <algorithm>

#include "semantics/find.hpp"

namespace solver {
namespace {

using Role = Step::Role;

UseTexts texts_of(const Model& model, const exact::Problem& problem, const exact::Slot& slot,
                  const exact::Candidate& candidate) {
  UseTexts texts;
  for (const Use& use : model.steps[slot.step].uses) {
    const auto piece = static_cast<std::size_t>(use.piece - model.directive_of(slot.step).pattern.pieces.data());
    const auto column = std::ranges::find(slot.columns, exact::Column{piece, false});
    texts.emplace_back();
    if (column == slot.columns.end()) continue;
    texts.back() = problem.values[slot.cells_of(candidate)[static_cast<std::size_t>(column - slot.columns.begin())]];
  }
  return texts;
}

}  // namespace

Guess::Guess(Workspace& workspace)
    : workspace_(workspace),
      model_(workspace.model),
      placements_(model_.steps.size()),
      relaxed_(model_.file.directives.size()) {
  placements_[StepId{}] = Match{};
}

std::optional<Obstacle> Guess::extend() { return extend_to(model_.steps.end_id()); }

std::optional<Obstacle> Guess::extend_to(StepId end) {
  for (const StepId stale : ids_between(frontier_, std::max(frontier_, placed_end_))) placements_[stale].reset();
  std::optional<Predecessors> before;
  for (; frontier_ < end; ++frontier_) {
    workspace_.check_clock();
    const Step& step = model_.steps[frontier_];
    placed_end_ = frontier_ + 1;
    if (model_.stages[step.stage].first == frontier_) before.reset();
    if (is_relaxed(step.directive)) {
      if (before) before->sibling_relaxed = true;
      continue;
    }
    if (!before) before = predecessors_of(frontier_);
    if (auto obstacle = place(frontier_, *before)) return obstacle;
    if (const std::optional<Match>& match = placements_[frontier_]) before->siblings.add(match->span);
    for (const StageId stage : step.closes) {
      if (auto obstacle = judge_gap(stage)) return obstacle;
    }
  }
  return std::nullopt;
}

std::optional<Obstacle> Guess::place(StepId id, const Predecessors& before) {
  const Step& step = model_.steps[id];
  const Offset input_end = workspace_.input_end();
  if (step.role == Role::InputEnd) {
    placements_[id] = Match{.span = {input_end, input_end}};
    return std::nullopt;
  }
  const Span range{before.previous_end, scan_of(id).value_or(Span{input_end, input_end}).end};
  Filled filled = fill(step.uses);
  // After a conflict any match would do, and the one that carries on from the conflict is likeliest to suit later
  // steps.
  const bool resumes = filled.faults.empty() && step.role == Role::Match && range.begin < before.resume &&
                       before.resume <= range.end && !model_.directive_of(id).pattern.looks_behind();
  std::optional<Match> match = resumes ? leftmost(id, filled, {before.resume, range.end}, before) : std::nullopt;
  if (!match && filled.faults.empty()) match = leftmost(id, filled, range, before);

  if (const auto pin = pins_.find(id); pin != pins_.end()) {
    if (pin->second.match != match && filled.faults.empty() && pin_fits(id, pin->second, filled, before)) {
      pin->second.leftmost = std::exchange(match, pin->second.match);
      pin->second.needs_sibling_anchor = before.direct && pin->second.match.span.begin != range.begin &&
                                         !pin->second.contexts.meets(semantics::Contexts::starting(false));
    } else {
      pins_.erase(pin);
    }
  }
  if (match && keeps_line(id, *match, before)) {
    placements_[id] = std::move(match);
    return std::nullopt;
  }
  auto kind = match ? Obstacle::Kind::WrongLine : Obstacle::Kind::NoMatch;
  if (!filled.faults.empty()) kind = Obstacle::Kind::NoValue;
  return Obstacle{kind,
                  step.directive,
                  step.role == Role::Match ? step.index : 0,
                  range,
                  match.value_or(Match{}).span,
                  std::move(filled.texts),
                  std::move(filled.faults),
                  before.direct};
}

std::optional<Match> Guess::leftmost(StepId id, const Filled& filled, Span range, const Predecessors& before) {
  const Step& step = model_.steps[id];
  if (step.role == Role::Rematch && step.scan) {
    // If the label's scan is pinned, its rematch takes the same match rather than an earlier one in the block.
    if (const auto moved = pins_.find(*step.scan); moved != pins_.end()) {
      return pin_fits(id, moved->second, filled, before) ? std::optional{moved->second.match} : std::nullopt;
    }
  }
  while (range.begin <= range.end) {
    const Match* match = workspace_.matcher.first(model_.directive_of(id).pattern, filled.operands, range);
    if (match == nullptr) break;
    const auto taken =
        model_.file.options.allow_dag_overlap ? std::nullopt : before.siblings.first_overlapping(match->span);
    if (!taken) {
      const auto& admits = workspace_.settings.restrictions.admits;
      if (admits && !admits(step.directive, step.index, *match, match->span.begin == range.begin)) break;
      return *match;
    }
    range.begin = taken->end;
  }
  return std::nullopt;
}

bool Guess::pin_fits(StepId id, const Pin& pin, const Filled& filled, const Predecessors& before) const {
  const bool ignore_case = model_.file.options.ignore_case;
  const auto agree = [&](const std::optional<std::string>& then, const std::optional<std::string>& now) {
    return !now || (then && (ignore_case ? semantics::equal_ignoring_case(*then, *now) : then == now));
  };

  const Surroundings around{before.previous_end,
                            !before.direct || (before.sibling_relaxed && workspace_.dags_may_restart()), scan_of(id),
                            before.siblings};
  const bool has_its_lf = !model_.directive_of(id).pattern.empty_line || before.previous_end < pin.match.span.begin;
  return std::ranges::equal(pin.texts, filled.texts, agree) && has_its_lf &&
         fits(workspace_, id, pin.match.span, pin.contexts, around) && keeps_line(id, pin.match, before);
}

bool Guess::keeps_line(StepId id, const Match& match, const Predecessors& before) const {
  const auto wanted = model_.line_rule(model_.steps[id].stage);
  return !wanted || !before.direct ||
         semantics::line_breaks_in(slice(workspace_.input, Span{before.previous_end, match.span.begin})) == *wanted;
}

std::optional<Obstacle> Guess::judge_gap(StageId id) {
  const Stage& stage = model_.stages[id];
  const auto before = hull_of(stage.previous);
  const auto after = hull_of(id);
  const bool has_gap = before && after && is_whole(stage.previous) && is_whole(id);
  for (const NotCheck& not_check : stage.nots) {
    if (is_relaxed(not_check.directive) || !has_gap) continue;
    const Span gap{before->end, after->begin};
    Filled filled = fill(not_check.uses);
    if (!filled.faults.empty()) {
      return Obstacle{Obstacle::Kind::NoValue, not_check.directive, 0, gap, {}, filled.texts, filled.faults};
    }
    if (!std::ranges::all_of(filled.texts, [](const auto& text) { return text.has_value(); })) continue;
    const semantics::Pattern& pattern = model_.file.directives[not_check.directive].pattern;
    if (const Match* match = workspace_.matcher.first(pattern, filled.operands, gap)) {
      return Obstacle{Obstacle::Kind::Forbidden, not_check.directive, 0, gap, match->span, filled.texts, {}};
    }
  }
  return std::nullopt;
}

Guess::Predecessors Guess::predecessors_of(StepId id) const {
  const Stage& stage = model_.stages[model_.steps[id].stage];
  Predecessors before{.direct = is_whole(stage.previous)};
  for (StageId earlier = stage.previous;; earlier = model_.stages[earlier].previous) {
    if (const auto hull = hull_of(earlier)) {
      before.previous_end = hull->end;
      break;
    }
    if (const auto end = last_ends_.find(model_.stages[earlier].first);
        end != last_ends_.end() && model_.steps[end->first].role == Role::Match)
      before.resume = std::max(before.resume, end->second);
    // A relaxed scan has no match, so go on from the last stage of the block that it would have ended.
    const Step& skipped = model_.steps[model_.stages[earlier].first];
    if (skipped.role == Role::Scan) earlier = model_.steps[model_.steps_of[skipped.directive].back()].stage;
  }
  for (const StepId sibling : ids_between(stage.first, id)) {
    const std::optional<Match>& match = placements_[sibling];
    if (match) before.siblings.add(match->span);
    before.sibling_relaxed = before.sibling_relaxed || !match;
  }
  return before;
}

std::optional<Span> Guess::hull_of(StageId id) const {
  std::optional<Span> hull;
  for (const StepId step : model_.stages[id].steps()) {
    if (const std::optional<Match>& match = placements_[step]) hull = match->span.hull(hull.value_or(match->span));
  }
  return hull;
}

bool Guess::is_whole(StageId id) const {
  return std::ranges::all_of(model_.stages[id].steps(), [&](StepId step) { return placements_[step].has_value(); });
}

std::optional<Span> Guess::scan_of(StepId id) const {
  const std::optional<StepId>& scan = model_.steps[id].scan;
  if (!scan) return std::nullopt;
  const std::optional<Match>& match = placements_[*scan];
  return match ? std::optional{match->span} : std::nullopt;
}

Guess::Filled Guess::fill(const std::vector<Use>& uses) {
  Filled filled;
  filled.texts.reserve(uses.size());  // The operands point into these strings, which must not move.
  for (const Use& use : uses) {
    std::vector<std::string> values;
    bool relaxed = false;
    bool undefined = false;
    for (const Origin& origin : use.origins) {
      auto value = workspace_.value_of(origin, &placements_);
      relaxed = relaxed || !value;
      undefined = undefined || origin.kind == Origin::Kind::Undefined;
      values.push_back(std::move(value).value_or("0"));
    }
    const bool is_wildcard = relaxed && !undefined;
    const auto& text =
        filled.texts.emplace_back(is_wildcard ? std::nullopt : workspace_.text_of(use, values, filled.faults));
    if (text) filled.operands.emplace_back(*text);
    if (is_wildcard) filled.operands.push_back(workspace_.wildcard_of(use));
  }
  return filled;
}

bool Guess::adopt(const Decision& decision, StepId last, const Obstacle& avoided) {
  if (!decision.picks) return false;
  const exact::Problem& problem = decision.problem;
  std::map<StepId, Pin> fresh;
  for (const exact::SlotId id : problem.slots.ids()) {
    const exact::Slot& slot = problem.slots[id];
    if (slot.fixed || last < slot.step) continue;
    const exact::Candidate& candidate = slot.candidates[(*decision.picks)[id]];
    Pin pin{slot.match_of(candidate), candidate.contexts, texts_of(model_, problem, slot, candidate), avoided, {}};
    if (const auto old = pins_.find(slot.step); old != pins_.end() && old->second.match == pin.match) {
      pin.avoided = old->second.avoided;
    }
    fresh.emplace(slot.step, std::move(pin));
  }

  const StepId stuck = frontier_;
  const StepId from = fresh.empty() ? stuck : std::min(stuck, fresh.begin()->first);
  const std::map<StepId, Pin> old_pins{pins_.lower_bound(from), pins_.end()};
  std::vector<std::optional<Match>> old_placements;
  for (const StepId step : ids_between(from, last + 1)) old_placements.push_back(placements_[step]);

  for (auto& [step, pin] : fresh) pins_.insert_or_assign(step, std::move(pin));
  frontier_ = from;
  if (!extend_to(last + 1)) return true;

  pins_.erase(pins_.lower_bound(from), pins_.end());
  pins_.insert(old_pins.begin(), old_pins.end());
  for (const StepId step : ids_between(from, last + 1)) placements_[step] = std::move(old_placements[step - from]);
  frontier_ = stuck;
  placed_end_ = stuck + 1;
  return false;
}

void Guess::unpin_for(const std::vector<DirectiveId>& directives) {
  std::erase_if(pins_, [&](const auto& entry) {
    if (!std::ranges::binary_search(directives, entry.second.avoided.directive)) return false;
    rewind(entry.first);
    return true;
  });
}

void Guess::relax(DirectiveId directive) {
  relaxed_[directive.value()] = true;
  for (const StepId step : model_.steps_of[directive]) {
    if (const std::optional<Match> match = std::exchange(placements_[step], std::nullopt))
      last_ends_[step] = match->span.end;
    pins_.erase(step);
  }
}

std::vector<Departure> Guess::departures() const {
  std::vector<Departure> all;
  for (const auto& [id, pin] : pins_) {
    if (placements_[id])
      all.push_back(
          {model_.steps[id].directive, model_.steps[id].index, pin.leftmost, pin.avoided, pin.needs_sibling_anchor});
  }
  return all;
}

}  // namespace solver
