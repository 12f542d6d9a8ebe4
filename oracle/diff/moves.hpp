// The search keeps rows in order, so it calls a row missing if its line has changed places. This finds those lines.
#pragma once

#include "oracle/diff/alignment.hpp"

namespace oracle::diff {

/// Gives new placements to rows that are missing or changed although their line is still there. Returns whether it gave
/// any. The rows of the section must then be worked out again.
bool find_moves(Pairer& pairer, Alignment& alignment, const Section& section);

}  // namespace oracle::diff
