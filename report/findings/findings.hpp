// Renders the findings of `lint` and `audit`, and the list of rules, as text, JSON, HTML and SARIF.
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
  std::string reproducer_path;           ///< Empty if the finding has no reproducer, or none was written.
  std::vector<semantics::Line> repeats;  ///< The later lines of the file that have the very same fault.

  [[nodiscard]] const checks::rules::Finding& finding() const { return quoted_finding.finding; }
};

/// An output from `audit --must-pass` or `--must-fail`, and what the checks make of it.
struct GradedOutput {
  std::string file;
  bool must_pass = true;
  oracle::Verdict verdict = oracle::Verdict::Pass;
  std::optional<checks::Location> failing_check;  ///< FileCheck's first error.
  std::string reason;                             ///< FileCheck's message for that error.
  std::string compared;  ///< For a bad output that gets through, the good one that is most like it.
  std::string details;   ///< Rendered: why a good output is rejected, or how a bad one that gets through differs from
                         ///< `compared`.

  [[nodiscard]] bool is_right() const { return must_pass == (verdict == oracle::Verdict::Pass); }
};

struct FindingsReport {
  std::size_t files = 0;
  /// Findings whose mend makes the test fail come first, and weak findings last. Ties go by file and line.
  std::vector<ListedFinding> findings;
  std::vector<ListedFinding> fixed;
  std::optional<std::string> patch;  ///< With `lint --diff`.
  std::vector<suite::Unreadable> unreadable;
  std::vector<std::string> notes;
  std::optional<checks::rules::Mutants> mutants;
  std::vector<GradedOutput> graded;
  std::size_t in_baseline = 0;  ///< How many findings a baseline has kept out.
  bool shows_only_totals = false;

  /// How many findings each rule has, the commonest first.
  [[nodiscard]] std::vector<std::pair<std::string_view, std::size_t>> totals() const;
  /// Adds the findings and notes of some files, with one finding for a repeated fault, and sorts `findings` again.
  void add(std::vector<checks::rules::FileFindings> reviews);
};

// The parts that the text and the page share.
[[nodiscard]] std::string place_of(const ListedFinding& each);
[[nodiscard]] std::string reproducer_of(const ListedFinding& each);
[[nodiscard]] std::string summary_of(const FindingsReport& report);
[[nodiscard]] std::string remarks_of(const FindingsReport& report, const Style& style);
[[nodiscard]] std::string render_mutants(const checks::rules::Mutants& mutants, const Style& style);
[[nodiscard]] std::string render_grades(const std::vector<GradedOutput>& graded, const Style& style);
/// What the checks make of it, in a few words.
[[nodiscard]] std::string describe(const GradedOutput& output);

/// What follows the list of findings in the text.
[[nodiscard]] std::string render_summary(const FindingsReport& report, const Style& style);
[[nodiscard]] std::string render_text(const FindingsReport& report, const Style& style);
[[nodiscard]] std::string render_html(const FindingsReport& report);
/// The body of the HTML page, which `run --audit` also puts into its own page.
[[nodiscard]] std::string html_of_findings(const FindingsReport& report);
/// SARIF 2.1.0, for code scanning.
[[nodiscard]] std::string render_sarif(const FindingsReport& report);

[[nodiscard]] std::string render_rules();

/// The finding's message, and whether the test still passes with its mend, if that was tried.
[[nodiscard]] std::string describe(const checks::rules::Finding& finding);
/// The same, with the lines that repeat the fault.
[[nodiscard]] std::string describe(const ListedFinding& each);
/// `error`, `warning`, or `note` for a weak finding.
[[nodiscard]] std::string_view severity_of(const checks::rules::Finding& finding);

namespace json {
[[nodiscard]] Json fields_of(const FindingsReport& report);
[[nodiscard]] std::string render_rules();
}  // namespace json

}  // namespace report
