#pragma once

#include <vector>

#include "oracle/repair/fix.hpp"

namespace suite {

/// The FileCheck calls in a test's RUN lines, but for the first whose prefixes are `own`. Where substitutions hide a
/// call's flags, it is taken to have the default prefix.
[[nodiscard]] std::vector<oracle::OtherRun> other_runs(const semantics::Source& test, const semantics::Options& own);

}  // namespace suite
