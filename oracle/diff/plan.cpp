#include "oracle/diff/plan.hpp"

#include <algorithm>
#include <set>

namespace oracle::diff {
namespace {

using semantics::Kind;
using Role = solver::Step::Role;

/// The steps up to and including a label's second match.
struct Block {
  std::vector<StepId> steps;
  std::optional<Span> label;  ///< Where the solver put it.
  bool loose = false;
  bool firm = false;  ///< Its label has nowhere else to go.
};

class Planner {
 public:
  Planner(solver::Workspace& workspace, const semantics::Source& input, const solver::Solution& solution)
      : workspace_(workspace),
        model_(workspace.model),
        input_(input),
        plan_{solver::Placements{model_.steps.size()}, {}} {
    for (const solver::Conflict& conflict : solution.conflicts) {
      const auto is_label = [&](const auto& member) {
        return model_.file.directives[member.directive].kind == Kind::Label;
      };
      const bool labels_only = std::ranges::all_of(conflict.members, is_label);
      for (const auto& member : conflict.members) {
        if (labels_only || !is_label(member)) blamed_.insert(member.directive);
      }
    }
    for (const StepId id : model_.steps.ids()) {
      const solver::Step& step = model_.steps[id];
      if (step.has_pattern() && step.index < solution.assignment[step.directive].size()) {
        plan_.placements[id] = solution.assignment[step.directive][step.index];
      }
    }
  }

  Plan make() && {
    cut_into_blocks();
    loosen_neighbours();
    for (const Block& block : blocks_) {
      for (const StepId id : block.steps) {
        const bool closes = model_.steps[id].role == Role::Rematch;
        add(id, plan_.placements[id] && (closes ? block.firm : !block.loose));
      }
    }
    if (!open_.steps.empty()) close(std::nullopt);
    return std::move(plan_);
  }

 private:
  void cut_into_blocks() {
    blocks_.emplace_back();
    for (const StepId id : model_.steps.ids()) {
      const solver::Step& step = model_.steps[id];
      if (step.role == Role::InputStart || step.role == Role::Scan) continue;
      Block& block = blocks_.back();
      block.steps.push_back(id);
      const auto is_blamed = [&](const solver::NotCheck& each) { return blamed_.contains(each.directive); };
      block.loose = block.loose || (step.has_pattern() && !plan_.placements[id]) || blamed_.contains(step.directive) ||
                    std::ranges::any_of(model_.stages[step.stage].nots, is_blamed);
      if (step.role != Role::Rematch) continue;
      if (const auto& match = plan_.placements[id]) block.label = match->span;
      block.firm = block.label && !blamed_.contains(step.directive);
      blocks_.emplace_back();
    }
  }

  /// A label beside a loose block may be in the wrong place too, and then so may the block on its other side.
  void loosen_neighbours() {
    const auto spread = [&](std::size_t at) {
      Block& above = blocks_[at];
      Block& below = blocks_[at + 1];
      if (above.firm && (above.loose || below.loose)) above.firm = !has_rival(at);
      if (!above.firm) above.loose = below.loose = true;
    };
    for (std::size_t at = 0; at + 1 < blocks_.size(); ++at) spread(at);
    for (std::size_t at = blocks_.size() - 1; at-- > 0;) spread(at);
  }

  /// Whether a label also matches on another line between its neighbours.
  bool has_rival(std::size_t at) {
    const auto placed = [](const Block& block) { return block.label.has_value(); };
    const auto here = blocks_.begin() + static_cast<std::ptrdiff_t>(at);
    const auto before = std::find_if(std::make_reverse_iterator(here), blocks_.rend(), placed);
    const auto after = std::find_if(here + 1, blocks_.end(), placed);
    const Span line = input_.span_of(input_.line_of(here->label->begin));
    const semantics::Pattern& pattern = model_.directive_of(here->steps.back()).pattern;
    const auto matches_in = [&](Span range) {
      return range.begin < range.end && workspace_.matcher.first(pattern, {}, range) != nullptr;
    };
    return matches_in({before == blocks_.rend() ? Offset{} : before->label->end, line.begin}) ||
           matches_in({line.end, after == blocks_.end() ? workspace_.input_end() : after->label->begin});
  }

  void add(StepId id, bool pinned) {
    open_.steps.push_back(id);
    const std::optional<Match>& match = plan_.placements[id];
    if (!match) return;
    const std::size_t lines =
        input_.line_of(match->span.begin) - std::min(open_.first_line, input_.line_of(match->span.begin));
    const bool is_dag = model_.directive_of(id).kind == Kind::Dag;
    open_.forced = !pinned && !is_dag && open_.steps.size() * lines > most_cells / 4;
    if (pinned || open_.forced) close(match->span, !is_dag);
  }

  void close(std::optional<Span> pin, bool moves_on = true) {
    open_.pinned = pin.has_value();
    open_.end = pin ? pin->begin : workspace_.input_end();
    open_.last_line = input_.line_of(open_.end);
    const Line next_line = moves_on ? open_.last_line : open_.first_line;
    open_.first_line = std::min(open_.first_line, open_.last_line);
    plan_.segments.push_back(std::exchange(open_, {.first_line = next_line}));
  }

  solver::Workspace& workspace_;
  const solver::Model& model_;
  const semantics::Source& input_;
  Plan plan_;
  std::set<DirectiveId> blamed_;
  std::vector<Block> blocks_;
  Segment open_;
};

}  // namespace

Plan make_plan(solver::Workspace& workspace, const semantics::Source& input, const solver::Solution& solution) {
  return Planner{workspace, input, solution}.make();
}

}  // namespace oracle::diff
