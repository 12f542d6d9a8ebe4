# The drop-in writes recordings, so that part is a library with no other needs.
recording_lib = static_library('recording', 'recording.cpp', dependencies: os_dep)
recording_dep = declare_dependency(link_with: recording_lib, dependencies: os_dep)

threads = dependency('threads')
suite_lib = static_library(
  'suite',
  'calls.cpp',
  'lint/dead_prefixes.cpp',
  'lint/lint.cpp',
  'lint/marks.cpp',
  'lint/mend_gate.cpp',
  'lint/missing_colon.cpp',
  'lint/patterns.cpp',
  'lint/test_file.cpp',
  'lint/variables.cpp',
  'lit/bare_suite.cpp',
  'lit/driver.cpp',
  'lit/shims.cpp',
  'lit/test_log.cpp',
  'review.cpp',
  'run.cpp',
  'run_lines.cpp',
  'shared_edits.cpp',
  'shell.cpp',
  'state.cpp',
  'update/definitions.cpp',
  'update/editor.cpp',
  'update/full_lines.cpp',
  'update/names.cpp',
  'update/old_checks.cpp',
  'update/options.cpp',
  'update/replaced.cpp',
  'update/rewrite.cpp',
  'update/sharing.cpp',
  'update/update.cpp',
  'update/verify.cpp',
  'walk.cpp',
  dependencies: [oracle_dep, command_line_dep, recording_dep, boost, fmt, json, threads],
)
suite_dep = declare_dependency(link_with: suite_lib, dependencies: [oracle_dep, command_line_dep, recording_dep, threads])
