// The list of failing tests, which `run --failed` and `review` work on. A test stays on it until it has run without
// failing, whichever tests are run in between.
#pragma once

#include "suite/state.hpp"

namespace suite {

/// The list after a run of `selection`. If earlier failures remain, its selection covers them too.
[[nodiscard]] LastRun list_after(std::optional<LastRun> earlier, const lit::Selection& selection,
                                 const std::vector<std::string>& tests_run, std::vector<FailedTest> failures);

/// Whether the test is one of `paths`, or is in one of them. Any test is if there are no paths.
[[nodiscard]] bool is_under(const FailedTest& test, const std::vector<std::string>& paths);

}  // namespace suite
