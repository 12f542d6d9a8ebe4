// The report of `whycheck run`.
#pragma once

#include <string>

#include "oracle/explain.hpp"
#include "report/findings/findings.hpp"
#include "report/style.hpp"
#include "suite/causes.hpp"
#include "suite/results.hpp"

namespace report {

/// The explanation of one failing FileCheck call. It is stored already rendered, so that the files of hundreds of
/// failures need not stay in memory.
struct ExplainedCall {
  std::optional<oracle::Verdict> verdict;  ///< Nothing if FileCheck refused the files.
  bool is_doubtful = false;
  std::string rendered;         ///< JSON if that is the format, and else text.
  std::string viewer_data;      ///< For the page, if the format is HTML.
  std::string explain_command;  ///< Empty if the files were not kept.
  std::string fix_command;      ///< Empty if there is no repair.
  std::vector<suite::ChangePtr> changes;
  suite::DiffCounts diffs;
};

struct ReportedFailure {
  suite::Failure failure;
  std::string name;     ///< The test's path, or else lit's name for it.
  std::string file;     ///< The test's path, for display; empty if it has no file.
  std::string log;      ///< The log's path, for display; empty if the log was not kept.
  std::string message;  ///< Why it failed, in a sentence.
  std::vector<ExplainedCall> calls;
  std::string hint;  ///< What else the user should know of it, if anything.

  [[nodiscard]] bool is_pitfall() const;
};

struct RunReport {
  suite::Results results;  ///< Its failures have moved to `failures`.
  std::vector<ReportedFailure> failures;
  suite::Causes causes;  ///< Their tests are indices into `failures`.
  suite::DiffCounts diffs;
  std::vector<std::string> notes;
  std::optional<FindingsReport> audit;
  std::string state_flag;  ///< What a later command must be given to find the state folder, with a blank before it.
  std::size_t others_listed = 0;  ///< The failures of earlier runs that are still on the list.
  std::string folder;             ///< Empty if lit was not started.
  std::string working_folder;     ///< The page leaves this out of paths.
  std::string details_file;       ///< If it is set, the text is only a summary, and this file has the rest.
};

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
[[nodiscard]] std::string count_line(const std::map<std::string, std::size_t>& verdicts);
[[nodiscard]] std::string count_line(const suite::Results& results);

}  // namespace report
