"""`whycheck hunt`: each find is put to the real FileCheck, where that is installed."""
import json

from harness import DROP_IN, REAL, WHYCHECK, Case

VULNERABLE = {
    "CHECK: a\nCHECK-NEXT: b\n": "next",
    "CHECK: a\nCHECK-SAME: b\n": "same",
    "CHECK: a\nCHECK-NOT: X\nCHECK: b\n": "not",
    "CHECK-DAG: mov\nCHECK-DAG: mov r1\n": "dag",
    "CHECK-DAG: ab\nCHECK-DAG: bc\n": "dag",
    "CHECK-DAG: mov {{r[0-9]+}}, 1\nCHECK-DAG: mov r7, {{[0-9]+}}\n": "dag",
    "CHECK-DAG: {{add|sub}} r1\nCHECK-DAG: {{mul|sub}} r1\n": "dag",
    "CHECK: {{r[0-9]+}}\nCHECK: 7\n": "regex",
    "CHECK: [[R:r[0-9]+]] = load\nCHECK: use [[R]]\n": "capture",
    "CHECK: n=[[#%x,N:]];\nCHECK: m=[[#N-8]];\n": "capture",
    "CHECK-LABEL: f:\nCHECK: add\nCHECK-LABEL: g:\nCHECK: sub\n": "label",
}
FUNCTIONS = "CHECK-LABEL: f:\nCHECK: load\nCHECK-NEXT: add\nCHECK-LABEL: g:\nCHECK: mul\nCHECK-NOT: div\nCHECK: ret\n"


class Hunt(Case):
    def hunt(self, check, *flags):
        self.write(check=check)
        done = self.call(WHYCHECK, "hunt", "check", "--format=json", *flags)
        said = json.loads(done.stdout)
        self.assertEqual(done.returncode, 2 if "error" in said else said["result"] == "found")
        return said

    def assert_pitfall(self, path, *flags):
        self.assertEqual(self.call(REAL or DROP_IN, "check", "--input-file", path, *flags).returncode, 1)
        self.assertEqual(self.call(WHYCHECK, "solve", "check", "--input-file", path, *flags).returncode, 0)

    def test_each_kind_of_pitfall_is_found_small(self):
        for check, cause in VULNERABLE.items():
            with self.subTest(check=check):
                said = self.hunt(check, "-o", "trap")
                self.assertEqual((said["result"], said["cause"]["kind"], said["minimal"]), ("found", cause, True))
                self.assertLess(len(said["input"]), 60)
                self.assertEqual((self.folder / "trap").read_text(), said["input"])
                self.assert_pitfall("trap")
                self.assertEqual(self.hunt(check, "-o", "trap"), said)

    def test_a_regex_that_runs_over_the_line_break(self):
        said = self.hunt("CHECK: a{{[[:space:]]*.*}}\nCHECK: b\n", "--match-full-lines", "-o", "trap")
        self.assertEqual(said["result"], "found")
        self.assert_pitfall("trap", "--match-full-lines")

    def test_a_time_out_on_a_real_output_is_no_mismatch(self):
        self.write(input="a\na\nb\n")
        self.assertEqual(self.hunt("CHECK: a\nCHECK-NEXT: b\n", "--input-file=input", "--timeout=0")["searched"]["bound"], "time")

    def test_proved_needs_every_hypothesis(self):
        chain = "CHECK: a\nCHECK-COUNT-2: b\n"
        self.assertEqual(self.hunt(chain, "-o", "trap")["result"], "proved")
        self.assertFalse((self.folder / "trap").exists())
        self.assertEqual(self.hunt(chain, "--implicit-check-not=ax", "-o", "trap")["result"], "found")
        self.assert_pitfall("trap", "--implicit-check-not=ax")
        self.assertNotEqual(self.hunt(chain, "--match-full-lines")["result"], "proved")

    def test_exhausted_gives_the_bound(self):
        said = self.hunt("CHECK-DAG: a\nCHECK-DAG: b\n")
        self.assertEqual((said["result"], said["searched"]["bound"], said["searched"]["words"]), ("exhausted", "candidates", 7))
        self.assertEqual(self.hunt("CHECK: [[NOWHERE]]\n")["searched"]["bound"], "no-start")
        self.assertEqual(self.hunt(FUNCTIONS, "--timeout=0")["searched"]["bound"], "time")

    def test_all_gives_one_for_each_directive(self):
        said = self.hunt(FUNCTIONS, "--all", "-o", "traps")
        self.assertEqual([find["cause"]["check_line"] for find in said["finds"]], [2, 3, 4, 5])
        for line in (2, 3, 4, 5):
            self.assert_pitfall(f"traps/line-{line}.input")

    def test_a_real_output_gets_one_edit_and_keeps_its_other_bytes(self):
        for end in ("\n", "\r\n"):
            output = "f:\n\tload  r1\n\tadd\ng:\n\tmul\n\tret".replace("\n", end)
            self.write(input=output)
            said = self.hunt(FUNCTIONS, "--input-file=input", "-o", "trap")
            self.assertEqual((said["edits"], said["input"]), (1, output.replace("\tload", f" load r1{end}\tload")))
            self.assert_pitfall("trap")

    def test_a_real_output_gets_no_second_definition(self):
        output = "define i32 @f(ptr %p) {\n  %a = load i32, ptr %p\n  ret i32 %a\n}\n"
        found = lambda check: [each["input"] for each in json.loads(self.on_pair("hunt", check, output, "--format=json").stdout)["finds"]]
        self.assertEqual(found("CHECK: = load i32\nCHECK-NEXT: ret\n"), [output.replace("  %a =", " %othera = load i32, ptr %p\n  %a =")])
        self.assertEqual(found("CHECK-LABEL: define i32 @f(\nCHECK-NEXT: load\n"), [])

    def test_real_outputs_that_fail_already(self):
        self.write(pitfall="a\na\nb\n", mismatch="a\n")
        self.assertEqual(self.hunt("CHECK: a\nCHECK-NEXT: b\n", "--input-file=pitfall")["edits"], 0)
        self.assertIn("does not meet", self.hunt("CHECK: a\nCHECK-NEXT: b\n", "--input-file=mismatch")["error"]["message"])

    def test_it_never_writes_over_what_it_read(self):
        self.write(input="a\nb\n")
        for target in ("check", "./input"):
            said = self.hunt("CHECK: a\nCHECK-NEXT: b\n", "--input-file=input", "-o", target)
            self.assertIn("not overwritten", said["error"]["message"])
        self.assertEqual((self.folder / "input").read_text(), "a\nb\n")

    def test_progress_shows_only_on_a_terminal(self):
        self.write(check=FUNCTIONS)
        self.assertIn(b"directives tried: 0 of 7", self.on_terminal(WHYCHECK, "hunt", "check"))
        self.assertEqual(self.call(WHYCHECK, "hunt", "check").stderr, b"")
