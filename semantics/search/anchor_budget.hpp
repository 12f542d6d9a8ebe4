// A quirk of FileCheck's regex engine: in a small pattern (engine_size.hpp), only as many `^` and `$` can hold at one
// position as are written in the pattern. That matters where a repetition or a back-reference copies an anchor:
// `(^){2}` needs two at one position but has one written, so it never matches.
#pragma once

#include <cstddef>

#include "semantics/pattern.hpp"

namespace semantics::search {

/// How many `^` and `$` are written in a pattern.
struct AnchorBudget {
  std::size_t line_starts = 0;
  std::size_t line_ends = 0;

  /// How many anchors can hold at the position between two bytes.
  [[nodiscard]] std::size_t between(char before, char after) const {
    return (before == '\n' ? line_starts : 0) + (after == '\n' ? line_ends : 0);
  }
};

[[nodiscard]] AnchorBudget anchor_budget(const Pattern& pattern);

}  // namespace semantics::search
