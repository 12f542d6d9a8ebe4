// The report of `whycheck run`.
#pragma once

#include <string>

#include "cli/run_report.hpp"

namespace cli {

[[nodiscard]] std::string render_text(const RunReport& report, const Style& style);

/// One self-contained page.
[[nodiscard]] std::string render_html(const RunReport& report);

namespace json {
[[nodiscard]] std::string render(const RunReport& report);
}

// The parts that the text and the page share.

/// Everything about one failure, below its heading.
[[nodiscard]] std::string failure_details(const ReportedFailure& failure, const Style& style);
/// `mismatch`, `pitfall`, `crash` and so on.
[[nodiscard]] std::string_view label_of(const ReportedFailure& failure);
/// "5 tests: 3 PASS, 2 FAIL".
[[nodiscard]] std::string count_line(const suite::Results& results);
[[nodiscard]] std::string describe(const suite::Change& change);

}  // namespace cli
