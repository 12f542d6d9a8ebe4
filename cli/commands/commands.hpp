// Every command of whycheck. Each is defined in the file of its name.
#pragma once

#include <vector>

#include "cli/options/command.hpp"

namespace cli {

/// In the order that the help lists them.
[[nodiscard]] std::vector<Command> all_commands();

[[nodiscard]] Command audit_command();
[[nodiscard]] Command cases_command();
[[nodiscard]] Command drill_command();
[[nodiscard]] Command drop_in_command();
[[nodiscard]] Command explain_command();
[[nodiscard]] Command fix_command();
[[nodiscard]] Command accept_command();
[[nodiscard]] Command hunt_command();
[[nodiscard]] Command lint_command();
[[nodiscard]] Command manual_command();
[[nodiscard]] Command mcp_command();
[[nodiscard]] Command run_command();
[[nodiscard]] Command review_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command theorems_command();
[[nodiscard]] Command trace_command();
[[nodiscard]] Command update_command();

}  // namespace cli
