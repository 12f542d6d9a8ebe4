"""`whycheck fix`: what it writes, and when it writes nothing."""
import itertools
import json
import os
import shutil
import unittest

from harness import DROP_IN, REAL, WHYCHECK, Case

DECOY = "load\nnop\nload\nstore\n"
TWO_MOVS = "CHECK: mov\nCHECK-NEXT: ret\n", "mov a\n\nmov b\nret\n"
FUNCTIONS = "define i32 @f(i32 %x) {\n  %s = add i32 %x, 1\n  ret i32 %x\n}\ndefine i32 @g(i32 %y) {\n  %t = add i32 %y, 2\n  ret i32 %t\n}\n"
RUN_TWICE = "; RUN: tool | FileCheck %s --check-prefixes=CHECK,A\n; RUN: tool -O2 \\\n; RUN:   | FileCheck %s -check-prefix {}\n"


class Fix(Case):
    def repaired(self, check, text, *flags):
        """The repaired file, which FileCheck has accepted; None if there is none."""
        (self.folder / "fixed").unlink(missing_ok=True)
        done = self.on_pair("fix", check, text, "-o", "fixed", *flags)
        self.assertEqual(done.returncode == 0, (self.folder / "fixed").exists(), done.stderr)
        if done.returncode != 0:
            return None
        passed_on = [flag for flag in flags if flag != "--force"]
        self.assertEqual(self.call(REAL or DROP_IN, "fixed", "--input-file=input", *passed_on).returncode, 0)
        return (self.folder / "fixed").read_bytes().decode()

    def test_each_kind_of_repair(self):
        for check, text, expected in (
            ("CHECK-DAG: x\nCHECK-DAG: x y\n", "x y\nx\n", "CHECK-DAG: x y\nCHECK-DAG: x\n"),
            ("CHECK: ret\nCHECK-LABEL: @g(\n", "call @g()\nret\ndefine i8 @g() {\n", "CHECK: ret\nCHECK-LABEL: define i8 @g(\n"),
            ("CHECK: mov\nCHECK-NEXT: ret\n", "mov a\n\nmov b\nret\n", "CHECK: mov b\nCHECK-NEXT: ret\n"),
            ("CHECK: [[A:.*]]: f,\nCHECK-SAME: : f,\n", "a: f, b: f,\n", "CHECK: [[A:[^:]*]]: f,\nCHECK-SAME: : f,\n"),
            ("CHECK: short\nCHECK-NEXT: 2\n", "a short\n\nshort\n2\n", "CHECK: {{^}}short\nCHECK-NEXT: 2\n"),
            ("CHECK: short\nCHECK-NEXT: 2\n", "short x\n\nshort\n2\n", "CHECK: short{{$}}\nCHECK-NEXT: 2\n"),
            ("CHECK: a\nCHECK-LABEL: L\n", "L\na\nL\n", "CHECK: a\nCHECK: L\n"),
        ):
            self.assertEqual(self.repaired(check, text), expected)

    def test_a_repair_that_could_hide_a_bug_is_shown_and_needs_force(self):
        for why, check, text, accepts in (
            ("a double free", "CHECK: call @free\nCHECK-NEXT: ret\n", "call @free(p)\ncall @free(p)\nret\n", [("line", [1])]),
            ("a second free that looks different", "CHECK: call @free\nCHECK-NEXT: ret\n", "call @free(p)\ntail call @free(p)\nret\n", [("line", [2])]),
            ("a wrong argument", "CHECK: f(\nCHECK-SAME: [[A:%.]]: f32\nCHECK: return [[A]]\n", "f(%a: f32, %b: f32)\nreturn %b\n", [("line", [1])]),
            ("a doubled store", "CHECK: store\nCHECK: store\nCHECK-NEXT: ret\n", "store a\nstore a\nstore b\nret\n", [("line", [2])]),
            ("today's order", "CHECK-DAG: [[A:%.]] = new\nCHECK-DAG: [[B:%.]] = new\nCHECK: use [[A]], [[B]]\n",
             "%b = new\n%a = new\nuse %a, %b\n", [("order", [1, 2])]),
        ):
            with self.subTest(why):
                done = self.on_pair("fix", check, text, "--write")
                self.assertEqual((done.returncode, done.stdout, (self.folder / "check").read_text()), (1, b"", check))
                self.assertRegex(" ".join(done.stderr.decode().split()), rf'\+CHECK.* takes as correct .*line {accepts[0][1][0]} \(".*--force')
                for said in json.loads(self.on_pair("fix", check, text, "--format=json").stdout), self.explain(check, text):
                    self.assertEqual((said["repair"], [tuple(each.values()) for each in said["forced_repair"]["accepts"]]), (None, accepts))
                self.assertIn("no safe fix:", self.prose(check, text))
                self.assertIsNotNone(self.repaired(check, text, "--force"))

    def test_twin_dags_are_told_apart_and_then_pass_in_every_order(self):
        check = "".join(f"CHECK-DAG: [[{name}:%.]] = const\n" for name in "ABC") + "CHECK: use [[A]], [[B]], [[C]]\n"
        lines = ["%b = const two\n", "%a = const one\n", "%c = const six\n"]
        self.assertIsNotNone(self.repaired(check, "".join(lines) + "use %a, %b, %c\n"))
        for order in itertools.permutations(lines):
            self.assertEqual(self.call(REAL or DROP_IN, "fixed", stdin="".join(order) + "use %a, %b, %c\n").returncode, 0, order)

    def test_a_reading_that_leaves_its_function_or_skips_forbidden_text_is_doubtful(self):
        wrong_return = "CHECK: [[S:%.*]] = add\nCHECK: ret i32 [[S]]\n"
        assembly = "".join(f"\t.type\t{name},@function\n{name}:\n{body}.Lfunc_end:\n" for name, body in (("f", "\tmov a\n\tjmp\n"), ("g", "\tmov b\n\tret\n")))
        for check, text, kind in (
            ("CHECK-LABEL: @f(\n" + wrong_return, FUNCTIONS, "leaves-function"),
            ("CHECK: define i32 @f(\n" + wrong_return, FUNCTIONS, "leaves-function"),
            ("CHECK-LABEL: f:\n" + TWO_MOVS[0], assembly, "leaves-function"),
            ("CHECK-LABEL: f:\n" + TWO_MOVS[0], "f:\n\tmov a\n.L1:\n\tjmp\ng:\n\tmov b\n\tret\n", "leaves-function"),
            ("CHECK-LABEL: name: f\n" + TWO_MOVS[0], "---\nname: f\nbody: |\n  mov a\n  jmp\n...\n---\nname: g\nbody: |\n  mov b\n  ret\n...\n", "leaves-function"),
            ("CHECK: store\nCHECK: store\nCHECK-NOT: store\n", "store a\nstore b\nstore c\n", "skips-match"),
            ("CHECK: call\nCHECK-NOT: spill\nCHECK: ret\n", "call a\nspill\ncall b\nret\n", "skips-forbidden"),
        ):
            with self.subTest(check):
                self.assertEqual([each["kind"] for each in self.explain(check, text)["doubts"]], [kind])
                self.assertIsNone(self.repaired(check, text))

    def test_a_reading_within_the_function_is_preferred(self):
        text = FUNCTIONS.replace("  ret i32 %x", "  %u = add nsw i32 %x, 1\n  ret i32 %u")
        self.assertIn("add nsw", self.repaired("CHECK-LABEL: @f(\nCHECK: [[S:%.*]] = add\nCHECK: ret i32 [[S]]\n", text))

    def test_no_hint_passes_by_matching_in_another_function(self):
        for check, kinds in (("CHECK-NEXT: ret i32 %t", []), ("CHECK: RET I32 %T", []), ("CHECK-NEXT: ret i32 %x", ["any-line"]), ("CHECK: RET I32 %X", ["ignore-case"])):
            self.assertEqual([each["kind"] for each in self.explain(f"CHECK-LABEL: @f(\n{check}\n", FUNCTIONS)["hints"]], kinds, check)

    @unittest.skipUnless(shutil.which("patch") and shutil.which("git"), "patch or git is not installed")
    def test_a_patch_applies_however_the_file_was_named(self):
        self.write(**{"work/sub dir/check": TWO_MOVS[0]})
        (self.folder / "work/link").symlink_to("sub dir")
        for name in (f"{self.folder}/work/sub dir/check", "../work/sub dir/check", "./sub dir/check", "link/check"):
            for apply in (["patch", "-p0", "-f"], ["git", "apply", "-p0"]):
                with self.subTest(name=name, apply=apply):
                    self.write(**{"work/sub dir/check": TWO_MOVS[0]})
                    self.call(*apply, stdin=self.call(WHYCHECK, "fix", name, stdin=TWO_MOVS[1], cwd="work").stdout, cwd="work")
                    self.assertIn("mov b", (self.folder / "work/sub dir/check").read_text())

    def test_no_line_is_added_where_it_might_not_be_a_comment(self):
        for lead in ("int a; /* ", "/* ", "(* ", "<!-- ", "#define X \\\n  1 // ", "REM "):
            self.assertEqual(self.repaired(f"{lead}CHECK: load\n CHECK-NEXT: store\n", DECOY, "--force"), f"{lead}CHECK-COUNT-2: load\n CHECK-NEXT: store\n")

    def test_run_lines_that_share_checks_through_a_substitution(self):
        check = "DEFINE: %{check} = tool | \\\nDEFINE: FileCheck %s\nRUN: %{check}\nRUN: %{check}\nCHECK: load\nCHECK-NEXT: store\n"
        self.assertEqual(json.loads(self.on_pair("fix", check, DECOY, "--format=json", "--force").stdout)["repair"]["shared_with"], [3, 4])

    def test_the_input_is_not_overwritten(self):
        self.assertEqual(self.on_pair("fix", "CHECK: load\nCHECK-NEXT: store\n", DECOY, "-o", "./input").returncode, 2)
        self.assertEqual((self.folder / "input").read_text(), DECOY)

    def test_several_pitfalls_at_once(self):
        check = "CHECK-LABEL: f\nCHECK: mov\nCHECK-NEXT: ret\nCHECK-LABEL: g\nCHECK: add\nCHECK-SAME: nsw\n"
        self.assertEqual(self.repaired(check, "f\nmov a\n\nmov b\nret\ng\nadd i8\nadd nuw nsw\n"),
                         check.replace("mov", "mov b").replace("add", "add nuw"))

    def test_style_and_other_bytes_are_kept(self):
        check = "\ufeff\t//  CHECK:\tload\r\n\t//  CHECK-NEXT: store\r\ncaf\u00e9 \t"
        self.assertEqual(self.repaired(check, DECOY, "--force"), "\ufeff\t//  CHECK:\tload\r\n" + check[1:])
        self.assertEqual(self.repaired("  f(); // CHECK: load\n// CHECK-NEXT: store", DECOY, "--force"),
                         "  // CHECK: load\n  f(); // CHECK: load\n// CHECK-NEXT: store")

    def test_no_line_is_added_where_lines_are_counted(self):
        self.assertEqual(self.repaired("CHECK: load\nCHECK-NEXT: store [[@LINE]]\n", "load\nnop\nload\nstore 2\n", "--force"),
                         "CHECK-COUNT-2: load\nCHECK-NEXT: store [[@LINE]]\n")

    def test_a_not_keeps_its_whole_range(self):
        self.assertEqual(self.repaired("CHECK-NOT: xyz\nCHECK: load\nCHECK-NEXT: store\n", DECOY, "--force"),
                         "CHECK-NOT: xyz\nCHECK: load\nCHECK-NOT: xyz\nCHECK: load\nCHECK-NEXT: store\n")
        self.assertIsNone(self.repaired("CHECK-NOT: {{x.*z}}\nCHECK: load\nCHECK-NEXT: store\n", DECOY, "--force"))

    def test_a_label_below_a_not_gets_no_caret(self):
        self.assertNotIn("^", self.repaired("CHECK: b\nCHECK-NOT: x\nCHECK-LABEL: a\nCHECK-NEXT: end\n", "b a\n\na\nend\n") or "")

    def test_text_from_the_input_stays_text(self):
        for tail in ("{{x}}", "[[x]]", "RUN: false"):
            fixed = self.repaired("CHECK: op\nCHECK-NEXT: end\n", f"op {tail[:-1]}?\n\nop {tail}\nend\n", "--force")
            self.assertEqual(fixed, "CHECK: op\nCHECK: op\nCHECK-NEXT: end\n")

    def test_it_declines_mismatches_and_doubts(self):
        self.assertIsNone(self.repaired("CHECK: a\n", "b\n", "--force"))
        doubtful = "CHECK-COUNT-2: a\nCHECK-NOT: a\n", "a a a\n"
        self.assertIsNone(self.repaired(*doubtful))
        self.assertIn(b"doubtful", self.on_pair("fix", *doubtful).stderr)
        self.assertIsNotNone(self.repaired(*doubtful, "--force"))

    def test_a_passing_file_is_left_alone(self):
        done = self.on_pair("fix", "CHECK: a\n", "a\n", "-o", "fixed")
        self.assertEqual((done.returncode, done.stdout, (self.folder / "fixed").exists()), (0, b"", False))

    @unittest.skipUnless(shutil.which("patch"), "patch is not installed")
    def test_the_patch_applies(self):
        check = "".join(f"; note {n}\r\n" for n in range(9)) + "; CHECK: load\r\n; CHECK-NEXT: store\r\n" + "; gap\r\n" * 9
        check += "; CHECK: mov\r\n; CHECK-NEXT: ret"
        text = DECOY + "mov a\n\nmov b\nret\n"
        expected = self.repaired(check, text, "--force")
        self.assertEqual(self.call("patch", "-p0", "--binary", stdin=self.on_pair("fix", check, text, "--force").stdout).returncode, 0)
        self.assertEqual((self.folder / "check").read_bytes().decode(), expected)

    def test_writing_in_place(self):
        check = "CHECK: load\nCHECK-NEXT: store\n"
        self.write(real=check)
        (self.folder / "link").symlink_to("real")
        os.chmod(self.folder / "real", 0o444)
        self.assertIn(b"read-only", self.call(WHYCHECK, "fix", "link", "--write", "--force", stdin=DECOY).stderr)
        self.assertEqual((self.folder / "real").read_text(), check)
        os.chmod(self.folder / "real", 0o754)
        self.assertEqual(self.call(WHYCHECK, "fix", "link", "--write", "--force", stdin=DECOY).returncode, 0)
        self.assertEqual((self.folder / "real").read_text(), "CHECK: load\n" + check)
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertEqual(((self.folder / "real").stat().st_mode & 0o777, sorted(os.listdir(self.folder))), (0o754, ["link", "real"]))

    def test_checks_that_another_run_line_shares_are_not_written_unasked(self):
        body = "; A: load\n; CHECK: load\n; CHECK-NEXT: store\n"
        flags = "--check-prefixes=CHECK,A", "--write", "--format=json"
        said = json.loads(self.on_pair("fix", RUN_TWICE.format("CHECK") + body, "load\nload a\nnop\nload b\nstore\n", *flags).stdout)
        self.assertEqual((said["written"], said["repair"]["shared_with"]), (False, [2]))
        self.assertEqual((self.folder / "check").read_text(), RUN_TWICE.format("CHECK") + body)
        for check, more in ((RUN_TWICE.format("CHECK") + body, ["--force"]), (RUN_TWICE.format("B") + body, [])):
            self.assertTrue(json.loads(self.on_pair("fix", check, "load\nload a\nnop\nload b\nstore\n", *flags, *more).stdout)["written"])

    def test_another_run_lines_not_keeps_its_range(self):
        check = RUN_TWICE.format("CHECK -check-prefix B") + "; A: top\n; CHECK: mov\n; B-NOT: b\n; A-NEXT: ret\n"
        self.assertNotIn("mov b", self.repaired(check, "top\nmov a\n\nmov b\nret\n", "--check-prefixes=CHECK,A", "--force"))

    def test_explain_shows_the_repair(self):
        pair = TWO_MOVS
        self.assertIn("+ CHECK: mov b", self.prose(*pair))
        self.assertEqual(self.explain(*pair)["repair"]["steps"], [{"kind": "lengthen", "check_line": 1}])


class ManyBlocks(Case):
    def test_each_block_is_repaired_as_it_would_be_alone(self):
        block = "CHECK-LABEL: @f{0}(\nCHECK: load\nCHECK-NEXT: add\n"
        for body, result in (("load a\nnop\nload b\nadd\n", "repaired"), ("load a\nnop\nload a\nadd\n", "needs-force")):
            said = [json.loads(self.on_pair("fix", "".join(map(block.format, range(count))), "".join(f"@f{n}(\n{body}" for n in range(count)),
                                            "--format=json").stdout) for count in (5, 12)]
            self.assertEqual([each["result"] for each in said], [result] * 2)
            few, many = (each["repair"] or each["forced_repair"] for each in said)
            self.assertEqual((many["steps"][:5], many["accepts"][:5], len(many["steps"])), (few["steps"], few["accepts"], 12))
