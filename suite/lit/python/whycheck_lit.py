"""Runs lit as a library, and writes what happened to each test to results.json.

whycheck starts the user's own lit program on this folder, whose config calls `main`. So the Python, the copy of lit and the parameters
are those that the program would have used, even if it is a wrapper such as `llvm-lit`.
"""
from __future__ import annotations

import json
import os
import re
import shlex
import sys
import traceback
from typing import Any, Callable, NoReturn

import lit
import lit.cl_arguments
import lit.discovery
import lit.llvm.subst
import lit.main
import lit.reports
import lit.Test
import lit.TestingConfig
import lit.TestRunner
import lit.util

import whycheck_plan as plan
import whycheck_shims as shims
from whycheck_format import watch_all


def write_results(results: dict[str, Any]) -> None:
    (plan.FOLDER / "results.json").write_text(json.dumps(results, ensure_ascii=False), encoding="utf-8", errors="surrogateescape")


def give_up(reason: str) -> NoReturn:
    """lit's verdicts would still be right, but whycheck would blame every failure on the wrong thing."""
    write_results({"unknown_lit": reason})
    sys.exit(2)


def has_failed(test: Any) -> bool:
    """Debian's lit does not count an unexpected pass as a failure, though LLVM's does."""
    return test.isFailure() or test.result.code is lit.Test.XPASS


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
        elif test.getFullName() in names or os.path.realpath(test.getSourcePath()) in names:
            chosen.append(test)
    return chosen


def identity_of(test: Any) -> dict[str, str]:
    source = test.getSourcePath()
    return {"name": test.getFullName(), "file": source if os.path.isfile(source) else ""}


def record_of(test: Any) -> dict[str, Any]:
    return {**identity_of(test), "verdict": test.result.code.name, "is_failure": has_failed(test), "exec_path": test.getExecPath(),
            "log": test.result.output if has_failed(test) else "", **getattr(test.result, "whycheck", {})}


class Hooks:
    """Each method stands in for a function of lit's, and is given that function first."""

    def __init__(self) -> None:
        self.folders: dict[str, Any] = {}  # The folders that lit has searched, with their configs.
        self.passed_over: list[dict[str, Any]] = []
        self.tests: list[Any] = []
        self.config_files: set[str] = set()

    def load_config(self, load: Callable[..., Any], config: Any, path: str, *rest: Any) -> Any:
        self.config_files.add(path)
        return load(config, path, *rest)

    def config_facts(self) -> dict[str, list[str]]:
        """What the audit needs to know of the configs. A config may leave its features to a module, as LLVM's does."""
        if not plan.AUDITS:
            return {"substitutions": [], "features": [], "config_words": []}
        configs = {id(test.config): test.config for test in self.tests}.values()
        library = os.path.dirname(os.__file__)
        modules = {name: getattr(module, "__file__", None) or "" for name, module in list(sys.modules.items())}
        files = self.config_files | {file for name, file in modules.items() if file.endswith(".py") and (name.startswith("lit.") or not file.startswith(library))}
        words: set[str] = set()
        for file in files:
            with open(file, encoding="ascii", errors="replace") as source:
                words.update(re.findall(r"""(?:["'}]|%s)([\w+.=-]+)""", source.read(), re.ASCII))
        return {"substitutions": sorted({re.sub(r"\(\?<?[!=].*?\)+|\\b|\\", "", str(pattern)) for config in configs for pattern, _ in config.substitutions}),
                "features": sorted({str(name) for config in configs for name in config.available_features}), "config_words": sorted(words)}

    def read_options(self, parse: Callable[..., Any]) -> Any:
        options = parse()
        if plan.words("only"):
            options.filterFailed = False
        if plan.WRITES_NOTHING:
            options.update_tests, options.reports, options.max_failures = False, [], None
        return options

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
        if plan.ONLY_ASKS:
            timed = [test for test in tests if test.previous_elapsed]
            write_results({"failed_before": [identity_of(test) for test in timed if test.previous_failure] if timed else None})
            sys.exit(0)
        names = set(plan.words("only") + plan.words("changed"))
        self.tests = select(tests, names) if names else tests
        if plan.words("changed") and not self.tests:
            write_results({"tests": [], "excluded": 0, "passed_over": self.passed_over, "shards": [], "executed": True, **self.config_facts()})
            sys.exit(0)
        watch_all(self.tests)
        return self.tests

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
        not_run = (lit.Test.EXCLUDED, lit.Test.SKIPPED)
        if any(test.result.code not in (*not_run, lit.Test.UNRESOLVED) and not hasattr(test.result, "whycheck") for test in self.tests):
            give_up("it ran a test without asking the config's test format")
        selected = [test for test in tests if test.result.code is not lit.Test.EXCLUDED]
        reported = selected if options.shard else tests
        lit.reports.XunitReport(str(plan.FOLDER / "junit.xml")).write_results(list(reported), elapsed)
        write_results({"tests": [record_of(test) for test in selected], "excluded": len(reported) - len(selected), "passed_over": self.passed_over,
                       "shards": [test.getFullName() for test in self.tests if is_gtest_shard(test) and test.result.code not in not_run],
                       "executed": not options.noExecute, **self.config_facts()})


def require(owner: Any, name: str) -> Any:
    return getattr(owner, name, None) or give_up(f"it has no {owner.__name__}.{name}")


def hook(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    original = require(owner, name)
    setattr(owner, name, lambda *arguments: wrapper(original, *arguments))


def main(parameters: dict[str, Any]) -> NoReturn:
    hooks = Hooks()
    hook(lit.llvm.subst.FindTool, "resolve", hooks.find_tool)
    hook(lit.TestingConfig.TestingConfig, "load_from_path", hooks.load_config)
    hook(lit.discovery, "getTestsInSuite", hooks.search)
    hook(lit.discovery, "find_tests_for_inputs", hooks.discover)
    hook(lit.main, "record_test_times", hooks.record_times)
    hook(lit.main, "print_results", hooks.report)
    hook(lit.cl_arguments, "parse_args", hooks.read_options)
    require(lit.TestRunner, "executeScriptInternal")
    require(lit.TestRunner, "_executeShCmd")

    # A config may look for FileCheck as it loads, and must find one even if LLVM's is not installed.
    os.environ["PATH"] = os.environ.get("PATH", os.defpath) + os.pathsep + shims.fallback_folder()
    defaults = {name: os.path.join(shims.fallback_folder(), name) for name in shims.NAMES}
    try:
        sys.argv = [word for word in sys.argv if word != str(plan.FOLDER)] + plan.words("arguments") + shlex.split(plan.LIT_OPTS) + plan.words("last-arguments")
        lit.main.main({**defaults, **parameters})
    except Exception:  # lit would blame it on the config that has called us.
        traceback.print_exc()
        sys.exit(2)
    sys.exit(0)
