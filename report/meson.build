configure_file(input: 'version.hpp.in', output: 'version.hpp', configuration: {'version': meson.project_version()})
fs = import('fs')
configure_file(
  input: 'page/page.hpp.in',
  output: 'page.hpp',
  configuration: {
    'markup': fs.read('page/page.html'),
    'style': fs.read('page/page.css'),
    'index_style': fs.read('page/index.css'),
    'script': fs.read('page/page.js'),
  },
)

report_lib = static_library(
  'report',
  'error.cpp',
  'findings/findings_json.cpp',
  'findings/findings_sarif.cpp',
  'findings/findings_text.cpp',
  'json_parts.cpp',
  'pair/check_comment.cpp',
  'pair/diff_view.cpp',
  'pair/evidence.cpp',
  'pair/failure.cpp',
  'pair/html.cpp',
  'pair/hunt.cpp',
  'pair/json.cpp',
  'pair/text.cpp',
  'pair/trace.cpp',
  'patch.cpp',
  'review/causes.cpp',
  'review/concessions.cpp',
  'review/hunks.cpp',
  'run/run_html.cpp',
  'run/run_json.cpp',
  'run/run_text.cpp',
  'short.cpp',
  'style.cpp',
  'theorems.cpp',
  'wording.cpp',
  'wording_repairs.cpp',
  dependencies: [suite_dep, fmt, json, boost],
  override_options: lightly_optimised,
)
report_dep = declare_dependency(link_with: report_lib, dependencies: [suite_dep, fmt, json])
