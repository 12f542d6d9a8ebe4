"""`whycheck update` with the real compilers. The referees are lit and LLVM's FileCheck."""
import difflib
import json
import re
import shlex
import shutil
import unittest

import programs
from harness import LIT, REAL, WHYCHECK, Case, find_llvm, needs_lit
from suites import ON_LIT_LLVM, PLAIN, TOOLS

OPT = "; RUN: opt -S %s | FileCheck %s\n"
TWO = "define i32 @f(i32 %x) {\n  %y = mul i32 %x, 2\n  ret i32 %y\n}\n\ndefine i32 @g(i32 %x) {\n  ret i32 %x\n}\n"
needs_tools = unittest.skipUnless(all(map(find_llvm, ("opt", "llc", "clang", "mlir-opt"))), "LLVM 22's opt, llc, clang and mlir-opt are not installed")


class Updating(Case):
    def update(self, *words, status=0):
        done = self.call(WHYCHECK, "update", "--format=json", *words)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertEqual(list(self.folder.rglob("whycheck_trial_*")), [])
        said = json.loads(done.stdout)
        return said["tests"][0] if len(said.get("tests", [])) == 1 else said

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def assert_passes(self, name):
        done = self.call(LIT, "-v", "--path", TOOLS, name)
        self.assertEqual(done.returncode, 0, done.stdout.decode())

    def generate(self, name, text, *flags):
        """Also requires that lit passes with LLVM's FileCheck, and that a second run changes nothing."""
        self.write(**{name: text, "lit.cfg": PLAIN.format("") + 'config.suffixes += [".cpp"]\n'})
        self.assertEqual(self.update(name, *flags, "--", "--path", TOOLS)["result"], "updated")
        made = self.read(name)
        self.assert_passes(name)
        self.assertEqual(self.update(name, *(flag for flag in flags if flag != "--force"), "--", "--path", TOOLS)["result"], "unchanged")
        return made

    def refusal(self, name, text, *flags):
        self.write(**{name: text})
        said = self.update(name, *flags, status=1)
        self.assertEqual((said["result"], self.read(name)), ("refused", text))
        return said


@needs_lit
@needs_tools
class AwkwardOutput(Updating):
    def test_strings_that_are_used_in_another_order(self):
        self.generate("t.ll", '; RUN: llc -mtriple=x86_64-linux-gnu < %s | FileCheck %s\n@.str = private unnamed_addr constant [2 x i8] c"a\\00"\n'
                      '@.str.1 = private unnamed_addr constant [3 x i8] c"bc\\00"\ndeclare void @use(ptr)\n'
                      "define void @f() {\n  call void @use(ptr @.str.1)\n  call void @use(ptr @.str)\n  ret void\n}\n")

    def test_a_version_on_a_line_of_its_own(self):
        self.write(output="top\nName: clang version 3.9.0\nclang version 3.9.0\n")
        self.assertNotIn("3.9", self.generate("t.ll", "; RUN: FileCheck %s < %S/output\n"))

    def test_empty_modules(self):
        self.generate("t.mlir", "// RUN: mlir-opt %s | FileCheck %s\nmodule {\n  module {\n  }\n  module {\n    func.func @f() {\n      return\n    }\n  }\n}\n")

    def test_force_says_that_it_gives_up_a_not(self):
        self.write(**{"t.ll": "; RUN: opt -S %s | FileCheck %s\n; CHECK-LABEL: @f(\n; CHECK-NOT: udiv\n; CHECK: ret\n"
                              "define i32 @f(i32 %v) {\n  %m = udiv i32 %v, %v\n  ret i32 %m\n}\n", "lit.cfg": PLAIN.format("")})
        self.assertIn("was forbidden", self.update("t.ll", "--force", "--", "--path", TOOLS)["message"])


@needs_lit
@needs_tools
class Strictness(Updating):
    def assert_strict(self, name, comment, tool, source, names, body, anchored=False):
        """`names` matches what may be renamed, without its sigil. `body` matches each function, with the lines to mutate as its group."""
        # A check that is written by hand, for another prefix, keeps --match-full-lines out.
        extra = f"{comment} RUN: echo by hand | FileCheck %s --check-prefix=OWN\n{comment} OWN: hand\n" * anchored
        made = self.generate(name, f"{comment} RUN: {tool} | FileCheck %s\n{extra}{source}", *["--prefixes=CHECK"] * anchored)
        flags = ["--match-full-lines"] * ("--match-full-lines" in made)
        output = self.call(*shlex.split(f"{TOOLS}/{tool}".replace("%s", shlex.quote(str(self.folder / name))))).stdout.decode()
        passes = lambda text: self.call(REAL, name, "--dump-input=never", *flags, stdin=text).returncode == 0
        self.assertTrue(passes(output))
        renamed = re.sub(names, lambda name: name[0] if name[0] == "T" else re.sub(r'("?)$', r"7\1", name[0], count=1), output, flags=re.M)
        self.assertNotEqual(renamed, output)
        self.assertTrue(passes(renamed), renamed)

        tried = 0
        for function in re.finditer(body, output, re.M | re.S):
            text = function[1]
            spans = {found.span(): found[0] for found in re.finditer(names, text, re.M)}
            counts = [found[0] for found in re.finditer(names, re.sub("; preds = .*", "", function[0]), re.M)]
            is_only_mention = lambda at: any(begin <= at < end and (counts.count(word) == 1 or word == "T") for (begin, end), word in spans.items())
            tokens = [token for token in re.finditer(r"; preds = .*|\w+|[^\w\s]", text) if not token[0].startswith("; preds")]
            mutants = [text[:token.start()] + other + text[token.end():] for token in tokens if not is_only_mention(token.start())
                       for other in ([token[0] + "7"] if token[0].isalnum() else [""])]
            lines = text.splitlines(keepends=True)
            for at, line in enumerate(lines):
                # In IR, only a name comes before a label's colon, and only a comment after it.
                longer = [] if name.endswith((".ll", ".cpp")) and "llc" not in tool and re.match(r"\S", line) else [["  tail " + line], [line[:-1] + " x\n"]]
                mutants += ["".join(lines[:at] + new + lines[at + 1:]) for new in ([], [line, line], [line, "  nop\n"], *longer)]
            survivors = [mutant for mutant in mutants if passes(output[:function.start(1)] + mutant + output[function.end(1):])]
            self.assertEqual([list(difflib.unified_diff(lines, each.splitlines(True), n=0))[2:] for each in survivors], [])
            tried += len(mutants)
        self.assertGreater(tried, 100)
        return made

    IR_NAMES = r'(?<=%)(?!struct|"struct|0 \{)("[^"]*"|[\w.]+)|^("[^"]*"|[\w.]+)(?=:)|(?<=!)\d+'
    IR_BODY = r"^define [^\n]*\n(.*?)^}"

    def test_opt(self):
        for anchored in (False, True):
            with self.subTest(anchored=anchored):
                made = self.assert_strict("t.ll", ";", "opt -S %s", programs.IR, self.IR_NAMES, self.IR_BODY, anchored)
                self.assertEqual(("--match-full-lines" in made, "{{^}}" in made), (not anchored, anchored))
                self.assertRegex(made, r"\[\[T:%.*\]\] = alloca %T,")

    def test_a_name_that_is_repeated_after_nine_others(self):
        narrow = self.generate("t.ll", OPT + TWO)
        self.assertNotIn("--match-full-lines", self.generate("t.ll", narrow + programs.WIDE))
        self.assert_strict("u.ll", ";", "opt -S %s", programs.WIDE, self.IR_NAMES, self.IR_BODY)

    def test_clang(self):
        made = self.assert_strict("t.cpp", "//", "clang -g -S -emit-llvm --target=x86_64-linux %s -o -", programs.CPP, self.IR_NAMES, self.IR_BODY)
        self.assertRegex(made, r"(?s)LABEL[^\n]*@_ZNK6shapes3Box4areaEv\([^\n]*(\n//[^\n]*)+\nint Box::area")

    def test_mlir_opt(self):
        for anchored in (False, True):
            with self.subTest(anchored=anchored):
                made = self.assert_strict("t.mlir", "//", "mlir-opt --split-input-file %s", programs.MLIR, r"(?<=[%^])\w+", r"^  func.func [^\n]*\n(.*?)^  }$", anchored)
        # The two branches print the same name, for two values.
        output = self.call(f"{TOOLS}/mlir-opt", "--split-input-file", "t.mlir").stdout.decode()
        one_renamed = re.sub(r"%2( = arith.mulf.*\n.*)%2", r"%other\1%other", output)
        self.assertEqual((one_renamed != output, self.call(REAL, "t.mlir", stdin=one_renamed).returncode), (True, 0))
        self.assertRegex(made, r"(?s)// -----\n// CHECK-LABEL")

    def test_llc(self):
        names = r"(?<=BB)\d+_\d+|(?<=%bb\.)\d+|(?<=func_end)\d+|(?<=[#/] %)(?!bb)\w+$"
        for triple in ("x86_64-linux", "aarch64-linux", "riscv64-linux"):
            with self.subTest(triple):
                self.assert_strict("t.ll", ";", f"llc -mtriple={triple} %s -o -", programs.FOR_LLC, names, r"^count2?:[^\n]*\n(.*?)^\.Lfunc_end")

    def test_other_ways_to_print(self):
        for name, comment, tool, source, mark in (
            ("a.ll", ";", "llc -mtriple=arm64-apple-macos < %s", programs.FOR_LLC, "NEXT:  _count2:"),
            ("g.ll", ";", "llc -mtriple=arm64-apple-macos < %s", "define <2 x double> @f() {\n  ret <2 x double> <double 1.1, double 2.2>\n}\n", "lCPI[["),
            ("b.ll", ";", "llc -mtriple=x86_64-windows-msvc < %s", programs.FOR_LLC, "NEXT:  count2:"),
            ("c.ll", ";", "llc -mtriple=x86_64 -asm-verbose=0 < %s", programs.FOR_LLC, "LABEL: count2:"),
            ("d.mlir", "//", "mlir-opt --split-input-file --mlir-print-op-generic %s", programs.MLIR, 'sym_name = "args"'),
            ("e.mlir", "//", "mlir-opt --split-input-file --mlir-print-debuginfo %s", programs.MLIR, "loc(#[[LOC"),
            ("f.mlir", "//", "mlir-opt %s", "%a = arith.constant 1 : i32\n%b = arith.addi %a, %a : i32\n", "arith.addi %[[C1_I32]], %[[C1_I32]]"),
        ):
            with self.subTest(tool):
                self.assertIn(mark, self.generate(name, f"{comment} RUN: {tool} | FileCheck %s\n{source}"))


@needs_lit
class PlainText(Updating):
    def test_any_text_stays_text_and_any_change_fails(self):
        lines = ["a {{b}} [[c]] [[[d]]] {{{", "", "\tRUN: false CHECK-NOT: a XFAIL: * END.", " ", "x\\", "{", "é // ----- expected-error"]
        self.write(out="\n".join(lines) + "\n")
        for flags in ("", " --strict-whitespace", " %if true %{ %}"):
            with self.subTest(flags):
                made = self.generate("t.test", f"# RUN: cat %S/out | FileCheck %s{flags}\n")
                words = re.findall(r"--[\w-]+", made.splitlines()[1])
                mutants = [lines[:at] + new + lines[at + 1:] for at, line in enumerate(lines) for new in ([], ["z", line], [line, "z"], ["z" + line], [line + "z"])]
                self.assertEqual([each for each in mutants if self.call(REAL, "t.test", *words, stdin="\n".join(each) + "\n").returncode != 1], [])

    def test_output_that_depends_on_the_tests_path_and_lines(self):
        self.write(tool='#!/bin/sh\necho "$1:$(grep -n "^bad" "$1")"\n')
        self.assertIn("{{.*}}t.test:[[@LINE-3]]:bad", self.generate("t.test", "RUN: sh %S/tool %s | FileCheck %s\nbad\n"))

    def test_a_failing_tool_and_no_output_leave_the_file_alone(self):
        for run, code, words in (
            ("sh -c 'echo a; exit 3' | FileCheck %s", "tool-failed", "status 3"), ("true | FileCheck %s", "empty-input", "no output"), ("echo a", "no-call", "no FileCheck call"),
            ("echo a | not FileCheck %s", "tool-failed", "under `not`"), ("date +%%N | FileCheck %s", "unsettled", "different each time"),
            ("echo a | FileCheck %s --implicit-check-not={{$}}", "unverified", "would fail"), ("echo a | FileCheck %s\nRUN: false\nXFAIL: *", "tool-failed", "XFAIL"),
        ):
            with self.subTest(run):
                said = self.refusal("t.test", f"RUN: {run}\n")
                self.assertEqual((said["code"], words in said["message"]), (code, True), said)

    def test_other_bytes_stay(self):
        made = self.generate("t.test", "\ufeff// RUN: echo a | FileCheck %s\r\n\tcode é")
        self.assertEqual(made.replace("\r\n", "|").split("|", 1)[1], "// RUN: echo a | FileCheck %s --match-full-lines|\tcode é||// CHECK-NOT: {{.}}|// CHECK: a|// CHECK-NOT: {{.}}|")
        self.assertTrue(made.startswith("\ufeff// NOTE: "))
        self.assertTrue(self.generate("u.test", "#!/bin/sh\n# RUN: echo a | FileCheck %s\n").startswith("#!/bin/sh\n# NOTE: "))

    def test_a_folder_has_only_its_generated_tests_updated(self):
        run = "RUN: cat %S/out | FileCheck %s\n"
        self.write(**{"s/out": "a\n", "s/a.test": run, "s/sub/b.test": run.replace("%S", "%S/.."), "s/hand.test": run + "CHECK: a\n", "s/moon.test": "REQUIRES: moon\n" + run})
        self.assertEqual(self.update("s", status=2)["error"]["code"], "no-tests")
        self.assertEqual([each["result"] for each in self.update("s/a.test", "s/moon.test", "s/sub/b.test")["tests"]], ["updated", "skipped", "updated"])
        self.write(**{"s/out": "b\n"})
        self.assertEqual([(each["file"], each["result"]) for each in self.update("s")["tests"]], [("s/a.test", "updated"), ("s/sub/b.test", "updated")])


@needs_lit
@needs_tools
class Editing(Updating):
    def changed_lines(self, before, after):
        return [line for line in difflib.unified_diff(before.splitlines(), after.splitlines(), n=0) if re.match(r"[-+]; CHECK", line)]

    def test_an_added_instruction_leaves_the_other_names_alone(self):
        def function(body):
            return "define i32 @f(i32 %0, ptr %1) {\n" + "".join(f"  {line}\n" for line in body) + "}\n"
        body = ["%10 = alloca i32", "%11 = alloca i32", "store i32 1, ptr %10", "store i32 2, ptr %11", "%20 = add i32 %0, 1", "%30 = add i32 %20, 1", "%40 = add i32 %30, 1", "%50 = mul i32 %40, %20", "ret i32 %50"]
        before = self.generate("t.ll", OPT + function(body))
        for old, new, lines in (
            ("  %10 = alloca i32\n", "  %9 = alloca i32\n  %10 = alloca i32\n", 1),
            ("  %30 = add i32 %20, 1\n", "  %25 = add i32 %0, 1\n  %30 = add i32 %20, 1\n", 1),
            ("  %30 = add i32 %20, 1\n", "  %25 = sub i32 %20, 1\n  %30 = add i32 %25, 1\n", 3),
            ("add i32 %20, 1", "add i32 %20, 5", 2),
        ):
            with self.subTest(new):
                changed = self.changed_lines(before, self.generate("t.ll", before.replace(old, new)))
                self.assertEqual(len(changed), lines, changed)

    def test_run_lines_share_a_prefix_where_they_agree(self):
        runs = "; RUN: opt -S %s | FileCheck %s --check-prefixes=ALL,O0\n; RUN: opt -S -passes={} %s | FileCheck %s --check-prefixes=ALL,O1\n"
        labels = lambda text: re.findall(r"(\w+)-LABEL.*@(\w+)", text)
        made = self.generate("t.ll", runs.format("instcombine") + TWO)
        self.assertEqual(labels(made), [("O0", "f"), ("O1", "f"), ("ALL", "g")])
        self.assertEqual(labels(self.generate("t.ll", made.replace("instcombine", "verify"))), [("ALL", "f"), ("ALL", "g")])

    def test_a_conflict_names_the_function(self):
        said = self.refusal("t.ll", OPT + OPT.replace("-S", "-S -passes=instcombine") + TWO)
        self.assertEqual(said["message"], "the RUN line on line 1 and the RUN line on line 2 differ in the function `f`, and no prefix tells them apart")
        self.assertIn("`h`", self.refusal("t.ll", OPT + OPT.replace("-S", "-S -passes=globaldce") + TWO + "define internal void @h() {\n  ret void\n}\n")["message"])

    def test_checks_by_others_need_force(self):
        by_hand = OPT + TWO.replace("  ret i32 %y", "; CHECK-LABEL: @f(\n  ret i32 %y ; CHECK: ret")
        clean = self.generate("t.ll", OPT + TWO)
        for text, author in ((by_hand, "by hand"), (clean.replace("; CHECK-NEXT:  }\n", "", 1), "by hand")):
            self.assertIn(author, self.refusal("t.ll", text)["message"])
            self.assertEqual(sorted(self.generate("t.ll", text, "--force").splitlines()), sorted(clean.splitlines()))

    def test_a_test_of_llvms_scripts_is_not_taken_over(self):
        said = self.refusal("t.ll", "; NOTE: Assertions have been autogenerated by utils/update_test_checks.py UTC_ARGS: --version 5\n" + OPT + TWO, "--force")
        self.assertEqual((said["code"], "utils/update_test_checks.py" in said["message"], "whycheck accept" in said["hint"]), ("other-generator", True, True))

    def test_force_keeps_each_check_that_nothing_replaces(self):
        ir = '@limit = constant i32 64\n' + TWO.replace("@g(i32 %x)", "@g(i32 %x) cold") + '!named = !{!0}\n!0 = !{i32 7}\n'
        body = "; CHECK-LABEL: @f(\n; CHECK: {}\n; CHECK-LABEL: @g(\n; CHECK: ret\n"
        head, tail = "; CHECK: @limit = constant i32 64\n", "; CHECK: attributes #0 = { cold }\n; CHECK: !0 = !{i32 7}\n"
        changes = [("i32 64", "i32 65"), (" cold {", " hot {"), ("i32 7}", "i32 8}"), ("%x, 2", "%x, 3")]
        for why, text, flags, caught in (
            ("checks that pass", OPT + head + body.format("mul") + ir + tail, [], changes),
            ("a stale check above", OPT + head + body.format("shl") + ir + tail, [], changes),
            ("a NOT over the whole output", OPT + "; CHECK-NOT: declare\n" + ir, [], [("@limit", "declare void @a()\n@limit"), ("!named", "declare void @z()\n!named")]),
            ("one function", OPT + head + body.format("mul") + ir + tail, ["--function=g"], changes[:3]),
            ("data in assembly", "; RUN: llc -mtriple=x86_64-linux < %s | FileCheck %s\n; CHECK-LABEL: f:\n; CHECK: leal\n; CHECK: limit:\n; CHECK-NEXT: .long 64\n" + ir, [], changes[:1]),
        ):
            with self.subTest(why):
                made = self.generate("t.ll", text, "--force", *flags)
                self.assertIn("LABEL: {{^}}define i32 @g(" if "opt" in text else "{{^}}g:", made)
                for old, new in caught:
                    self.write(**{"t.ll": "".join(line if "CHECK" in line else line.replace(old, new) for line in made.splitlines(True))})
                    self.assertIn(b"FAIL:", self.call(LIT, "--path", TOOLS, "t.ll").stdout, (old, made))

    def test_force_refuses_and_names_a_check_that_it_can_neither_replace_nor_keep(self):
        cold = TWO.replace("@g(i32 %x)", "@g(i32 %x) cold")
        for checks in ("; CHECK: @g(i32 %x) #[[A:[0-9]+]]\n; CHECK: attributes #[[A]] = { cold }\n", "; CHECK-LABEL: @g(\n; CHECK: attributes #0 = { hot }\n",
                       "; CHECK-LABEL: @g(\n; CHECK-LABEL: @gone(\n", ";\n; CHECK: Function Attrs: cold\n; CHECK-NEXT: define i32 @g(\n",
                       ";\n; CHECK: source_filename = [[NAME:.]]\n; CHECK-LABEL: @f(\n; CHECK: mul{{.*}}[[NAME]]\n", ";\n; CHECK: remark: inlined\n; CHECK-LABEL: @f(\n"):
            with self.subTest(checks):
                said = self.refusal("t.ll", OPT + checks + cold, "--force", "--", "--path", TOOLS)
                self.assertEqual((said["code"], "line 3" in said["message"]), ("unreplaced", True), said)

    def test_a_function_still_refers_to_the_definition_that_a_kept_check_spells(self):
        ir = "define i32 @f(ptr %p) {\n  %a = load i32, ptr %p, !range !0\n  %b = load i32, ptr %p, !range !1\n  ret i32 %a\n}\n!0 = !{i32 0, i32 5}\n!1 = !{i32 0, i32 9}\n"
        made = self.generate("t.ll", OPT + "; CHECK: !range !0\n; CHECK: !range !1\n; CHECK: !0 = !{i32 0, i32 5}\n" + ir, "--force")
        self.assertEqual(re.findall(r"CHECK.*!range (!0|\[\[)", made), ["!0", "[["])

    def test_function_finds_checks_that_have_no_label(self):
        made = self.generate("t.ll", OPT + "; CHECK: define i32 @f(\n; CHECK: ret\n; CHECK: define i32 @g(\n; CHECK: ret\n" + TWO, "--force", "--function=g")
        self.assertEqual((made.count("; CHECK: ret\n"), made.count("LABEL")), (1, 1))

    def test_a_test_of_the_same_name_in_a_folder_is_not_taken_as_named(self):
        by_hand = "RUN: echo hello world | FileCheck %s\nCHECK: hello\n"
        self.write(**{"dir/a.test": by_hand, "other/a.test": by_hand})
        self.assertEqual(self.update("--force", "dir", "other/a.test")["file"], "other/a.test")
        self.assertEqual(self.read("dir/a.test"), by_hand)

    def test_a_whole_function_by_hand_in_a_generated_file_needs_force(self):
        own = "; CHECK-LABEL: define i32 @h() {\n; CHECK-NEXT: ret i32 {{3|5}}\n; CHECK-NEXT: }\ndefine i32 @h() {\n  ret i32 3\n}\n"
        self.assertEqual(self.refusal("t.ll", self.generate("t.ll", OPT + TWO) + own, "--", "--path", TOOLS)["code"], "not-generated")

    def test_a_call_that_is_not_made_keeps_its_prefixes(self):
        runs = "; RUN: opt -S %s | FileCheck %s --check-prefixes=ALL,A\n; RUN: %if moon %{ opt -S %s | FileCheck %s --check-prefixes=ALL,B %}\n"
        self.assertEqual(self.refusal("t.ll", runs + TWO)["code"], "skipped-call")

    def test_values_that_are_named_like_prefixes(self):
        runs = "; RUN: opt -S %s | FileCheck %s --check-prefix=X\n; RUN: opt -S -passes=instcombine %s | FileCheck %s --check-prefix=Y\n"
        self.generate("t.ll", runs + TWO + "define void @h(i1 %dry_run, i1 %x.next) {\n  ret void\n}\n")

    def test_checks_are_not_put_where_they_would_change_the_program(self):
        parts = ['const char* raw = R"x(\nint f() {\n)x";\n', "/*\nint f() {\n*/\n", "// expected-warning@+2 {{unused}}\nint\nf(int x) { return 1; }\n"]
        run = "/* RUN: clang -Wunused-parameter -Xclang -verify -S -emit-llvm %s -o - | FileCheck %s\n */\n"
        made = self.generate("t.cpp", run + "".join(parts))
        self.assertEqual([part for part in parts if part not in made], [])

    def test_a_run_line_that_names_another_filecheck_is_refused(self):
        self.assertIn("another FileCheck", self.refusal("t.ll", OPT.replace("FileCheck", f"{TOOLS}/FileCheck") + TWO, "--", "--path", TOOLS)["message"])

    def test_function_limits_the_update(self):
        clean = self.generate("t.ll", OPT + TWO)
        both = clean.replace("mul i32 %x, 2", "mul i32 %x, 3").replace("  ret i32 %x\n", "  ret i32 0\n")
        self.write(**{"t.ll": both})
        self.assertIn("`f` were left out, and still fail", self.update("t.ll", "--function=g", "--", "--path", TOOLS)["message"])
        self.assertEqual(self.changed_lines(both, self.read("t.ll")), ["-; CHECK-NEXT:    ret i32 [[X]]", "+; CHECK-NEXT:    ret i32 0"])

    def test_function_does_not_break_a_check_that_passed(self):
        reaches_into_g = "; CHECK-LABEL: @f(\n; CHECK: ret i32 %x\n"
        self.assertEqual(self.refusal("t.ll", OPT + reaches_into_g + TWO, "--function=g", "--", "--path", TOOLS)["code"], "unverified")

    def test_function_leaves_checks_by_hand_alone_then_and_later(self):
        by_hand = "; CHECK-LABEL: @f(\n; CHECK: mul\n"
        made = self.generate("t.ll", OPT + by_hand + TWO, "--function", "g")
        self.assertEqual(("--function=g" in made.splitlines()[0], OPT + by_hand in made), (True, True))
        self.assertIn(by_hand, self.generate("t.ll", made.replace("  ret i32 %x\n", "  ret i32 0\n")))
        self.assertIn("`h`", self.refusal("u.ll", OPT + TWO, "--function=h", "--", "--path", TOOLS)["message"])
        made = self.generate("t.cpp", "// RUN: clang -S -emit-llvm %s -o - | FileCheck %s\n" + programs.CPP, "--function=Box::area")
        self.assertEqual(made.count("CHECK-LABEL"), 1)

    @unittest.skipUnless(shutil.which("patch"), "patch is not installed")
    def test_check_prints_the_patch_and_writes_nothing(self):
        self.write(**{"t.ll": OPT + TWO})
        done = self.call(WHYCHECK, "update", "--check", "t.ll")
        self.assertEqual((done.returncode, self.read("t.ll")), (1, OPT + TWO))
        self.call("patch", "-p0", stdin=done.stdout)
        done = self.call(WHYCHECK, "update", "--check", "t.ll")
        self.assertEqual((done.returncode, done.stdout), (0, b""))

    def test_a_suite_on_lit_llvm_in_a_build_folder(self):
        self.write(**{"src/t.ll": OPT + TWO, "build/lit.site.cfg.py": ON_LIT_LLVM.format("True") + f"config.test_source_root = '{self.folder}/src'\n"})
        self.assertEqual(self.update("build/t.ll")["file"], "src/t.ll")
        self.assertEqual(self.call(LIT, "build").returncode, 0)


REFS = ('@a = private constant [2 x i8] c"a\\00"\n@b = private constant [2 x i8] c"b\\00"\n'
        "define ptr @f() cold {\n  ret ptr @a, !hint !0\n}\ndefine ptr @g() cold {\n  ret ptr @b, !hint !1\n}\n!0 = !{i32 1}\n!1 = !{i32 2}\n")


@needs_lit
@needs_tools
class Definitions(Updating):
    def edited(self, text, old, new):
        return "".join(line if "CHECK" in line else line.replace(old, new) for line in text.splitlines(True))

    def test_function_takes_only_what_it_refers_to(self):
        made = self.generate("t.ll", OPT + REFS, "--function=g")
        self.assertEqual(re.findall(r'CHECK.*(c"\w|cold|i32 \d)', made), ['c"b', "cold", "i32 2"])
        both = self.generate("t.ll", made, "--function=f")
        self.assertEqual(re.findall(r'CHECK.*(c"\w|cold|i32 \d)', both), ['c"a', 'c"b', "cold", "i32 1", "i32 2"])

    def test_function_does_not_accept_a_change_for_another(self):
        made = self.generate("t.ll", OPT + REFS)
        self.assertEqual(self.generate("t.ll", self.edited(made, "i32 2}", "i32 3}"), "--function=g"), made.replace("i32 2}", "i32 3}"))
        self.assertEqual(self.refusal("t.ll", self.edited(made, "i32 1}", "i32 3}"), "--function=g", "--", "--path", TOOLS)["code"], "out-of-scope")

    def test_names_of_definitions_survive_renumbering(self):
        made = self.generate("t.ll", OPT + REFS)
        more = self.generate("t.ll", self.edited(made, "ret ptr @a, !hint !0", "ret ptr @a, !dereferenceable.x !7, !hint !0") + "!7 = !{i32 7}\n")
        self.assertEqual([line for line in made.splitlines() if line not in more.splitlines() and "ret ptr @" not in line], [])

    def test_run_lines_that_differ_only_outside_functions_get_prefixes(self):
        runs = "".join(f"// RUN: clang --target=x86_64-linux -march={cpu} -S -emit-llvm %s -o - | FileCheck %s\n" for cpu in ("k8", "haswell"))
        made = self.generate("t.c", runs + "int f(void) { return 1; }\n")
        self.assertEqual((made.count("LABEL"), re.findall(r"(\w+)-DAG: attributes", made), "--check-prefixes=CHECK,CHECK2" in made), (1, ["CHECK1", "CHECK2"], True))

    def test_variables_outlive_a_label_under_var_scope(self):
        self.assertIn("[[$ATTR0]]", self.generate("t.ll", OPT.replace("%s\n", "%s --enable-var-scope\n") + REFS))

    def test_unknown_lines_are_checked_as_text(self):
        self.write(**{"t.ll": "; RUN: sh -c 'echo remark: folded; opt -S' < %s | FileCheck %s\n" + TWO})
        self.assertIn("1 line outside any function is checked as text", self.update("t.ll")["message"])
        self.assertIn("; CHECK: remark: folded\n", self.read("t.ll"))

    def test_no_folder_in_any_form(self):
        for tool in ("-emit-llvm", ""):
            with self.subTest(tool):
                text = f"// RUN: clang --target=x86_64-linux -g -S {tool} '%s' -o - | FileCheck '%s'\nconst char* f(void) {{ return __FILE__; }}\n"
                made = self.generate("caf\u00e9 two/t.c", text)
                self.assertNotRegex(made, rf"caf|two|{self.folder.name}|version \d")
                self.write(**{"elsewhere/deeper/t.c": made})
                self.assert_passes("elsewhere/deeper/t.c")

    def test_diagnostics_survive_a_line_above(self):
        made = self.generate("t.c", "// RUN: clang -fsyntax-only -Wall %s 2>&1 | FileCheck %s\nvoid f(int x) { if (x = 1) {} }\n")
        self.write(**{"t.c": made.replace("void f(int x) {", "// A remark.\nvoid f(int x) {", 1)})
        self.assert_passes("t.c")

    def test_filters(self):
        for flags, expected in ((["--filter=mul|ret i32 %y"], ["mul", "ret"]), (["--filter-out", r"\bmul"], ["ret", "}", "ret", "}"]), (["--filter-out-after=mul"], ["mul", "ret", "}"])):
            with self.subTest(flags):
                made = self.generate("t.ll", OPT + TWO, *flags)
                self.assertEqual(re.findall(r"CHECK(?:-NEXT)?:.*?(mul|ret|})", made), expected)
                self.assertEqual(self.update("t.ll", "--", "--path", TOOLS)["result"], "unchanged")
        self.assertEqual(self.refusal("t.ll", OPT + TWO, "--filter=(", "--", "--path", TOOLS)["code"], "usage")

    def test_failed_takes_the_generated_tests_that_fail(self):
        made = self.generate("t.ll", OPT + TWO)
        self.write(**{"passes.ll": made, "t.ll": self.edited(made, "%x, 2", "%x, 3"), "hand.ll": OPT + "; CHECK: sdiv\n" + TWO})
        self.call(WHYCHECK, "run", "hand.ll", "passes.ll", "t.ll", "--", "--path", TOOLS)
        self.assertEqual(self.update("--failed")["file"], "t.ll")
        self.assert_passes("t.ll")

    def test_run_lines_after_end_are_left_alone(self):
        late = "; RUN: opt -O2 -S %s | FileCheck %s --check-prefixes=CHECK,OLD\n"
        self.assertIn(late, self.generate("t.ll", OPT + "; END.\n" + late + TWO))

    def test_checks_of_the_first_release_pass_and_are_updated(self):
        old = ("; NOTE: Checks generated by `whycheck update`, which undoes edits to them.\n; RUN: opt -S %s | FileCheck %s --match-full-lines\n"
               "define i32 @f(i32 %x) cold {\n; CHECK-LABEL{LITERAL}: define i32 @f(\n; CHECK-SAME: i32 %[[ARG:[^ ,)]+]]) #0 {\n; CHECK-NEXT:   ret i32 %[[ARG]], !hint ![[HINT0:[0-9]+]]\n"
               "; CHECK-NEXT: }\n  ret i32 %x, !hint !0\n}\ndefine void @g() cold {\n; CHECK-LABEL: define void @g() #0 {\n; CHECK-NEXT:   ret void\n; CHECK-NEXT: }\n  ret void\n}\n!0 = !{}\n")
        self.write(**{"t.ll": old, "lit.cfg": PLAIN.format("")})
        self.assert_passes("t.ll")
        self.assertIn("%[[ARG:[^ ,)]+]]) #0 {", self.generate("t.ll", old, "--function=g"))
        self.assertIn("= { cold }", self.generate("t.ll", old))
