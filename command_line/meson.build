command_line_lib = static_library(
  'command_line',
  'filecheck_flags.cpp',
  'flags.cpp',
  'words.cpp',
  dependencies: [greedy_dep],
)
command_line_dep = declare_dependency(link_with: command_line_lib, dependencies: [greedy_dep])
