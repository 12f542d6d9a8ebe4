// What a change has done to a test's RUN lines.
#pragma once

#include "checks/rules/lint/test_file.hpp"

namespace checks::patch {

/// The flags with which the old checks read the output of a new call. Nothing if its RUN line is new.
[[nodiscard]] std::optional<semantics::Options> old_options(const Script& before, const Script& after,
                                                            const semantics::Options& options);

/// Finds a RUN line or a prefix that is gone, and a new reason for the test not to fail or not to run.
void find_lost_runs(const rules::TestFile& before, const rules::TestFile& after, bool has_run,
                    std::vector<rules::Finding>& findings);

}  // namespace checks::patch
