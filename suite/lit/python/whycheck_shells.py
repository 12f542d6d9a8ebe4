"""Watches lit's two shells run a test, to learn where it stopped. suite/lit/ending.hpp describes the result."""
from __future__ import annotations

import contextlib
import os
import re
import sys
import tempfile
from pathlib import Path, PurePosixPath
from typing import Any, Callable, Iterator, Sequence

import lit.ShUtil
import lit.TestRunner

import whycheck_plan as plan

# lit puts this at the start of each command of a script, and has the shell run a no-op or an echo with the inner text.
MARKED = re.compile(r"%dbg\(RUN: at line (\d+)\)\s*(.*)", re.S)
MARK = re.compile(r"RUN: at line (\d+)")
ECHOED_MARK = re.compile(r"(?::|echo) .*'RUN: at line (\d+)'", re.S)
SHIM_FOLDER = re.compile(re.escape(str(plan.FOLDER)) + r"/bin-\w+/")
MOST_REDIRECTED_BYTES = 1 << 16
# What may leave a file or a setting behind for a later RUN line.
LASTING_EFFECT = re.compile(r"/Output\b|&&|;|>(?!&|\s*/dev/null)|\s-o[ =](?!-(\s|$)|/dev/null)|\b(cd|export|tee)\s")
# The Python frames that a wrapper puts around each call of lit's own function.
WRAPPER_FRAMES = 2


def stage_of(result: Any) -> dict[str, Any]:
    redirected = "".join(data[:MOST_REDIRECTED_BYTES].decode(errors="replace") for _, _, data in result.outputFiles)
    return {"words": [str(word) for word in result.command.args], "status": int(result.exitCode), "output": redirected + result.stdout + result.stderr}


def output_of_last_line(out: str, err: str) -> str:
    """Without bash's trace."""
    lines = err.splitlines(keepends=True)
    start = max((index + 1 for index, line in enumerate(lines) if MARK.search(line)), default=0)
    return "".join(line for line in lines[start:] if not re.match(r"\++ ", line)) + out


def without_echoes(records: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """As a shell's EXIT trap starts, bash announces that shell's last command once more."""
    commands: dict[str, list[int]] = {}
    echoes = set()
    for index, (kind, shell, _, _) in enumerate(records):
        own = commands.setdefault(shell, [])
        if kind == "command":
            own.append(index)
        elif len(own) > 1 and records[own[-1]] == records[own[-2]]:
            echoes.add(own[-1])
    return [record for index, record in enumerate(records) if index not in echoes]


def announced(command: str) -> str:
    """An older lit prints nothing between the output of one RUN line and that of the next."""
    found = MARKED.match(command)
    if not found or not found[2] or lit.__versioninfo__[0] >= 19:
        return command
    return f"%dbg(RUN: at line {found[1]}) echo 'RUN: at line {found[1]}' >&2; {found[2]}"


def without_recorded(test: Any, commands: Sequence[str]) -> list[str]:
    """Leaves out the RUN lines whose output whycheck has already, unless another line could depend on them."""
    def is_needless(command: str) -> bool:
        found = MARKED.match(command)
        return bool(found and f"{found[1]} {test.getFullName()}" in plan.RECORDED_LINES and not LASTING_EFFECT.search(found[2]))
    return [command for command in commands if not is_needless(command)] or list(commands)


@contextlib.contextmanager
def more_frames(count: int) -> Iterator[None]:
    """lit recurses once for each RUN line, and our frames must not bring it nearer to Python's limit."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + count)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class Watcher:
    def __init__(self, calls: Path) -> None:
        self.calls = calls
        self.commands: dict[int, str] = {}
        self.ending: dict[str, Any] = {}
        self.filecheck_commands: list[str] = []

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """From lit 24 on there is no external shell, and so no `executeScript`."""
        wrappers = {"executeScriptInternal": self.run_script, "_executeShCmd": self.run_internal, "executeScript": self.run_bash}
        originals = {name: getattr(lit.TestRunner, name) for name in wrappers if hasattr(lit.TestRunner, name)}
        for name, original in originals.items():
            setattr(lit.TestRunner, name, lambda *words, name=name, original=original, **more: wrappers[name](original, *words, **more))
        try:
            with more_frames(20 * WRAPPER_FRAMES):
                yield
        finally:
            for name, original in originals.items():
                setattr(lit.TestRunner, name, original)

    def start_line(self, line: int) -> None:
        self.ending = {"run_line": line, "command": self.commands.get(line, ""),
                       "is_last": not any(command for later, command in self.commands.items() if later > line)}

    def note_command(self, text: str) -> None:
        if "filecheck" in text.lower():
            self.filecheck_commands.append(text)

    def start_script(self, commands: Sequence[str]) -> None:
        self.commands = {int(found[1]): SHIM_FOLDER.sub("", found[2].strip()) for found in map(MARKED.match, commands) if found}
        # Under ALLOW_RETRIES, only the last attempt counts.
        if self.ending:
            for path in self.calls.iterdir():
                path.unlink()
        self.ending = {}

    def run_script(self, run: Callable[..., Any], test: Any, lit_config: Any, base: str, commands: Sequence[str], *rest: Any, **more: Any) -> Any:
        self.start_script(commands)
        return run(test, lit_config, base, without_recorded(test, commands), *rest, **more)

    def run_internal(self, run: Callable[..., Any], command: Any, shell: Any, results: list[Any], *rest: Any) -> Any:
        if not isinstance(command, lit.ShUtil.Pipeline):
            with more_frames(WRAPPER_FRAMES):
                return run(command, shell, results, *rest)
        words = [str(word) for word in command.commands[0].args]
        if words[0] in (":", "@echo"):
            mark = MARK.fullmatch(words[1].lstrip("# ")) if len(words) > 1 else None
            if mark:
                self.start_line(int(mark[1]))
                shell.env["WHYCHECK_RUN_LINE"] = mark[1]
            return run(command, shell, results, *rest)
        known = len(results)
        try:
            status = run(command, shell, results, *rest)
        except lit.TestRunner.InternalShellError as error:
            self.ending["stages"] = [{"words": [str(word) for word in error.command.args], "status": 127, "output": error.message}]
            raise
        self.ending["stages"] = [stage_of(result) for result in results[known:]]
        for stage in self.ending["stages"]:
            self.note_command(" ".join(stage["words"]))
        return status

    def run_bash(self, run: Callable[..., Any], test: Any, lit_config: Any, base: str, commands: Sequence[str], *rest: Any, **more: Any) -> Any:
        self.start_script(commands)
        environment = test.config.environment
        with tempfile.NamedTemporaryFile(dir=plan.FOLDER) as log:
            test.config.environment = {**environment, "BASH_ENV": os.path.join(plan.FOLDER, "trace.bash"), "WHYCHECK_TRACE": log.name,
                                       "WHYCHECK_BASH_ENV": environment.get("BASH_ENV", "")}
            try:
                result = run(test, lit_config, base, [announced(each) for each in without_recorded(test, commands)], *rest, **more)
            finally:
                test.config.environment = environment
            fields = log.read().decode(errors="replace").split("\0")
        self.read_trace(list(zip(*[iter(fields)] * 4)))
        self.ending.update(status=result[2], output=output_of_last_line(result[0], result[1]))
        return result

    def read_trace(self, records: list[tuple[str, ...]]) -> None:
        last_commands: dict[str, tuple[int, str]] = {}
        last_subshell_exits: dict[str, int] = {}
        for index, (kind, shell, status, text) in enumerate(without_echoes(records)):
            if kind == "command":
                last_commands[shell] = (index, text)
                mark = ECHOED_MARK.match(text)
                if mark:
                    self.start_line(int(mark[1]))
                else:
                    self.note_command(text)
                continue
            # bash announces no command for `( ... )`. So if one of its own subshells has ended since, the last command is an earlier one.
            started, command = last_commands.get(shell, (-1, ""))
            if " " not in text and last_subshell_exits.get(shell, -1) > started and not re.search(r"[$<>]\(|`", command):
                command = ""
            last_subshell_exits.update((str(outer), index) for outer in PurePosixPath(shell).parents)
            self.ending.setdefault("exits", []).append(
                {"command": SHIM_FOLDER.sub("", command), "status": int(status), "statuses": [int(each) for each in text.split()]})
