#!/usr/bin/env python3
"""Checks that includes point one way, and that knowledge stays in its layer, as docs/architecture.md says."""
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
DOORS = {"z3": "solver/smt/z3_solver.cpp", "CLI/": "cli/options/parser.cpp", "toml++/": "suite/project/config.cpp", "zstd": "suite/passed_outputs.cpp"}
# (a folder, what it must not include although its layer may)
FORBIDDEN = [
    ("semantics/verifier/", ("semantics/search/", "semantics/find")),
    ("solver/plain/", ("solver/exact/", "solver/shape", "solver/decide", "solver/guess", "solver/smt/encoding")),
    ("theorems/", ("oracle/hunt/",)),
    ("checks/edit/", ("checks/fix/", "checks/rules/", "checks/generate/")),
    ("checks/strength/", ("checks/edit/gate", "checks/fix/", "checks/rules/", "checks/generate/", "checks/accept/")),
    ("checks/run_lines/", ("checks/edit/", "checks/fix/", "checks/rules/", "checks/generate/")),
    ("checks/fix/", ("checks/rules/", "checks/generate/")),
    ("checks/rules/", ("checks/generate/",)),
    *((f"checks/{folder}/", ("checks/accept/",)) for folder in ("edit", "run_lines", "fix", "rules", "generate", "causes")),
    *((f"{layer}/", ("unistd.h", "fcntl.h", "sys/", "fstream", "iostream", "thread")) for layer in PURE | {"report", "playground"}),
]
# How compilers spell a function's heading or a call. Only outputs/ may know that.
OUTPUT_SYNTAX = re.compile(r'''"(define|func|func\.\w+|call|declare|name:|sym_name =|\(%arg0:| for function|-- Begin function) ?"''')
# These read a test's own source, or judge the wording of a check, and no output.
READS_TESTS = {"checks/generate/definitions.cpp", "checks/generate/placement.cpp", "checks/generate/replaced.cpp", "checks/rules/lint/dead_nots.cpp"}
# The diff's weights are integers, so that every machine gives the same pairing.
FLOAT = re.compile(r"\b(float|double|\d+\.\d+F)\b")


def misplaced_knowledge(source: str, text: str) -> list[str]:
    code = re.sub(r"//.*", "", text)
    rules = [(OUTPUT_SYNTAX, "ask outputs/")] if source.startswith(("oracle/", "checks/", "suite/", "report/")) and source not in READS_TESTS else []
    rules += [(FLOAT, "use an integer from costs.hpp")] if source.startswith("oracle/diff/") else []
    return [f"{source}: has {found[0]}; {advice}" for pattern, advice in rules for found in pattern.finditer(code)]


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
    faults += [fault for layer in MAY_INCLUDE for path in sorted((ROOT / layer).rglob("*.[ch]pp"))
               for fault in misplaced_knowledge(path.relative_to(ROOT).as_posix(), path.read_text())]
    print("\n".join(faults), end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
