// Which steps the diff may place afresh, and between which lines.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "solver/workspace.hpp"

namespace oracle::diff {

using semantics::DirectiveId;
using semantics::Line;
using semantics::Match;
using semantics::Offset;
using semantics::Span;
using solver::StepId;

/// A run of steps whose last one stays on the line where the solver put it, or is the last of the file.
struct Segment {
  std::vector<StepId> steps;
  Line first_line;
  Line last_line;
  Offset end;           ///< Steps but the last must end by here.
  bool pinned = false;  ///< Its last step stays.
  bool forced = false;  ///< It is pinned only to keep the search small.
};

struct Plan {
  solver::Placements placements;  ///< The solver's.
  std::vector<Segment> segments;  ///< Outside the failing blocks, each has one step.
};

/// The search keeps a bound for each step and line of a segment, up to this many.
constexpr std::size_t most_cells = 8'000'000;

[[nodiscard]] Plan make_plan(solver::Workspace& workspace, const semantics::Source& input,
                             const solver::Solution& solution);

}  // namespace oracle::diff
