configure_file(input: 'version.hpp.in', output: 'version.hpp', configuration: {'version': meson.project_version()})
fs = import('fs')
configure_file(
  input: 'render/page.hpp.in',
  output: 'page.hpp',
  configuration: {
    'markup': fs.read('render/page/page.html'),
    'style': fs.read('render/page/page.css'),
    'index_style': fs.read('render/page/index.css'),
    'script': fs.read('render/page/page.js'),
  },
)

# All that the FileCheck program needs, and nothing that would bring in Z3.
drop_in_lib = static_library('drop_in', 'check.cpp', 'sibling.cpp', dependencies: [command_line_dep, recording_dep])
drop_in_dep = declare_dependency(link_with: drop_in_lib, dependencies: [command_line_dep, recording_dep])

cli_lib = static_library(
  'cli',
  'audit.cpp',
  'cases.cpp',
  'drill.cpp',
  'explain.cpp',
  'findings_report.cpp',
  'fix.cpp',
  'hunt.cpp',
  'investigate.cpp',
  'lint.cpp',
  'mcp.cpp',
  'mcp_tools.cpp',
  'pair.cpp',
  'pair_command.cpp',
  'peer.cpp',
  'plain_command.cpp',
  'progress.cpp',
  'render/diff_view.cpp',
  'render/evidence.cpp',
  'render/findings.cpp',
  'render/html.cpp',
  'render/hunt.cpp',
  'render/json.cpp',
  'render/json_parts.cpp',
  'render/patch.cpp',
  'render/rules_json.cpp',
  'render/rules_text.cpp',
  'render/run_html.cpp',
  'render/run_json.cpp',
  'render/run_text.cpp',
  'render/style.cpp',
  'render/text.cpp',
  'render/theorems.cpp',
  'render/trace.cpp',
  'render/wording.cpp',
  'render/wording_repairs.cpp',
  'replace_file.cpp',
  'run.cpp',
  'run_audit.cpp',
  'run_report.cpp',
  'suite_flags.cpp',
  'solve.cpp',
  'theorems.cpp',
  'trace.cpp',
  'update.cpp',
  dependencies: [drop_in_dep, suite_dep, cases_dep, boost, fmt, json],
)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: [drop_in_dep, suite_dep, cases_dep, fmt])
