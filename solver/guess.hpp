// A partial assignment that grows step by step. Each step takes its leftmost match, as in FileCheck, unless it is
// pinned: the exact solver has chosen another match for it. So the exact solver is only asked about the places where
// leftmost matching fails. The frontier is the first step that is not yet placed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "solver/decide.hpp"
#include "solver/fit.hpp"

namespace solver {

class Guess {
 public:
  explicit Guess(Workspace& workspace);

  /// Places steps until all are placed, or one cannot be. The frontier is then that step.
  [[nodiscard]] std::optional<Obstacle> extend();

  /// Pins the free steps of a solved problem to their picked matches, and places every step up to `last` again. If a
  /// step then fails, it restores the old state and returns false. `avoided` is the obstacle that the pins get past.
  [[nodiscard]] bool adopt(const Decision& decision, StepId last, const Obstacle& avoided);

  /// Removes the pins that were made to get past a failure of one of `directives`, which must be sorted. The frontier
  /// moves back to the first step that lost its pin.
  void unpin_for(const std::vector<DirectiveId>& directives);

  /// From now on the directive has no matches and no rules.
  void relax(DirectiveId directive);
  /// Moves the frontier back, so that `extend` places everything from `step` on again.
  void rewind(StepId step) { frontier_ = std::min(frontier_, step); }

  [[nodiscard]] StepId frontier() const { return frontier_; }
  [[nodiscard]] bool is_relaxed(DirectiveId directive) const { return relaxed_[directive.value()]; }
  [[nodiscard]] const Placements& placements() const { return placements_; }
  [[nodiscard]] std::vector<Departure> departures() const;

 private:
  /// A match that the exact solver chose. It is dropped if it stops fitting, as when a value that it read changes.
  struct Pin {
    Match match;
    semantics::Contexts contexts;
    UseTexts texts;
    Obstacle avoided;
    std::optional<Match> leftmost;
    bool needs_sibling_anchor = false;
  };

  /// What a step's match must fit with: the end of the stage before it, and the earlier members of its DAG group.
  struct Predecessors {
    Offset previous_end;
    bool direct = false;  ///< No step of the stage before is relaxed, so `previous_end` is exact.
    bool sibling_relaxed = false;
    Offset resume;  ///< Where the relaxed steps just before this one had got to.
    SiblingMatches siblings;
  };

  /// The uses of one pattern, evaluated with the current placements.
  struct Filled {
    UseTexts texts;
    std::vector<semantics::Operand> operands;
    std::vector<semantics::Fault> faults;
  };

  std::optional<Obstacle> extend_to(StepId end);
  std::optional<Obstacle> place(StepId id, const Predecessors& before);
  std::optional<Match> leftmost(StepId id, const Filled& filled, Span range, const Predecessors& before);
  [[nodiscard]] bool pin_fits(StepId id, const Pin& pin, const Filled& filled, const Predecessors& before) const;
  [[nodiscard]] bool keeps_line(StepId id, const Match& match, const Predecessors& before) const;
  std::optional<Obstacle> judge_gap(StageId id);
  [[nodiscard]] Predecessors predecessors_of(StepId id) const;
  [[nodiscard]] std::optional<Span> hull_of(StageId id) const;
  [[nodiscard]] bool is_whole(StageId id) const;
  [[nodiscard]] std::optional<Span> scan_of(StepId id) const;
  Filled fill(const std::vector<Use>& uses);

  Workspace& workspace_;
  const Model& model_;
  Placements placements_;
  std::map<StepId, Pin> pins_;
  std::vector<bool> relaxed_;
  std::map<StepId, Offset> last_ends_;  ///< Where each relaxed step ended, while it still had a match.
  StepId frontier_{1};
  StepId placed_end_{1};  ///< No step from this one on has a placement.
};

}  // namespace solver
