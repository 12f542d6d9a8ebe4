#pragma once

#include "oracle/diff/diff.hpp"
#include "oracle/diff/partial_alignment.hpp"

namespace oracle::diff {

/// Turns the moves of a finished way into edits, with the values that its variables ended up with.
[[nodiscard]] Diff edits_of(solver::Workspace& workspace, const semantics::Source& input, const PartialAlignment& way);

}  // namespace oracle::diff
