# bash reads this before a test's script. It logs each command as it starts, and the statuses of the last pipeline of each shell and
# subshell. bash itself gives only one status, so in `opt | FileCheck` the failure of FileCheck would hide a crash of `opt`.
# A record is four fields, each ended by NUL: `command` or `exit`, the shell, a status, and the command or the statuses.
# A shell is named by its process and those of the shells around it, as in `/71/74`.
whycheck_log=$WHYCHECK_TRACE
whycheck_shell=
BASH_ENV=$WHYCHECK_BASH_ENV
unset WHYCHECK_TRACE WHYCHECK_BASH_ENV
if [ -n "$BASH_ENV" ]; then . "$BASH_ENV"; else unset BASH_ENV; fi

whycheck_command() {
  # Bash 3.2 has no BASHPID, and `$$` is the same in a subshell.
  local process=${BASHPID:-$(exec /bin/sh -c 'echo $PPID')}
  # A subshell starts without the EXIT trap.
  if [ "${whycheck_shell##*/}" != "$process" ]; then
    whycheck_shell=$whycheck_shell/$process
    trap '{ printf "%s\0" exit "$whycheck_shell" "$?" "${PIPESTATUS[*]}" >>"$whycheck_log"; } 2>/dev/null' EXIT
  fi
  case $1 in
    :\ *"'RUN: at line "* | echo\ *"'RUN: at line "*)
      WHYCHECK_RUN_LINE=${1##*"'RUN: at line "}
      export WHYCHECK_RUN_LINE=${WHYCHECK_RUN_LINE%%"'"*}
      ;;
  esac
  printf '%s\0' command "$whycheck_shell" 0 "$1" >>"$whycheck_log"
}

set -o functrace
# The last argument keeps `$_` as it was, and the redirection hides this from `set -x`.
trap '{ whycheck_command "$BASH_COMMAND" "$_"; } 2>/dev/null' DEBUG
