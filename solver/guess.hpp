// A partial assignment that grows step by step. Each step takes its leftmost match, unless the exact solver has pinned
// it to another, so the exact solver is only ever asked about the places where that does not work.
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

  /// Pins the free steps of a solved problem, and places everything up to `last` again. If that fails, nothing changes.
  [[nodiscard]] bool adopt(const Decision& decision, StepId last, const Obstacle& avoided);

  /// Takes back the pins that were made for the sake of `directives`, and moves the frontier back to the first.
  void unpin_for(const std::vector<DirectiveId>& directives);

  /// From now on the directive has no matches and no rules.
  void relax(DirectiveId directive);
  /// Places everything from `step` on again.
  void rewind(StepId step) { frontier_ = std::min(frontier_, step); }

  [[nodiscard]] StepId frontier() const { return frontier_; }
  [[nodiscard]] bool is_relaxed(DirectiveId directive) const { return relaxed_[directive.value()]; }
  [[nodiscard]] const Placements& placements() const { return placements_; }
  [[nodiscard]] std::vector<Departure> departures() const;

 private:
  struct Pin {
    Match match;
    semantics::Contexts contexts;
    UseTexts texts;
    Obstacle avoided;
    std::optional<Match> leftmost;
    bool needs_sibling_anchor = false;
  };

  /// What precedes the steps of one stage.
  struct Approach {
    Offset previous_end;
    bool direct = false;  ///< Nothing of the stage before is relaxed.
    bool sibling_relaxed = false;
    Taken siblings;
  };

  struct Filled {
    UseTexts texts;
    std::vector<semantics::Operand> operands;
    std::vector<semantics::Fault> faults;
  };

  std::optional<Obstacle> extend_to(StepId end);
  std::optional<Obstacle> place(StepId id, const Approach& approach);
  std::optional<Match> leftmost(StepId id, const Filled& filled, Span range, const Approach& approach);
  [[nodiscard]] bool pin_fits(StepId id, const Pin& pin, const Filled& filled, const Approach& approach) const;
  [[nodiscard]] bool keeps_line(StepId id, const Match& match, const Approach& approach) const;
  std::optional<Obstacle> judge_gap(StageId id);
  [[nodiscard]] Approach approach_to(StepId id) const;
  [[nodiscard]] std::optional<Span> hull_of(StageId id) const;
  [[nodiscard]] bool is_whole(StageId id) const;
  [[nodiscard]] std::optional<Span> scan_of(StepId id) const;
  Filled fill(const std::vector<Use>& uses);

  Workspace& workspace_;
  const Model& model_;
  Placements placements_;
  std::map<StepId, Pin> pins_;
  std::vector<bool> relaxed_;
  StepId frontier_{1};
  StepId placed_end_{1};  ///< Nothing is placed from here on.
};

}  // namespace solver
