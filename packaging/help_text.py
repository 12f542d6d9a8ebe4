"""Reads the commands and their flags from `whycheck --help`, which the program makes from its own tables."""
import re
import subprocess
from typing import NamedTuple


class Flag(NamedTuple):
    name: str  # With its dashes.
    value: str  # What the help calls it; empty for a switch.
    help: str
    choices: list[str]

    @property
    def is_short(self) -> bool:
        return not self.name.startswith("--")

    @property
    def takes_path(self) -> bool:
        return self.value in ("FILE", "PATH", "FOLDER", "PROGRAM")


class Command(NamedTuple):
    name: str
    title: str
    usage: str
    about: str
    example: str
    flags: list[Flag]
    arguments: list[str]  # Empty if they are files.


def said_by(program: str, *words: str) -> str:
    return subprocess.run([program, *words], check=True, capture_output=True, text=True).stdout


def first_words(listing: str) -> list[str]:
    return [line.split()[0] for line in listing.split("\n\n")[0].splitlines()]


def read_commands(program: str) -> list[Command]:
    cases = first_words(said_by(program, "cases"))
    rules = first_words(said_by(program, "lint", "--list-rules"))
    choices = {"--case": cases, "--rules": rules, "--enable": rules, "--disable": rules}
    commands = []
    for name, title in re.findall(r"^  ([a-z-]+)  +(.*)", said_by(program, "--help"), re.M):
        text = said_by(program, name, "--help")
        usage, about, example = (" ".join(part.split()) for part in text.split("\n\n")[:3])
        flags = [Flag(flag, value, help, value.split("|") if "|" in value else choices.get(flag, []))
                 for flag, value, help in re.findall(r"^  (-D|-[a-z-]+)=?(\S*)  +(.*)", text, re.M)]
        commands.append(Command(name, title, usage.split(": ", 1)[1], about, example.removeprefix("example: "), flags, cases if name == "cases" else []))
    return commands
