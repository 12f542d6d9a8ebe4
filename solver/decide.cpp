#include "solver/decide.hpp"

#include <algorithm>

#include "solver/exact/hall.hpp"
#include "solver/exact/narrow.hpp"
#include "solver/exact/picks.hpp"
#include "solver/shape.hpp"
#include "solver/smt/session.hpp"

namespace solver {
namespace {

using exact::Problem;

/// In matches looked at, like `budget_to_decide`.
constexpr std::size_t budget_to_prefer = 1'000'000;
/// The most candidates that Z3 is given to solve, and to optimise. It takes about 4 KB for each.
constexpr std::size_t most_for_z3 = 250'000;
constexpr std::size_t most_to_improve = 20'000;

std::size_t size_of(const Problem& problem) {
  std::size_t candidates = 0;
  for (const exact::Slot& slot : problem.slots) candidates += slot.candidates.size();
  return candidates;
}

/// Whether every slot has a candidate of its best rank, so that Z3 could not improve on `picks`.
bool is_plainly_best(const Problem& problem, const exact::Picks& picks) {
  return std::ranges::all_of(problem.slots.ids(), [&](exact::SlotId slot) {
    const auto& candidates = problem.slots[slot].candidates;
    return candidates[picks[slot]].rank == candidates.front().rank;
  });
}

/// Tries the cheap methods first: narrowing, greedy picks and counting. Z3 gets only what they leave open.
Decision solve(Workspace& workspace, Problem posed, bool preferring) {
  Decision decision{.problem = std::move(posed)};
  Problem& problem = decision.problem;
  narrow(workspace, problem);
  if (problem.refuted) return decision;

  decision.picks = pick_in_turn(workspace, problem);
  if (decision.picks && !violated_nots(workspace, problem, *decision.picks).empty()) decision.picks.reset();
  const bool improving =
      preferring && size_of(problem) <= most_to_improve && workspace.time_to_improve > Clock::duration{};
  if (decision.picks && (!improving || is_plainly_best(problem, *decision.picks))) return decision;
  const auto overfull = [&](const exact::Group& group) { return is_overfull(workspace, problem, group); };
  if (!decision.picks && std::ranges::any_of(problem.groups, overfull)) return decision;

  if (size_of(problem) > most_for_z3) throw LimitReached("the patterns can match in too many ways");
  smt::Session session{workspace, problem};
  if (!decision.picks) decision.picks = session.solve();
  if (!decision.picks) {
    decision.core = session.core();
  } else if (improving) {
    decision.picks = session.improve(std::move(*decision.picks));
  }
  return decision;
}

}  // namespace

Decision decide(Workspace& workspace, const exact::Subproblem& scope, exact::Detail detail, std::size_t budget) {
  return solve(workspace, build_problem(workspace, scope, detail, budget), false);
}

Recall::Recall(Workspace& workspace, std::span<const DirectiveId> directives) : workspace_(workspace) {
  // Restrictions may treat directives of one shape differently.
  const Restrictions& restrictions = workspace.settings.restrictions;
  if (!restrictions.admits && restrictions.guards.empty()) shape_ = shape_of(workspace.model, directives);
}

std::optional<bool> Recall::is_possible() const {
  const auto known = shape_ ? workspace_.possible_shapes.find(*shape_) : workspace_.possible_shapes.end();
  return known == workspace_.possible_shapes.end() ? std::nullopt : std::optional{known->second};
}

bool Recall::remember(bool is_possible) {
  if (shape_) workspace_.possible_shapes.emplace(*shape_, is_possible);
  return is_possible;
}

bool can_be_met(Workspace& workspace, std::span<const DirectiveId> directives) {
  Recall recall{workspace, directives};
  if (const std::optional<bool> known = recall.is_possible()) return *known;
  return recall.remember(decide(workspace, exact::scope_of(workspace.model, directives)).picks.has_value());
}

Decision nearest(Workspace& workspace, const exact::Subproblem& scope, Decision known) {
  try {
    return solve(workspace, build_problem(workspace, scope, exact::Detail::Preferring, budget_to_prefer), true);
  } catch (const LimitReached&) {
    return known;
  }
}

}  // namespace solver
