#include "solver/shrink.hpp"

#include <algorithm>
#include <set>

#include "solver/decide.hpp"

namespace solver {
namespace {

/// Solutions of at least this many steps are kept for reuse. For fewer, solving afresh is as quick.
constexpr std::size_t long_conflict = 4;
/// In matches listed. Showing that each member of a long chain is needed takes quadratic time, and tells a reader
/// little.
constexpr std::size_t most_work_to_shrink = 600'000;

class Shrinker {
 public:
  Shrinker(Workspace& workspace, std::vector<DirectiveId> directives)
      : workspace_(workspace), model_(workspace.model), open_(std::move(directives)) {}

  /// Tries to drop several members at once from the end of `open_`. Their number doubles after a success and halves
  /// after a failure. A single member that cannot be dropped is needed.
  void shrink() {
    for (std::size_t run = open_.size() / 2; !open_.empty() && open_.size() + needed_.size() > 1;) {
      run = std::clamp<std::size_t>(run, 1, open_.size());
      if (keep_only({open_.begin(), open_.end() - static_cast<std::ptrdiff_t>(run)})) {
        run *= 2;
      } else if (run > 1) {
        run /= 2;
      } else {
        confirm(open_.back());
      }
    }
  }

  [[nodiscard]] std::vector<DirectiveId> members(std::vector<DirectiveId> others) const {
    others.insert(others.end(), needed_.begin(), needed_.end());
    std::ranges::sort(others);
    return others;
  }
  [[nodiscard]] std::vector<DirectiveId> members() const { return members(open_); }

 private:
  /// If `fewer` and the needed members are still impossible together, makes `fewer` the open set and returns true.
  bool keep_only(std::vector<DirectiveId> fewer) {
    if (workspace_.matches_listed > last_match_allowed_) throw LimitReached("the conflict is too long to shrink");
    const std::vector<DirectiveId> trial = members(fewer);
    Recall recall{workspace_, trial};
    if (const std::optional<bool> is_possible = recall.is_possible()) {
      if (!*is_possible) open_ = std::move(fewer);
      return !*is_possible;
    }
    const exact::Subproblem scope = exact::scope_of(model_, trial);
    if (is_near_witness(scope)) return !recall.remember(true);
    const Decision decision = decide(workspace_, scope, exact::Detail::Deciding, most_work_to_shrink);
    if (recall.remember(decision.picks.has_value())) {
      if (scope.free.size() >= long_conflict) remember(decision);
      return false;
    }
    open_ = fewer;
    // Z3's core is often enough by itself, which saves many rounds.
    const std::set<DirectiveId> core{decision.core.begin(), decision.core.end()};
    if (!core.empty() && std::erase_if(fewer, [&](DirectiveId id) { return !core.contains(id); }) > 0) {
      keep_only(std::move(fewer));
    }
    return true;
  }

  /// A quick test for a solution: whether `scope` can be solved with each step kept inside its match in the last
  /// solution. That often works in a chain of NEXTs, where successive trials differ in one member.
  bool is_near_witness(exact::Subproblem scope) {
    if (witnessed_.empty()) return false;
    for (const StepId step : witnessed_) {
      if (!std::ranges::binary_search(scope.free, step)) witness_[step].reset();
    }
    scope.placements = &witness_;
    const Decision decision = decide(workspace_, scope, exact::Detail::Confined);
    remember(decision);
    return decision.picks.has_value();
  }

  void remember(const Decision& decision) {
    if (!decision.picks) return;
    if (witness_.empty()) witness_ = Placements{model_.steps.size()};
    for (const StepId step : std::exchange(witnessed_, {})) witness_[step].reset();
    for (const exact::SlotId id : decision.problem.slots.ids()) {
      const exact::Slot& slot = decision.problem.slots[id];
      if (slot.fixed) continue;
      witness_[slot.step] = slot.match_of(slot.candidates[(*decision.picks)[id]]);
      witnessed_.push_back(slot.step);
    }
  }

  /// Moves `member` to the needed set, along with identical DAGs of its group, which by symmetry are needed too.
  void confirm(DirectiveId member) {
    std::erase_if(open_, [&](DirectiveId other) {
      if (other != member && !are_identical(member, other)) return false;
      needed_.push_back(other);
      return true;
    });
  }

  [[nodiscard]] bool are_identical(DirectiveId one, DirectiveId other) const {
    const semantics::Directive& left = model_.file.directives[one];
    const semantics::Directive& right = model_.file.directives[other];
    if (left.kind != semantics::Kind::Dag || right.kind != semantics::Kind::Dag) return false;
    const StageId stage = model_.steps[model_.steps_of[one].front()].stage;
    const auto is_anchored = [&](StepId step) { return model_.directive_of(step).pattern.looks_behind(); };
    return left.text == right.text && left.literal == right.literal && !left.pattern.has_use() &&
           !left.pattern.has_definition() && stage == model_.steps[model_.steps_of[other].front()].stage &&
           std::ranges::none_of(model_.stages[stage].steps(), is_anchored);
  }

  Workspace& workspace_;
  const Model& model_;
  std::vector<DirectiveId> open_;
  std::vector<DirectiveId> needed_;
  std::size_t last_match_allowed_ = workspace_.matches_listed + most_work_to_shrink;
  Placements witness_;  ///< The last solution found.
  std::vector<StepId> witnessed_;
};

}  // namespace

Shrunk shrink(Workspace& workspace, std::vector<DirectiveId> directives, DirectiveId focus) {
  // Members are dropped from the back, so `focus` and the labels go in front. Labels keep each trial small, and "not in
  // this function" is the easiest conflict to follow.
  std::ranges::stable_sort(directives, {}, [&](DirectiveId id) {
    const bool is_label = workspace.model.file.directives[id].kind == semantics::Kind::Label;
    return std::pair{id != focus && !is_label, std::max(id, focus) - std::min(id, focus)};
  });
  Shrinker shrinker{workspace, std::move(directives)};
  try {
    shrinker.shrink();
  } catch (const LimitReached&) {
    return {shrinker.members(), false};
  }
  return {shrinker.members(), true};
}

}  // namespace solver
