"""What whycheck asks of this run of lit. suite/lit/driver.cpp writes it beside this file, as lists of NUL-ended words."""
from __future__ import annotations

import os
from pathlib import Path

FOLDER = Path(__file__).parent


def words(name: str) -> list[str]:
    return [os.fsdecode(word) for word in (FOLDER / name).read_bytes().split(b"\0")[:-1]]


DROP_IN, RECORDINGS, RECORD_MODE, JUNIT = words("settings")
# The letters of suite::Record.
AUDITS = RECORD_MODE == "a"
ONLY_RECORDS = RECORD_MODE == "o"
