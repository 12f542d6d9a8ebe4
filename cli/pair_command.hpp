// What the commands on one pair of files share: their flags, reading the files, and reporting bad input.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cases/cases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common_flags.hpp"
#include "cli/output.hpp"
#include "cli/pair.hpp"
#include "cli/render/style.hpp"
#include "cli/watchdog.hpp"

namespace cli {

struct Request {
  const Pair& pair;
  Format format;
  Style style;
  semantics::Deadline deadline;
  std::optional<std::string> check_path;  ///< If the checks came from a named file.
  Watchdog& watchdog;                     ///< It must be stopped before anything is written.

  /// Stops the watchdog, and writes to standard output.
  void emit(std::string_view text) const {
    watchdog.stop();
    cli::emit(text);
  }
};

/// The check file was read, but FileCheck would not run it, or not on this input.
struct RefusedRequest {
  const semantics::Source& checks;
  const semantics::Options& options;
  const UserError& error;
  Format format;
  Style style;
};

struct PairCommand {
  std::string_view summary;  ///< Opens the help.
  std::vector<Flag> flags;   ///< Its own.
  std::function<int(const Request&)> run;
  std::vector<Format> formats{Format::Text, Format::Json};
  bool needs_input = true;  ///< If false, the pair has an input only when --input-file names one.
  /// Without it, or without an exit status from it, the error is reported.
  std::function<std::optional<int>(const RefusedRequest&)> run_refused;
};

int run_on_pair(const Invocation& invocation, const PairCommand& command);

/// Throws UserError if there is none.
[[nodiscard]] const cases::Case& case_named(std::string_view name);

}  // namespace cli
