"""Z3 as the judge of each mismatch, as an engine by itself, and as a reader of --emit-smt2."""
import json
import shutil
import unittest

from harness import BUILD, WHYCHECK, Case

PITFALL = "CHECK: a\nCHECK-NEXT: b\n", "b\na\n\na\nb\n"


class Confirmation(Case):
    def test_each_conflict_is_confirmed(self):
        check = "CHECK-LABEL: f:\nCHECK: [[V:r.]] = load\nCHECK-NEXT: use [[V]]\nCHECK-LABEL: g:\nCHECK-NOT: div\n"
        for command in ("explain", "solve"):
            said = json.loads(self.on_pair(command, check, "f:\nr1 = load\nuse r2\ng:\ndiv\n", "--format=json").stdout)
            self.assertEqual([each["confirmed"] for each in said["conflicts"]], [True, True])

    def test_a_conflict_that_is_too_large_says_so(self):
        pair = "CHECK-DAG: a\n" * 200, "a\n" * 199
        self.assertEqual([each["confirmed"] for each in self.explain(*pair)["conflicts"]], [False])
        self.assertIn("too much for Z3 to confirm", self.prose(*pair))
        self.assertNotIn("Z3", self.prose("CHECK: a\n", "b\n"))

    def test_a_bug_in_the_narrowing_is_caught(self):
        self.assertEqual(self.explain(*PITFALL)["verdict"], "pitfall")
        for command in ("explain", "solve"):
            done = self.call(BUILD / "tests/whycheck_narrows_too_far", command, "check", "--input-file=input")
            self.assertEqual((done.returncode, done.stdout), (3, b""))
            self.assertIn(b"Z3 finds that they can all be met", done.stderr)

    def test_z3_alone_decides_and_needs_no_narrowing(self):
        self.write(check=PITFALL[0], input=PITFALL[1], other="a\n\nb\n")
        for name, verdict, lines in (("input", "holds", []), ("other", "impossible", [[1, 2]])):
            done = self.call(BUILD / "tests/whycheck_narrows_too_far", "solve", "check", "--input-file", name, "--engine=z3", "--format=json")
            said = json.loads(done.stdout)
            self.assertEqual((said["verdict"], [each["check_lines"] for each in said["conflicts"]]), (verdict, lines))


class Script(Case):
    def test_it_shows_the_definition(self):
        script = self.on_pair("solve", *PITFALL, "--emit-smt2").stdout.decode()
        for part in ("(= line1.begin 2)", "(= line1.begin 5)", "(= line2.begin 0)", "(<= line1.end line2.begin) :named order@2",
                     ":named line@2", "(set-logic QF_LIA)", "(get-model)"):
            self.assertIn(part, script)

    @unittest.skipUnless(shutil.which("cvc5"), "cvc5 is not installed")
    def test_cvc5_gives_the_verdict_of_each_case(self):
        for case in json.loads(self.call(WHYCHECK, "cases", "--format=json").stdout)["cases"]:
            with self.subTest(case["name"]):
                solved = self.call(WHYCHECK, "solve", "--case", case["name"])
                answer = self.call("cvc5", "--lang=smt2", "--strict-parsing", stdin=self.call(WHYCHECK, "solve", "--case", case["name"], "--emit-smt2").stdout)
                self.assertEqual((answer.returncode, answer.stdout.split()[0]), (0, b"unsat" if solved.returncode else b"sat"), answer.stdout)
