// FileCheck's regex engine lets a small pattern pass only as many `^` and `$` at one position as are written in it.
// That shows where a count or a same-line use makes copies of them: `(^){2}` never matches.
#pragma once

#include <cstddef>

#include "semantics/pattern.hpp"

namespace semantics::search {

struct AnchorBudget {
  std::size_t line_starts = 0;
  std::size_t line_ends = 0;

  [[nodiscard]] std::size_t between(char before, char after) const {
    return (before == '\n' ? line_starts : 0) + (after == '\n' ? line_ends : 0);
  }
};

[[nodiscard]] AnchorBudget anchor_budget(const Pattern& pattern);

}  // namespace semantics::search
