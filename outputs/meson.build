outputs_lib = static_library(
  'outputs',
  'analysis.cpp',
  'assembly.cpp',
  'function.cpp',
  'function_map.cpp',
  'headings.cpp',
  'instructions.cpp',
  'llvm_ir.cpp',
  'machine_ir.cpp',
  'mlir.cpp',
  'reading.cpp',
  'tokens.cpp',
  dependencies: [semantics_dep, boost],
)
outputs_dep = declare_dependency(link_with: outputs_lib, dependencies: [semantics_dep])
