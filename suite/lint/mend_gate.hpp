// `lint --fix` has no output to try its mends on, but it can tell that FileCheck would refuse one.
#pragma once

#include <vector>

#include "suite/lint/test_file.hpp"

namespace suite::lint {

/// Makes the sure mends in memory, and parses the result under the flags of each call. A mend is no longer sure if
/// FileCheck would then refuse the file, or if it wakes a check that uses a variable which nothing defines.
void withdraw_harmful_mends(const TestFile& test, std::vector<Finding>& findings);

}  // namespace suite::lint
