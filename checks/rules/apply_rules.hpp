// The entry point of `lint` and `audit`: applies the selected rules to one test file, using the output of its FileCheck
// calls where that is available.
#pragma once

#include <bitset>
#include <functional>
#include <string>
#include <vector>

#include "checks/rules/finding.hpp"
#include "semantics/options.hpp"
#include "solver/solver.hpp"

namespace checks::rules {

struct SeenCall {
  semantics::Options options;
  /// Reads the call's input on demand. Unset if the input is not available.
  std::function<semantics::Source()> saved_input;
};

struct QuotedFinding {
  Finding finding;
  std::string line;  ///< The text of the finding's line, as saved.
  std::string line_above;
};

struct FileFindings {
  std::string file;
  std::vector<QuotedFinding> findings;  ///< In file order.
  std::vector<std::string> notes;
  std::vector<std::string> other_check_files;  ///< The names of other files that its RUN lines use as check files.
  std::bitset<all_rules.size()> applied;       ///< Which rules were applied, by their order in `all_rules`.
};

/// Lints the file. For each of `calls` that has an input and passes, it also runs the audit rules, and tries whether
/// the test still passes with each dead check mended. `timeout` is for each call. `audited` are findings from
/// elsewhere, which the file's comments may silence.
[[nodiscard]] FileFindings apply_rules(const semantics::Source& saved, const std::vector<SeenCall>& calls,
                                       const Selection& selection, std::chrono::duration<double> timeout,
                                       std::vector<Finding> audited = {});

/// The uncollected-test finding for a file with RUN lines, which lit skips because it has none of `suffixes`.
[[nodiscard]] FileFindings report_uncollected(const semantics::Source& saved, const std::vector<std::string>& suffixes,
                                              bool is_named_by_a_test, const Selection& selection);

/// Drops the unused-prefix and no-filecheck findings of each file that another test uses as its check file, since that
/// test's RUN lines may enable the checks.
void drop_findings_on_shared_check_files(std::vector<FileFindings>& reviews);

}  // namespace checks::rules
