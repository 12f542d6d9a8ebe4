semantics_lib = static_library(
  'semantics',
  'check_file.cpp',
  'directive.cpp',
  'edit_distance.cpp',
  'encoding.cpp',
  'engine_size.cpp',
  'find.cpp',
  'number.cpp',
  'parse/defines.cpp',
  'parse/numeric.cpp',
  'parse/pattern_parser.cpp',
  'parse/scanner.cpp',
  'parse/scope.cpp',
  'pattern.cpp',
  'printable.cpp',
  'regex/bracket.cpp',
  'regex/regex.cpp',
  'search/anchor_budget.cpp',
  'search/late_start.cpp',
  'search/linker.cpp',
  'search/machine.cpp',
  'search/matcher.cpp',
  'search/program.cpp',
  'source.cpp',
  'splice.cpp',
  'substitution.cpp',
  'written_parts.cpp',
  dependencies: [root_dep, boost],
)
semantics_dep = declare_dependency(link_with: semantics_lib, dependencies: [root_dep])

# The drop-in needs no verifier, and starts faster without Boost.Regex.
verifier_lib = static_library(
  'verifier',
  'verifier/boost_pattern.cpp',
  'verifier/verifier.cpp',
  dependencies: [semantics_dep, boost],
)
verifier_dep = declare_dependency(link_with: verifier_lib, dependencies: [semantics_dep])
