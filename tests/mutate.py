#!/usr/bin/env python3
"""Writes a copy of a source file with one planted bug: mutate.py SOURCE OUTPUT NAME."""
import sys
from pathlib import Path

GREEDY_BUGS: dict[str, tuple[str, str]] = {
    "ignores_line_rules": ("if (!check_line(directive, gap, step)) return std::nullopt;", ""),
    "skips_a_byte": ("range.begin = *end;", "range.begin = std::min(*end + 1, range.end);"),
    "restarts_dag_groups": ("range.begin = group_.back().end;", "if (kind_of(id + 1) != Kind::Not) range.begin = group_.back().end;"),
    "stops_at_a_failure": ("if (!check_block({first, last}, block)) passed = false;", "if (!check_block({first, last}, block)) return false;"),
}
# The solver then overlooks the last place where a match can end.
NARROWING_BUG = ("std::vector<OffsetRange> reached;", "std::vector<OffsetRange> reached;\nif (ends.size() > 1) ends.pop_back();")

source, output, name = sys.argv[1:]
text = Path(source).read_text()
for old, new in [NARROWING_BUG] if name == "narrows_too_far" else [GREEDY_BUGS[name], ("\nbool run(", f"\nbool {name}("), ("\nbool run_from(", f"\nbool {name}_from(")]:
    if text.count(old) != 1:
        sys.exit(f"{source} no longer has exactly one {old!r}")
    text = text.replace(old, new)
Path(output).write_text(text)
