// Where a test stopped, as python/whycheck_shells.py saw it in either of lit's shells.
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
  bool is_last = false;                     ///< No RUN line follows it.
  std::vector<Stage> stages;                ///< The commands of the last pipeline that ran.
};

/// How bash, or one of its subshells, ended.
struct ShellExit {
  std::string command;  ///< The last simple command that it started; empty if it ended with a subshell.
  int status = 0;
  std::vector<int> statuses;  ///< Of each command in its last pipeline.
};

/// The last pipeline of a RUN line under bash, in which a group that failed is replaced by its own last pipeline.
/// `exits` are in order of time. If they do not fit the line, the one stage is bash itself, with `status`.
[[nodiscard]] std::vector<Stage> bash_stages(std::string_view command, std::vector<ShellExit> exits, int status,
                                             const std::string& output);

}  // namespace suite::lit
