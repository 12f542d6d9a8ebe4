// Creates the slots and groups of a problem, links each use to the captures that it reads, and then has the candidates
// listed.
#include "solver/exact/build_problem.hpp"

#include <algorithm>

#include "solver/exact/candidates.hpp"

namespace solver::exact {
namespace {

using Role = Step::Role;

bool is_undefined(const Origin& origin) { return origin.kind == Origin::Kind::Undefined; }

class ProblemBuilder {
 public:
  ProblemBuilder(Workspace& workspace, const Subproblem& scope)
      : workspace_(workspace), model_(workspace.model), scope_(scope) {}

  Problem build_problem(Detail detail, std::size_t budget) && {
    steps_.emplace_back();
    std::ranges::merge(scope_.free, scope_.fixed, std::back_inserter(steps_));
    const StepId last = model_.steps.end_id() - 1;
    if (model_.steps[last].role == Role::InputEnd) steps_.push_back(last);
    steps_.erase(std::ranges::unique(steps_).begin(), steps_.end());
    for (const StepId step : steps_) add_slot(step);

    Table<SlotId, std::vector<std::optional<Inputs>>> inputs{problem_.slots.size()};
    for (const SlotId slot : problem_.slots.ids()) {
      if (problem_.slots[slot].fixed) continue;
      for (const Use& use : model_.steps[problem_.slots[slot].step].uses) inputs[slot].push_back(inputs_of(use));
    }
    for (const GroupId group : problem_.groups.ids()) add_gap_rules(problem_.groups[group]);
    find_unevaluable_not();
    if (!problem_.refuted || detail == Detail::Unbounded) {
      list_candidates(workspace_, problem_, {inputs, scope_.placements, detail, budget});
    }
    return std::move(problem_);
  }

 private:
  void add_slot(StepId id) {
    const Step& step = model_.steps[id];
    if (problem_.groups.empty() || last_group().stage != step.stage) open_group(step);
    Group& group = last_group();
    const Stage& stage = model_.stages[step.stage];
    const bool lacks_sibling = id - stage.first != group.size() && workspace_.dags_may_restart();
    problem_.slots.add({.step = id,
                        .group = problem_.groups.end_id() - 1,
                        .fixed = !step.has_pattern() || !std::ranges::binary_search(scope_.free, id),
                        .had_match = scope_.placements != nullptr && (*scope_.placements)[id].has_value(),
                        .start_is_open = !group.follows_directly || lacks_sibling,
                        .scan = step.scan ? slot_of(*step.scan) : std::nullopt});
    ++group.end;
    group.whole = group.size() == stage.end - stage.first;
  }

  /// Starts a group and links it to the one before it in the input. A scan's step comes before its block, but its match
  /// ends the block, so the scan waits in `open_scan_` until the block is over.
  void open_group(const Step& step) {
    if (open_scan_ && step.scan != model_.stages[problem_.groups[*open_scan_].stage].first) {
      tail_ = *std::exchange(open_scan_, std::nullopt);
    }
    const bool direct = !problem_.groups.empty() && problem_.groups[tail_].whole &&
                        problem_.groups[tail_].stage == model_.stages[step.stage].previous;
    const SlotId next = problem_.slots.end_id();
    const GroupId group = problem_.groups.add(
        {.stage = step.stage, .first = next, .end = next, .previous = tail_, .follows_directly = direct});
    if (step.role == Role::Scan) {
      open_scan_ = group;
    } else {
      tail_ = group;
    }
  }

  void add_gap_rules(Group& group) {
    const StepId first = problem_.slots[group.first].step;
    if (model_.steps[first].has_pattern() && model_.directive_of(first).pattern.empty_line) group.least_gap = 1;
    if (!group.follows_directly || !group.whole) return;
    group.line_breaks = model_.line_rule(group.stage);
    for (const NotCheck& not_check : model_.stages[group.stage].nots) {
      if (!std::ranges::binary_search(scope_.nots, not_check.directive)) continue;
      NotConstraint constraint{&not_check, {}};
      for (const Use& use : not_check.uses) {
        if (auto inputs = inputs_of(use)) constraint.inputs.push_back(std::move(*inputs));
      }
      // A NOT that reads a relaxed variable forbids nothing.
      if (constraint.inputs.size() == not_check.uses.size()) group.nots.push_back(std::move(constraint));
    }
  }

  /// Looks for a NOT that can never be evaluated, such as one with an undefined variable. It fails wherever its gap is,
  /// so it is a conflict by itself.
  void find_unevaluable_not() {
    for (const DirectiveId id : scope_.nots) {
      if (!model_.file.directives[id].pattern.has_use()) continue;
      const std::vector<Use>& uses = model_.gap_of(id).second->uses;
      if (std::ranges::any_of(uses, [&](const Use& use) { return is_unevaluable(use); })) {
        problem_.unevaluable_not = id;
        problem_.refuted = true;
      }
    }
  }

  bool is_unevaluable(const Use& use) {
    if (std::ranges::any_of(use.origins, is_undefined)) return true;
    std::vector<std::string> constants;
    for (const Origin& origin : use.origins) {
      if (origin.kind == Origin::Kind::Capture) return false;
      constants.push_back(origin.constant);
    }
    std::vector<semantics::Fault> faults;
    return !workspace_.text_of(use, constants, faults);
  }

  /// Where the use gets each of its values, adding columns to the defining slots as needed. Nothing if it reads a
  /// relaxed definition, which makes it a wildcard.
  std::optional<Inputs> inputs_of(const Use& use) {
    if (std::ranges::any_of(use.origins, is_undefined)) return Inputs(use.origins.size());
    const auto free_slot = [&](const Origin& origin) {
      const auto slot = origin.kind == Origin::Kind::Capture ? slot_of(origin.step) : std::nullopt;
      return slot && !problem_.slots[*slot].fixed ? slot : std::nullopt;
    };
    const auto is_relaxed = [&](const Origin& origin) {
      return !free_slot(origin) && !workspace_.value_of(origin, scope_.placements);
    };
    if (std::ranges::any_of(use.origins, is_relaxed)) return std::nullopt;

    Inputs inputs;
    for (const Origin& origin : use.origins) {
      if (const auto slot = free_slot(origin)) {
        std::vector<Column>& columns = problem_.slots[*slot].columns;
        const Column wanted{origin.piece, true};
        const auto column = static_cast<std::size_t>(std::ranges::find(columns, wanted) - columns.begin());
        if (column == columns.size()) columns.push_back(wanted);
        inputs.emplace_back(Cell{*slot, column});
      } else {
        inputs.emplace_back(workspace_.value_of(origin, scope_.placements).value_or(""));
      }
    }
    return inputs;
  }

  [[nodiscard]] std::optional<SlotId> slot_of(StepId step) const {
    const auto found = std::ranges::lower_bound(steps_, step);
    if (found == steps_.end() || *found != step) return std::nullopt;
    return SlotId{static_cast<std::size_t>(found - steps_.begin())};
  }

  Group& last_group() { return problem_.groups[problem_.groups.end_id() - 1]; }

  Workspace& workspace_;
  const Model& model_;
  const Subproblem& scope_;
  Problem problem_;
  std::vector<StepId> steps_;
  GroupId tail_;
  std::optional<GroupId> open_scan_;
};

}  // namespace

Subproblem scope_of(const Model& model, std::span<const DirectiveId> directives) {
  Subproblem scope;
  for (const DirectiveId id : directives) {
    if (model.file.directives[id].kind == semantics::Kind::Not) scope.nots.push_back(id);
    scope.free.insert(scope.free.end(), model.steps_of[id].begin(), model.steps_of[id].end());
  }
  std::ranges::sort(scope.free);
  std::ranges::sort(scope.nots);
  return scope;
}

Problem build_problem(Workspace& workspace, const Subproblem& scope, Detail detail, std::size_t budget) {
  workspace.check_clock();
  return ProblemBuilder{workspace, scope}.build_problem(detail, budget);
}

}  // namespace solver::exact
