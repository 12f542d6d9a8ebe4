// What one step can do on one line: match it, perhaps by overruling a value, or have it changed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "oracle/diff/fuzzy_pattern.hpp"
#include "oracle/diff/values.hpp"

namespace oracle::diff {

struct Fit {
  Span span;
  std::vector<Setting> settings;
  bool is_solvers = false;  ///< The solver placed the step just so.
};

struct Change {
  Span region;
  double unlikeness = 0;
  std::vector<Setting> settings;  ///< What its definitions seem to capture.
};

struct NotMatch {
  DirectiveId directive;
  Span span;
};

class Probe {
 public:
  Probe(solver::Workspace& workspace, const semantics::Source& input, const Plan& plan, Values& values)
      : workspace_(workspace), model_(workspace.model), input_(input), plan_(plan), values_(values) {}

  /// A few ways to match that start on the line of `range.begin`, likeliest first.
  [[nodiscard]] const std::vector<Fit>& fits(StepId step, Span range, const Environment& environment);

  /// 0 if the solver did not place the step.
  [[nodiscard]] Line solvers_line(StepId step) const {
    const std::optional<Match>& match = plan_.placements[step];
    return match ? input_.line_of(match->span.begin) : Line{};
  }

  /// `text` is a line, or the rest of one.
  [[nodiscard]] const Change& change(StepId step, Span text, const Environment& environment);
  /// Whether a full comparison of the line is worth making.
  [[nodiscard]] bool may_be_near(StepId step, Span text, const Environment& environment);

  /// The matches of the NOTs in the gap before `stage`, in input order.
  [[nodiscard]] std::vector<NotMatch> forbidden(solver::StageId stage, Span gap, const Environment& environment);

 private:
  void turn_to(StepId step);
  [[nodiscard]] std::vector<Fit> find_fits(StepId step, Span range, const Environment& environment);
  void search(StepId step, Span range, const Environment& environment, std::span<const Key> open,
              std::vector<Fit>& fits);
  void enumerate(StepId step, Span range, const Environment& environment, std::span<const Key> open,
                 const solver::UseTexts& texts, std::vector<Fit>& fits);
  [[nodiscard]] std::optional<Fit> solvers_fit(StepId step, Span range, const Environment& environment);
  [[nodiscard]] Fit fit_of(StepId step, const Match& match);
  [[nodiscard]] solver::UseTexts texts_of(const std::vector<solver::Use>& uses, const Environment& environment,
                                          std::span<const Key> open = {});
  [[nodiscard]] std::vector<semantics::Operand> operands_of(StepId step, const solver::UseTexts& texts) const;
  FuzzyPattern& fuzzy_pattern_of(StepId step, const Environment& environment);

  solver::Workspace& workspace_;
  const solver::Model& model_;
  const semantics::Source& input_;
  const Plan& plan_;
  Values& values_;

  /// These hold for one step at a time.
  StepId current_;
  std::map<std::pair<std::size_t, Span>, std::vector<Fit>> fits_;
  std::map<solver::UseTexts, FuzzyPattern> fuzzy_patterns_;
  std::map<Span, bool> roughly_near_;
  std::map<std::pair<const FuzzyPattern*, Span>, Change> changes_;
};

}  // namespace oracle::diff
