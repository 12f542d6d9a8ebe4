"""`whycheck run` on real lit. The referee is lit itself, with LLVM's FileCheck."""
import json
import os
import shutil
import signal
import subprocess
import unittest
import xml.etree.ElementTree as xml
from collections import Counter

from harness import BUILD, LIT, REAL, WHYCHECK, Case, find_llvm, needs_lit
from suites import ON_LIT_LLVM, PLAIN, TESTS, TOOLS, Suite, is_alive, sleeper, suite_of, wait_until


@needs_lit
class Verdicts(Suite):
    def assert_every_verdict(self, config):
        self.write(**suite_of(), **({"s/lit.cfg.py": config} if config else {}))
        said = self.run_json("s", "-j4", "--", "--timeout=4", "--path", TOOLS, "-o", "ours.json", status=1)
        failures = self.by_name(said)
        self.assertEqual({name: (each["verdict"], each["reason"], each["run_line"]) for name, each in failures.items()},
                         {name: row[1:] for name, row in TESTS.items() if row[2]})
        self.assertEqual((said["total"], said["counts"], said["notes"]), (len(TESTS), Counter(row[1] for row in TESTS.values()), []))
        self.assertEqual([each["test"] for each in said["failures"]], sorted(each["test"] for each in said["failures"]))
        self.assertEqual({name: [check.get("verdict") or check["error"]["code"] for check in each["checks"]] for name, each in failures.items() if each["checks"]},
                         {"mismatch": ["mismatch"], "mismatch-too": ["mismatch"], "forgiven": ["mismatch"], "pitfall": ["pitfall"], "syntax": ["syntax"]})
        self.assertEqual([[name for name, each in failures.items() if each[flag]] for flag in ("crashed", "pitfall")], [["crash"], ["pitfall"]])
        self.assertIn("crashed with signal 11", failures["crash"]["message"])
        self.assertEqual((failures["tool-fails"]["message"], failures["tool-fails"]["output"]), ("`sh` exited with status 4.", "oh no"))
        self.assertEqual(failures["pitfall"]["file"], "s/pitfall.test")
        self.assertEqual([[each[field] for field in ("op", "expected", "actual", "tests")] for each in said["shared_edits"] if each["op"] != "error"],
                         [["changed", "nsw", "nuw", ["s :: mismatch-too.test", "s :: mismatch.test"]]])

        if not config:
            self.assertEqual(sorted(path.name for path in (self.folder / "s").iterdir()), sorted(f"{name}.test" for name in TESTS))
            self.write(**{"s/lit.cfg.py": PLAIN.format("")})
        self.call(LIT, "s", "-j4", "--timeout=4", "--path", TOOLS, "-o", "theirs.json")
        ours, theirs = ({test["name"]: test["code"] for test in json.loads((self.folder / name).read_text())["tests"]} for name in ("ours.json", "theirs.json"))
        self.assertEqual(ours, theirs)

    def test_a_parent_that_ignores_sigchld_does_not_turn_a_failure_into_a_pass(self):
        self.write(**{"t.test": "RUN: false\n"})
        done = self.call(WHYCHECK, "run", "t.test", preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertEqual(done.returncode, 1)

    def test_a_bare_folder(self):
        self.assert_every_verdict(None)

    def test_a_plain_config(self):
        self.assert_every_verdict(PLAIN.format(""))

    def test_a_config_on_lit_llvm(self):
        self.assert_every_verdict(ON_LIT_LLVM.format(""))

    def test_bash_as_the_shell(self):
        self.assert_every_verdict(ON_LIT_LLVM.format("True"))

    @unittest.skipUnless(find_llvm("opt") and find_llvm("clang"), "LLVM 22's opt and clang are not installed")
    def test_real_compilers(self):
        function = "define i32 @f(i32 %x) {\n  %y = mul i32 %x, 2\n  ret i32 %y\n}\n"
        clang = "// RUN: clang -O1 -S -emit-llvm %s -o - | FileCheck %s\n"
        self.write(**{"s/lit.cfg.py": ON_LIT_LLVM.format(""),
                      "s/fold.ll": "; RUN: opt -passes=instcombine -S %s | FileCheck %s\n; CHECK: shl i32 %x, 1\n" + function,
                      "s/stale.ll": "; RUN: opt -passes=instcombine -S %s | FileCheck %s\n; CHECK: %y = mul i32 %x, 1\n" + function,
                      "s/twice.c": clang + "// CHECK: shl\nint f(int x) { return x * 2; }\n",
                      "s/crash.c": clang.replace("-O1", "-fno-crash-diagnostics") + "// CHECK: ret\n#pragma clang __debug crash\n"})
        said = self.run_json("s", status=1)
        crash, stale = said["failures"]
        self.assertEqual((said["counts"], crash["reason"], crash["crashed"]), ({"PASS": 2, "FAIL": 2}, "command", True))
        self.assertEqual(stale["checks"][0]["edits"][0]["actual"].strip(), "%y = shl i32 %x, 1")
        self.assertRegex(self.call(LIT, "s").stdout.decode(), r"Failed Tests \(2\):\s+s :: crash.c\s+s :: stale.ll")

    def test_shards_filters_and_limits_mean_what_they_mean_to_lit(self):
        self.write(**suite_of("pass", "mismatch", "pitfall", "requires", "syntax"))
        self.assertEqual([self.run_json("s", "--", "--num-shards=2", f"--run-shard={n}")["total"] for n in (1, 2)], [3, 2])
        self.assertEqual(self.run_json("s", "--", "--num-shards=9", "--run-shard=9", status=0)["total"], 0)
        said = self.run_json("s", "--filter", "PASS|requires", status=0)
        self.assertEqual((said["total"], said["counts"], said["excluded"]), (2, {"PASS": 1, "UNSUPPORTED": 1}, 3))
        said = self.run_json("s", "-j1", env={"LIT_OPTS": "-q --max-failures=1 --order=lexical"}, status=1)
        self.assertEqual((said["total"], said["counts"].get("PASS"), "SKIPPED" in said["counts"]), (5, None, True))


@needs_lit
class Finding(Suite):
    def test_a_single_file_and_a_lower_case_name_need_no_llvm_filecheck(self):
        self.write(**{"t.anything": "# RUN: echo b | filecheck %s\r\n# CHECK: a"})
        said = self.run_json("t.anything", status=1)
        self.assertEqual(said["failures"][0]["checks"][0]["verdict"], "mismatch")

    def test_only_tests_are_run_and_inner_suites_keep_their_config(self):
        self.write(**suite_of("pass"), **{"s/Inputs/a.test": "RUN: false\n", "s/README.md": "RUN: false\n", "s/pass.test~": "RUN: false\n",
                   "s/tool.py": "print('RUN: false')\n", "s/inner/lit.cfg": PLAIN.format("") + "config.substitutions.append(('%ok', 'true'))", "s/inner/a.test": "RUN: %ok\n"})
        self.assertEqual(self.run_json("s", "s/pass.test", status=0)["counts"], {"PASS": 2})

    def test_a_suite_in_a_build_folder(self):
        self.write(**suite_of("pitfall"), **{"build/lit.site.cfg.py": PLAIN.format("") + f"config.test_source_root = '{self.folder}/s'\n"})
        self.assertEqual(self.run_json("build/pitfall.test", status=1)["failures"][0]["file"], "s/pitfall.test")
        self.assertEqual(self.run_json("--failed", status=1)["total"], 1)
        self.assertEqual(self.error("build/pitfall.test", "build/absent.test")["code"], "no-such-path")

    def test_a_call_inside_a_script_or_without_an_environment_is_explained(self):
        self.write(**{"s/a.test": "RUN: sh -c 'echo b | FileCheck %s'\nCHECK: a\n", "s/b.test": "RUN: echo b | env -u LIT_CURRENT_TESTCASE FileCheck %s\nCHECK: a\n"})
        self.assertEqual([each["checks"][0]["verdict"] for each in self.run_json("s")["failures"]], ["mismatch"] * 2)

    def test_a_filecheck_that_is_not_ours_is_pointed_out(self):
        self.write(**{name: text.replace("FileCheck", REAL) for name, text in suite_of("pass", "pitfall").items()})
        said = self.run_json("s", status=1)
        self.assertIn("No FileCheck call was seen in 2 tests", said["notes"][0])
        self.assertEqual((said["failures"][0]["reason"], said["failures"][0]["checks"]), ("filecheck", []))

    def test_errors(self):
        self.write(**suite_of("pass"), **{"empty/notes.txt": "none", "broken/lit.cfg": "import absent_module\n", "none/lit.cfg": PLAIN.format("")})
        self.assertEqual([self.error(*words)["code"] for words in (["empty"], ["none"], ["s", "--filter=x{9}"], ["s", "absent"], ["s", "--lit=./absent"], ["s", "--state=empty"], [], ["s", "--", "--bogus"])],
                         ["no-tests"] * 3 + ["no-such-path", "no-lit", "bad-state", "usage", "lit-failed"])
        self.assertEqual(self.error("s", env={"PATH": "/absent"})["code"], "no-lit")
        broken = self.error("broken")
        self.assertEqual((broken["code"], "absent_module" in broken["output"]), ("broken-config", True))
        self.assertEqual([path.name for path in (self.folder / "empty").iterdir()], ["notes.txt"])

    def test_odd_paths_stay_text_and_the_printed_commands_work(self):
        odd = "it's \"a\" $(touch x) \\ é"
        self.write(**{f"{odd}/s/a (1)+.test": TESTS["pitfall"][0].replace("%s", "'%s' -DX='a b'"), f"{odd}/s/b.test": TESTS["pass"][0], f"{odd}/tmp/.keep": ""})
        more = {"cwd": odd, "env": {"TMPDIR": str(self.folder / odd / "tmp"), "PATH": f"{os.environ['PATH']}:{BUILD}"}}
        said = self.run_json("s", status=1, **more)
        self.assertEqual(said["counts"], {"PASS": 1, "FAIL": 1})
        explain, fix = said["failures"][0]["commands"]
        self.assertTrue(self.call("sh", "-c", explain, **more).stdout.startswith(b"pitfall"))
        self.assertEqual(self.call("sh", "-c", fix, **more).returncode, 0)
        self.assertEqual(self.run_json("--failed", status=0, **more)["counts"], {"PASS": 1})
        self.assertEqual(list(self.folder.rglob("x")), [])


@needs_lit
class Again(Suite):
    def test_only_failures_run_again(self):
        self.assertEqual(self.error("--failed")["code"], "no-earlier-run")
        self.write(**suite_of("pass", "mismatch", "mismatch-too", "pitfall", "crash"))
        self.run_json("s", status=1)
        self.assertEqual(list(self.by_name(self.run_json("--failed", "--filter=pitf"))), ["pitfall"])
        (self.folder / "s/crash.test").unlink()
        self.write(**{"s/mismatch.test": TESTS["pass"][0]})
        said = self.run_json("--failed", status=1)
        self.assertEqual((said["counts"], said["notes"]), ({"PASS": 1, "FAIL": 2}, ["s/crash.test failed in the last run, and no longer exists."]))
        self.write(**{"s/mismatch-too.test": TESTS["pass"][0], "s/pitfall.test": TESTS["pass"][0]})
        self.assertEqual(self.run_json("--failed", status=0)["counts"], {"PASS": 2})
        self.assertEqual(self.text("--failed"), "Nothing failed in the last run, so there is nothing to run again.\n")

    def test_the_failures_of_a_shard_all_run_again(self):
        self.write(**suite_of("crash", "mismatch", "pitfall", "syntax"))
        first = self.run_json("s", "--", "--num-shards=2", "--run-shard=2")
        self.assertEqual(list(self.by_name(self.run_json("--failed"))), list(self.by_name(first)))

    def test_the_stored_list_of_format_1_opens(self):
        stored = {"schema": 1, "lit": LIT, "folder": str(self.folder), "paths": [f"{self.folder}/s"], "bare_root": f"{self.folder}/s", "arguments": [],
                  "failures": [{"test": "s :: pass.test", "file": f"{self.folder}/s/pass.test"}]}
        self.write(**suite_of("pass", "crash"), **{".whycheck/whycheck.lock": "", ".whycheck/last-run.json": json.dumps(stored)})
        self.assertEqual(self.run_json("--failed", status=0)["counts"], {"PASS": 1})
        self.write(**{".whycheck/last-run.json": "{"})
        self.assertEqual(self.error("--failed")["code"], "bad-state")

    def test_an_interrupt_ends_the_tests_and_keeps_the_list(self):
        pid = self.folder / "pid"
        self.write(**suite_of("pitfall"), **{"slow/a.test": sleeper(pid), "tmp/.keep": ""})
        self.run_json("s")
        for ending in (signal.SIGINT, signal.SIGTERM):
            pid.unlink(missing_ok=True)
            with subprocess.Popen([WHYCHECK, "run", "slow"], cwd=self.folder, stderr=subprocess.PIPE, env={**os.environ, "TMPDIR": f"{self.folder}/tmp"},
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as running:
                wait_until(pid.exists)
                running.send_signal(ending)
                self.assertIn(b"interrupted", running.communicate(timeout=60)[1])
            self.assertEqual(running.returncode, -ending)
            wait_until(lambda: not is_alive(pid))
        self.assertEqual(list((self.folder / "tmp").glob("whycheck-*")), [])
        self.assertEqual(list(self.by_name(self.run_json("--failed"))), ["pitfall"])


@needs_lit
class State(Suite):
    def runs(self):
        return sorted(path.name for path in (self.folder / ".whycheck").glob("run-*"))

    @unittest.skipUnless(shutil.which("git"), "git is not installed")
    def test_it_ignores_itself_in_git(self):
        self.write(**suite_of("pitfall"))
        self.call("git", "init")
        log = self.run_json("s")["failures"][0]["log"]
        self.assertIn("CHECK-NEXT: is not on the line after", (self.folder / log).read_text())
        self.assertEqual(self.call("git", "status", "--porcelain", "-uall").stdout, b"?? s/pitfall.test\n")

    def test_it_is_bounded(self):
        self.write(**{f"s/{name}.test": "RUN: seq 115000 > %t\nRUN: FileCheck %s --dump-input=never < %t\nCHECK: none\n" for name in "ab"})
        for _ in range(6):
            self.run_json("s/a.test")
        self.assertEqual(self.runs(), [f"run-{n}" for n in range(2, 7)])
        said = self.run_json("s", "--state-size=1")
        self.assertEqual(([bool(each["log"]) for each in said["failures"]], [len(each["checks"]) for each in said["failures"]]), ([True, False], [1, 1]))
        self.assertIn("no room", said["notes"][0])
        self.assertLess(sum(path.stat().st_size / path.stat().st_nlink for path in (self.folder / ".whycheck").rglob("*") if path.is_file()), 1 << 20)

    def test_runs_at_once_keep_apart(self):
        self.write(**suite_of("pass"), **{"slow/a.test": f"RUN: touch {self.folder}/started\nRUN: sh -c 'until [ -e {self.folder}/go ]; do sleep 0.1; done'\n" + TESTS["pitfall"][0]})
        with subprocess.Popen([WHYCHECK, "run", "slow", "--format=json"], cwd=self.folder, stdout=subprocess.PIPE) as slow:
            try:
                wait_until((self.folder / "started").exists)
                others = [subprocess.Popen([WHYCHECK, "run", "s", "--state-size=0"], cwd=self.folder, stdout=subprocess.DEVNULL) for _ in range(4)]
                self.assertEqual([other.wait() for other in others], [0] * 4)
            finally:
                self.write(go="")
            said = json.loads(slow.communicate()[0])
        self.assertEqual((said["filecheck_calls"], said["failures"][0]["pitfall"]), (1, True))
        self.assertEqual(list(self.by_name(self.run_json("--failed"))), ["a"])


@needs_lit
class Reports(Suite):
    def test_text_is_stable_and_escapes_control_codes(self):
        self.write(**suite_of("pass", "pitfall", "mismatch", "mismatch-too", "requires"), **{"s/z.test": "RUN: sh -c 'printf \"\\033[2J\" >&2; false'\n"})
        text = self.text("s/pass.test", "s", "-j3", "--", "--order=random")
        for words in ("FAIL: s/pitfall.test (filecheck)", "1 of 4 failures is a pitfall", "1. 2 tests: `nsw` became `nuw`", "6 tests: 1 PASS, 4 FAIL, 1 UNSUPPORTED"):
            self.assertIn(words, text)
        self.assertNotIn("\033", text)
        self.assertEqual(*([line for line in shown.splitlines() if line.startswith("FAIL")] for shown in (text, self.text("s", "-j1"))))

    def test_progress_shows_only_on_a_terminal(self):
        self.write(**{f"s/{n}.test": "RUN: sleep 0.3\n" for n in range(3)})
        self.assertRegex(self.on_terminal(WHYCHECK, "run", "s", "-j1"), rb"tests run: \d of 3")
        self.assertEqual(self.call(WHYCHECK, "run", "s").stderr, b"")

    def test_junit_is_lits_own(self):
        self.write(**suite_of("pass", "pitfall", "requires"))
        printed = self.text("s", "--format=junit", "--junit=a.xml", "--", "--xunit-xml-output", "b.xml")
        self.assertEqual([printed] * 2, [(self.folder / name).read_text() for name in ("a.xml", "b.xml")])
        self.assertEqual([xml.fromstring(printed)[0].get(count) for count in ("tests", "failures", "skipped")], ["3", "1", "1"])


@needs_lit
class Slips(Case):
    def said(self, *words):
        return json.loads(self.call(WHYCHECK, "run", "--format=json", *words).stdout)

    def test_a_repair_is_not_said_to_be_tried_on_a_look_alike_run_line(self):
        self.write(t="RUN: printf 'a 1\\nb\\n' | FileCheck %s\nRUN: printf 'a 1\\n\\na 2\\nb\\n' | FileCheck %s\nCHECK: a\nCHECK-NEXT: b\n")
        self.assertEqual(self.said("t")["failures"][0]["checks"][0]["repair"]["shared_with"], [1, 2])

    def test_a_filecheck_under_not_is_not_blamed_under_bash(self):
        self.write(**{"lit.cfg": PLAIN.format("True"), "t.test": "RUN: echo a | not FileCheck %s && false\nCHECK: b\n"})
        self.assertEqual(self.said("t.test", "--", "--path", TOOLS)["failures"][0]["reason"], "command")

    def test_junit_overwrites_no_test_and_a_bad_filter_is_named(self):
        self.write(a="RUN: true\n", b="RUN: true\n")
        for words, message in ((["--junit", "b"], "not an XML file"), (["--junit", "no/j.xml"], "does not exist"), (["--filter", "("], "--filter")):
            self.assertIn(message, self.said("a", *words)["error"]["message"])
        self.assertEqual((self.folder / "b").read_text(), "RUN: true\n")


@needs_lit
class AnyLit(Suite):
    def lit_with(self, change):
        """lit 22, changed by a line of Python."""
        home = os.path.dirname(TOOLS) + "/utils/lit"
        self.write(lit=f"#!/usr/bin/env python3\nimport sys\nsys.path.insert(0, {home!r})\nimport lit.main, lit.worker as worker\nif __name__ == '__main__':\n    {change}\n    lit.main.main()\n")
        (self.folder / "lit").chmod(0o755)
        return "--lit=./lit"

    def test_as_many_run_lines_pass_as_under_lit(self):
        self.write(**{"s/lit.cfg": PLAIN.format(""), "s/t.test": "RUN: echo\n" * 900})
        self.assertEqual((self.call(LIT, "s").returncode, self.run_json("s")["counts"]), (0, {"PASS": 1}))

    def test_workers_that_start_afresh_are_watched_too(self):
        self.write(**suite_of("mismatch", "pitfall"))
        said = self.run_json("s", "-j2", self.lit_with("__import__('multiprocessing').set_start_method('spawn', True)"))
        self.assertEqual([each["reason"] for each in said["failures"]], ["filecheck"] * 2)

    def test_a_lit_that_passes_the_driver_by_is_an_error(self):
        self.write(**suite_of("mismatch"))
        for change in ("worker._execute = lambda *_: lit.Test.Result(lit.Test.FAIL, '', 0)", "del lit.TestRunner._executeShCmd"):
            self.assertEqual(self.error("s", self.lit_with(change))["code"], "unknown-lit")

    def test_the_lit_is_remembered_for_its_suite(self):
        self.write(**{"s/lit.cfg": PLAIN.format(""), "s/a/t.test": "RUN: true\n", "s/b/t.test": "RUN: true\n", "other/t.test": "RUN: true\n"})
        self.run_json("s/a", self.lit_with("open('used', 'a').write('x')"))
        self.assertEqual([len(self.run_json(path)["notes"]) for path in ("s/b", "other")], [1, 0])
        self.assertEqual((self.folder / "used").read_text(), "xx")

    def test_lit_opts_and_no_execute(self):
        self.write(**{"s/a1.test": "RUN: false\n", "s/ad.test": "RUN: true\n"})
        self.assertEqual(self.run_json("s", env={"LIT_OPTS": r"--filter='a\d'"})["counts"], {"FAIL": 1})
        self.assertEqual(self.run_json("s", "--", "--no-execute")["counts"], {"PASS": 2})
        self.assertEqual(self.run_json("--failed")["counts"], {"FAIL": 1})


@needs_lit
class ForAPerson(Suite):
    def test_many_failures_get_a_summary(self):
        self.write(**suite_of("crash"), **{f"s/{n}.test": TESTS["mismatch"][0] for n in range(9)})
        text = self.text("s")
        self.assertRegex(text, r"^Crashes and time-outs:\n(?s:.*)\nFailures:\n  crash +s/crash.test\n(  mismatch +s/\d.test\n){5}  mismatch +... and 4 more\n")
        self.assertEqual([each.count("FAIL: s/") for each in (text, (self.folder / ".whycheck/run-1/report.txt").read_text(), self.text("s", "--all"))], [0, 10, 10])

    def test_text_on_an_unpiped_standard_error_is_pointed_out(self):
        tools = {"both": "echo warning: big >&2; echo ret", "empty": "echo warning: big >&2", "other": "echo note >&2; echo ret"}
        for is_bash in (False, True):
            self.write(**{"s/lit.cfg": PLAIN.format(is_bash)}, **{f"s/{name}.test": f"RUN: sh -c '{tool}' | FileCheck %s\nCHECK: warning: [[W:.*]]\n" for name, tool in tools.items()})
            self.assertEqual([name for name, each in self.by_name(self.run_json("s")).items() if "2>&1" in each["message"]], ["both", "empty"])
