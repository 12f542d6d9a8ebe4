configure_file(input: 'version.hpp.in', output: 'version.hpp', configuration: {'version': meson.project_version()})

# All that the FileCheck program needs, and nothing that would bring in Z3.
drop_in_lib = static_library(
  'drop_in',
  'check.cpp',
  'filecheck_flags.cpp',
  'flags.cpp',
  'io.cpp',
  'sibling.cpp',
  'words.cpp',
  dependencies: greedy_dep,
)
drop_in_dep = declare_dependency(link_with: drop_in_lib, dependencies: greedy_dep)
