greedy_lib = static_library(
  'greedy',
  'diagnostics/diagnostics.cpp',
  'diagnostics/input_dump.cpp',
  'diagnostics/intended_match.cpp',
  'diagnostics/message.cpp',
  'greedy.cpp',
  'searcher.cpp',
  dependencies: [semantics_dep],
)
greedy_dep = declare_dependency(link_with: greedy_lib, dependencies: [semantics_dep])
