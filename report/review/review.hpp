// What `accept` and `review` say of hunks and causes.
#pragma once

#include "checks/accept/accept.hpp"
#include "report/json_parts.hpp"
#include "report/style.hpp"
#include "suite/review.hpp"

namespace report {

/// A sentence for each way in which the hunks give something up, with the lines, and for their first witnesses. Empty
/// if they do not.
[[nodiscard]] std::string describe_concessions(std::span<const checks::accept::Hunk> hunks);

/// Names the RUN lines that read the hunks of a file and could not be run, after a blank. Empty if there are none.
[[nodiscard]] std::string describe_untried(const suite::ReviewedFile& file);

/// As in "`@llvm.lifetime.*` lost `i64 N,`". It is printable.
[[nodiscard]] std::string describe(const suite::Cause& cause);

/// A numbered list of the first `most` causes. `names` are those of the tests.
[[nodiscard]] std::string render_causes(std::span<const suite::Cause> causes, const std::vector<std::string>& names,
                                        const Style& style, std::size_t most);

/// One hunk with its context, the test's comment on it, and what it gives up. `name` is that of the file.
[[nodiscard]] std::string render_hunk(const suite::ReviewedFile& file, std::size_t index, const std::string& name,
                                      const Style& style, std::size_t most_lines);

namespace json {
[[nodiscard]] Json concessions_of(std::span<const checks::accept::Hunk> hunks);
[[nodiscard]] Json witnesses_of(std::span<const checks::accept::Hunk> hunks);
[[nodiscard]] Json cause_of(const suite::Cause& cause, const std::vector<std::string>& names);
}  // namespace json

}  // namespace report
