// The story pairs a row with one line or none, though the choice can be close. This finds the runners-up, so that a
// reader does not take a call that became a tail call for one that is gone. The evidence is weak, so for
// `accept` the old check still counts as deleted, which needs the user's own yes.
#pragma once

#include <map>

#include "oracle/diff/story.hpp"

namespace oracle::diff {

using SimilarLines = std::map<RowId, std::vector<Line>>;

/// Lines that no row is paired with. A missing row gets at most one, which no other missing row gets. A changed row
/// gets the few that are as much like it as its own line.
[[nodiscard]] SimilarLines find_similar_lines(Pairer& pairer, const Story& story, const Section& section);

}  // namespace oracle::diff
