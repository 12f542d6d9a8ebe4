// Keeps FileCheck variable names stable across updates. Adding one instruction renumbers every value after it (`%5`
// becomes `%6`), and renaming their variables to match would bury the real change in the diff of the test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/generate/function_checks.hpp"

namespace checks::generate {

/// A variable name for each value: the name of the corresponding variable in `old_patterns` if there is one, and else a
/// new one. Time is linear in the size of the function and the old patterns.
[[nodiscard]] std::vector<std::string> stable_names(const outputs::Part& function, const Dialect& dialect,
                                                    const std::vector<std::string_view>& old_patterns);

}  // namespace checks::generate
