os_lib = static_library('os', 'files.cpp', 'process.cpp', 'programs.cpp', 'signals.cpp', 'temporary_folder.cpp', 'terminal.cpp', include_directories: root)
os_dep = declare_dependency(link_with: os_lib, include_directories: root)
