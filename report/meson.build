configure_file(input: 'version.hpp.in', output: 'version.hpp', configuration: {'version': meson.project_version()})
fs = import('fs')
configure_file(
  input: 'page/page.hpp.in',
  output: 'page.hpp',
  configuration: {
    'style': fs.read('page/theme.css') + fs.read('page/index.css') + fs.read('page/viewer.css'),
    'viewer_markup': fs.read('page/viewer.html'),
    'viewer_script': fs.read('page/panes.js') + fs.read('page/steps.js') + fs.read('page/viewer.js'),
    'pair_script': fs.read('page/pair_page.js'),
    'run_script': fs.read('page/run_page.js'),
    'dom_script': fs.read('page/dom.js'),
    'findings_script': fs.read('page/findings.js'),
  },
)

# The reports on one check file, which the playground has too.
pair_report_lib = static_library(
  'pair_report',
  'error.cpp',
  'json_parts.cpp',
  'page/frame.cpp',
  'pair/changed_words.cpp',
  'pair/check_comment.cpp',
  'pair/diff_view.cpp',
  'pair/evidence.cpp',
  'pair/failure.cpp',
  'pair/html.cpp',
  'pair/hunt.cpp',
  'pair/json.cpp',
  'pair/step_sentences.cpp',
  'pair/text.cpp',
  'pair/textbook.cpp',
  'pair/trace.cpp',
  'patch.cpp',
  'style.cpp',
  'witness.cpp',
  'wording.cpp',
  'wording_repairs.cpp',
  dependencies: [checks_dep, cases_dep, fmt, json, boost],
  override_options: lightly_optimised,
)
pair_report_dep = declare_dependency(link_with: pair_report_lib, dependencies: [checks_dep, cases_dep, fmt, json])
if is_for_browser
  subdir_done()
endif

report_lib = static_library(
  'report',
  'findings/findings_html.cpp',
  'findings/findings_json.cpp',
  'findings/findings_sarif.cpp',
  'findings/findings_text.cpp',
  'findings/grades_and_mutants.cpp',
  'review/cause_wording.cpp',
  'review/causes.cpp',
  'review/concessions.cpp',
  'review/hunks.cpp',
  'run/run_html.cpp',
  'run/run_json.cpp',
  'run/run_text.cpp',
  'short.cpp',
  'theorems.cpp',
  dependencies: [suite_dep, pair_report_dep, boost],
  override_options: lightly_optimised,
)
report_dep = declare_dependency(link_with: report_lib, dependencies: [suite_dep, pair_report_dep])
