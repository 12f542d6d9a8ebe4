// The alignment pairs a row with one line or none, though the choice can be close. This finds the runners-up, so that a
// reader does not take a call that became a tail call for one that is gone. The evidence is weak, so for
// `accept` the old check still counts as deleted, which needs the user's own yes.
#pragma once

#include <map>

#include "oracle/diff/alignment.hpp"

namespace oracle::diff {

using SimilarLines = std::map<RowId, std::vector<Line>>;

/// For a missing row, the line that it may have become. No row is paired with that line, and no other row gets it.
[[nodiscard]] SimilarLines find_successors(Pairer& pairer, const Alignment& alignment, const Section& section);

/// The successors and, for a changed row, the few unpaired lines that are as much like it as its own.
[[nodiscard]] SimilarLines find_similar_lines(Pairer& pairer, const Alignment& alignment, const Section& section);

}  // namespace oracle::diff
