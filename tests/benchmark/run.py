#!/usr/bin/env python3
"""Times both programs beside LLVM's FileCheck 22, in turn, and prints tables, of which docs/performance.md quotes some."""
import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple

import playground
import suites
import workloads


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float
    status: int
    first_word: str


def measure(commands: list[list[str]], pair: workloads.Pair) -> list[Cost]:
    """The best wall time of up to 200 turns or 2 seconds, and the peak memory of one more run."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "check").write_text(pair.check)
        Path(folder, "input").write_text(pair.input)
        full = [[*command, "check", "--input-file", "input", *pair.flags] for command in commands]
        turns: list[list[float]] = []
        while len(turns) < 3 or (len(turns) < 200 and sum(map(sum, turns)) < 2):
            turns.append([])
            for command in full:
                started = time.perf_counter()
                subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                turns[-1].append(time.perf_counter() - started)
        costs = []
        for command, times in zip(full, zip(*turns)):
            done = subprocess.run(["/usr/bin/time", "-qf%M", "-opeak", *command], cwd=folder, capture_output=True, text=True)
            peak = int(Path(folder, "peak").read_text()) / 1024
            costs.append(Cost(min(times) * 1000, peak, done.returncode, done.stdout.partition(":")[0]))
        if len({cost.status for cost in costs}) > 1:
            raise SystemExit(f"the exit statuses differ: {costs}")
        return costs


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def drop_in_table(peer: str, ours: str) -> None:
    row("workload", "FileCheck 22", "drop-in", "ratio", "ratio without start-up", "FileCheck 22 memory", "drop-in memory")
    row("---", *["---:"] * 6)
    start_up: list[Cost] = []
    for name, make in workloads.DROP_IN.items():
        if name in workloads.TOO_SLOW_FOR_PEER:
            (alone,) = measure([[ours]], make())
            row(name, "not run", f"{alone.milliseconds:.1f} ms", "", "", "", f"{alone.megabytes:.1f} MB")
            continue
        theirs, mine = costs = measure([[peer], [ours]], make())
        work = [cost.milliseconds - idle.milliseconds for cost, idle in zip(costs, start_up)]
        start_up = start_up or costs
        row(name, f"{theirs.milliseconds:.1f} ms", f"{mine.milliseconds:.1f} ms", f"{theirs.milliseconds / mine.milliseconds:.1f}x",
            f"{work[0] / work[1]:.0f}x" if work and work[1] > 0.1 else "", f"{theirs.megabytes:.1f} MB", f"{mine.megabytes:.1f} MB")


def explain_table(peer: str, ours: str) -> None:
    row("workload", "verdict", "FileCheck 22 fails in", "`explain` takes", "`explain` memory")
    row("---", "---", *["---:"] * 3)
    for name, make in workloads.EXPLAIN.items():
        theirs, mine = measure([[peer], [ours, "explain"]], make())
        row(name, mine.first_word, f"{theirs.milliseconds:.1f} ms", f"{mine.milliseconds:.1f} ms", f"{mine.megabytes:.1f} MB")


def accept_table(peer: str, ours: str) -> None:
    row("one line in ten differs", "200 checks", "2,000 checks", "growth", "FileCheck 22 fails on 2,000 in")
    row("---", *["---:"] * 4)
    for name, make in workloads.ACCEPT.items():
        (small,), (large,) = (measure([[ours, "accept", "--force"]], make(size)) for size in (200, 2000))
        (theirs,) = measure([[peer]], make(2000))
        row(name, f"{small.milliseconds:.0f} ms", f"{large.milliseconds:.0f} ms", f"{large.milliseconds / small.milliseconds:.0f}x", f"{theirs.milliseconds:.0f} ms")


def audit_table(peer: str, ours: str) -> None:
    row("workload", "FileCheck 22", "`audit`", "ratio")
    row("---", *["---:"] * 3)
    for name, make in workloads.AUDIT.items():
        (theirs,), (mine,) = (measure([command], make()) for command in ([peer], [ours, "audit"]))
        row(name, f"{theirs.milliseconds:.1f} ms", f"{mine.milliseconds:.1f} ms", f"{mine.milliseconds / theirs.milliseconds:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[2] / "build")
    parser.add_argument("--peer", default="/usr/lib/llvm-22/bin/FileCheck", help="LLVM's FileCheck")
    parser.add_argument("--only", choices=["drop-in", "explain", "accept", "run", "lint", "audit", "review", "update", "playground"])
    options = parser.parse_args()
    drop_in, whycheck = (str(options.build.resolve() / name) for name in ("FileCheck", "whycheck"))
    tables: dict[str, Callable[[], None]] = {
        "drop-in": lambda: drop_in_table(options.peer, drop_in),
        "explain": lambda: explain_table(options.peer, whycheck),
        "accept": lambda: accept_table(options.peer, whycheck),
        "lint": lambda: suites.lint_table(row, whycheck),
        "audit": lambda: audit_table(options.peer, whycheck),
        "run": lambda: suites.run_table(row, options.peer, whycheck),
        "review": lambda: suites.review_table(row, options.peer, whycheck),
        "update": lambda: suites.update_table(row, options.peer, whycheck),
        "playground": lambda: playground.table(row, options.build.resolve()),
    }
    for name, table in tables.items():
        if options.only in (None, name):
            table()
            print()


if __name__ == "__main__":
    main()
