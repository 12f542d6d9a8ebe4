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

/// As in "`@llvm.lifetime.*` lost `i64 <N>,`". These are printable.
[[nodiscard]] std::string describe(const suite::Cause& cause);
/// Why it is one.
[[nodiscard]] std::string describe(const suite::Suspect& suspect);
/// A paragraph on what the diffs had to go by. Empty if there are none.
[[nodiscard]] std::string render_basis(suite::DiffCounts diffs, const Style& style);
/// How many tests a shared cause mends, and how many are then left.
[[nodiscard]] std::string describe_worth(const suite::Cause& cause);
[[nodiscard]] std::string_view heading_of(suite::Cause::Kind kind);

/// The lines as they were and as they are, with the words that differ marked.
[[nodiscard]] std::string render_example(const checks::causes::Change& change, const Style& style, std::size_t indent);
/// In these, `names` are those of the tests.
[[nodiscard]] std::string render_cause(const suite::Cause& cause, const std::vector<std::string>& names,
                                       const Style& style);

enum class Extent : std::uint8_t { Summary, Whole };

/// The crashes and the suspects, and then all the other causes. Each list that is not empty ends in an empty line.
[[nodiscard]] std::string render_alarms(const suite::Causes& causes, const std::vector<std::string>& names,
                                        const Style& style, Extent extent);
[[nodiscard]] std::string render_causes(const suite::Causes& causes, const std::vector<std::string>& names,
                                        const Style& style, Extent extent);

/// All that the tool has printed for the function of a hunk.
[[nodiscard]] std::string render_function(const suite::ReviewedFile& file, std::size_t index, const Style& style);

/// One hunk with its context, the test's comment on it, and what it gives up. `name` is that of the file.
[[nodiscard]] std::string render_hunk(const suite::ReviewedFile& file, std::size_t index, const std::string& name,
                                      const Style& style, std::size_t most_lines);

namespace json {
[[nodiscard]] Json counts_of(suite::DiffCounts diffs);
[[nodiscard]] Json concessions_of(std::span<const checks::accept::Hunk> hunks);
[[nodiscard]] Json witnesses_of(std::span<const checks::accept::Hunk> hunks);
[[nodiscard]] Json cause_of(const suite::Cause& cause, const std::vector<std::string>& names);
[[nodiscard]] Json suspects_of(const suite::Causes& causes, const std::vector<std::string>& names);
}  // namespace json

}  // namespace report
