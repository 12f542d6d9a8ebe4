"""Lit suites for the tests: one test for each way to end, and the configs to run them under."""
import json
import time
from pathlib import Path

from harness import REAL, WHYCHECK, Case

TOOLS = str(Path(REAL or "FileCheck").resolve().parent)

# name: (text, lit's verdict, reason, RUN line)
TESTS = {
    "pass": ("RUN: echo a | FileCheck %s\nCHECK: a\n", "PASS", None, None),
    "under-not": ("RUN: echo b | not FileCheck %s\nCHECK: a\n", "PASS", None, None),
    "mismatch": ("RUN: echo 'add nuw' | FileCheck %s --check-prefix=OK\n\nRUN: echo 'add nuw' | \\\nRUN: FileCheck %s\nOK: add\nCHECK: add nsw\n", "FAIL", "filecheck", 3),
    "mismatch-too": ("RUN: echo 'x = sub nuw y' > %t && FileCheck %s -DX=x --input-file %t\nCHECK: [[X]] = sub nsw y\n", "FAIL", "filecheck", 1),
    "pitfall": ("RUN: printf 'a 1\\n\\na 2\\nb\\n' | FileCheck %s\nCHECK: a\nCHECK-NEXT: b\n", "FAIL", "filecheck", 1),
    "syntax": ("RUN: echo a | FileCheck %s\nCHECK: {{(}}\n", "FAIL", "filecheck", 1),
    "crash": ("RUN: sh -c 'echo b; kill -SEGV $$' | FileCheck %s\nCHECK: a\n", "FAIL", "command", 1),
    "tool-fails": ("RUN: sh -c 'echo a; echo oh no >&2; exit 4' | FileCheck %s\nCHECK: a\n", "FAIL", "command", 1),
    "after-not": ("RUN: echo b | not FileCheck %s\nRUN: false\nCHECK: a\n", "FAIL", "command", 2),
    "not-passes": ("RUN: echo a | not FileCheck %s\nCHECK: a\n", "FAIL", "command", 1),
    "forgiven": ("RUN: false || echo b | FileCheck %s\nCHECK: a\n", "FAIL", "filecheck", 1),
    "xfail": ("XFAIL: *\nRUN: echo b | FileCheck %s\nCHECK: a\n", "XFAIL", None, None),
    "xpass": ("XFAIL: *\nRUN: echo a | FileCheck %s\nCHECK: a\n", "XPASS", "unexpected-pass", None),
    "requires": ("REQUIRES: moon\nRUN: false\n", "UNSUPPORTED", None, None),
    "unsupported": ("UNSUPPORTED: !moon\nRUN: false\n", "UNSUPPORTED", None, None),
    "unresolved": ("RUN: echo \\\n", "UNRESOLVED", "command", None),
    "flaky": ("ALLOW_RETRIES: 1\nRUN: rm %t || touch %t\nRUN: not test -e %t\n", "FLAKYPASS", None, None),
    "timeout": ("RUN: true\nRUN: sleep 100\n", "TIMEOUT", "timeout", 2),
}

PLAIN = 'import lit.formats\nconfig.name = "s"\nconfig.suffixes = [".test", ".ll", ".c", ".mlir"]\nconfig.test_format = lit.formats.ShTest({})\n'
ON_LIT_LLVM = PLAIN + f"""
import lit.llvm
config.llvm_tools_dir = {TOOLS!r}
config.test_source_root = config.test_exec_root = __import__("os").path.dirname(__file__)
lit.llvm.initialize(lit_config, config)
lit.llvm.llvm_config.with_environment("PATH", config.llvm_tools_dir, append_path=True)
lit.llvm.llvm_config.use_default_substitutions()
lit.llvm.llvm_config.add_tool_substitutions(["opt", "clang"], [config.llvm_tools_dir])
"""


def suite_of(*names):
    return {f"s/{name}.test": TESTS[name][0] for name in names or TESTS}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited a minute in vain"
        time.sleep(0.02)


def is_alive(pid_file):
    """A zombie that nobody has collected is dead enough."""
    status = Path(f"/proc/{pid_file.read_text().strip()}/stat")
    return status.exists() and ") Z " not in status.read_text()


def sleeper(pid_file):
    return f"RUN: sh -c 'trap \"\" INT; echo $$ > {pid_file}.new; mv {pid_file}.new {pid_file}; exec sleep 100'\n"


class Suite(Case):
    def run_json(self, *words, status=None, **more):
        done = self.call(WHYCHECK, "run", "--format=json", *words, **more)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return json.loads(done.stdout)

    def text(self, *words, **more):
        return self.call(WHYCHECK, "run", *words, **more).stdout.decode()

    def error(self, *words, **more):
        return self.run_json(*words, status=2, **more)["error"]

    @staticmethod
    def by_name(said):
        return {failure["test"].split(" :: ")[1].removesuffix(".test"): failure for failure in said["failures"]}
