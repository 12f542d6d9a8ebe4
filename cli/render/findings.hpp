// The findings of `lint` and `audit`, and the list of rules.
#pragma once

#include <string>

#include "cli/findings_report.hpp"
#include "cli/render/json_parts.hpp"

namespace cli {

/// What follows the list of findings in the text.
[[nodiscard]] std::string render_summary(const FindingsReport& report, const Style& style);
[[nodiscard]] std::string render_text(const FindingsReport& report, const Style& style);
[[nodiscard]] std::string render_html(const FindingsReport& report);
/// The part of that page that also goes into a suite's.
[[nodiscard]] std::string html_of_findings(const FindingsReport& report);
/// SARIF 2.1.0, for code scanning.
[[nodiscard]] std::string render_sarif(const FindingsReport& report);

[[nodiscard]] std::string render_rules();

/// Its message, and what waking it showed.
[[nodiscard]] std::string describe(const oracle::audit::Finding& finding);
/// `error`, `warning`, or `note` for a weak finding.
[[nodiscard]] std::string_view severity_of(const oracle::audit::Finding& finding);

namespace json {
[[nodiscard]] Json fields_of(const FindingsReport& report);
[[nodiscard]] std::string render_rules();
}  // namespace json

}  // namespace cli
