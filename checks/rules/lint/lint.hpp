// The rules that need no output, and the comments that silence any rule.
#pragma once

#include <string>
#include <vector>

#include "checks/rules/lint/test_file.hpp"

namespace checks::rules {

/// The findings of the selected rules, including those that are silenced, and weak ones that may prove real.
[[nodiscard]] std::vector<Finding> lint(const TestFile& test, const Selection& selection);

/// Drops duplicate findings and those that a `COM: whycheck-ignore` line silences, and sorts the rest into file order.
/// Returns a message for each unknown rule name in such a line.
std::vector<std::string> apply_suppressions(const TestFile& test, std::vector<Finding>& findings);

}  // namespace checks::rules
