# The drop-in writes recordings, so that part is a library with no other needs.
recording_lib = static_library(
  'recording',
  'recording.cpp',
  dependencies: [os_dep],
)
recording_dep = declare_dependency(link_with: recording_lib, dependencies: [os_dep])

fs = import('fs')
configure_file(
  input: 'lit/driver_files.hpp.in',
  output: 'driver_files.hpp',
  configuration: {
    'config': fs.read('lit/python/lit.cfg.py'),
    'trace': fs.read('lit/python/trace.bash'),
    'format': fs.read('lit/python/whycheck_format.py'),
    'lit': fs.read('lit/python/whycheck_lit.py'),
    'plan': fs.read('lit/python/whycheck_plan.py'),
    'shells': fs.read('lit/python/whycheck_shells.py'),
    'shims': fs.read('lit/python/whycheck_shims.py'),
  },
)

suite_lib = static_library(
  'suite',
  'calls.cpp',
  'causes.cpp',
  'failure_list.cpp',
  'gather.cpp',
  'lit/bare_suite.cpp',
  'lit/driver.cpp',
  'lit/ending.cpp',
  'llvm_script.cpp',
  'neighbours.cpp',
  'passed_outputs.cpp',
  'patch_path.cpp',
  'peer.cpp',
  'project/baseline_file.cpp',
  'project/changed_lines.cpp',
  'project/config.cpp',
  'recheck.cpp',
  'replace_file.cpp',
  'review.cpp',
  'run.cpp',
  'state.cpp',
  'test_record.cpp',
  'tool_errors.cpp',
  'update.cpp',
  'walk.cpp',
  dependencies: [accept_dep, theorems_dep, recording_dep, threads, boost, fmt, json, toml, zstd],
  override_options: lightly_optimised,
)
suite_dep = declare_dependency(link_with: suite_lib, dependencies: [accept_dep, theorems_dep, recording_dep, threads])
