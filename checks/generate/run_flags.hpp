// Changes the flags of the FileCheck calls in a test's RUN lines.
#pragma once

#include <optional>
#include <vector>

#include "checks/rules/lint/test_file.hpp"
#include "semantics/splice.hpp"

namespace checks::generate {

/// The edits that add or remove the flag. `calls` are the FileCheck calls that the test really made. Returns nothing
/// unless each is written out in a RUN line as `FileCheck %s`, since otherwise some call could be missed.
[[nodiscard]] std::optional<std::vector<semantics::Splice>> set_full_lines(const rules::TestFile& test,
                                                                           const std::vector<semantics::Options>& calls,
                                                                           bool is_wanted);

/// The edits that give each call a prefix of its own if it has none, as CHECK1 and CHECK2. It adds those to `calls`.
/// Returns nothing in the same cases.
[[nodiscard]] std::optional<std::vector<semantics::Splice>> add_own_prefixes(const rules::TestFile& test,
                                                                             std::vector<semantics::Options>& calls);

}  // namespace checks::generate
