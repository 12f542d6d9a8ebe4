#!/usr/bin/env python3
"""Counts the single tests inside the suites of a Meson test log. Usage: summary.py testlog.json"""
import json
import re
import sys
from collections import Counter
from pathlib import Path


def count(suite: dict[str, str]) -> Counter[str]:
    output = suite.get("stdout", "") + suite.get("stderr", "")
    tally: Counter[str] = Counter()
    if doctest := re.search(r"test cases: *\d+ \| *(\d+) passed \| *(\d+) failed", output):
        tally.update(passed=int(doctest[1]), failed=int(doctest[2]))
    elif ran := re.search(r"^Ran (\d+) test", output, re.M):
        reasons = re.findall(r"\.\.\. skipped (.*)", output)
        for reason in sorted(set(reasons)):
            print(f"skipped in {suite['name']}: {reason}")
        failed = len(set(re.findall(r"^(?:FAIL|ERROR): (\w+)", output, re.M)))
        tally.update(passed=int(ran[1]) - failed - len(reasons), failed=failed, skipped=len(reasons))
    if suite["result"] != "OK" and not tally["failed"]:  # A crash or a time-out.
        tally["failed"] = 1
    return tally


def main(log: str) -> int:
    total = sum((count(json.loads(line)) for line in Path(log).read_text().splitlines()), Counter[str]())
    print(f"{total['passed']} passed, {total['failed']} failed" + (f", {total['skipped']} skipped" if total["skipped"] else ""))
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
