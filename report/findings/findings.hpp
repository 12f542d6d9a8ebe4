// The findings of `lint` and `audit`, and the list of rules.
#pragma once

#include <string>

#include "checks/rules/apply_rules.hpp"
#include "checks/rules/audit/mutate.hpp"
#include "report/json_parts.hpp"
#include "report/style.hpp"
#include "suite/walk.hpp"

namespace report {

struct ListedFinding {
  std::string file;
  checks::rules::QuotedFinding quoted_finding;
  std::string reproducer_path;  ///< Empty if it has none, or it was not written.

  [[nodiscard]] const checks::rules::Finding& finding() const { return quoted_finding.finding; }
};

struct FindingsReport {
  std::size_t files = 0;
  /// Dead checks that fail when woken come first, and weak findings last. The others are by file and line.
  std::vector<ListedFinding> findings;
  std::vector<ListedFinding> fixed;
  std::optional<std::string> patch;  ///< With `lint --diff`.
  std::vector<suite::Unreadable> unreadable;
  std::vector<std::string> notes;
  std::optional<checks::rules::Mutants> mutants;

  /// Also ranks the findings.
  void add(std::vector<checks::rules::FileFindings> reviews);
};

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
[[nodiscard]] std::string describe(const checks::rules::Finding& finding);
/// `error`, `warning`, or `note` for a weak finding.
[[nodiscard]] std::string_view severity_of(const checks::rules::Finding& finding);

namespace json {
[[nodiscard]] Json fields_of(const FindingsReport& report);
[[nodiscard]] std::string render_rules();
}  // namespace json

}  // namespace report
