// Puts the true old lines into a diff that had an old output to go by.
#pragma once

#include "oracle/diff/alignment.hpp"
#include "oracle/diff/diff.hpp"

namespace oracle::diff {

/// Completes the `old` of each edit, of which only the line is set, and fills in `unchecked` and `remembered`.
void add_old_lines(const Pairer& pairer, const FixedPoints& fixed, const Alignment& alignment, Diff& diff);

}  // namespace oracle::diff
