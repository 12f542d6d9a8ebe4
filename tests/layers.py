#!/usr/bin/env python3
"""Checks that includes point one way, as docs/architecture.md says."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MAY_INCLUDE: dict[str, set[str]] = {
    "os": set(),
    "semantics": set(),
    "greedy": {"semantics"},
    "solver": {"semantics"},
    "command_line": {"os", "semantics", "greedy"},
    "oracle": {"semantics", "greedy", "solver"},
    "suite": {"os", "semantics", "greedy", "solver", "command_line", "oracle"},
    "cli": {"os", "semantics", "greedy", "solver", "command_line", "oracle", "suite", "cases"},
}


def is_allowed(source: str, included: str) -> bool:
    layer, other = source.split("/")[0], included.split("/")[0]
    if included.startswith("z3"):
        return source == "solver/smt/z3_solver.cpp"
    if source.startswith("semantics/verifier/") and included.startswith(("semantics/search/", "semantics/find")):
        return False
    return other == layer or other not in {*MAY_INCLUDE, "cases", "tests"} or other in MAY_INCLUDE[layer]


def main() -> int:
    faults = [
        f"{source}: must not include {included}"
        for layer in MAY_INCLUDE
        for path in sorted((ROOT / layer).rglob("*.[ch]pp"))
        for source in [path.relative_to(ROOT).as_posix()]
        for included in re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.M)
        if not is_allowed(source, included)
    ]
    print("\n".join(faults), end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
