"""What whycheck asks of this run of lit. suite/lit/driver.cpp writes it beside this file, as lists of NUL-ended words."""
from __future__ import annotations

import os
from pathlib import Path

FOLDER = Path(__file__).parent


def words(name: str) -> list[str]:
    return [os.fsdecode(word) for word in (FOLDER / name).read_bytes().split(b"\0")[:-1]]


DROP_IN, RECORDINGS, RECORD_MODE, LIT_OPTS = words("settings")
# The letters of suite::Record.
KEEPS_PASSING_CALLS = RECORD_MODE != "f"
ONLY_RECORDS = RECORD_MODE == "o"
# These are described in suite/lit/driver.hpp.
AUDITS, WRITES_NOTHING, ONLY_ASKS = (name in words("switches") for name in ("audits", "writes-nothing", "only-asks"))
# Each word is a line number, a blank and a test's name.
RECORDED_LINES = set(words("recorded"))
