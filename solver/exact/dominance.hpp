// Drops candidates that another candidate dominates. Most regexes match in many nested ways: `a.*` matches `a`, `ab`
// and `abc` in `abc`. A match inside another, with the same values, leaves more room on both sides, so it can replace
// the outer one. The exception is a rule that cares about the edge that moves: before a CHECK-NOT, the longer match may
// be the one that covers the forbidden text.
#pragma once

#include <string_view>

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// Which edges of a group's matches the rules around it care about.
struct RelevantEdges {
  bool start = false;  ///< An earlier start may be better: it shortens a NOT's gap, or widens a scan.
  bool end = false;    ///< A later end may be better: for the same reasons, or because a `^` after it needs it.
  /// Whether a NEXT, SAME or EMPTY rule applies to the gap before the group, and to the gap after it.
  bool line_before = false;
  bool line_after = false;
  bool order_only = false;  ///< The group is one step, tied to its neighbours only by the order rule.
};

[[nodiscard]] Table<GroupId, RelevantEdges> needs_of(const Workspace& workspace, const Problem& problem);

/// Drops the dominated candidates, and sorts the rest best first. When `preferring`, the `current` match and the
/// natural ones (see Rank) are kept even if dominated, and ranked ahead.
void rank_and_thin(Slot& slot, RelevantEdges needs, std::string_view input, bool preferring, const Match* current);

}  // namespace solver::exact
