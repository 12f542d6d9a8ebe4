# All that the FileCheck program needs, and nothing that would bring in Z3.
drop_in_lib = static_library(
  'drop_in',
  'drop_in/check.cpp',
  'drop_in/response_files.cpp',
  'drop_in/sibling.cpp',
  dependencies: [command_line_dep, recording_dep],
)
drop_in_dep = declare_dependency(link_with: drop_in_lib, dependencies: [command_line_dep, recording_dep])

cli_lib = static_library(
  'cli',
  'commands/accept.cpp',
  'commands/audit.cpp',
  'commands/cases.cpp',
  'commands/commands.cpp',
  'commands/drill.cpp',
  'commands/drop_in.cpp',
  'commands/explain.cpp',
  'commands/fix.cpp',
  'commands/hunt.cpp',
  'commands/lint.cpp',
  'commands/manual.cpp',
  'commands/mcp.cpp',
  'commands/run.cpp',
  'commands/solve.cpp',
  'commands/theorems.cpp',
  'commands/trace.cpp',
  'commands/update.cpp',
  'mcp/tools.cpp',
  'options/lit.cpp',
  'options/option.cpp',
  'options/pair_command.cpp',
  'options/parser.cpp',
  'options/patch_target.cpp',
  'options/rules.cpp',
  'output.cpp',
  'progress.cpp',
  'run/run_audit.cpp',
  'run/run_report.cpp',
  dependencies: [drop_in_dep, report_dep, cases_dep, boost, cli11],
  override_options: lightly_optimised,
)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: [drop_in_dep, report_dep, cases_dep])
