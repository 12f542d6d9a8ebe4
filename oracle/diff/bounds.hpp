// Lower bounds on the edits that the rest of a segment needs: the optimal alignment if variables could hold anything,
// NOTs were met, and matches never got in each other's way on a line.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "oracle/diff/plan.hpp"

namespace oracle::diff {

using Cost = std::uint32_t;

class Bounds {
 public:
  Bounds(solver::Workspace& workspace, const semantics::Source& input, const Segment& segment);

  /// For the steps from `index` on, after a match that ends on `line`. If that line is `edited`, its SAMEs are free.
  [[nodiscard]] Cost from(std::size_t index, Line line, bool edited = false) const;

  /// The lines on which the step can start, with any values, in rising order.
  [[nodiscard]] const std::vector<Line>& lines_of(std::size_t index);

 private:
  void fill_row(std::size_t index);
  [[nodiscard]] const semantics::Directive& directive(std::size_t index) const {
    return workspace_.model.directive_of(segment_.steps[index]);
  }

  solver::Workspace& workspace_;
  const semantics::Source& input_;
  const Segment& segment_;
  std::size_t width_;
  std::vector<std::size_t> past_sames_;
  std::vector<Cost> table_;  ///< Empty if the segment is too large, and then every bound is 0.
  std::map<DirectiveId, std::vector<Line>> lines_;
};

/// Whether a match of the step can hold a line break.
[[nodiscard]] bool may_span_lines(const solver::Model& model, StepId step);

}  // namespace oracle::diff
