// What the commands on one pair of files share: their flags, reading the files, and reporting bad input.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cases/cases.hpp"
#include "cli/commands.hpp"
#include "cli/pair.hpp"
#include "cli/render/style.hpp"
#include "command_line/flags.hpp"
#include "solver/solver.hpp"

namespace cli {

using command_line::Flag;

enum class Format : std::uint8_t { Text, Json, Html, Junit, Sarif };

constexpr std::chrono::duration<double> default_timeout{10};

struct Request {
  const Pair& pair;
  Format format;
  Style style;
  std::chrono::duration<double> timeout;
  std::optional<std::string> check_path;  ///< If the checks came from a named file.

  [[nodiscard]] solver::Clock::time_point deadline() const {
    return solver::Clock::now() + std::chrono::duration_cast<solver::Clock::duration>(timeout);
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
  std::function<int(const RefusedRequest&)> run_refused;  ///< Without it, the error is reported.
};

int run_on_pair(const Invocation& invocation, const PairCommand& command);

[[nodiscard]] Flag format_flag(Format& format, const std::vector<Format>& choices);
[[nodiscard]] Flag timeout_flag(std::chrono::duration<double>& timeout, std::string_view help);

[[nodiscard]] UserError empty_input_error(const std::string& name);

/// From the complaints of `parse_words`.
[[nodiscard]] UserError usage_error(const std::vector<std::string>& complaints);

/// Returns the exit status.
int report_error(const UserError& error, Format format, const Style& style);

/// Writes a command's result to standard output. Throws UserError if it cannot.
void emit(std::string_view text);

/// Throws UserError if there is none.
[[nodiscard]] const cases::Case& case_named(std::string_view name);

}  // namespace cli
