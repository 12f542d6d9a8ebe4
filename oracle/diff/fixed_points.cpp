#include "oracle/diff/fixed_points.hpp"

#include "oracle/greedy_run.hpp"

namespace oracle::diff {

FixedPoints::FixedPoints(const solver::Workspace& workspace, const Rows& rows, const semantics::Source& old_text,
                         DiffedOutput input)
    : old(old_text),
      old_reading(old_text.text()),
      successors(successors_of({old, old_reading.functions()}, input, workspace.settings.deadline)),
      predecessors(input.text.last_line().value() + 2) {
  for (const Line line : successors.ids()) {
    if (const std::optional<Line> successor = successors[line]) predecessors[*successor] = line;
  }
  const semantics::Assignment matches =
      run_greedy(workspace.model.file, old.text(), workspace.settings.deadline).matches;
  for (const Row& row : rows) {
    const solver::Step& step = workspace.model.steps[row.steps.front()];
    old_lines_.add(old.line_of(matches[step.directive].at(step.index).span.begin));
  }
}

}  // namespace oracle::diff
