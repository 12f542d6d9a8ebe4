"""Stands in for a config's test format. However lit hands a test to a worker, it ends by calling the format's `execute`."""
from __future__ import annotations

import copy
import tempfile
from pathlib import Path
from typing import Any

import lit.Test
import whycheck_plan as plan
import whycheck_shims as shims
from whycheck_shells import Watcher


class WatchedFormat:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    def execute(self, test: Any, lit_config: Any) -> Any:
        # The tests of a batch share one config.
        shared = test.config
        test.config = copy.copy(shared)
        test.config.test_format = self.inner
        test.config.environment = dict(shared.environment)
        try:
            return self.watch(test, lit_config)
        finally:
            test.config = shared

    def watch(self, test: Any, lit_config: Any) -> Any:
        tool_path = test.config.environment.get("PATH", "")
        shims.put_in_front(test.config)
        calls = tempfile.mkdtemp(dir=plan.RECORDINGS)
        test.config.environment.update(LIT_CURRENT_TESTCASE=test.getFullName(), WHYCHECK_TEST_CALLS=calls)
        if getattr(test, "whycheck_gtest_filter", ""):
            test.config.environment["GTEST_FILTER"] = test.whycheck_gtest_filter
        watcher = Watcher(Path(calls))
        with watcher.watching():
            result = self.inner.execute(test, lit_config)
        if isinstance(result, tuple):
            result = lit.Test.Result(*result)
        result.whycheck = {"filecheck_commands": watcher.filecheck_commands, "ending": watcher.ending if result.code.isFailure else {},
                           "tool_path": tool_path if result.code.isFailure or plan.KEEPS_PASSING_CALLS else ""}
        # The outputs of a whole suite would take gigabytes.
        if not result.code.isFailure and not plan.KEEPS_PASSING_CALLS:
            for path in Path(calls).iterdir():
                if path.suffix != ".call":
                    path.unlink()
        return result


def watch_all(tests: list[Any]) -> None:
    for test in tests:
        if not isinstance(test.config.test_format, WatchedFormat):
            test.config.test_format = WatchedFormat(test.config.test_format)
