#!/usr/bin/env python3
"""Checks that includes point one way, as docs/architecture.md says."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENGINES = {"semantics", "greedy", "solver"}
ANALYSES = ENGINES | {"outputs", "oracle"}
PURE = ANALYSES | {"command_line", "checks", "theorems"}
MAY_INCLUDE: dict[str, set[str]] = {
    "os": set(),
    "semantics": set(),
    "greedy": {"semantics"},
    "solver": {"semantics"},
    "outputs": {"semantics"},
    "command_line": {"semantics", "greedy"},
    "oracle": ENGINES | {"outputs"},
    "checks": ANALYSES | {"command_line"},
    "theorems": ANALYSES | {"checks"},
    "suite": PURE | {"os"},
    "report": PURE | {"cases"},
    "playground": PURE | {"report", "cases"},
    "cli": PURE | {"os", "suite", "report", "cases"},
}
# The plain data of `suite` that a report may read.
SUITE_RESULTS = {"suite/results.hpp", "suite/causes.hpp", "suite/review.hpp", "suite/tool_errors.hpp", "suite/walk.hpp"}
# A library that only one file may include.
DOORS = {"z3": "solver/smt/z3_solver.cpp", "CLI/": "cli/options/parser.cpp", "toml++/": "suite/project/config.cpp"}
# (a folder, what it must not include although its layer may)
FORBIDDEN = [
    ("semantics/verifier/", ("semantics/search/", "semantics/find")),
    ("theorems/", ("oracle/hunt/",)),
    ("checks/edit/", ("checks/fix/", "checks/rules/", "checks/generate/")),
    ("checks/run_lines/", ("checks/edit/", "checks/fix/", "checks/rules/", "checks/generate/")),
    ("checks/fix/", ("checks/rules/", "checks/generate/")),
    ("checks/rules/", ("checks/generate/",)),
    *((f"checks/{folder}/", ("checks/accept/",)) for folder in ("edit", "run_lines", "fix", "rules", "generate")),
    *((f"{layer}/", ("unistd.h", "fcntl.h", "sys/", "fstream", "iostream", "thread")) for layer in PURE | {"report", "playground"}),
]


def is_allowed(source: str, included: str) -> bool:
    layer, other = source.split("/")[0], included.split("/")[0]
    for library, door in DOORS.items():
        if included.startswith(library):
            return source == door
    if any(source.startswith(folder) and included.startswith(names) for folder, names in FORBIDDEN):
        return False
    if layer == "report" and included in SUITE_RESULTS:
        return True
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
