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
manual = custom_target(
  output: ['whycheck.1', 'whycheck', '_whycheck'],
  command: [python, '-B', files('from_help.py'), whycheck, '@OUTPUT@'],
  depend_files: files('help_text.py'),
  install: true,
  install_dir: [get_option('mandir') / 'man1', data / 'bash-completion/completions', data / 'zsh/site-functions'],
)

install_data('../README.md', '../CHANGELOG.md', '../CONTRIBUTING.md', '../LICENSE', install_dir: data / 'doc/whycheck')
install_subdir('../docs', install_dir: data / 'doc/whycheck')
