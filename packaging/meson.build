# Both programs stay together, in a folder that is not on PATH, so the drop-in shadows no other FileCheck. Each finds
# the other beside itself, and the link is relative, so the whole tree can be moved.
bin_to_programs = run_command(
  python,
  '-c',
  'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")',
  get_option('prefix') / programs_dir,
  get_option('prefix') / get_option('bindir'),
  check: true,
).stdout()
install_symlink('whycheck', install_dir: get_option('bindir'), pointing_to: bin_to_programs / 'whycheck')

data = get_option('datadir')
manual = []
foreach kind, place : {
  'man': [get_option('mandir') / 'man1', 'whycheck.1'],
  'bash': [data / 'bash-completion/completions', 'whycheck'],
  'zsh': [data / 'zsh/site-functions', '_whycheck'],
}
  manual += custom_target(output: place[1], command: [whycheck, 'manual', kind], capture: true, install: true, install_dir: place[0])
endforeach

install_data('../README.md', '../CHANGELOG.md', '../CONTRIBUTING.md', '../LICENSE', install_dir: data / 'doc/whycheck')
install_subdir('../docs', install_dir: data / 'doc/whycheck')
