// A tool may print what a check wants on a stream that FileCheck does not read.
#pragma once

#include <optional>

#include "checks/edit/draft.hpp"

namespace checks {

/// The line of a failing check whose text is nowhere in `input`, but is in `other`. Throws LimitReached.
[[nodiscard]] std::optional<semantics::Line> check_met_elsewhere(const Draft& draft, const std::string& input,
                                                                 const std::string& other,
                                                                 semantics::Deadline deadline);

}  // namespace checks
