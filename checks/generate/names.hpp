// Values are renumbered whenever an instruction is added. Their variables should not be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/generate/function_checks.hpp"

namespace checks::generate {

/// A name for each value: that of the variable which plays its part in the old patterns, or else a new one. Time is
/// linear in the size of both.
[[nodiscard]] std::vector<std::string> lasting_names(const outputs::Function& function, const Dialect& dialect,
                                                     const std::vector<std::string_view>& old_patterns);

}  // namespace checks::generate
