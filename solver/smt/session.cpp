#include "solver/smt/session.hpp"

#include <algorithm>

#include "solver/exact/picks.hpp"

namespace solver::smt {

using exact::Picks;
using exact::Rank;
using exact::SlotId;

std::optional<Picks> Session::solve() {
  while (true) {
    const std::optional<bool> satisfiable = z3_.check(assumed_, deadline_);
    if (!satisfiable) throw LimitReached(std::string{semantics::out_of_time});
    if (!*satisfiable) return std::nullopt;
    Picks picks{problem_.slots.size()};
    for (const SlotId slot : problem_.slots.ids()) {
      const std::vector<Literal>& choices = encoding_.choices(slot);
      const auto chosen = std::ranges::find_if(choices, [&](Literal choice) { return z3_.holds(choice); });
      picks[slot] = static_cast<std::size_t>(chosen - choices.begin());
    }
    const std::vector<exact::BlockingClause> clauses = violated_nots(workspace_, problem_, picks);
    if (clauses.empty()) return picks;
    for (const exact::BlockingClause& clause : clauses) encoding_.learn(clause);
  }
}

Picks Session::improve(Picks picks) {
  const Clock::time_point start = Clock::now();
  deadline_ = std::min(deadline_, start + workspace_.time_to_improve);
  try {
    minimise(picks, Rank::Natural);
    minimise(picks, Rank::Other);
    for (const SlotId slot : problem_.slots.ids()) settle(picks, slot);
    workspace_.time_to_improve -= Clock::now() - start;
  } catch (const LimitReached&) {
    workspace_.time_to_improve = {};
  }
  return picks;
}

/// Minimises, by binary search, the number of steps whose match ranks `from` or worse. The bound stays assumed in later
/// solves.
void Session::minimise(Picks& picks, Rank from) {
  Formula& formula = encoding_.formula();
  std::vector<SlotId> counted;
  std::vector<Literal> worse;
  Section definitions;
  for (const SlotId id : problem_.slots.ids()) {
    const auto& candidates = problem_.slots[id].candidates;
    if (candidates.front().rank >= from || candidates.back().rank < from) continue;
    counted.push_back(id);
    worse.push_back(formula.atom());
    for (std::size_t at = 0; at < candidates.size(); ++at) {
      if (candidates[at].rank >= from) definitions.require({encoding_.choices(id)[at]}, {worse.back()});
    }
  }
  formula.add(std::move(definitions));

  const auto assume_at_most = [&](std::size_t most) {
    assumed_.push_back(formula.atom());
    z3_.limit(assumed_.back(), worse, most);
  };
  const auto cost = [&] {
    const auto is_worse = [&](SlotId id) { return problem_.slots[id].candidates[picks[id]].rank >= from; };
    return static_cast<std::size_t>(std::ranges::count_if(counted, is_worse));
  };
  for (std::size_t least = 0; least < cost();) {
    const std::size_t middle = (least + cost()) / 2;
    assume_at_most(middle);
    if (auto better = solve()) {
      picks = std::move(*better);
    } else {
      least = middle + 1;
    }
    assumed_.pop_back();
  }
  assume_at_most(cost());
}

/// Finds by binary search the best candidate that the slot can take, and assumes that choice in later solves.
void Session::settle(Picks& picks, SlotId slot) {
  const std::vector<Literal>& choices = encoding_.choices(slot);
  for (std::size_t least = 0; least < picks[slot];) {
    const std::size_t middle = (least + picks[slot]) / 2;
    const std::size_t kept = assumed_.size();
    for (std::size_t at = middle + 1; at < choices.size(); ++at) assumed_.push_back(!choices[at]);
    if (auto better = solve()) {
      picks = std::move(*better);
    } else {
      least = middle + 1;
    }
    assumed_.resize(kept);
  }
  if (choices.size() > 1) assumed_.push_back(choices[picks[slot]]);
}

}  // namespace solver::smt
