// Most regexes match in many nested ways. A match inside another, with the same values, leaves more room on both sides,
// so it can replace the outer one unless a rule cares about the edge that moves.
#pragma once

#include <string_view>

#include "solver/exact/problem.hpp"

namespace solver::exact {

/// What the rules around a group can tell about its matches.
struct Needs {
  bool start = false;  ///< An earlier start may be better: it shortens a NOT's gap, or widens a scan.
  bool end = false;    ///< A later end may be better: the same, or a `^` may need it.
  bool line_before = false;
  bool line_after = false;
  bool order_only = false;  ///< It is one step, tied to its neighbours by nothing but order.
};

[[nodiscard]] Table<GroupId, Needs> needs_of(const Workspace& workspace, const Problem& problem);

/// Drops the candidates that others can replace, and sorts the rest best first. When `preferring`, the natural
/// candidates and the `current` one are kept, and ranked ahead.
void rank_and_thin(Slot& slot, Needs needs, std::string_view input, bool preferring, const Match* current);

}  // namespace solver::exact
