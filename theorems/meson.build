drill_lib = static_library('drill', 'drill.cpp', 'marking.cpp',
  'quiz.cpp', dependencies: [checks_dep, fmt], override_options: lightly_optimised)
drill_dep = declare_dependency(link_with: drill_lib, dependencies: [checks_dep])

theorems_lib = static_library(
  'theorems',
  'against.cpp',
  'claims.cpp',
  'experiment.cpp',
  'generated_checks.cpp',
  'random/generator.cpp',
  'random/random_case.cpp',
  'random/vocabulary.cpp',
  'statements.cpp',
  dependencies: [generate_dep, boost, fmt],
  override_options: lightly_optimised,
)
theorems_dep = declare_dependency(link_with: theorems_lib, dependencies: [generate_dep, drill_dep])
