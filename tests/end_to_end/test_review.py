"""`whycheck review`, by flags and through a pseudo-terminal, and the list of failures that it works on."""
import json
import os
import select
import signal
import subprocess
import termios
import time
import unittest

from harness import LIT, WHYCHECK, Case, find_llvm, needs_lit
from suites import TOOLS

needs_tools = unittest.skipUnless(find_llvm("opt") and find_llvm("mlir-opt"), "LLVM 22's opt and mlir-opt are not installed")


def echo(output, *checks, flags=""):
    return f"# RUN: printf '{output}\\n' | FileCheck %s{flags}\n" + "".join(f"# {check}\n" for check in checks)


def lifetime(size):
    return echo("call void @llvm.lifetime.start.p0(ptr p)", f"CHECK: call void @llvm.lifetime.start.p0(i64 {size}, ptr p)")


class ReviewCase(Case):
    def whycheck(self, *words):
        return self.call(WHYCHECK, *words)

    def json_of(self, *words):
        return json.loads(self.whycheck(*words, "--format=json").stdout)

    def text(self, name):
        return (self.folder / name).read_text()

    def start(self, **files):
        self.write(**files)
        return self.whycheck("run", ".").stdout.decode()

    def listed(self):
        return sorted(os.path.basename(each["file"]) for each in json.loads(self.text(".whycheck/last-run.json"))["failures"])


@needs_lit
class Causes(ReviewCase):
    SUITE = {"a.test": lifetime(4), "b.test": lifetime(16), "c.test": lifetime(-1), "bug.test": echo("ret i32 1", "CHECK: ret i32 0"),
             "e1.test": "# RUN: sh -c 'echo a.ll:3:1: error: unknown type 7 >&2; false'\n", "e2.test": "# RUN: sh -c 'echo b.ll:9:2: error: unknown type 8 >&2; false'\n"}

    def test_run_numbers_the_causes_and_review_takes_them_by_number(self):
        said = self.start(**self.SUITE)
        for words in ("1. 3 tests: `@llvm.lifetime.*` lost `i64 <N>,`", "2. 2 tests: sh: error: unknown type N", "3. bug.test: a constant has changed", "whycheck review\n"):
            self.assertIn(words, said)
        said = self.json_of("review", "--accept", "1")
        self.assertEqual((said["counts"], [each["file"] for each in said["files"]]), ({"PASS": 3}, ["a.test", "b.test", "c.test"]))
        self.assertEqual([each["code"] for each in said["failures"]], ["open", "tool-failed", "tool-failed"])
        self.assertEqual((self.text("bug.test"), self.listed()), (self.SUITE["bug.test"], ["bug.test", "e1.test", "e2.test"]))
        self.assertEqual([each["number"] for each in self.json_of("review")["causes"]], [2, 3])
        self.assertEqual([self.whycheck("review", "--accept", asked).returncode for asked in ("9", "x", "1")], [2, 2, 1])

    def test_force_says_what_it_gives_up(self):
        self.start(**{"t.test": echo("top\\nend", "CHECK: top", "CHECK: fence", "CHECK: end")})
        self.assertIn("Forced in t.test: It deletes a hand-written check", self.json_of("review", "--accept", "all", "--force")["notes"][0])

    def test_diff_writes_nothing_and_gives_a_patch(self):
        self.start(**self.SUITE)
        done = self.whycheck("review", "a.test", "b.test", "--diff")
        self.assertEqual((done.returncode, self.text("a.test")), (1, self.SUITE["a.test"]))
        self.assertEqual(self.call("patch", "-p0", stdin=done.stdout).returncode, 0)
        self.assertEqual(self.whycheck("review", "a.test", "b.test").returncode, 0)
        self.assertEqual(self.listed(), ["bug.test", "c.test", "e1.test", "e2.test"])

    def test_a_cause_brings_in_no_other_change(self):
        both = echo("call void @llvm.lifetime.start.p0(ptr p)\\ncall void @llvm.lifetime.end.p0(ptr p) 7\\nret 1", "CHECK: call void @llvm.lifetime.start.p0(i64 4, ptr p)",
                    "CHECK: call void @llvm.lifetime.end.p0(i64 4, ptr p) 8", "CHECK: ret 0")
        self.start(**{"a.test": lifetime(4), "b.test": lifetime(8), "both.test": both})
        self.assertEqual(self.whycheck("review", "--accept=1").returncode, 1)
        self.assertEqual(self.text("both.test"), both.replace("CHECK: call void @llvm.lifetime.start.p0(i64 4, ", "CHECK: call void @llvm.lifetime.start.p0("))
        self.assertEqual(self.whycheck("review", "--accept=all").returncode, 0)

    def test_giving_something_up_needs_force(self):
        test = echo("top\\ncall f\\nret", "CHECK: top", "CHECK-NOT: call", "CHECK: ret")
        self.start(**{"t.test": test})
        self.assertEqual(([each["code"] for each in self.json_of("review", "--accept=all")["failures"]], self.text("t.test")), (["needs-force"], test))
        self.assertEqual(self.whycheck("review", "--accept=all", "--force").returncode, 0)


@needs_lit
class RunLines(ReviewCase):
    def two_runs(self, first, second, prefixes=("CHECK,A", "CHECK,B")):
        runs = "".join(echo(f"top\\n{output}\\nend", flags=f" --check-prefixes={names} --allow-unused-prefixes") for output, names in zip((first, second), prefixes))
        self.start(**{"t.test": runs + "# CHECK: top\n# CHECK-NEXT: add r1, 2\n# CHECK-NEXT: end\n"})
        said = self.json_of("review", "--accept=all")
        return self.text("t.test")[len(runs):].replace("# ", "").splitlines()[1:-1], [each["code"] for each in said["failures"]]

    def test_one_edit_suits_all(self):
        self.assertEqual(self.two_runs("add r1, 4", "add r1, 4"), (["CHECK-NEXT: add r1, 4"], []))

    def test_a_shared_check_is_split(self):
        self.assertEqual(self.two_runs("add r1, 4", "add r1, 2"), (["A-NEXT: add r1, 4", "B-NEXT: add r1, 2"], []))

    def test_a_line_that_only_the_later_one_has(self):
        self.assertEqual(self.two_runs("add r1, 2", "add r1, 2\\nnop"), (["CHECK-NEXT: add r1, 2", "B-NEXT: nop"], []))

    def test_without_prefixes_it_says_why_not(self):
        self.assertEqual(self.two_runs("add r1, 4", "add r1, 2", ("CHECK", "CHECK")), (["CHECK-NEXT: add r1, 2"], ["shared-check"]))

    def test_nothing_is_written_if_a_later_tool_fails(self):
        test = echo("add r1, 4", "RUN: false | FileCheck %s", "CHECK: add r1, 2")
        self.start(**{"t.test": test})
        self.assertEqual(([each["code"] for each in self.json_of("review", "--accept=all")["failures"]], self.text("t.test")), (["tool-failed"], test))

    def test_a_filecheck_that_is_meant_to_fail_is_left_alone(self):
        self.start(**{"t.test": "# RUN: echo add r1, 4 | not FileCheck %s --check-prefix=NO\n# RUN: echo add r1, 4 | FileCheck %s\n# NO: add r1, 3\n# CHECK: add r1, 2\n"})
        self.assertEqual([each["code"] for each in self.json_of("review", "--accept=all")["failures"]], ["not-filecheck"])
        self.assertTrue(self.text("t.test").endswith("# NO: add r1, 3\n# CHECK: add r1, 2\n"))

    def test_checks_of_update_are_generated_anew(self):
        self.write(**{"t.test": "# RUN: cat %S/out | FileCheck %s\n", "out": "one\ntwo\n"})
        self.assertEqual(self.whycheck("update", "t.test").returncode, 0)
        self.start(out="one\nand a half\ntwo\n")
        self.assertEqual([self.whycheck(*words).returncode for words in (["review", "--accept=all"], ["update", "--check", "t.test"])], [0, 0])


@needs_lit
class FailureList(ReviewCase):
    def test_a_test_stays_until_it_has_run_and_passed(self):
        failing = echo("a", "CHECK: b")
        self.write(**{"x/one.test": failing, "x/sub/two.test": failing, "y/three.test": failing})
        for path, listed in (("x", ["one.test", "two.test"]), ("x/sub/two.test", ["one.test", "two.test"]), ("y", ["one.test", "three.test", "two.test"])):
            self.whycheck("run", path)
            self.assertEqual(self.listed(), listed)
        self.assertEqual([self.json_of("run", "--failed", *paths)["total"] for paths in ([], ["x"], ["x/sub", "y/three.test"])], [3, 2, 2])
        self.write(**{"x/sub/two.test": echo("b", "CHECK: b")})
        self.assertIn("Still listed from earlier runs: 2 failures.", self.whycheck("run", "x/sub").stdout.decode())
        self.assertEqual(self.json_of("run", "--failed")["counts"], {"FAIL": 2})

    def test_an_error_is_shown_whole_wherever_it_is(self):
        error = "/" + "folder/" * 40 + "t.mlir:3:1: error: the op is unknown"
        said = self.start(**{"t.test": "# RUN: sh %S/tool\n", "tool": f"yes '// -----' | head -40; echo {error} >&2; exit 1\n"})
        self.assertIn(error, said)
        self.assertNotIn("// -----", said)


@needs_lit
@needs_tools
class Terminal(ReviewCase):
    """The tests are as they might be after a rebase: written for other output than real `opt` and `mlir-opt` give."""

    @staticmethod
    def shift(name, by):
        return (f"; RUN: opt -passes=instcombine -S %s | FileCheck %s\n; The multiply must become a shift.\n; CHECK: [[S:%.*]] = shl i32 %v, {by}\n"
                f"; CHECK: ret i32 [[S]]\ndefine i32 @{name}(i32 %v) {{\n  %m = mul nsw i32 %v, {2 ** by}\n  ret i32 %m\n}}\n")

    FOLD = ("// RUN: mlir-opt --canonicalize %s | FileCheck %s\n// CHECK: %[[C:.*]] = arith.constant 6 : i32\n// CHECK: return %[[C]]\n"
            "func.func @f() -> i32 {\n  %a = arith.constant 2 : i32\n  %b = arith.constant 3 : i32\n  %c = arith.addi %a, %b : i32\n  return %c : i32\n}\n")
    CALL = ("; RUN: opt -passes=inline -S %s | FileCheck %s\n; CHECK-LABEL: @f(\n; CHECK-NOT: call\n; CHECK: ret void\n"
            "define void @f() {\n  call void @g()\n  ret void\n}\ndeclare void @g()\n")

    def setUp(self):
        super().setUp()
        self.files = {"a.ll": self.shift("a", 2), "b.ll": self.shift("b", 3), "fold.mlir": self.FOLD, "not.ll": self.CALL}
        self.start(**self.files)

    def review(self, *keys, env=None):
        """Gives one key at each prompt. A key may be a function, which is called with the process."""
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([WHYCHECK, "review", "--lit", LIT], cwd=self.folder, stdin=terminal, stdout=terminal, stderr=terminal,
                              preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # Under nohup it would be ignored.
                              env={**os.environ, "NO_COLOR": "1", "VISUAL": "", "PATH": f"{TOOLS}:{os.environ['PATH']}", **(env or {})}) as process:
            os.close(terminal)
            shown, keys, answered = "", list(keys), 0
            while select.select([screen], [], [], 60)[0]:
                try:
                    shown += os.read(screen, 65536).decode()
                except OSError:  # Linux reports the end of a terminal as an error.
                    break
                if shown.count("[q]uit? ") > answered:
                    answered += 1
                    key = keys.pop(0) if keys else "q"
                    # Until the terminal is raw, it would turn Ctrl-C into a signal, which no process here gets.
                    while termios.tcgetattr(screen)[3] & termios.ISIG and process.poll() is None:
                        time.sleep(0.001)
                    os.write(screen, (key(process) if callable(key) else key).encode())
            else:
                process.kill()
        self.assertEqual(keys, [], shown)
        return process.returncode, shown.replace("\r", "")

    def changed(self):
        return [name for name, text in self.files.items() if self.text(name) != text]

    def test_accept_reject_and_confirm(self):
        status, shown = self.review("a", "a", "ay", "r")
        for words in ("1. 2 tests: `shl` gained `nsw`", "(the test says, on line 2: The multiply must become a shift.)", "+; CHECK: [[S:%.*]] = shl nsw i32 %v, 2",
                      "[y]es, take it anyway", "lit then ran 3 tests: 3 PASS", "fold.mlir: 1 edit rejected"):
            self.assertIn(words, shown)
        self.assertEqual((status, self.changed(), self.listed()), (1, ["a.ll", "b.ll", "not.ll"], ["fold.mlir"]))
        self.assertNotIn("[q]uit", self.review()[1])
        self.assertEqual([self.whycheck("review", "--accept", asked).returncode for asked in ("all", "3")], [1, 0])

    def test_one_by_one_and_the_next_review_goes_on(self):
        self.review("o", "s", "a", "q")
        self.assertEqual((self.changed(), self.listed()), (["b.ll"], ["a.ll", "fold.mlir", "not.ll"]))
        status, shown = self.review("a", "a", "y", "a", "y")
        self.assertEqual((status, "b.ll" in shown, shown.splitlines()[-1]), (0, False, "No failure is left."))

    def test_more_the_function_and_undo(self):
        self.files |= {f"{name}.ll": self.shift(name, 4) for name in "cde"}
        self.start(**self.files)
        shown = self.review("m", "f", "a", "u", "s", "q")[1]
        for words in ("5 edits, of which you have seen 3. Cause 1 of 3; 0 of 7 files", "e.ll:3", "The output for e:\n  define i32 @e(", "5 of 7 files mended"):
            self.assertIn(words, shown)
        self.assertEqual(self.changed(), [])

    def test_a_repeated_change_is_asked_about_once(self):
        calls = [f"CHECK: {line}" for number in range(9) for line in (f"mark{number}", "fence acquire")]
        self.files = {"t.test": echo("".join(f"mark{number}\\n" for number in range(9)), *calls)}
        self.write(**self.files)
        self.whycheck("run", "t.test")
        self.assertIn("give that up in all", self.review("s", "s", "a", "y", "q")[1])
        self.assertEqual(self.changed(), ["t.test"])

    def test_a_rejection_is_of_the_change_and_not_of_the_line(self):
        self.write(**{"c.ll": self.shift("c", 4).replace("%v, 4\n", "%v, 5\n")})
        self.whycheck("run", ".")
        self.review("s", "r", "q")
        wrong = self.text("c.ll")
        self.write(**{"c.ll": wrong.replace("mul nsw", "mul nuw nsw")})
        self.assertIn("c.ll: 1 edit rejected", self.whycheck("review", "--accept=all").stdout.decode())
        self.write(**{"c.ll": wrong.replace("%v, 16", "%v, 32")})
        self.assertEqual(self.whycheck("review", "c.ll", "--accept=all").returncode, 0)

    def test_an_interrupt_keeps_what_was_accepted(self):
        self.review("o", "a", "\x03")
        self.assertEqual(self.changed(), ["a.ll"])
        self.review("a", "a", "y", lambda process: process.send_signal(signal.SIGHUP) or "")
        self.assertEqual(self.changed(), ["a.ll", "b.ll", "not.ll"])

    def test_the_editor_gets_the_file(self):
        status, shown = self.review("s", "s", "e", env={"EDITOR": "sed -i 's/constant 6/constant 5/'"})
        self.assertEqual((self.changed(), "lit then ran 1 test: 1 PASS" in shown), (["fold.mlir"], True))

    def test_an_editor_with_flags_gets_the_line(self):
        self.write(vim='#!/bin/sh\necho "$*" > words\n')
        (self.folder / "vim").chmod(0o755)
        self.review("e", env={"EDITOR": "./vim -u /dev/null"})
        self.assertEqual(self.text("words"), f"-u /dev/null +3 {self.folder}/a.ll\n")

    def test_a_file_that_changes_meanwhile_is_not_written(self):
        self.files["a.ll"] += "; a note\n"
        status, shown = self.review(lambda process: self.write(**{"a.ll": self.files["a.ll"]}) or "a", "q")
        self.assertEqual(self.changed(), ["b.ll"])
        self.assertIn("a.ll: nothing was written", shown)


@needs_lit
class LlvmScripts(ReviewCase):
    """The script here stands in for LLVM's: it writes a text that the test has prepared."""
    HEAD = "# NOTE: Assertions have been autogenerated by utils/update_test_checks.py\n# RUN: FileCheck %s < %S/Inputs/output\n"

    def checks(self, first, second, name="X"):
        return self.HEAD + "".join(f"# CHECK-LABEL: define void @{function}(\n# CHECK-NEXT: [[{name}:%.*]] = {body}\n" for function, body in (("f", first), ("g", second)) if body)

    def review(self, scripted, *flags):
        (self.folder / "utils/UpdateTestChecks").mkdir(parents=True)
        (self.folder / "Inputs").mkdir()
        (self.folder / "utils/update_test_checks.py").write_text(f"import sys\nopen(sys.argv[1], 'w').write({scripted!r})\n")
        (self.folder / "Inputs/output").write_text("define void @f() {\n  %x = shl nsw i32 1, 3\n}\ndefine void @g() {\n  %x = add i32 1, 7\n}\n")
        self.write(**{"t.test": self.checks("shl i32 1, 3", "add i32 1, 2")})
        self.whycheck("run", *sorted(path.name for path in self.folder.glob("*.test")))
        return " ".join(self.whycheck("review", *flags).stdout.decode().split())

    def test_the_script_writes_its_test(self):
        scripted = self.checks("shl nsw i32 1, 3", "add i32 1, 7", "THEIRS")
        self.assertIn("1 PASS", self.review(scripted, "--accept", "all"))
        self.assertEqual(self.text("t.test"), scripted)

    def test_only_the_accepted_function_is_taken(self):
        self.write(**{f"{name}.test": echo("%%x = shl nsw i32 1, 3", "CHECK: = shl i32 1, 3") for name in "uv"})
        self.review(self.checks("shl nsw i32 1, 3", "add i32 1, 7", "THEIRS"), "--accept", "1")
        self.assertEqual(self.text("t.test"), self.checks("shl nsw i32 1, 3", "add i32 1, 2").replace("[[X:", "[[THEIRS:", 1))

    def test_no_script_is_taken_from_a_folder_that_anyone_can_write_to(self):
        self.folder.chmod(0o1777)
        self.review(self.checks("shl nsw i32 1, 3", "add i32 1, 7", "THEIRS"), "--accept", "all")
        self.assertEqual(self.text("t.test"), self.checks("shl nsw i32 1, 3", "add i32 1, 7"))

    def test_a_script_that_drops_a_function_is_not_followed(self):
        self.assertIn("script was not followed in 1 file", self.review(self.checks("shl nsw i32 1, 3", "", "THEIRS"), "--accept", "all"))
        self.assertEqual(self.text("t.test"), self.checks("shl nsw i32 1, 3", "add i32 1, 7"))
