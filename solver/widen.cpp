#include "solver/widen.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace solver {
namespace {

/// The directives near an obstacle: the ones just before it, the labels of their blocks, and the directives around each
/// definition that they read.
class Neighbourhood {
 public:
  Neighbourhood(const Model& model, const Guess& guess, StepId last) : model_(model), guess_(guess), last_(last) {
    centres_.insert(last);
  }

  /// Doubles the radius, and adds as centres the definitions that the members so far read. Returns false if the
  /// neighbourhood already covered every step up to the obstacle.
  bool widen() {
    if (reach_ > last_.value()) return false;
    for (const Origin* origin : std::exchange(read_, {})) centres_.insert(origin->step);
    reach_ = std::max<std::size_t>(1, 2 * reach_);
    StepId unseen{1};
    for (const StepId centre : centres_) {
      unseen = std::max(unseen, centre - std::min(centre.value(), reach_));
      for (; unseen <= std::min(last_, centre + (reach_ / 2)); ++unseen) add_step(unseen);
    }
    return true;
  }

  [[nodiscard]] std::vector<DirectiveId> directives() const { return {members_.begin(), members_.end()}; }

 private:
  void add_step(StepId id) {
    const Step& step = model_.steps[id];
    if (step.has_pattern() && add(step.directive)) note_reads(step.uses);
    if (step.scan) add(model_.steps[*step.scan].directive);
    for (const StageId stage : step.closes) {
      for (const NotCheck& not_check : model_.stages[stage].nots) {
        if (add(not_check.directive)) note_reads(not_check.uses);
      }
    }
    // The label above bounds a block as much as the one below.
    if (step.opening_label) add(*step.opening_label);
  }

  bool add(DirectiveId id) { return !guess_.is_relaxed(id) && members_.insert(id).second; }

  void note_reads(const std::vector<Use>& uses) {
    for (const Use& use : uses) {
      for (const Origin& origin : use.origins) {
        if (origin.kind == Origin::Kind::Capture) read_.push_back(&origin);
      }
    }
  }

  const Model& model_;
  const Guess& guess_;
  StepId last_;
  std::size_t reach_ = 0;
  std::set<StepId> centres_;
  std::vector<const Origin*> read_;
  std::set<DirectiveId> members_;
};

/// Adds to `scope`, as fixed steps, the placed steps that directly precede a free step or share its DAG group.
void anchor(exact::Subproblem& scope, const Model& model, const Placements& placements) {
  std::set<StageId> stages;
  for (const StepId step : scope.free) {
    stages.insert({model.steps[step].stage, model.stages[model.steps[step].stage].previous});
  }
  for (const StageId stage : stages) {
    for (const StepId step : model.stages[stage].steps()) {
      if (placements[step] && !std::ranges::binary_search(scope.free, step)) scope.fixed.push_back(step);
    }
  }
  scope.placements = &placements;
}

/// A neighbourhood that does not reach the start of its block floats: each of its steps may match anywhere. In a long
/// run of look-alike lines, the whole block so far is much cheaper to decide than such a part of it.
constexpr std::size_t most_floating = 16;

/// The directives of a block up to step `last`, with its labels.
std::vector<DirectiveId> block_up_to(const Model& model, const Guess& guess, StepId last) {
  const Step& step = model.steps[last];
  std::vector<DirectiveId> block;
  std::ranges::copy(ids_between(step.opening_label.value_or(DirectiveId{}), step.directive + 1),
                    std::back_inserter(block));
  if (step.scan && model.steps[*step.scan].directive != step.directive)
    block.push_back(model.steps[*step.scan].directive);
  if (step.role == Step::Role::Scan) block = {step.directive};
  std::erase_if(block, [&](DirectiveId id) {
    return guess.is_relaxed(id) || model.file.directives[id].kind == semantics::Kind::EndOfInput;
  });
  return block;
}

bool is_plainly_impossible(Workspace& workspace, const std::vector<DirectiveId>& directives) try {
  constexpr std::size_t matches_for_each = 100;
  return !decide(workspace, exact::scope_of(workspace.model, directives), exact::Detail::Deciding,
                 matches_for_each * directives.size())
              .picks;
} catch (const LimitReached&) {
  return false;
}

}  // namespace

std::optional<std::vector<DirectiveId>> widen(Workspace& workspace, Guess& guess, const Obstacle& obstacle) {
  const Model& model = workspace.model;
  // Most often the directive has no match anywhere, which makes it a conflict by itself.
  std::vector<DirectiveId> alone{obstacle.directive};
  if (!can_be_met(workspace, alone)) return alone;

  const Step& stuck = model.steps[guess.frontier()];
  const StepId last = stuck.role == Step::Role::Match ? model.steps_of[stuck.directive].back() : guess.frontier();
  std::vector<DirectiveId> directives;
  bool has_tried_block = false;
  for (Neighbourhood around{model, guess, last}; around.widen();) {
    if (around.directives() == directives) continue;
    directives = around.directives();
    if (directives.size() > most_floating && !std::exchange(has_tried_block, true)) {
      std::vector<DirectiveId> block = block_up_to(model, guess, last);
      if (is_plainly_impossible(workspace, block)) return block;
    }
    if (!can_be_met(workspace, directives)) return directives;
    exact::Subproblem scope = exact::scope_of(model, directives);
    anchor(scope, model, guess.placements());
    Decision local = decide(workspace, scope);
    if (local.picks && guess.adopt(nearest(workspace, scope, std::move(local)), last, obstacle)) return std::nullopt;
  }
  throw std::logic_error("the solver could neither solve nor refute a prefix of the file");
}

}  // namespace solver
