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
  bool allows_empty = false;
};

/// The check file was read, but FileCheck would refuse to run: the file has a syntax error, or the input is empty.
struct RefusedRequest {
  const semantics::Source& checks;
  const semantics::Options& options;
  const checks::UserError& error;
  Format format;
  report::Style style;
};

struct PairAction {
  std::function<int(const PairRequest&)> run;
  /// If it says no, the pair has an input only when --input-file names one.
  std::function<bool()> needs_input = [] { return true; };
  /// Optionally handles files that FileCheck would refuse. If it is unset or returns nothing, the error is reported as
  /// usual.
  std::function<std::optional<int>(const RefusedRequest&)> run_refused;
  bool takes_old_input = false;
};

/// Completes `command`, so that it takes FileCheck's arguments, loads the two files that they name, and runs `action`.
[[nodiscard]] Command on_pair(Command command, PairAction action);

/// Throws UserError, which calls the file the `role`.
[[nodiscard]] semantics::Source read_source(std::string_view role, const std::string& path);

/// `--all`, for the commands that explain failures.
[[nodiscard]] Option all_option(report::TextOptions& options);

[[nodiscard]] std::vector<std::string> case_names();
/// Throws UserError if there is none.
[[nodiscard]] const cases::Case& case_named(std::string_view name);

}  // namespace cli
