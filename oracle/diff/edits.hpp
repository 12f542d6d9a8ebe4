// Puts an alignment in terms of lines: which must change, go, come or move for the checks to hold.
#pragma once

#include "oracle/diff/alignment.hpp"
#include "oracle/diff/diff.hpp"

namespace oracle::diff {

/// It makes up values for the definitions that have none, and settles them. Throws LimitReached.
[[nodiscard]] Diff edits_of(Pairer& pairer, const Alignment& alignment);

}  // namespace oracle::diff
