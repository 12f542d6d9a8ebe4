// The solver's main loop: guess, widen at each obstacle, shrink each conflict, and verify the final assignment.
#include "solver/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "solver/shrink.hpp"
#include "solver/verdict.hpp"
#include "solver/widen.hpp"

namespace solver {
namespace {

using semantics::Kind;

class Search {
 public:
  explicit Search(Workspace& workspace) : workspace_(workspace), model_(workspace.model), guess_(workspace) {}

  Solution run() && {
    try {
      while (const auto obstacle = guess_.extend()) {
        auto impossible = widen(workspace_, guess_, *obstacle);
        if (!impossible) continue;
        if (!workspace_.settings.wants_conflicts)
          return {.verdict = Verdict::Impossible, .assignment = assignment_of(model_, guess_.placements())};
        set_aside(shrink(workspace_, std::move(*impossible), obstacle->directive), *obstacle);
        Settings& settings = workspace_.settings;
        if (!solution_.conflicts.empty()) settings.deadline = std::min(settings.deadline, settings.enough_conflicts);
      }
    } catch (const LimitReached& limit) {
      solution_.limit = limit.what();
    }
    solution_.assignment = assignment_of(model_, guess_.placements());
    solution_.departures = guess_.departures();
    if (!solution_.conflicts.empty()) {
      solution_.verdict = Verdict::Impossible;
    } else if (solution_.limit.empty()) {
      verify_solution(workspace_, solution_);
    }
    return std::move(solution_);
  }

 private:
  /// Records a conflict, and relaxes its members so that the next one found is independent of it.
  void set_aside(const Shrunk& shrunk, const Obstacle& obstacle) {
    const std::vector<DirectiveId>& members = shrunk.directives;
    const bool labels_only = std::ranges::all_of(members, [&](DirectiveId id) { return is_label(id); });
    // A function that has moved in the output conflicts with the label of every function that it passed. Only the first
    // of those conflicts is reported.
    const auto moved = std::ranges::find_if(members, [&](DirectiveId id) { return clashed_.contains(id); });
    if (labels_only && moved != members.end()) {
      relax_block(*moved);
      return;
    }

    if (std::string doubt = doubt_about(model_, members); doubt.empty()) {
      record(shrunk, obstacle);
    } else {
      solution_.limit = std::move(doubt);
    }
    if (labels_only) {
      clashed_.insert(members.begin(), members.end());
      relax_block(members.back());
    }
    for (const DirectiveId id : members) {
      if (!is_label(id)) guess_.relax(id);
    }
  }

  /// Adds the conflict to the solution. Pins made earlier may only have moved the failure to a later directive, so they
  /// are removed, and the conflict is described by the first failure if that is one of its members.
  void record(const Shrunk& shrunk, const Obstacle& last_obstacle) {
    Conflict& conflict = solution_.conflicts.emplace_back(Conflict{.minimal = shrunk.minimal});
    const auto describe = [&](const std::optional<Obstacle>& obstacle) {
      if (!conflict.members.empty() &&
          (!obstacle || !std::ranges::binary_search(shrunk.directives, obstacle->directive)))
        return;
      conflict.members.clear();
      if (obstacle && std::ranges::binary_search(shrunk.directives, obstacle->directive)) conflict.obstacle = obstacle;
      for (const DirectiveId id : shrunk.directives) {
        conflict.members.push_back({id, std::nullopt});
        for (const StepId step : model_.steps_of[id]) {
          if (guess_.placements()[step]) conflict.members.back().attempt = guess_.placements()[step];
        }
      }
    };
    describe(last_obstacle);
    guess_.unpin_for(shrunk.directives);
    describe(guess_.extend());
  }

  /// Relaxes a label and the checks under it, which would only fail again once their function cannot be found.
  void relax_block(DirectiveId label) {
    guess_.rewind(model_.steps_of[label].front());
    guess_.relax(label);
    for (DirectiveId id = label + 1; id != model_.file.directives.end_id() && !is_label(id); ++id) guess_.relax(id);
  }

  [[nodiscard]] bool is_label(DirectiveId id) const { return model_.file.directives[id].kind == Kind::Label; }

  Workspace& workspace_;
  const Model& model_;
  Guess guess_;
  Solution solution_;
  std::set<DirectiveId> clashed_;  ///< Labels that were in a conflict of labels alone.
};

}  // namespace

Solution solve(const semantics::CheckFile& file, std::string_view input, const Settings& settings) {
  try {
    Workspace workspace{file, input, settings};
    return Search{workspace}.run();
  } catch (const LimitReached& limit) {
    return {.assignment = semantics::Assignment{file.directives.size()}, .limit = limit.what()};
  } catch (const std::bad_alloc&) {
    return {.assignment = semantics::Assignment{file.directives.size()}, .limit = "the memory ran out"};
  }
}

}  // namespace solver
