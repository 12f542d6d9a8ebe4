#!/usr/bin/env python3
"""Writes the C++ file behind cases.hpp. Usage: embed.py OUTPUT NAME.check NAME.input ..."""
import sys
from pathlib import Path


def literal(path: Path) -> str:
    return f'R"case({path.read_text(encoding="utf-8")})case"'


def main(output: str, *files: str) -> None:
    checks = [Path(file) for file in files if file.endswith(".check")]
    rows = "".join(f'Case{{"{c.stem}", {literal(c)}, {literal(c.with_suffix(".input"))}}},\n' for c in checks)
    Path(output).write_text(
        '#include "cases/cases.hpp"\n\n#include <array>\n\n'
        "std::span<const cases::Case> cases::all() {\n"
        f"static constexpr std::array table{{\n{rows}}};\nreturn table;\n}}\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
