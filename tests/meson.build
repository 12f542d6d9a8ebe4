doctest = dependency('doctest', include_type: 'system')

support_lib = static_library(
  'support',
  'support/brute_force.cpp',
  'support/main.cpp',
  'support/naive_matcher.cpp',
  'support/random_case.cpp',
  dependencies: [semantics_dep, doctest],
  build_by_default: false,
)

property_tests = executable(
  'property_tests',
  'property/solver_test.cpp',
  link_with: support_lib,
  dependencies: [oracle_dep, doctest],
  build_by_default: false,
)
