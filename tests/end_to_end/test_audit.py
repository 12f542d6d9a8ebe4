"""`whycheck audit` and `run --audit`, and an example of each rule. Each reproducer is put to the real FileCheck."""
import json
import re

from harness import DROP_IN, REAL, ROOT, WHYCHECK, Case, needs_lit

FRAGILE = {"dag-order", "ambiguous-label", "environment"}
DAGS = "CHECK-DAG: [[A:%.*]] = load 1\nCHECK-DAG: [[B:%.*]] = load 16\nCHECK: add [[A]], [[B]]\n"


class Audit(Case):
    def audit(self, check, text, *flags):
        done = self.on_pair("audit", check, text, "--format=json", "--reproducers=out", *flags)
        said = json.loads(done.stdout)
        self.assertEqual(done.returncode, bool(said["findings"]))
        for finding in said["findings"]:
            self.assertEqual(finding["reproducer"] is not None, finding["rule"] in FRAGILE)
            if finding["reproducer"]:
                self.assertEqual(self.call(REAL or DROP_IN, "check", "--input-file", finding["reproducer"], *finding["flags"]).returncode, 1)
        return said

    def found(self, *arguments):
        return [(each["rule"], each["check_line"], each["fails_when_mended"]) for each in self.audit(*arguments)["findings"]]

    def test_each_rule_is_in_the_docs_and_has_an_example_that_fires_and_one_that_is_quiet(self):
        page = (ROOT / "docs/rules.md").read_text()
        examples = dict(re.findall(r"^--- (.*)\n((?:(?!--- ).*\n)*)", (ROOT / "tests/end_to_end/rule_examples.txt").read_text(), re.M))
        rules = json.loads(self.call(WHYCHECK, "lint", "--list-rules", "--format=json").stdout)["rules"]
        self.assertEqual(len(rules), 32)
        for facts in rules:
            rule = facts["rule"]
            with self.subTest(rule):
                self.assertIn(f"| `{rule}` | {facts['severity']} | {'on' if facts['default'] else 'off'} |", page)
                if rule in ("uncollected-test", "undefined-feature", "misspelled-not", "weakened", "lost-test"):  # test_adoption and test_patch_audit have these.
                    continue
                if (ROOT / f"cases/{rule}.check").exists():
                    check, text = ((ROOT / f"cases/{rule}.{kind}").read_text() for kind in ("check", "input"))
                else:
                    check, text = examples[f"{rule} fires"], examples.get(f"{rule} output", "x\n")
                findings = self.audit(check, text, "--all-rules")["findings"]
                self.assertEqual([(each["rule"], each["severity"]) for each in findings if each["severity"] != "note"], [(rule, facts["severity"])])
                self.assertEqual(self.found(examples[f"{rule} quiet"], text, "--all-rules"), [])

    def test_checks_that_fail_when_woken_come_first(self):
        check = "RUN: a | FileCheck %s\nCHECK: a\nCHECK-NEXT b\nCHECK-NOT: x.*\nCHECK-NOT: c.*\nARM-DAG: c\nMIPS-DAG: z\n"
        self.assertEqual(self.found(check, "a\nb\nc1\n"), [("regex-outside-braces", 5, True), ("unused-prefix", 7, True), ("missing-colon", 3, False),
                                                        ("regex-outside-braces", 4, False), ("unused-prefix", 6, False)])
        self.assertEqual((self.folder / "check").read_text(), check)

    def test_a_second_capture_is_weak_if_the_name_is_used_and_the_use_would_pass(self):
        check = "CHECK: [[A:%.+]] = add\nCHECK: use [[A]]\nCHECK: ret %[[A:.+]]\n"
        self.assertEqual([self.found(check, f"%a = add\nuse %a\nret %{name}\n") for name in "ab"], [[], [("redefined-capture", 3, True)]])
        for quiet in ("[[A:%.+]]:2 = op", "%x = phi [ [[A:%.+]]", "%b, [[A:%.+]] = op", "^bb1([[A:%.+]]: i32", "scf.forall ([[A:%.+]]) in (8)", "reduce(%x -> [[A:%.+]] : f32)", "dead [[A:%.+]]:gpr = OP"):
            self.assertEqual(self.found(f"CHECK: [[A:%.+]] = add\nCHECK: {quiet}\n", "%a = add\n" + quiet.replace("[[A:%.+]]", "%c"), "--all-rules"), [])

    def test_a_check_is_astray_only_if_the_test_ties_it_to_its_label(self):
        output = "define void @f() {\n  add\n}\ndefine void @g() {\n  mul\n}\n"
        inside = "; CHECK-LABEL: @f(\ndefine void @f() {\n  mul\n; CHECK: mul\n}\ndefine void @g() {\n}\n"
        unlabelled = "; CHECK-LABEL: @f(\ndefine void @f() {\n}\n; CHECK: mul\ndefine void @g() {\n}\n"
        self.assertEqual([self.found(check, output) for check in (inside, unlabelled)], [[("other-function", 4, None)], []])

    def test_a_number_that_is_cut_short(self):
        for taken in ("ret 1", "ret -1", "mov $1", "add #1", "ret %1"):
            self.assertEqual(self.found(f"CHECK: {taken}\n", f"{taken}6\n"), [("mid-token", 1, True)])

    def test_a_label_on_another_function_than_the_one_it_names(self):
        for label, text in (("foo:", "my_foo:\n ret\nfoo:\n trap\n"), ("@sum", "define @sum_all() {\n ret\n}\ndefine @sum() {\n trap\n}")):
            self.assertEqual(self.found(f"CHECK-LABEL: {label}\nCHECK: ret\n", text), [("ambiguous-label", 1, None)])

    @needs_lit
    def test_checks_that_split_file_cuts_out_are_audited_in_their_test(self):
        self.write(t="RUN: split-file %s %t\nRUN: echo ret 16 | FileCheck %t/a\n#--- a\nCHECK: ret 1\n")
        findings = json.loads(self.call(WHYCHECK, "run", "--audit", "t", "--format=json").stdout)["findings"]
        self.assertEqual([(each["rule"], each["file"], each["check_line"]) for each in findings], [("mid-token", "t", 4)])

    def test_a_leak_is_woken_in_the_function_that_uses_it(self):
        check = (ROOT / "cases/variable-leak.check").read_text()
        text = (ROOT / "cases/variable-leak.input").read_text()
        self.assertEqual([self.found(check, each)[0][2] for each in (text, text.replace("99", "0"))], [True, False])
        self.assertEqual(self.found(check, text, "--enable-var-scope"), [])

    def test_a_pair_that_fails_or_is_refused_still_gets_lints_findings(self):
        for check, text in (("CHECK: z\nCHECK-NOT x\n", "a\n"), ("\nCHECK-NOT x\n", "a\n"), ("CHECK: z\nCHECK-NOT x\n", "")):
            self.assertEqual(self.found(check, text), [("missing-colon", 2, None)])
        self.assertEqual(self.on_pair("audit", "CHECK: {{(}}\n", "a\n").returncode, 2)
        self.assertIn(b"\x1b[31merror", self.on_pair("audit", "CHECK: {{(}}\n", "a\n", "--color").stderr)

    def test_a_reproducer_keeps_the_other_bytes_and_has_the_calls_flags(self):
        (finding,) = self.audit(DAGS.replace("CHECK", "X"), "\t%a = load  1\r\n%b = load 16\r\nadd %a, %b", "--check-prefix=X", "--strict-whitespace=0")["findings"]
        self.assertEqual((self.folder / finding["reproducer"]).read_bytes(), b"%b = load 16\r\n\t%a = load  1\r\nadd %a, %b")

    def test_weak_findings_come_only_on_request(self):
        for rule, check, text in (
            ("not-range", 'CHECK: "-fast"\nCHECK-NOT: "-unsafe"\n', '"-unsafe" "-fast"\n'),
            ("mid-token", "CHECK: call @round\n", "call @round_down()\n"),
            ("ambiguous-label", "CHECK-LABEL: @f\nCHECK: add\nCHECK-LABEL: @f2\nCHECK: sub\n", "@f:\nadd\n@f2:\nsub\n"),
            ("ambiguous-label", "CHECK-LABEL: @f(\nCHECK: add\nCHECK-LABEL: @g(\n", "@f()\nadd\n@g()\ncall @g()\n"),
            ("environment", "CHECK-NOT: call\n", "; ModuleID = '/home/me/t.ll'\n"),
            ("environment", "CHECK: /home/me/t.ll\n", "error in /home/me/t.ll\n"),
        ):
            with self.subTest(check):
                self.assertEqual([[each[0] for each in self.found(check, text, *flags)] for flags in ([], ["--all-rules"])], [[], [rule]])

    def test_numbers_and_captured_names_that_are_cut_short(self):
        self.assertEqual(self.found("CHECK: [[V:%[0-9]+]] = load\nCHECK: align 1\nCHECK: ret [[V]]\n", "%1 = load\nalign 16\nret %12\n"), [("mid-token", 2, True), ("mid-token", 3, True)])
        self.assertEqual(self.found("CHECK: x = 1\nCHECK-SAME: 6\nCHECK: fneg\n", "x = 16\n%fneg.i = fneg %x\n"), [])

    def test_a_com_line_silences_these_rules_too(self):
        self.assertEqual(self.found("COM: whycheck-ignore dag-order\n" + DAGS, "%a = load 1\n%b = load 16\nadd %a, %b\n"), [])

    def test_the_survivors_are_the_mutants_that_filecheck_passes(self):
        lines = ["top", "f:", "add r1", "nop", "g:", "ret"]
        mutants = self.audit("CHECK-LABEL: f:\nCHECK-NEXT: add\nCHECK-LABEL: g:\nCHECK: ret\n", "\n".join(lines) + "\n", "--mutate")["mutants"]
        self.assertEqual([(block["label_line"], block["first_input_line"], block["last_input_line"], sum(block["tried"].values())) for block in mutants["blocks"]],
                         [(None, 1, 1, 2), (1, 2, 4, 9), (3, 5, 6, 5)])
        expected = set()
        for at, line in enumerate(lines):
            ways = {("delete", None): [], **{("change", word): [line.replace(word, word[:-1] + "?")] for word in re.findall(r"\w+", line)}}
            inputs = {way: lines[:at] + new + lines[at + 1:] for way, new in ways.items()}
            if at in (1, 2, 4):
                inputs["swap", None] = lines[:at] + [lines[at + 1], line] + lines[at + 2:]
            expected |= {(at + 1, *way) for way, text in inputs.items() if self.call(REAL or DROP_IN, "check", stdin="\n".join(text)).returncode == 0}
        self.assertEqual({(each["input_line"], each["op"], each["word"]) for block in mutants["blocks"] for each in block["survivors"]}, expected)

    def test_a_failing_input_is_not_mutated(self):
        done = self.on_pair("audit", "CHECK: sub\n", "add\n", "--mutate")
        self.assertEqual((done.returncode, b"FileCheck passes" in done.stderr), (2, True))

    def test_a_survivor_shows_its_line(self):
        text = self.on_pair("audit", "CHECK: add\n", "\tadd r1\r\nret\r\n", "--mutate").stdout.decode()
        self.assertRegex(text, r"line 1 +add r1\n +changed to +add r2\n +put below +ret\n")

    def test_outputs_that_must_pass_and_fail(self):
        self.write(check="CHECK: [[R:r.]] = shl\nCHECK-NEXT: ret [[R]]\nCHECK-NOT call\n", good="r1 = shl x, 3\nret r1\n", renamed="r2 = shl x, 3\r\nret r2", spaced="r1 = shl x, 3\nnop\nret r1\n",
                   mul="r1 = mul x, 8\nret r1\n", shift="r1 = shl x, 4\nret r1\n", lucky="r0 = shl y\nr1 = shl x, 3\nret r1\n", empty="")
        words = ["audit", "check", "--must-pass", "good", "renamed", "spaced", "--must-fail", "mul", "shift", "--must-fail=lucky", "empty"]
        graded = json.loads(self.call(WHYCHECK, *words, "--format=json").stdout)["graded"]
        self.assertEqual([(each["file"], each["check_line"]) for each in graded if not each["right"]], [("spaced", 2), ("shift", None)])
        for each in graded:
            self.assertEqual(self.call(REAL or DROP_IN, "check", "--input-file", each["file"]).returncode == 0, each["verdict"] == "pass")
        done = self.call(WHYCHECK, *words)
        self.assertEqual(done.returncode, 1)
        for shown in (r"extra +2 \+ nop", r"differs from good:\n.*\n.*- r1 = shl x, 3\n.*\+ r1 = shl x, 4", "lucky is caught at check:2:13, but only by a pitfall", "missing-colon", "accept 2 of 3 good outputs, and catch 3 of 4"):
            self.assertRegex(done.stdout.decode(), shown)
        self.assertEqual([self.call(WHYCHECK, "audit", "check", *more).returncode for more in (["--must-pass", "good", "--must-fail", "mul"], ["--must-fail", "absent"], ["--must-pass", "--must-fail", "mul"])], [0, 2, 2])

    @needs_lit
    def test_a_whole_suite(self):
        run = "RUN: printf '@a = load 1\\n@b = load 16\\nadd @a, @b\\n' | tr @ %% | FileCheck %s\n"
        self.write(**{"s/dag.test": run + run + DAGS, "s/idle.test": "RUN: true\nCHECK: a\n", "s/skipped.test": "REQUIRES: moon\nRUN: true\nCHECK: a\n",
                      "s/dead.test": "RUN: echo a | FileCheck %s\nRUN: echo a b | FileCheck %s\nRUN: echo z | not FileCheck %s\nCHECK: a\nCHECK-NOT b\n"})
        done = self.call(WHYCHECK, "run", "s", "--audit", "--format=json")
        findings = json.loads(done.stdout)["findings"]
        self.assertEqual((done.returncode, [(each["file"], each["rule"], each["fails_when_mended"]) for each in findings]),
                         (0, [("s/dead.test", "missing-colon", True), ("s/dag.test", "dag-order", None), ("s/idle.test", "no-filecheck", None)]))
        self.assertEqual(self.call(REAL, "s/dag.test", "--input-file", findings[1]["reproducer"]).returncode, 1)
        for form, mark in (("text", b"[dag-order]"), ("html", b">dag-order</span>"), ("sarif", b'"ruleId": "dag-order"')):
            self.assertIn(mark, self.call(WHYCHECK, "run", "s", "--audit", f"--format={form}").stdout)
