"""`whycheck run` on other releases of lit, on configs that hide FileCheck, and on suites that have a FileCheck of their own."""
import json
import unittest
from pathlib import Path

from harness import DROP_IN, LIT, REAL, WHYCHECK, Case, needs_lit
from suites import ON_LIT_LLVM, PLAIN, TESTS, TOOLS, Suite, suite_of

MISMATCH = "RUN: echo b | FileCheck %s\nCHECK: a\n"


def debians(release, path="build/utils/lit/lit.py"):
    found = Path(f"/usr/lib/llvm-{release}") / path
    if not found.exists():
        raise unittest.SkipTest(f"Debian's llvm-{release}-tools is not installed")
    return str(found)


class Scripts(Suite):
    def script(self, name, body):
        self.write(**{name: "#!/bin/sh\n" + body + "\n"})
        (self.folder / name).chmod(0o755)
        return str(self.folder / name)

    def blames(self, said):
        return {name: (each["reason"], [check["verdict"] for check in each["checks"]]) for name, each in self.by_name(said).items()}


@needs_lit
class Releases(Scripts):
    def assert_works(self, lit):
        names = [name for name in TESTS if name not in ("timeout", "unresolved")]
        parts = "RUN: split-file %s %t\nRUN: echo b | FileCheck %t/a\n#--- a\nCHECK: a\n"
        for external in ("", "True"):
            with self.subTest(external=external):
                self.write(**suite_of(*names), **{"s/lit.cfg.py": PLAIN.format(external), "s/parts.test": parts})
                self.call("rm", "-rf", "s/Output")
                said = self.run_json("s", "--lit", lit, "--", "--path", TOOLS, status=1)
                failures = self.by_name(said)
                self.assertEqual({name: (each["verdict"], each["reason"], each["run_line"]) for name, each in failures.items()},
                                 {name: TESTS[name][1:] for name in names if TESTS[name][2]} | {"parts": ("FAIL", "filecheck", 2)})
                self.assertEqual([failures[name]["checks"][0]["verdict"] for name in ("parts", "pitfall", "mismatch")], ["mismatch", "pitfall", "mismatch"])
                self.assertEqual((failures["crash"]["crashed"], failures["tool-fails"]["output"], said["notes"]), (True, "oh no", []))
        self.assertEqual(self.run_json("--failed", status=1)["total"], len(failures))

        self.write(**{"bare/a.test": "# RUN: echo add 4 | FileCheck %s\n# CHECK: add 2\n", "bare/b.test": "# RUN: echo text | FileCheck %s\n"})
        self.run_json("bare/a.test", "--lit", lit, "--state=other", status=1)
        self.assertEqual([self.call(WHYCHECK, *words).returncode for words in (["review", "--accept=all", "--state=other"], ["update", "bare/b.test", "--lit", lit])], [0, 0])
        self.assertEqual(self.run_json("bare", "--lit", lit, status=0)["counts"], {"PASS": 2})

    def test_lit_15(self):
        self.assert_works(debians(15))

    def test_lit_16(self):
        self.assert_works(debians(16))

    def test_lit_19(self):
        self.assert_works(debians(19))

    def test_lit_14_is_refused_by_name(self):
        self.write(**suite_of("pass"))
        error = self.error("s", "--lit", debians(14))
        self.assertEqual((error["code"], "lit 14.0" in error["message"]), ("old-lit", True))

    def test_a_lit_with_no_external_shell_and_a_launcher_with_parameters(self):
        launcher = f"import sys\nsys.path.insert(0, '{TOOLS}/../utils/lit')\nimport lit.main, lit.TestRunner\ndel lit.TestRunner.executeScript\nlit.main.main({{'word': 'b'}})\n"
        self.write(**{"launch.py": launcher, "s/lit.cfg": PLAIN.format("") + "config.substitutions.append(('%word', lit_config.params['word']))",
                      "s/a.test": MISMATCH.replace("echo b", "echo %word")})
        debians(22, "utils/lit")
        lit = self.script("llvm-lit", f'exec python3 -E {self.folder}/launch.py "$@"')
        self.assertEqual(self.blames(self.run_json("s", "--lit", lit)), {"a": ("filecheck", ["mismatch"])})


@needs_lit
class HiddenCalls(Scripts):
    def test_each_way_round_the_path(self):
        wrapper = self.script("wrap", 'echo b | "${FILECHECK:-' + REAL + '}" "$1"')
        self.write(**{"tidy.py": "import subprocess, sys\nsubprocess.run(['FileCheck', sys.argv[1]], input=b'b', check=True)\n"})
        first = f"config.environment['PATH'] = '{TOOLS}:' + config.environment['PATH']\n"
        for why, config, run in (("LLVM first on PATH", first, "echo b | FileCheck %s"),
                                 ("a script that calls it", first, f"python3 {self.folder}/tidy.py %s"),
                                 ("a full path", f"config.substitutions.append(('%check', '{REAL} --allow-empty'))", "echo b | %check %s"),
                                 ("a parameter", "config.substitutions.append(('%check', lit_config.params['FileCheck']))", "echo b | %check %s"),
                                 ("$FILECHECK, unset", "", f"{wrapper} %s"),
                                 ("$FILECHECK, set", f"config.environment['FILECHECK'] = '{REAL}'", f"{wrapper} %s"),
                                 ("a versioned name", "", "echo b | FileCheck-22 %s")):
            with self.subTest(why):
                self.write(**{"s/lit.cfg": PLAIN.format("") + config, "s/a.test": f"RUN: {run}\nCHECK: a\n"})
                self.assertEqual(self.blames(self.run_json("s")), {"a": ("filecheck", ["mismatch"])})

    def test_a_subshell_is_traced_under_a_bash_that_has_no_bashpid(self):
        config = PLAIN.format("True") + f"config.environment['BASH_ENV'] = '{self.folder}/old.bash'\n"
        self.write(**{"old.bash": "unset BASHPID\n", "s/lit.cfg": config, "s/a.test": "RUN: (cd / && sh -c 'echo b; kill -SEGV $$' | FileCheck %s)\nCHECK: a\n"})
        self.assertEqual([(each["reason"], each["message"][:12]) for each in self.run_json("s")["failures"]], [("command", "`sh` crashed")])

    def test_groups_under_bash(self):
        crash = "sh -c 'echo b; kill -SEGV $$'"
        checked = {"subshell": "(cd / && echo b | FileCheck %s)", "braces": "{ echo b; echo c; } | FileCheck %s", "after": "true && (echo b | FileCheck %s)",
                   "nested": "( (echo b) | (cd / && FileCheck %s) )", "forgiven": "(false) || (echo b; echo c) | FileCheck %s", "loop": "for x in b; do echo $x | FileCheck %s; done",
                   "inner": "echo $(echo b; false) | FileCheck %s", "piped": "FileCheck %s --input-file <(echo b)",
                   "slow": "( (sleep 0.2; echo b) | (cd / && FileCheck %s) )", "deep": "( (sleep 0.2; echo b); true ) | (cd / && FileCheck %s)"}
        tools = {"crash": f"(cd / && {crash} | FileCheck %s)", "tool": "{ echo b; sh -c 'exit 3'; } | FileCheck %s", "cd": "(cd /absent && echo a | FileCheck %s)"}
        self.write(**{f"s/{name}.test": f"RUN: true\nRUN: {run}\nCHECK: a\n" for name, run in (checked | tools).items()},
                   **{"s/lit.cfg": ON_LIT_LLVM.format("True"), "s/kept.test": 'RUN: : x; test "$_" = x\nRUN: false | true || test "${PIPESTATUS[*]}" = "1 0"\nRUN: not printenv BASH_ENV\n'})
        said = self.run_json("s")
        self.assertEqual(self.blames(said), {name: ("filecheck", ["mismatch"]) for name in checked} | {name: ("command", []) for name in tools})
        self.assertEqual([self.by_name(said)[name]["message"][:26] for name in tools], ["`sh` crashed with signal 1", "`sh` exited with status 3,", "`cd` exited with status 1."])
        self.assertEqual({each["run_line"] for each in said["failures"]}, {2})


@needs_lit
class LitFeatures(Scripts):
    def test_custom_result_codes(self):
        codes = "import lit.Test, lit.formats\nCODES = {name: lit.Test.ResultCode(name, name, name == 'WORSE') for name in ('NOTED', 'WORSE')}\n" \
                "class Format(lit.formats.FileBasedTest):\n  def execute(self, test, _): return lit.Test.Result(CODES[test.path_in_suite[-1][:5]], '')\n"
        self.write(**{"s/codes.py": codes, "s/lit.cfg": PLAIN.format("") + f"import sys\nsys.path.append('{self.folder}/s')\nimport codes\nconfig.test_format = codes.Format()", "s/NOTED.test": ""})
        self.assertEqual(self.run_json("s", status=0)["failures"], [])
        self.write(**{"s/WORSE.test": ""})
        said = self.run_json("s", status=1)
        self.assertEqual((said["counts"], list(self.by_name(said))), ({"NOTED": 1, "WORSE": 1}, ["WORSE"]))

    def test_lits_own_flags(self):
        self.write(**suite_of("pass", "mismatch"), t="# RUN: echo text | FileCheck %s\n")
        self.assertEqual(self.run_json("s", "--filter=none", "--", "--allow-empty-runs", status=0)["total"], 0)
        self.assertEqual(self.run_json("s", "--", "--report-failures-only", "-o", "out.json", status=1)["total"], 2)
        self.assertEqual(len(json.loads((self.folder / "out.json").read_text())["tests"]), 1)
        self.assertEqual(self.call(WHYCHECK, "update", "t", env={"LIT_OPTS": "--time-tests"}).returncode, 0)

    @unittest.skipUnless(Path("/usr/include/gtest").exists(), "GoogleTest is not installed")
    def test_googletest_failures_run_again(self):
        source = '#include <gtest/gtest.h>\nbool has(const char* name) { return getenv(name); }\nTEST(A, Good) {}\nTEST(A, Bad) { EXPECT_TRUE(has("MENDED")); if (has("CRASH")) abort(); }\n' \
                 'struct P : testing::TestWithParam<int> {};\nTEST_P(P, Odd) { EXPECT_TRUE(GetParam() || has("MENDED")); }\nINSTANTIATE_TEST_SUITE_P(Few, P, testing::Values(0, 1));\n'
        self.write(**{"t.cpp": source, "s/lit.cfg": "import lit.formats\nconfig.name = 's'\nconfig.test_format = lit.formats.GoogleTest('.', 'Tests')\nconfig.environment.update(lit_config.params)\n"})
        self.assertEqual(self.call("c++", "t.cpp", "-o", "s/UnitTests", "-lgtest_main", "-lgtest").returncode, 0)
        self.assertEqual(self.run_json("s", status=1)["counts"], {"PASS": 2, "FAIL": 2})
        self.assertEqual(self.run_json("--failed", status=1)["counts"], {"FAIL": 2})
        self.assertEqual(self.run_json("--failed", "--", "-DMENDED=1", status=0)["counts"], {"PASS": 2})
        self.assertEqual(len(self.run_json("s", "--", "-DMENDED=1", "-DCRASH=1", status=1)["failures"]), 1)
        self.assertEqual(self.run_json("--failed", status=1)["counts"]["FAIL"], 1)
        self.write(**{"s/lit.cfg": (self.folder / "s/lit.cfg").read_text() + "del config.environment['CRASH']"})
        self.run_json("--failed", status=0)
        self.assertIn("Nothing failed", self.text("--failed"))


@needs_lit
class OwnFileCheck(Scripts):
    def with_own(self, name, body):
        self.script(f"bin/{name}", body)
        self.write(**{"s/lit.cfg": PLAIN.format("True") + f"config.environment['PATH'] = '{self.folder}/bin:{TOOLS}:' + config.environment['PATH']"})

    def test_another_dialect_keeps_every_verdict(self):
        self.with_own("filecheck", r"""pattern=$(sed -n 's/.*CHECK: //p' "$1" | tr -d '{}'); grep -qP "$pattern" || { echo "$1:2: error: no $pattern" >&2; exit 1; }""")
        tests = {"only-theirs": ("echo x12 | filecheck %s", r"x{{\d+}}"), "only-ours": ("echo xd | filecheck %s", r"x{{\d+}}"), "negated": ("echo xd | not filecheck %s", r"x{{\d+}}"),
                 "neither": ("echo y | filecheck %s", "x"), "flag": ("echo x | filecheck %s --reject-empty-vars", "x"), "piped": ("echo x1 | filecheck <(tail -n 1 %s)", r"x{{\d}}")}
        self.write(**{f"s/{name}.test": f"RUN: {run}\nCHECK: {pattern}\n" for name, (run, pattern) in tests.items()})
        said = self.run_json("s", "--audit", "--", "-o", "ours.json", env={"FILECHECK_OPTS": "--explain"}, status=1)
        self.assertEqual(self.blames(said), {"only-ours": ("filecheck", []), "neither": ("filecheck", ["mismatch"])})
        self.assertRegex(said["notes"][0], r"own FileCheck, .*/bin/filecheck, and whycheck's differ on 5 tests")
        self.assertEqual((said["findings"], ["error: no x" in each["output"] for each in said["failures"]]), ([], [True, True]))
        self.call(LIT, "s", "-o", "theirs.json")
        self.assertEqual(*({test["name"]: test["code"] for test in json.loads((self.folder / name).read_text())["tests"]} for name in ("ours.json", "theirs.json")))
        self.call(WHYCHECK, "review", "--accept=all", "--force")
        self.assertIn(r"x{{\d+}}", (self.folder / "s/only-ours.test").read_text())

    def test_filecheck_19_keeps_a_number_across_labels(self):
        self.with_own("FileCheck", f'exec {debians(19, "bin/FileCheck")} "$@"')
        checks = "CHECK-LABEL: f\nCHECK: [[#N:]]\nCHECK-LABEL: g\nCHECK: [[#N:]]\nCHECK-LABEL: h\nCHECK: [[#N]]\n"
        self.write(**{"s/a.test": "RUN: echo f 1 g 2 h 2 | FileCheck %s --enable-var-scope\n" + checks})
        self.assertEqual(self.call(REAL, "s/a.test", "--enable-var-scope", stdin="f 1 g 2 h 2").returncode, 1)
        self.assertIn("differ on 1 test", self.run_json("s", status=0)["notes"][0])

    def test_it_also_answers_for_its_version(self):
        self.write(**{"s/lit.cfg": ON_LIT_LLVM.format(""), "s/a.test": "RUN: FileCheck --version | FileCheck %s\nCHECK-NOT: whycheck\n"})
        self.run_json("s", status=0)

    def test_a_wrapper_that_looks_for_filecheck_again_does_not_find_ours(self):
        self.with_own("FileCheck", 'PATH=${PATH#*:}; exec "${FILECHECK:-FileCheck}" "$@"')
        self.write(**{"s/a.test": MISMATCH})
        said = self.run_json("s")
        self.assertEqual((self.blames(said), said["filecheck_calls"]), ({"a": ("filecheck", ["mismatch"])}, 1))

    def test_a_suite_with_filecheck_23_is_explained_in_its_syntax(self):
        self.with_own("FileCheck", f'[ "$1" != --version ] || exec echo LLVM version 23.0.0git\nexec {DROP_IN} --filecheck-version=23 "$@"')
        self.write(**{"s/a.test": "RUN: echo a | FileCheck %s --check-prefix=A,B\nA: a\nB: b\n"})
        said = self.run_json("s")
        self.assertEqual((self.blames(said), said["notes"]), ({"a": ("filecheck", ["mismatch"])}, []))


class FileCheck23(Case):
    def test_what_it_adds_is_accepted_by_each_command_and_by_the_drop_in_when_told(self):
        reuse = lambda count: ("CHECK: " + " ".join(f"[[V{n}:[a-z]+]]" for n in range(count)) + f" [[V{count - 1}]] [[V9]]\n", " ".join("abcdefghijklmnopqrstu"[:count]) + f" {chr(96 + count)} j\n")
        for check, text, flags in (("A: a\nB: b\n", "a\nb\n", ["--check-prefix=A,B"]), (*reuse(20), []), ("CHECK: {{([ab])=\\g{1};}}\n", "b=b;\n", []),
                                   ("CHECK: a\n", "a\n", ["--dump-input-label-width=30"])):
            with self.subTest(flags):
                self.assertEqual([self.on_pair(command, check, text, *flags).returncode for command in ("explain", "solve", "trace", "audit", "accept", "fix")], [0] * 6)
                told = [self.call(DROP_IN, "check", *flags, *more, stdin=text, env=env).returncode for more, env in ((["-filecheck-version", "23"], {}), ([], {"FILECHECK_OPTS": "--filecheck-version=23"}))]
                self.assertEqual(told, [0, 0])
                ours, real = (self.call(program, "check", *flags, stdin=text) for program in (DROP_IN, REAL or DROP_IN))
                self.assertEqual((ours.returncode, ours.returncode != 0), (real.returncode, True))
        self.assertEqual(self.explain(reuse(20)[0], reuse(20)[1].replace("t t", "t s"))["verdict"], "mismatch")
        self.assertIn("more than 20", self.explain(*reuse(21))["error"]["message"])
        self.assertIn("more than 9", self.explain(*reuse(10), "--filecheck-version=22")["error"]["message"])

    def test_a_braced_backreference_must_name_a_closed_group(self):
        self.assertEqual([self.on_pair("check", f"CHECK: {{{{(a)\\g{tail};}}}}\n", "aa;\n", "--filecheck-version=23").returncode for tail in ("{1}", "{2}", "{21}", "1")], [0, 2, 2, 2])

    def test_the_label_width_widens_the_dump(self):
        self.write(check="CHECK: a\n")
        self.assertIn(b"\n" + b" " * 29 + b"1: b", self.call(DROP_IN, "check", "--filecheck-version=23", "--dump-input-label-width=30", stdin="b\n").stderr)
