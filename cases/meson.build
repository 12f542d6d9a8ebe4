case_files = []
foreach name : [
  'next',
  'not',
  'dag',
  'regex',
  'dag-pair',
  'dag-pair-split',
  'literal-chain',
  'two-blocks',
  'worked-example',
  'second-compare',
  'aligned-store',
  'spill-between',
  'broad-dag-first',
  'long-capture',
  'wrong-load',
  'label-at-call',
  'one-too-many',
  'wrong-operand',
  'drifted',
  'generated-loose',
  'generated-strict',
  'missing-colon',
  'misspelled-directive',
  'unused-prefix',
  'no-filecheck',
  'empty-pattern',
  'perl-escape',
  'regex-outside-braces',
  'accidental-capture',
  'capture-in-not',
  'variable-leak',
  'dag-order',
  'ambiguous-label',
  'not-range',
  'environment',
  'mid-token',
]
  case_files += files(name + '.check', name + '.input')
endforeach

cases_lib = static_library(
  'cases',
  custom_target(input: case_files, output: 'cases.cpp', command: [python, files('embed.py'), '@OUTPUT@', '@INPUT@']),
  include_directories: root,
)
cases_dep = declare_dependency(link_with: cases_lib)
