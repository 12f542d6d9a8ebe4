// Turns --match-full-lines on or off in a test's RUN lines.
#pragma once

#include <optional>
#include <vector>

#include "checks/rules/lint/test_file.hpp"
#include "semantics/splice.hpp"

namespace checks::generate {

/// Nothing unless each of the `calls` that were made is plainly written in a RUN line, on the test itself.
[[nodiscard]] std::optional<std::vector<semantics::Splice>> set_full_lines(const rules::TestFile& test,
                                                                           const std::vector<semantics::Options>& calls,
                                                                           bool is_wanted);

}  // namespace checks::generate
