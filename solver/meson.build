solver_sources = files(
  'decide.cpp',
  'exact/build_problem.cpp',
  'exact/candidates.cpp',
  'exact/dominance.cpp',
  'exact/hall.cpp',
  'exact/picks.cpp',
  'exact/problem.cpp',
  'exact/wanted_capture.cpp',
  'fit.cpp',
  'guess.cpp',
  'model.cpp',
  'plain/engine.cpp',
  'plain/matches.cpp',
  'plain/script.cpp',
  'shape.cpp',
  'shrink.cpp',
  'smt/edge.cpp',
  'smt/encoding.cpp',
  'smt/formula.cpp',
  'smt/session.cpp',
  is_for_browser ? 'smt/no_z3.cpp' : 'smt/z3_solver.cpp',
  'solver.cpp',
  'verdict.cpp',
  'widen.cpp',
  'workspace.cpp',
)
# The tests build the solver again with a bug planted in this file.
narrowing_source = files('exact/narrow.cpp')
solver_lib = static_library('solver', solver_sources, narrowing_source, dependencies: [verifier_dep, fmt, z3])
solver_dep = declare_dependency(link_with: solver_lib, dependencies: [verifier_dep])
# Only so that clang-tidy knows how to compile it.
static_library('no_z3', 'smt/no_z3.cpp', dependencies: verifier_dep, build_by_default: false)
