# The drop-in writes recordings, so that part is a library with no other needs.
recording_lib = static_library(
  'recording',
  'recording.cpp',
  dependencies: [os_dep],
)
recording_dep = declare_dependency(link_with: recording_lib, dependencies: [os_dep])

suite_lib = static_library(
  'suite',
  'calls.cpp',
  'causes.cpp',
  'failure_list.cpp',
  'lit/bare_suite.cpp',
  'lit/driver.cpp',
  'lit/shims.cpp',
  'lit/test_log.cpp',
  'patch_path.cpp',
  'peer.cpp',
  'replace_file.cpp',
  'review.cpp',
  'run.cpp',
  'state.cpp',
  'tool_errors.cpp',
  'update.cpp',
  'walk.cpp',
  dependencies: [accept_dep, theorems_dep, recording_dep, dependency('threads'), boost, fmt, json],
  override_options: lightly_optimised,
)
suite_dep = declare_dependency(link_with: suite_lib, dependencies: [accept_dep, theorems_dep, recording_dep, dependency('threads')])
