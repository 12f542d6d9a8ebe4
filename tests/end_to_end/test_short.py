"""--format=short, as an editor reads it."""
import re

from harness import WHYCHECK, Case, needs_lit


class Short(Case):
    def diagnostics(self, *words):
        lines = self.call(WHYCHECK, *words, "--format=short").stdout.decode().splitlines()
        found = [re.fullmatch(r"([^:]+:\d+:\d+): (error|warning|note): .+", line) for line in lines]
        self.assertNotIn(None, found, lines)
        return [each.groups() for each in found]

    def test_explain_gives_an_error_at_the_check_and_a_note_at_the_output(self):
        self.write(check="CHECK: top\nCHECK-NEXT: add r1, 4\nCHECK-NOT: div\n", input="top\n\tadd r1, 8\ndiv \x1b[0m\n", good="top\nadd r1, 4\n",
                   decoy="top\n\ntop\nadd r1, 4\n")
        self.assertEqual(self.diagnostics("explain", "check", "--input-file", self.folder / "input"),
                         [("check:3:12", "error"), ("input:3:1", "note"), ("check:2:13", "error"), ("input:2:10", "note")])
        self.assertEqual(self.diagnostics("explain", "check", "--input-file=decoy"), [("check:1:8", "error"), ("decoy:1:1", "note"), ("decoy:3:1", "note")])
        self.assertEqual(self.diagnostics("explain", "check", "--input-file=good"), [])

    def test_lint_and_audit(self):
        self.write(check="RUN: x | FileCheck %s\nCHECK-DAG: x\nCHECK-DAG: x y\nCHECK-NEXT x\n", input="x\nx y\n")
        self.assertEqual(self.diagnostics("lint", "check"), [("check:4:1", "error")])
        self.assertEqual(self.diagnostics("audit", "check", "--input-file=input"), [("check:4:1", "error"), ("check:2:1", "warning"), ("input:1:1", "note")])

    @needs_lit
    def test_run_reports_checks_and_failing_commands(self):
        self.write(**{"s/a.test": "RUN: echo add 1 | FileCheck %s\nCHECK: add 2\n", "s/b.test": "\nRUN: false\n"})
        said = self.diagnostics("run", "s")
        self.assertEqual([each for each in said if each[1] == "error"], [("s/a.test:2:8", "error"), ("s/b.test:2:1", "error")])
