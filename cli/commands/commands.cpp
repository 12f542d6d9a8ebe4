#include "cli/commands/commands.hpp"

#include "cli/drop_in/check.hpp"

namespace cli {
namespace {

Command check_command() {
  return {.name = "check",
          .title = "do just what FileCheck does",
          .usage = "CHECKFILE [FLAGS]",
          .description = "Checks an input against the directives in CHECKFILE, as LLVM's FileCheck 22 does.",
          .example = "opt -S test.ll | whycheck check test.ll --explain",
          .takes = Takes::UnreadWords,
          .formats = {},
          .run = [](const CommandLine& line) { return check(line.invocation); }};
}

}  // namespace

std::vector<Command> all_commands() {
  return {explain_command(),  fix_command(),    accept_command(),  run_command(),  review_command(), lint_command(),
          audit_command(),    update_command(), solve_command(),   hunt_command(), trace_command(),  drill_command(),
          theorems_command(), check_command(),  drop_in_command(), mcp_command(),  cases_command(),  manual_command()};
}

}  // namespace cli
