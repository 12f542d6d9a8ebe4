// The last check of a review. lit runs the tests whose checks were written. If a test's output is no longer the one on
// which its edits were decided, its check file goes back to what it was.
#pragma once

#include "suite/gather.hpp"

namespace suite {

/// Also runs the tests that seem to need no edit, since only lit can take one off the list. A file that is put back
/// gets a `refusal`. Returns the last run of each test that ran. Throws UserError or lit::Interrupted.
[[nodiscard]] std::map<std::size_t, Rerun> recheck(Review& review, TestRunner& runner);

}  // namespace suite
