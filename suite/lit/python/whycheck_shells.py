"""Watches lit's two shells run a test, to learn where it stopped. suite/lit/ending.hpp describes the result."""
from __future__ import annotations

import contextlib
import os
import re
import tempfile
from typing import Any, Callable, Iterator, Sequence

import lit.ShUtil
import lit.TestRunner

import whycheck_plan as plan

# lit puts this at the start of each command of a script, and has the shell run a no-op or an echo with the inner text.
MARKED = re.compile(r"%dbg\(RUN: at line (\d+)\)\s*(.*)", re.S)
MARK = re.compile(r"RUN: at line (\d+)")
ECHOED_MARK = re.compile(r"(?::|echo) .*'RUN: at line (\d+)'", re.S)
MOST_REDIRECTED_BYTES = 1 << 16


def stage_of(result: Any) -> dict[str, Any]:
    redirected = "".join(data[:MOST_REDIRECTED_BYTES].decode(errors="replace") for _, _, data in result.outputFiles)
    return {"words": [str(word) for word in result.command.args], "status": int(result.exitCode), "output": redirected + result.stdout + result.stderr}


def output_of_last_line(out: str, err: str) -> str:
    """Without bash's trace. Before lit 18, nothing marks where a RUN line's output starts."""
    lines = err.splitlines(keepends=True)
    start = max((index + 1 for index, line in enumerate(lines) if MARK.search(line)), default=0)
    return "".join(line for line in lines[start:] if not re.match(r"\++ ", line)) + out


class Watcher:
    def __init__(self) -> None:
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
            yield
        finally:
            for name, original in originals.items():
                setattr(lit.TestRunner, name, original)

    def start_line(self, line: int) -> None:
        self.ending = {"run_line": line, "command": self.commands.get(line, "")}

    def note_command(self, text: str) -> None:
        if "filecheck" in text.lower():
            self.filecheck_commands.append(text)

    def run_script(self, run: Callable[..., Any], test: Any, lit_config: Any, base: str, commands: Sequence[str], *rest: Any, **more: Any) -> Any:
        self.commands = {int(found[1]): found[2].strip() for found in map(MARKED.match, commands) if found}
        self.ending = {}
        return run(test, lit_config, base, commands, *rest, **more)

    def run_internal(self, run: Callable[..., Any], command: Any, shell: Any, results: list[Any], *rest: Any) -> Any:
        if not isinstance(command, lit.ShUtil.Pipeline):
            return run(command, shell, results, *rest)
        words = [str(word) for word in command.commands[0].args]
        if words[0] in (":", "@echo"):
            mark = MARK.fullmatch(words[1].lstrip("# ")) if len(words) > 1 else None
            if mark:
                self.start_line(int(mark[1]))
            return run(command, shell, results, *rest)
        for each in command.commands:
            self.note_command(" ".join(map(str, each.args)))
        known = len(results)
        try:
            status = run(command, shell, results, *rest)
        except lit.TestRunner.InternalShellError as error:
            self.ending["stages"] = [{"words": [str(word) for word in error.command.args], "status": 127, "output": error.message}]
            raise
        self.ending["stages"] = [stage_of(result) for result in results[known:]]
        return status

    def run_bash(self, run: Callable[..., Any], test: Any, *rest: Any, **more: Any) -> Any:
        environment = test.config.environment
        with tempfile.NamedTemporaryFile(dir=plan.FOLDER) as log:
            test.config.environment = {**environment, "BASH_ENV": os.path.join(plan.FOLDER, "trace.bash"), "WHYCHECK_TRACE": log.name,
                                       "WHYCHECK_BASH_ENV": environment.get("BASH_ENV", "")}
            try:
                result = self.run_script(run, test, *rest, **more)
            finally:
                test.config.environment = environment
            fields = log.read().decode(errors="replace").split("\0")
        self.read_trace(list(zip(*[iter(fields)] * 4)))
        self.ending.update(status=result[2], output=output_of_last_line(result[0], result[1]))
        return result

    def read_trace(self, records: list[tuple[str, ...]]) -> None:
        last_commands: dict[str, str] = {}
        for index, (kind, shell, status, text) in enumerate(records):
            if kind == "command":
                last_commands[shell] = text
                mark = ECHOED_MARK.match(text)
                if mark:
                    self.start_line(int(mark[1]))
                else:
                    self.note_command(text)
                continue
            # bash announces no command for `( ... )`. So if a subshell has just ended, the last command is an earlier one.
            command = last_commands.get(shell, "")
            if " " not in text and records[index - 1][0] == "exit" and not re.search(r"[$<>]\(|`", command):
                command = ""
            self.ending.setdefault("exits", []).append({"command": command, "status": int(status), "statuses": [int(each) for each in text.split()]})
