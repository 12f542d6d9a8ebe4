playground_sources = files('analysis.cpp', 'engine.cpp', 'reasons.cpp')
playground_deps = [pair_report_dep, rules_dep, drill_dep]
if not is_for_browser
  # The benchmark times the same code natively.
  playground_lib = static_library('playground', playground_sources, dependencies: playground_deps, override_options: lightly_optimised, build_by_default: false)
  subdir_done()
endif

executable(
  'engine',
  playground_sources,
  dependencies: playground_deps,
  link_args: [
    # At higher levels Emscripten runs wasm-opt, and the one that conda-forge ships with it is too old for that.
    '-O1',
    '-Wl,--strip-all',
    '--no-entry',
    '-sASSERTIONS=0',
    '-sMODULARIZE',
    '-sEXPORT_NAME=startEngine',
    '-sENVIRONMENT=worker',
    '-sINCOMING_MODULE_JS_API=wasmBinary,locateFile',
    '-sDYNAMIC_EXECUTION=0',
    '-sFILESYSTEM=0',
    '-sALLOW_MEMORY_GROWTH',
    '-sSTACK_SIZE=8MB',
    '-sEXPORTED_FUNCTIONS=_whycheck_answer,_whycheck_free,_malloc,_free',
    '-sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString',
  ],
)
