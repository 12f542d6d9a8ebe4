// The rules that need no output, and the comments that silence any rule.
#pragma once

#include <string>
#include <vector>

#include "checks/rules/lint/test_file.hpp"

namespace checks::rules {

/// The selected findings, silenced or not.
[[nodiscard]] std::vector<Finding> lint(const TestFile& test, const Selection& selection);

/// Drops the findings that a `COM: whycheck-ignore` line silences, and those that repeat another. The rest are in file
/// order. Returns a complaint for each name there that is no rule.
std::vector<std::string> tidy(const TestFile& test, std::vector<Finding>& findings);

}  // namespace checks::rules
