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
  int status = 0;      ///< The exit status, after any `not`. Death by signal N is -N.
  std::string output;  ///< Its output that was not piped onward. Under bash, that of the whole RUN line.
};

struct Ending {
  std::optional<semantics::Line> run_line;  ///< The last RUN line that started.
  std::string command;                      ///< Its text, after substitutions.
  std::vector<Stage> stages;                ///< The commands of the last pipeline that ran.
};

[[nodiscard]] Ending read_ending(std::string_view log);

/// Whether any RUN line that started names FileCheck.
[[nodiscard]] bool starts_filecheck(std::string_view log);

}  // namespace suite::lit
