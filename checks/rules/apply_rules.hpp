// All that the rules find in one test file, with the output of its calls where there is any.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "checks/rules/finding.hpp"
#include "semantics/options.hpp"
#include "solver/solver.hpp"

namespace checks::rules {

struct SeenCall {
  semantics::Options options;
  std::function<semantics::Source()> saved_input;  ///< It is read when it is needed, and may be unset.
};

struct QuotedFinding {
  Finding finding;
  std::string line;  ///< Of the test, as saved.
};

struct FileFindings {
  std::string file;
  std::vector<QuotedFinding> findings;  ///< In file order.
  std::vector<std::string> notes;
  std::vector<std::string> borrowed;  ///< The names of other files that its RUN lines use as check files.
};

/// With `calls`, it also wakes each dead check and audits each call that passes. `timeout` is for each call.
[[nodiscard]] FileFindings apply_rules(const semantics::Source& saved, const std::vector<SeenCall>& calls,
                                       const Selection& selection, std::chrono::duration<double> timeout);

/// A file that another test gives to FileCheck may have that test's prefixes.
void drop_findings_on_borrowed_files(std::vector<FileFindings>& reviews);

}  // namespace checks::rules
