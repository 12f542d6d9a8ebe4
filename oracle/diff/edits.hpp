// Puts a story in terms of lines: which must change, go, come or move for the checks to hold.
#pragma once

#include "oracle/diff/diff.hpp"
#include "oracle/diff/story.hpp"

namespace oracle::diff {

/// It makes up values for the definitions that have none, and settles them. Throws LimitReached.
[[nodiscard]] Diff edits_of(Pairer& pairer, const Story& story);

}  // namespace oracle::diff
