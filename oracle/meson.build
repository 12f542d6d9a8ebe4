oracle_lib = static_library(
  'oracle',
  'causes.cpp',
  'conflicts.cpp',
  'doubts.cpp',
  'explain.cpp',
  'greedy_run.cpp',
  'sketch.cpp',
  dependencies: [greedy_dep, solver_dep, fmt],
)
oracle_dep = declare_dependency(link_with: oracle_lib, dependencies: [greedy_dep, solver_dep])
