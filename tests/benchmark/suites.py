"""The commands that work on many files, each beside its peer."""
import os
import pty
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable

Row = Callable[..., None]
CONFIG = 'import lit.formats\nconfig.name = "bench"\nconfig.suffixes = [".ll"]\nconfig.test_format = lit.formats.ShTest()\n'


def best_times(commands: list[list[str]], folder: str, statuses: list[int], turns: int = 3) -> list[float]:
    """Seconds for each command. They take turns, so that a busy moment hurts all alike."""
    best = [float("inf")] * len(commands)
    for _ in range(turns):
        for index, command in enumerate(commands):
            started = time.perf_counter()
            done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            best[index] = min(best[index], time.perf_counter() - started)
            if done.returncode != statuses[index]:
                raise SystemExit(f"{command} exited with {done.returncode}: {done.stderr!r}")
    return best


def ir_test(number: int, tool: str, is_stale: bool = False, functions: int = 10) -> str:
    body = "".join(
        f"; CHECK-LABEL: define i32 @f{n}(\n; CHECK-NEXT: [[Y:%.*]] = add i32 %x, {number + n + is_stale}\n; CHECK-NEXT: ret i32 [[Y]]\n"
        f"define i32 @f{n}(i32 %x) {{\n  %y = add i32 %x, {number + n}\n  ret i32 %y\n}}\n\n" for n in range(functions))
    return f"; RUN: {tool} %s | FileCheck %s\n\n{body}"


def run_table(row: Row, peer: str, ours: str) -> None:
    tools = os.path.dirname(peer)
    row("500 tests", "lit with FileCheck 22", "`whycheck run`", "ratio")
    row("---", *["---:"] * 3)
    for name, tool, every in (("`opt -S`, all pass", "opt -S", 0), ("`grep`, all pass", "grep -v '^;'", 0), ("`grep`, 50 fail", "grep -v '^;'", 10)):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "lit.cfg.py").write_text(CONFIG)
            for number in range(500):
                Path(folder, f"{number}.ll").write_text(ir_test(number, tool, every > 0 and number % every == 0))
            lit = f"{tools}/lit"
            theirs, mine = best_times([[lit, ".", "--path", tools], [ours, "run", ".", "--lit", lit, "--", "--path", tools]], folder, [int(every > 0)] * 2)
            row(name, f"{theirs:.2f} s", f"{mine:.2f} s", f"{mine / theirs:.2f}")


def time_to_first_question(ours: str, folder: str) -> float:
    screen, terminal = pty.openpty()
    started = time.perf_counter()
    with subprocess.Popen([ours, "review"], cwd=folder, stdin=terminal, stdout=terminal) as review:
        shown = b""
        while b"[q]uit? " not in shown:
            shown += os.read(screen, 65536)
        seconds = time.perf_counter() - started
        review.terminate()
    os.close(screen)
    os.close(terminal)
    return seconds


def review_table(row: Row, peer: str, ours: str) -> None:
    tools = os.path.dirname(peer)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lit.cfg.py").write_text(CONFIG)
        for number in range(500):
            Path(folder, f"{number}.ll").write_text(ir_test(number, "opt -S", is_stale=True))
        [explaining] = best_times([[ours, "run", ".", "--lit", f"{tools}/lit", "--", "--path", tools]], folder, [1])
        asking = min(time_to_first_question(ours, folder) for _ in range(3))
        row("failures", "`whycheck run`", "`whycheck review`, to its first question", "ratio")
        row("---", *["---:"] * 3)
        row("500 tests with `opt`, 10 edits each", f"{explaining:.2f} s", f"{asking:.2f} s", f"{asking / explaining:.2f}")


def lint_table(row: Row, ours: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(10_000):
            Path(folder, str(number % 100)).mkdir(exist_ok=True)
            Path(folder, str(number % 100), f"{number}.ll").write_text(ir_test(number, "opt -S", functions=4 + number % 80) + "; CHECK-NOT call\n" * (number % 100 == 0))
        megabytes = sum(path.stat().st_size for path in Path(folder).rglob("*.ll")) / 1e6
        # With nobody to read its output, grep would stop at the first match in each file.
        theirs, mine = best_times([["sh", "-c", "grep -r CHECK . | cat"], [ours, "lint", "."]], folder, [0, 1])
        row("files", "`grep -r CHECK`", "`whycheck lint`", "ratio")
        row("---", *["---:"] * 3)
        row(f"10,000 IR tests, {megabytes:.0f} MB", f"{theirs:.2f} s", f"{mine:.2f} s", f"{mine / theirs:.1f}")


def update_table(row: Row, peer: str, ours: str) -> None:
    """The tool is `cat`, so that nearly all of the time is lit's start or ours. The peer checks the result."""
    row("output", "lines", "first `update`", "second `update`", "lit with FileCheck 22 on the result")
    row("---", *["---:"] * 4)
    tools = os.path.dirname(peer)
    for name, size in (("functions of 50 lines", 50), ("one function", 0)):
        for lines in (50, 5_000, 50_000)[size == 0:]:
            with tempfile.TemporaryDirectory() as folder:
                body = "".join(f"  %{n + 2} = add i32 %{n + 1 if n else 0}, {n % 97}\n" for n in range((size or lines) - 3))
                Path(folder, "output").write_text("".join(f"define i32 @f{n}(i32 %0) {{\n{body}  ret i32 %2\n}}\n" for n in range(lines // (size or lines))))
                Path(folder, "lit.cfg.py").write_text(CONFIG)
                Path(folder, "bare").write_text("; RUN: cat %S/output | FileCheck %s\n")
                update = [ours, "update", "t.ll", "--lit", f"{tools}/lit"]
                _, *times = best_times([["cp", "bare", "t.ll"], update, update, [f"{tools}/lit", "t.ll", "--path", tools]], folder, [0] * 4)
                row(name, f"{lines:,}", *(f"{each:.2f} s" for each in times))
