// What the commands on one check file and one input share: their options, and reading the two files.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cases/cases.hpp"
#include "checks/pair.hpp"
#include "cli/options/command.hpp"
#include "report/pair/text_options.hpp"

namespace cli {

struct PairRequest {
  const checks::Pair& pair;
  Format format;
  report::Style style;
  semantics::Deadline deadline;
  std::optional<std::string> check_path;  ///< If the checks came from a named file.
};

/// The check file was read, but FileCheck would not run it, or not on this input.
struct RefusedRequest {
  const semantics::Source& checks;
  const semantics::Options& options;
  const checks::UserError& error;
  Format format;
  report::Style style;
};

struct PairAction {
  std::function<int(const PairRequest&)> run;
  bool needs_input = true;  ///< If false, the pair has an input only when --input-file names one.
  /// Without it, or without an exit status from it, the error is reported.
  std::function<std::optional<int>(const RefusedRequest&)> run_refused;
};

/// Completes `command`, so that it takes FileCheck's words and gives the files that they name to `action`.
[[nodiscard]] Command on_pair(Command command, PairAction action);

/// `--all`, for the commands that explain failures.
[[nodiscard]] Option all_option(report::TextOptions& options);

[[nodiscard]] std::vector<std::string> case_names();
/// Throws UserError if there is none.
[[nodiscard]] const cases::Case& case_named(std::string_view name);

}  // namespace cli
