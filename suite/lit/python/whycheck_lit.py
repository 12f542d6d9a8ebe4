"""Runs lit as a library, and writes what happened to each test to results.json.

whycheck starts the user's own lit program on this folder, whose config calls `main`. So the Python, the copy of lit and the parameters
are those that the program would have used, even if it is a wrapper such as `llvm-lit`.
"""
from __future__ import annotations

import json
import os
import sys
import traceback
from typing import Any, Callable, NoReturn

import lit
import lit.discovery
import lit.llvm.subst
import lit.main
import lit.reports
import lit.Test
import lit.util
import lit.worker

import whycheck_plan as plan
import whycheck_shims as shims
from whycheck_shells import Watcher

LIT_EXECUTE = lit.worker.execute


def write_results(results: dict[str, Any]) -> None:
    (plan.FOLDER / "results.json").write_text(json.dumps(results, ensure_ascii=False), encoding="utf-8", errors="surrogateescape")


def has_failed(test: Any) -> bool:
    """Debian's lit does not count an unexpected pass as a failure, though LLVM's does."""
    return test.isFailure() or test.result.code is lit.Test.XPASS


def execute(test: Any) -> Any:
    """Runs in one of lit's workers, on a copy of the test and its config."""
    shims.put_in_front(test.config)
    test.config.environment["LIT_CURRENT_TESTCASE"] = test.getFullName()
    if getattr(test, "whycheck_gtest_filter", ""):
        test.config.environment["GTEST_FILTER"] = test.whycheck_gtest_filter
    watcher = Watcher()
    with watcher.watching():
        test = LIT_EXECUTE(test)
    test.result.whycheck = {"filecheck_commands": watcher.filecheck_commands, "ending": watcher.ending if test.isFailure() else {}}
    return test


def is_gtest_shard(test: Any) -> bool:
    return getattr(test, "gtest_json_file", None) is not None


def select(tests: list[Any], names: set[str]) -> list[Any]:
    """lit finds a GoogleTest program as shards, such as `Program/0/2`, and reports it as cases, such as `Program/Suite/Case`."""
    shards = {test.getFullName() for test in tests if is_gtest_shard(test)}
    chosen = []
    for test in tests:
        if is_gtest_shard(test):
            program = f"{test.suite.config.name} :: " + "".join(part + "/" for part in test.path_in_suite[:-2])
            wanted = {name for name in names if name.startswith(program)}
            # A shard is listed if it crashed. In a filter, `?` stands for both the dot and any slash in a case's name.
            if not wanted & shards:
                test.whycheck_gtest_filter = ":".join(sorted(name[len(program):].replace("/", "?") for name in wanted))
            if wanted:
                chosen.append(test)
        elif test.getFullName() in names:
            chosen.append(test)
    return chosen


def record_of(test: Any) -> dict[str, Any]:
    source = test.getSourcePath()
    return {"name": test.getFullName(), "verdict": test.result.code.name, "is_failure": has_failed(test),
            "file": source if os.path.isfile(source) else "", "exec_path": test.getExecPath(),
            "log": test.result.output if has_failed(test) else "", **getattr(test.result, "whycheck", {})}


class Hooks:
    """Each method stands in for a function of lit's, and is given that function first."""

    def __init__(self) -> None:
        self.folders: dict[str, Any] = {}  # The folders that lit has searched, with their configs.
        self.passed_over: list[dict[str, Any]] = []
        self.shards: list[Any] = []

    def find_tool(self, resolve: Callable[..., Any], tool: Any, config: Any, folders: str) -> Any:
        """lit.llvm would prefer our parameter to the suite's own FileCheck."""
        found = resolve(tool, config, folders)
        if tool.name in shims.NAMES and found.startswith(shims.fallback_folder()):
            return lit.util.which(tool.name, folders) or found
        return found

    def search(self, search: Callable[..., Any], suite: Any, path: tuple[str, ...], lit_config: Any, suites: Any, configs: Any, *rest: Any) -> Any:
        if plan.AUDITS and os.path.isdir(suite.getSourcePath(path)) and "Inputs" not in path:
            self.folders[suite.getSourcePath(path)] = lit.discovery.getLocalConfig(suite, path, lit_config, configs)
        return search(suite, path, lit_config, suites, configs, *rest)

    def discover(self, discover: Callable[..., Any], *arguments: Any) -> list[Any]:
        tests = discover(*arguments)
        # A path in a suite's build folder need not exist, since lit maps it to the source folder.
        for path in plan.words("absent"):
            if not any((test.getExecPath() + "/").startswith((path + "/", os.path.realpath(path) + "/")) for test in tests):
                write_results({"absent": path})
                sys.exit(2)
        self.note_passed_over({test.getSourcePath() for test in tests})
        names = set(plan.words("only"))
        tests = select(tests, names) if names else tests
        self.shards = [test for test in tests if is_gtest_shard(test)]
        return tests

    def note_passed_over(self, collected: set[str]) -> None:
        """The files that are left out for their suffix alone, and not by a config's own word."""
        for folder, config in self.folders.items():
            if config.suffixes and not config.unsupported and not config.standalone_tests:
                paths = (os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name not in config.excludes)
                self.passed_over += [{"file": path, "suffixes": sorted(config.suffixes)} for path in paths
                                     if path not in collected and not path.endswith(tuple(config.suffixes)) and os.path.isfile(path) and path.isprintable()]

    def record_times(self, record: Callable[..., Any], *arguments: Any) -> None:
        """When every FileCheck is made to succeed, lit must not remember that the tests have passed."""
        if not plan.ONLY_RECORDS:
            record(*arguments)

    def report(self, report: Callable[..., Any], tests: list[Any], elapsed: float, options: Any) -> None:
        report(tests, elapsed, options)
        selected = [test for test in tests if test.result.code is not lit.Test.EXCLUDED]
        reported = selected if options.shard else tests
        lit.reports.XunitReport(plan.JUNIT).write_results(list(reported), elapsed)
        write_results({"tests": [record_of(test) for test in selected], "excluded": len(reported) - len(selected), "passed_over": self.passed_over,
                       "shards": [test.getFullName() for test in self.shards if test.result.code not in (lit.Test.EXCLUDED, lit.Test.SKIPPED)]})


def hook(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    original = getattr(owner, name)
    setattr(owner, name, lambda *arguments: wrapper(original, *arguments))


def main(parameters: dict[str, Any]) -> NoReturn:
    hooks = Hooks()
    hook(lit.llvm.subst.FindTool, "resolve", hooks.find_tool)
    hook(lit.discovery, "getTestsInSuite", hooks.search)
    hook(lit.discovery, "find_tests_for_inputs", hooks.discover)
    hook(lit.main, "record_test_times", hooks.record_times)
    hook(lit.main, "print_results", hooks.report)
    lit.worker.execute = execute

    # A config may look for FileCheck as it loads, and must find one even if LLVM's is not installed.
    os.environ["PATH"] = os.environ.get("PATH", os.defpath) + os.pathsep + shims.fallback_folder()
    defaults = {name: os.path.join(shims.fallback_folder(), name) for name in shims.NAMES}
    sys.argv = [word for word in sys.argv if word != str(plan.FOLDER)] + plan.words("arguments")
    try:
        lit.main.main({**defaults, **parameters})
    except Exception:  # lit would blame it on the config that has called us.
        traceback.print_exc()
        sys.exit(2)
    sys.exit(0)
