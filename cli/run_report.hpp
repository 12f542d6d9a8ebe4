// All that `whycheck run` reports: lit's results, with each failing FileCheck call explained.
#pragma once

#include <string>
#include <vector>

#include "cli/findings_report.hpp"
#include "cli/render/options.hpp"
#include "suite/run.hpp"
#include "suite/shared_edits.hpp"

namespace cli {

/// It is rendered at once, so that the files of hundreds of failures need not stay in memory.
struct ExplainedCall {
  std::optional<oracle::Verdict> verdict;  ///< Nothing if FileCheck refused the files.
  bool is_doubtful = false;
  std::string rendered;         ///< JSON if that is the format, and else text.
  std::string page;             ///< For HTML.
  std::string explain_command;  ///< Empty if the files were not kept.
  std::string fix_command;      ///< Empty if there is no repair.
  std::set<suite::Change> changes;
};

struct ReportedFailure {
  suite::Failure failure;
  std::string name;     ///< Its file, or else lit's name for it.
  std::string message;  ///< Why it failed, in a sentence.
  std::vector<ExplainedCall> calls;

  [[nodiscard]] bool is_pitfall() const;
};

struct RunReport {
  suite::Results results;  ///< Its failures have moved to `failures`.
  std::vector<ReportedFailure> failures;
  std::vector<suite::SharedEdit> shared_edits;
  std::vector<std::string> notes;
  std::optional<FindingsReport> audit;
  std::string rerun_command;
  std::string folder;  ///< Empty if lit was not started.
};

struct ReportOptions {
  Format format = Format::Text;
  TextOptions text;
  std::chrono::duration<double> timeout = default_timeout;  ///< For each explanation.
  std::size_t threads = 1;
};

[[nodiscard]] RunReport make_report(suite::Results results, const ReportOptions& options);

/// Why it failed, in a sentence.
[[nodiscard]] std::string describe(const suite::Failure& failure);

}  // namespace cli
