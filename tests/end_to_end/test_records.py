"""`review` decides on the calls that `run` recorded, and lit's rerun is the last check."""
import json
import os
import signal
import subprocess

from harness import LIT, WHYCHECK, needs_lit
from suites import PLAIN, TOOLS, wait_until
from test_review import ReviewCase, echo

# Prints the file that it is given, and logs its name.
TOOL = 'echo "$1" >> "${0%/*}/calls"; cat "${0%/*}/$1"\n'
PATH = f'config.environment["PATH"] += ":{TOOLS}"\n'


def run_line(output, flags=""):
    return f"# RUN: sh %S/tool {output} | FileCheck %s{flags}\n"


class RecordCase(ReviewCase):
    def codes(self, *words):
        return [each["code"] for each in self.json_of("review", *words)["failures"]]

    def calls(self):
        logged = self.text("calls").split()
        self.write(calls="")
        return logged


@needs_lit
class Records(RecordCase):
    def test_only_run_lines_without_a_record_are_run_and_only_once(self):
        test = "".join(run_line(name, f" --check-prefix={name.upper()}") for name in "abc") + "# A: one\n# B: two 2\n# C: three 3\n"
        for is_bash in (False, True):
            with self.subTest(bash=is_bash):
                self.start(**{"lit.cfg": PLAIN.format(is_bash) + PATH, "t.test": test, "tool": TOOL, "calls": "", "a": "one\n", "b": "two 4\n", "c": "three 6\n"})
                self.assertEqual(self.calls(), ["a", "b"])
                self.assertIn(b"+# C: three 6", self.whycheck("review", "--diff").stdout)
                self.assertEqual(self.calls(), ["c"])
                self.assertIn(b"+# C: three 6", self.whycheck("review", "--diff").stdout)
                self.assertEqual(self.calls(), [])

    def test_a_line_that_makes_a_file_for_a_later_one_runs_again(self):
        self.start(**{"t.test": "# RUN: echo x 2 | tee %t | FileCheck %s\n# RUN: FileCheck %s --check-prefix=B < %t\n# CHECK: x 1\n# B: x 1\n"})
        self.assertEqual(self.codes("--accept=all"), [])

    def test_a_number_means_only_what_was_shown(self):
        test = run_line("a") + run_line("b", " --check-prefix=B") + "# CHECK: add r1, 2\n# B: mul r1, 2\n"
        self.assertNotIn("mul", self.start(**{"t.test": test, "tool": TOOL, "a": "add r1, 4\n", "b": "mul r1, 9\n"}))
        self.assertEqual((self.codes("--accept=1"), self.text("t.test")), (["open"], test.replace("add r1, 2", "add r1, 4")))
        self.assertIn("Cause 1 is gone", self.json_of("review", "--accept=1")["notes"][0])

    def test_a_record_outlasts_later_runs_but_not_an_edit_or_damage(self):
        self.start(**{"t.test": run_line("a") + "# CHECK: x 1\n", "ok.test": "# RUN: true\n", "tool": TOOL, "a": "x 2\n"})
        for _ in range(6):
            self.whycheck("run", "ok.test")
        self.assertEqual((self.codes("--diff"), self.calls()), ([], ["a"]))
        self.write(**{"t.test": run_line("a") + "# CHECK: x 3\n"})
        self.assertIn(b"-# CHECK: x 3", self.whycheck("review", "--diff").stdout)
        for record in self.folder.glob(".whycheck/*/records/*/record"):
            record.write_bytes(b"\xa1")
        self.assertEqual((self.codes("--accept=all"), self.calls()), ([], ["a"] * 3))

    def test_each_test_keeps_its_own_arguments(self):
        config = PLAIN.format("") + "config.substitutions.append(('%width', lit_config.params['width']))\n"
        self.write(**{"lit.cfg": config}, **{f"{width}.test": f"# RUN: echo add nsw i%width | FileCheck %s\n# CHECK: add i{width}\n" for width in (32, 64)})
        self.whycheck("run", "32.test", "--", "-Dwidth=32")
        self.call(WHYCHECK, "run", "64.test", env={"LIT_OPTS": "-Dwidth=64"})
        self.assertEqual(self.whycheck("run", "--failed", "--format=junit").stdout.count(b"<failure>"), 2)
        self.assertEqual(self.json_of("review", "--accept=all")["counts"], {"PASS": 2})
        self.assertEqual([self.text(f"{width}.test").split()[-2:] for width in (32, 64)], [["nsw", "i32"], ["nsw", "i64"]])

    def test_retries_and_loops_are_ordinary_failures(self):
        self.start(**{"lit.cfg": PLAIN.format(True) + PATH, "a.test": "# ALLOW_RETRIES: 2\n" + echo("x 2", "CHECK: x 1"),
                      "b.test": "# RUN: for i in 1 2; do echo x 2 | FileCheck %s; done\n# CHECK: x 1\n"})
        self.assertEqual(self.json_of("review", "--accept=all")["counts"], {"PASS": 2})

    def test_text_on_standard_error_is_not_taken_for_gone(self):
        self.start(**{"t.test": "# RUN: sh -c 'echo top; echo warning >&2' | FileCheck %s\n# CHECK: top\n# CHECK: warning\n"})
        self.assertEqual(self.codes("--accept=all", "--force"), ["unpiped-stderr"])

    def test_lits_own_record_is_the_start_if_there_is_no_other(self):
        self.write(**{"lit.cfg": PLAIN.format("") + PATH, "a.test": echo("x 2", "CHECK: x 1"), "b.test": echo("x", "CHECK: x")})
        self.assertEqual(self.json_of("review", ".")["error"]["code"], "no-earlier-run")
        self.call(LIT, ".")
        self.assertEqual(self.json_of("run", "--failed", ".", "--state=other")["counts"], {"FAIL": 1})
        self.assertEqual(self.json_of("review", ".", "--accept=all")["counts"], {"PASS": 1})


@needs_lit
class LastCheck(RecordCase):
    TEST = "# RUN: sh %S/tool %s | FileCheck %s\n# CHECK: top\n# CHECK-NEXT: add r1, 2\n"

    def review(self, tool, later_tool=None, test=TEST):
        self.start(**{"t.test": test, "tool": tool})
        self.write(tool=later_tool or tool)
        said = self.json_of("review", "--accept=all")
        return self.text("t.test") != test, [each["code"] for each in said["failures"]], "".join(each["message"] for each in said["failures"])

    def test_a_rebuilt_tool_takes_the_edit_back(self):
        is_written, codes, message = self.review("echo top; echo add r1, 4", "echo top; echo add r1, 8")
        self.assertEqual((is_written, codes), (False, ["tool-changed"]))
        self.assertIn("Line 2 of the output was `add r1, 4`, and then `add r1, 8`", message)
        self.assertIn(b"> add r1, 8", self.call("sh", "-c", message.split("all of it: ")[1]).stdout)
        self.assertIn(b"+# CHECK-NEXT: add r1, 8", self.whycheck("review", "--diff").stdout)

    def test_so_does_one_that_still_passes_or_now_crashes(self):
        for later in ("echo top; echo add r1, 4; echo trap", "exit 3"):
            self.assertEqual(self.review("echo top; echo add r1, 4", later)[:2], (False, ["tool-changed"]))

    def test_a_process_number_does_not_stay(self):
        self.assertEqual(self.review("echo top; echo add r1, 9$$")[:2], (False, ["unstable-output"]))

    def test_nor_does_it_behind_a_run_line_that_still_fails(self):
        test = echo("call f", "RUN: sh %S/tool | FileCheck %s --check-prefix=B", "CHECK-NOT: call", "B: add r1, 2")
        self.assertEqual(self.review("echo add r1, 9$$", test=test)[:2], (False, ["unstable-output"]))

    def test_numbers_that_no_check_reads_may_differ(self):
        self.assertEqual(self.review("echo top; echo add r1, 4; echo at 0x$$")[:2], (True, []))

    def test_the_edit_itself_may_change_the_output(self):
        self.assertEqual(self.review('echo top; echo add r1, 2 nsw; echo nop; echo ret; tr a-z A-Z < "$1"', test=self.TEST + "# CHECK-NEXT: ret\n")[:2], (True, []))

    def test_a_signal_keeps_the_edit_and_leaves_no_folder(self):
        self.start(**{"t.test": self.TEST, "tool": f"[ ! -e {self.folder}/slow ] || {{ touch {self.folder}/started; sleep 100; }}; echo top; echo add r1, 4", "tmp/.keep": ""})
        self.write(slow="")
        with subprocess.Popen([WHYCHECK, "review", "--accept=all"], cwd=self.folder, env={**os.environ, "TMPDIR": f"{self.folder}/tmp"}) as running:
            wait_until((self.folder / "started").exists)
            running.terminate()
        self.assertEqual((running.returncode, os.listdir(self.folder / "tmp"), "add r1, 4" in self.text("t.test")), (-signal.SIGTERM, [".keep"], True))


@needs_lit
class Readers(RecordCase):
    def share(self, good, word="%S/Inputs/c"):
        self.write(**{"Inputs/c": "CHECK: add r1, 2\n", "bad.test": "# RUN: echo add r1, 4 | FileCheck %S/Inputs/c\n", "good.test": f"{good} | FileCheck {word}\n"})

    def test_a_passing_test_is_tried_whether_it_has_run_or_not(self):
        self.share("# RUN: echo add r1, 2")
        self.whycheck("run", "bad.test")
        self.assertEqual(self.codes("--accept=all", "--force"), ["shared-check"])
        self.share("# RUN: cd %S/Inputs && echo add r1, 2", "c")
        self.whycheck("run", "good.test")
        self.assertEqual(self.codes("--accept=all", "--force"), ["shared-check"])
        self.share("# RUN: echo add r1, 2, add r1, 4")
        self.assertEqual(self.codes("--accept=all"), ["needs-force"])
        self.assertEqual(self.json_of("review", "--accept=all", "--force")["counts"], {"PASS": 2})

    def test_one_that_cannot_run_needs_force(self):
        self.share("# REQUIRES: gpu\n# RUN: echo add r1, 2")
        self.start()
        self.assertEqual((self.codes("--accept=all"), self.text("Inputs/c")), (["needs-force"], "CHECK: add r1, 2\n"))
        self.assertEqual(self.codes("--accept=all", "--force"), [])

    def test_accept_knows_of_it_under_any_name_for_the_file(self):
        self.share("# RUN: echo add r1, 2")
        for target in (["--write"], ["-o", "Inputs/../Inputs/c"]):
            said = json.loads(self.call(WHYCHECK, "accept", "Inputs/c", *target, "--format=json", stdin="add r1, 4\n").stdout)
            self.assertEqual((said["written"], said["shared_with_tests"]), (False, ["bad.test", "good.test"]))

    def test_a_run_line_under_a_false_condition_holds_back_only_its_checks(self):
        test = echo("add r1, 4\\nmul r1, 4", "RUN: %if gpu %{ true | FileCheck %s %}", "CHECK: add r1, 2", "A: mul r1, 2", flags=" --check-prefixes=CHECK,A")
        self.start(**{"t.test": test})
        self.assertEqual((self.codes("--accept=all"), self.text("t.test")), (["needs-force"], test.replace("mul r1, 2", "mul r1, 4")))
        self.assertIn("Not run: the RUN line 2.", self.json_of("review")["failures"][0]["message"])

    def test_update_needs_force_for_it_too(self):
        self.write(**{"t.test": echo("one", "RUN: %if gpu %{ true | FileCheck %s %}")})
        self.assertEqual([self.json_of("update", "t.test", *more)["tests"][0]["code"] for more in ([], ["--force"])], ["untried-reader", None])


@needs_lit
class Refusals(RecordCase):
    def test_a_copy_of_the_state_folder_edits_no_other_tree(self):
        test = echo("x 2", "CHECK: x 1")
        self.write(**{"one/src/t.test": test, "one/build/.keep": ""})
        self.call(WHYCHECK, "run", "../src", cwd="one/build")
        self.call("cp", "-r", "one", "two")
        self.assertIn(b"another tree", self.call(WHYCHECK, "review", "--accept=all", cwd="two/build").stderr)
        self.assertNotIn(b"earlier runs", self.call(WHYCHECK, "run", "../src", cwd="two/build").stdout)
        self.assertEqual(self.call(WHYCHECK, "review", "--accept=all", cwd="two/build").returncode, 0)
        self.assertEqual((self.text("one/src/t.test"), self.text("two/src/t.test")), (test, test.replace("x 1", "x 2")))

    def test_conflict_markers_and_other_encodings(self):
        self.start(**{"a.test": echo("x 3", "CHECK: x 1") + "<<<<<<< ours\n=======\n>>>>>>> theirs\n", "b.test": echo("caf\\351 x", "CHECK: caf\u00e9 x")})
        self.assertEqual(self.codes("--accept=all", "--force"), ["conflict-markers", "encoding"])

    def test_stored_arguments_write_nothing(self):
        self.write(**{"lit.cfg": PLAIN.format(""), "t.test": echo("x 2", "RUN: echo new > %t", "RUN: diff %t %S/golden", "CHECK: x 1"), "golden": "old\n"})
        self.whycheck("run", ".", "--", "--update-tests", "-o", "report.json")
        self.write(**{"report.json": ""})
        self.assertEqual((self.codes("--diff"), self.text("golden"), self.text("report.json")), (["tool-failed"], "old\n", ""))
