theorems_lib = static_library(
  'theorems',
  'against.cpp',
  'claims.cpp',
  'drill.cpp',
  'experiment.cpp',
  'generated_checks.cpp',
  'random/generator.cpp',
  'random/random_case.cpp',
  'random/vocabulary.cpp',
  'statements.cpp',
  dependencies: [generate_dep, boost, fmt],
  override_options: lightly_optimised,
)
theorems_dep = declare_dependency(link_with: theorems_lib, dependencies: [generate_dep])
