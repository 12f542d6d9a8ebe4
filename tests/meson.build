# Debian describes it only to CMake, which need not be installed.
cpp.has_header('doctest/doctest.h', required: true)

support_lib = static_library(
  'support',
  'support/brute_force.cpp',
  'support/main.cpp',
  'support/naive_matcher.cpp',
  dependencies: [verifier_dep],
  build_by_default: false,
)

print_cases = executable('print_cases', 'support/print_cases.cpp', dependencies: [theorems_dep, boost], build_by_default: false)

executable('time_engine', 'benchmark/engine.cpp', link_with: playground_lib, dependencies: playground_deps, build_by_default: false)

mutants = []
foreach bug : ['ignores_line_rules', 'restarts_dag_groups', 'skips_a_byte', 'stops_at_a_failure']
  mutants += custom_target(
    input: '../greedy/greedy.cpp',
    output: bug + '.cpp',
    command: [python, files('mutate.py'), '@INPUT@', '@OUTPUT@', bug],
    build_by_default: false,
  )
endforeach

bad_narrowing = custom_target(
  input: narrowing_source,
  output: 'narrows_too_far.cpp',
  command: [python, files('mutate.py'), '@INPUT@', '@OUTPUT@', 'narrows_too_far'],
  build_by_default: false,
)
# Its own objects define all that the solver's library would, so the linker takes nothing from that.
whycheck_with_bug = executable(
  'whycheck_narrows_too_far',
  '../cli/main.cpp',
  solver_sources,
  bad_narrowing,
  dependencies: [cli_dep, fmt, z3],
  override_options: ['optimization=0'],
  build_by_default: false,
)

fuzz_lib = static_library('fuzz', 'fuzz/targets.cpp', dependencies: suite_dep, build_by_default: false)
foreach name : get_option('fuzz') ? ['analysis', 'directives', 'numbers', 'outputs', 'regexes', 'run_lines'] : []
  executable(
    'fuzz_' + name,
    'fuzz/main.cpp',
    cpp_args: '-DFUZZ_TARGET=' + name,
    link_args: '-fsanitize=fuzzer',
    link_with: fuzz_lib,
    dependencies: suite_dep,
  )
endforeach

suites = {
  'unit': [
    'unit/engines_test.cpp',
    'unit/fuzz_test.cpp',
    'unit/gate_test.cpp',
    'unit/oracle_test.cpp',
    'unit/outputs_test.cpp',
    'unit/parse_test.cpp',
    'unit/prefix_cover_test.cpp',
    'unit/text_test.cpp',
    'unit/theorems_test.cpp',
    'unit/verifier_test.cpp',
    mutants,
  ],
  'property': [
    'property/diff_test.cpp',
    'property/hunt_test.cpp',
    'property/repair_test.cpp',
    'property/solver_test.cpp',
  ],
}
foreach name, sources : suites
  program = executable(
    name + '_tests',
    sources,
    link_with: [support_lib, fuzz_lib],
    dependencies: [suite_dep],
    # The mutants are copies of one file, so they cannot be compiled as one unit.
    override_options: lightly_optimised + (name == 'unit' ? ['unity=off'] : []),
    build_by_default: false,
  )
  test(name, program, workdir: meson.current_source_dir(), timeout: 600)
endforeach

foreach name : [
  'accept',
  'adoption',
  'against_filecheck',
  'audit',
  'cases',
  'causes',
  'patch_audit',
  'commands',
  'confirm',
  'diff',
  'docs',
  'faults',
  'fix',
  'html',
  'hunt',
  'install',
  'learning',
  'limits',
  'lint',
  'mcp',
  'other_suites',
  'playground',
  'old_output',
  'records',
  'review',
  'run',
  'saved_files',
  'short',
  'update',
  'update_sources',
]
  test(
    name,
    python,
    args: ['-B', '-m', 'unittest', '-v', 'test_' + name],
    workdir: meson.current_source_dir() / 'end_to_end',
    env: {'WHYCHECK_BUILD': meson.project_build_root()},
    depends: [whycheck, whycheck_with_bug, filecheck, manual, print_cases],
    timeout: 600,
  )
endforeach
