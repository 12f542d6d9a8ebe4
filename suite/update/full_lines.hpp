// Turns --match-full-lines on or off in a test's RUN lines.
#pragma once

#include <optional>
#include <vector>

#include "oracle/splice.hpp"
#include "suite/lint/test_file.hpp"

namespace suite::update {

/// Nothing unless each of the `calls` that were made is plainly written in a RUN line, on the test itself.
[[nodiscard]] std::optional<std::vector<oracle::Splice>> set_full_lines(const lint::TestFile& test,
                                                                        const std::vector<semantics::Options>& calls,
                                                                        bool is_wanted);

}  // namespace suite::update
