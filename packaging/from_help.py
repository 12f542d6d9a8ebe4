#!/usr/bin/env python3
"""Writes the man page and the completions from the program's help: from_help.py WHYCHECK MAN BASH ZSH."""
import os
import re
import shlex
import sys
from pathlib import Path

from help_text import Command, Flag, read_commands, said_by


def roff(text: str) -> str:
    escaped = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + re.sub(r"`([^`]*)`", r"\\fB\1\\fR", escaped)


def flag_list(flags: list[Flag]) -> str:
    joint = {True: " ", False: "="}
    return "".join(f".TP\n\\fB{roff(flag.name)}\\fR{joint[flag.is_short] if flag.value and flag.name != '-D' else ''}\\fI{roff(flag.value)}\\fR\n{roff(flag.help)}\n" for flag in flags)


def man_page(commands: list[Command], version: str) -> str:
    (drop_in,) = (command for command in commands if command.name == "check")
    (explain,) = (command for command in commands if command.name == "explain")
    shared = [flag for flag in drop_in.flags if flag in explain.flags]
    page = f""".TH WHYCHECK 1 "" "{version}" "User Commands"
.SH NAME
whycheck \\- explain why an LLVM FileCheck test fails
.SH SYNOPSIS
.B whycheck
.I COMMAND
[\\fIARGUMENTS\\fR]
.SH DESCRIPTION
FileCheck matches greedily, so it can fail on output that meets every check, and point at the wrong line.
whycheck runs FileCheck's algorithm beside a declarative reading of the same file, and compares the two.
In a failing command line, replace \\fBFileCheck\\fR with \\fBwhycheck explain\\fR.
.SH COMMANDS
"""
    for command in commands:
        has_shared = all(flag in command.flags for flag in shared)
        page += f".SS {roff(command.usage)}\n{roff(command.about)}\n.PP\n.RS\n.EX\n{roff(command.example)}\n.EE\n.RE\n"
        page += flag_list([flag for flag in command.flags if flag.name != "--help" and not (has_shared and flag in shared)])
        page += ".PP\nIt also takes FileCheck's flags.\n" if has_shared else ""
    return page + f""".SH FILECHECK'S FLAGS
They take one dash or two.
{flag_list(shared)}.SH EXIT STATUS
Each command says what 0 and 1 mean. 2 is bad usage, bad input or a limit, and 3 is a bug in whycheck.
.SH ENVIRONMENT
.TP
.B FILECHECK_OPTS
More of FileCheck's flags.
.TP
.B LIT_OPTS
More arguments for lit.
.TP
.BR NO_COLOR ", " COLUMNS
Turn colour off; set the width of the text.
.SH FILES
.TP
.I .whycheck
The logs, inputs and failures of \\fBwhycheck run\\fR.
.TP
.I share/doc/whycheck
Under the prefix that whycheck is installed in: the manual, and the JSON Schema.
.SH SEE ALSO
.BR FileCheck (1),
.BR lit (1)
"""


def bash_completion(commands: list[Command]) -> str:
    def case(pattern: str, words: list[str]) -> str:
        return f"    {pattern}) words={shlex.quote(' '.join(words))} ;;\n"

    values = "".join(case(f"{command.name}:{flag.name}:*", flag.choices) for command in commands for flag in command.flags if flag.choices)
    flags = "".join(case(f"{command.name}:*:-*", [flag.name for flag in command.flags]) for command in commands)
    arguments = "".join(case(f"{command.name}:*", command.arguments) for command in commands if command.arguments)
    return f"""# bash completion for whycheck. Where it offers nothing, bash offers files.
_whycheck() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  # bash makes three words of --flag=value.
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
  case ${{COMP_WORDS[1]}}:$before:$word in
{values}{flags}{arguments}  esac
  ((COMP_CWORD == 1)) && words={shlex.quote(' '.join(command.name for command in commands))}
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _whycheck whycheck
"""


def zsh_completion(commands: list[Command]) -> str:
    def spec(flag: Flag) -> str:
        action = "_files" if flag.takes_path else f"({' '.join(flag.choices)})" if flag.choices else " "
        about = re.sub(r"([][:])", r"\\\1", flag.help)
        return f"*{flag.name}{'+' if flag.is_short else '='}[{about}]:{flag.value}:{action}" if flag.value else f"{flag.name}[{about}]"

    def branch(command: Command) -> str:
        rest = f"1:name:({' '.join(command.arguments)})" if command.arguments else "*:file:_files"
        return f"  {command.name}) _arguments -S {shlex.join([*map(spec, command.flags), rest])} ;;\n"

    return f"""#compdef whycheck
if ((CURRENT == 2)); then
  local -a known=({shlex.join(f'{command.name}:{command.title}' for command in commands)})
  _describe command known
  return
fi
shift words
((CURRENT--))
case $words[1] in
{''.join(map(branch, commands))}esac
"""


def main(program: str, man: str, bash: str, zsh: str) -> None:
    os.environ.pop("FILECHECK_OPTS", None)
    program = os.path.abspath(program)
    commands = read_commands(program)
    Path(man).write_text(man_page(commands, said_by(program, "--version").strip()))
    Path(bash).write_text(bash_completion(commands))
    Path(zsh).write_text(zsh_completion(commands))


if __name__ == "__main__":
    main(*sys.argv[1:])
