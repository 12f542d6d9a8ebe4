project(
  'whycheck',
  'cpp',
  version: '0.2.0',
  license: 'Apache-2.0',
  meson_version: '>=1.0',
  # Most of a build goes into the standard library's templates, so each library is compiled as one unit.
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=2', 'b_staticpic=false', 'unity=on', 'unity_size=100'],
)

cpp = meson.get_compiler('cpp')
# Designated initialisers leave fields at their defaults on purpose.
add_project_arguments(
  cpp.get_supported_arguments('-Wconversion', '-Wno-missing-field-initializers', '-Wno-missing-designated-field-initializers'),
  language: 'cpp',
)
# GCC 12 gives false alarms inside std::string, fmt and Boost's integers (GCC bugs 105329 and 105651).
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  add_project_arguments('-Wno-restrict', '-Wno-array-bounds', '-Wno-stringop-overread', '-Wno-stringop-overflow', language: 'cpp')
endif
# Every GCC so far takes an empty std::optional's value for one that is read (GCC bug 80635).
if cpp.get_id() == 'gcc'
  add_project_arguments('-Wno-maybe-uninitialized', language: 'cpp')
endif
# Clang blames us for a deprecated function that libstdc++ 12 calls in its own stable_sort.
if cpp.get_id() == 'clang' and cpp.get_define('_GLIBCXX_RELEASE', prefix: '#include <version>') == '12'
  add_project_arguments('-Wno-deprecated-declarations', language: 'cpp')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'cpp')
endif
root = include_directories('.')
root_dep = declare_dependency(include_directories: root)
# For the libraries that take little of the running time, and much of the time to build.
lightly_optimised = get_option('optimization') in ['2', '3'] ? ['optimization=1'] : []

# `./dev playground` compiles the pure folders for the browser, where there is no Z3, and no threads.
is_for_browser = host_machine.system() == 'emscripten'
if is_for_browser
  # `./dev` gathers the headers of these there, so that the rest of /usr/include stays out of sight.
  boost = declare_dependency(compile_args: ['-isystem', meson.project_build_root() / 'include', '-DFMT_HEADER_ONLY'])
  fmt = boost
  json = boost
  z3 = []
  threads = []
else
  # Meson does not find a Boost that has only headers, nor conda-forge's toml++, though the compiler does.
  boost = dependency('boost', version: '>=1.81', include_type: 'system', required: false)
  assert(boost.found() or cpp.get_define('BOOST_VERSION', prefix: '#include <boost/version.hpp>').version_compare('>=108100'), 'Boost 1.81 or later is needed')
  fmt = dependency('fmt', version: '>=9', include_type: 'system')
  z3 = dependency('z3', version: '>=4.8.12', include_type: 'system')
  json = dependency('nlohmann_json', version: '>=3.11', include_type: 'system')
  cli11 = dependency('CLI11', version: '>=2.1', include_type: 'system')
  toml = dependency('tomlplusplus', version: '>=3.3', include_type: 'system', required: false)
  cpp.has_header('toml++/toml.h', dependencies: toml, required: true)
  zstd = dependency('libzstd', version: '>=1.4', include_type: 'system')
  threads = dependency('threads')
endif
python = find_program('python3')

subdir('semantics')
subdir('greedy')
subdir('command_line')
subdir('solver')
subdir('outputs')
subdir('oracle')
subdir('checks')
subdir('theorems')
subdir('cases')
if is_for_browser
  subdir('report')
  subdir('playground')
  subdir_done()
endif
subdir('os')
subdir('suite')
subdir('report')
subdir('playground')
subdir('cli')

programs_dir = get_option('libexecdir') / 'whycheck'
whycheck = executable('whycheck', 'cli/main.cpp', dependencies: cli_dep, install: true, install_dir: programs_dir)

# Loading shared libraries takes longer than a typical check, so the drop-in is static wherever that works.
can_link_static = get_option('b_sanitize') == 'none' and cpp.links('int main() {}', args: '-static', name: 'static')
filecheck = executable(
  'FileCheck',
  'cli/drop_in/main.cpp',
  dependencies: drop_in_dep,
  link_args: can_link_static ? ['-static'] : [],
  install: true,
  install_dir: programs_dir,
)

subdir('packaging')
if get_option('tests')
  subdir('tests')
endif
