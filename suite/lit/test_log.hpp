// Reads where a test stopped from the log that lit keeps of it, with either of lit's shells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/run_lines/shell.hpp"
#include "semantics/index.hpp"

namespace suite::lit {

/// One command of a pipeline.
struct Stage {
  checks::Command words;
  int status = 0;      ///< After any `not`. A signal is its number, negated.
  std::string output;  ///< What no pipe took. Under bash, that of the whole RUN line.
};

struct Ending {
  std::optional<semantics::Line> run_line;  ///< The last that started.
  std::string command;                      ///< Its text, after substitutions.
  std::vector<Stage> stages;                ///< Of the last pipeline that ran.
};

[[nodiscard]] Ending read_ending(std::string_view log);

/// Whether any RUN line that started names FileCheck.
[[nodiscard]] bool starts_filecheck(std::string_view log);

}  // namespace suite::lit
