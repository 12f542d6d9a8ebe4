"""`whycheck lint`. A check that it calls dead is put to the real FileCheck, before and after `--fix`."""
import json
import shutil
import unittest

from harness import DROP_IN, MODULES, REAL, WHYCHECK, Case, needs_node, needs_real

RUN = "; RUN: opt %s | FileCheck %s\n"
LIVE = RUN + "; CHECK: a\n"

# line: (rule, what --fix makes of it)
FIRES = {
    "; CHECK-NOT x": ("missing-colon", "; CHECK-NOT: x"),
    "; CHECK-NEXT : x": ("missing-colon", "; CHECK-NEXT: x"),
    "; CHECK-NEXT; x": ("missing-colon", "; CHECK-NEXT: x"),
    "; CHECK-NEXT\uff1a x": ("missing-colon", "; CHECK-NEXT: x"),
    "; CHECK-COUNT-2 x": ("missing-colon", "; CHECK-COUNT-2: x"),
    "; CHECK-EMPTY": ("missing-colon", "; CHECK-EMPTY:"),
    "f(); // CHECK-DAG x::y": ("missing-colon", "f(); // CHECK-DAG: x::y"),
    "; CHECK-NEXT entry:": ("missing-colon", "; CHECK-NEXT: entry:"),
    "; CHECK ret void": ("missing-colon", None),
    "; CHECK-next: x": ("misspelled-directive", "; CHECK-NEXT: x"),
    "; check-not: x": ("misspelled-directive", "; CHECK-NOT: x"),
    "; CHECk: x": ("misspelled-directive", "; CHECK: x"),
    "; CHEKC-NEXT: x": ("misspelled-directive", "; CHECK-NEXT: x"),
    "; CHECK: a\n; CHEK: x": ("misspelled-directive", "; CHECK: a\n; CHECK: x"),
    "; CHECK-LABLE: x": ("misspelled-directive", "; CHECK-LABEL: x"),
    "; CHECK-NXT: x": ("misspelled-directive", "; CHECK-NEXT: x"),
    "; CHECKNEXT: x": ("misspelled-directive", "; CHECK-NEXT: x"),
    "; CHECK NEXT: x": ("misspelled-directive", "; CHECK-NEXT: x"),
    "; CHECK=NEXT: x": ("misspelled-directive", "; CHECK-NEXT: x"),
    "; CHECK-TIMES 2: x": ("misspelled-directive", "; CHECK-COUNT-2: x"),
    "; CHECK-TIMES-2: x": ("misspelled-directive", "; CHECK-COUNT-2: x"),
    "; CHECK\u2013NEXT: x": ("misspelled-directive", "; CHECK-NEXT: x"),
    "; RUN: opt %s | FileCheck %s 2>&1\n; CHECK-NOT: remark:": ("unpiped-stderr", None),
    "; RUN: opt %s | FileCheck %s --implicit-check-not=llvm.dbg.value": ("obsolete-syntax", None),
    "; CHECK-3: x": ("misspelled-directive", None),
    "; LABEL: @f": ("misspelled-directive", None),
    "; NEXT: x": ("misspelled-directive", None),
    **{line: ("broken-run-line", None) for line in (
        "; RUN opt %s | FileCheck %s", "; RUN; cat %t", "; Run: opt | FileCheck %s", "; RNU: opt | FileCheck %s", "; RUN: opt %s || FileCheck %s", "; RUN: opt %s > FileCheck %s", "; RUN : cat %t", "; RUN: not clang -x %s 2>&1 \\\n; RUN:   FileCheck %s", "; RUN: tool %s FileCheck %s",
        "; RUN: opt %s\n; RUN: | FileCheck %s", "; RUN: opt %s | FileCheck %s\n; RUN: --strict-whitespace", "; RUN: opt %s\n;   | FileCheck %s", "; RUN: opt \\\n;   -S %s\n; RUN: true")},
    "; CHECK-NOT: warning: b": ("unpiped-stderr", None),
    "; RUN: llc %s | FileCheck %s --implicit-check-not=warning:": ("unpiped-stderr", None),
    "; CHECK-NOT: call void @llvm.dbg.value(": ("obsolete-syntax", None),
    "; CHECK-NOT: load {{.*}}, %struct.s** %p": ("obsolete-syntax", None),
    "; CHECK-COUNT2: x": ("misspelled-directive", "; CHECK-COUNT-2: x"),
    "; CHECK{literal}: x": ("misspelled-directive", "; CHECK{LITERAL}: x"),
    "; CHECK-DAG-SAME: x": ("misspelled-directive", None),
    "; CHECK-TEXT: x": ("misspelled-directive", None),
    "; CHECK-64: x": ("unused-prefix", None),
    "\n; ARM-LABEL: x\n; ARM: y": ("unused-prefix", None),
    r"; CHECK-NOT: {{\bb\d+}}": ("perl-escape", "; CHECK-NOT: {{([[:<:]]|[[:>:]])b[0-9]+}}"),
    r"; CHECK-NOT: [[V:b[\w.]+]]x[[V]]": ("perl-escape", "; CHECK-NOT: [[V:b[[:alnum:]_.]+]]x[[V]]"),
    "; CHECK-NOT: b{.*}b": ("regex-outside-braces", "; CHECK-NOT: b{{.*}}b"),
    "; CHECK-NOT: b[0-9]+.*x": ("regex-outside-braces", "; CHECK-NOT: b{{[0-9]+}}{{.*}}x"),
    r"; CHECK-NOT: b\.b.*": ("regex-outside-braces", None),
    "; CHECK-NOT: b[0-9]{2}": ("regex-outside-braces", None),
    "; CHECK-NOT: ^b.*?b$": ("regex-outside-braces", None),
    "; CHECK{LITERAL}-NEXT: x": ("misspelled-directive", "; CHECK-NEXT{LITERAL}: x"),
    "; CHECK-SAME needed, since attributes vary": ("missing-colon", None),
    "\n; check: ret %x": ("misspelled-directive", None),
    r"; RUN: a | FileCheck %s --implicit-check-not='{{\d}}'": ("perl-escape", None),
    # Each of these has two readings, or would make FileCheck stop.
    **{f"; {word}: x": ("misspelled-directive", None) for word in ("CHECKT", "CHECX", "HECK", "CHECK-NOEXT", "CHECK-SME", "CHECK-NET", "CHECK-NEXT{{LITERAL}}")},
    **{f"; {line}": ("missing-colon", None) for line in (
        "CHECK MESSAGES: {{.*}} x", "CHECK-NEXT {LITERAL}: x", "CHECK offsets output (split to keep {{.*}} short)", "CHECK-LABEL @f([[X:%.*]])",
        "CHECK-LABEL and CHECK-NEXT", "CHECK-NOT; see PR1234", ";CHECK-NOT urem", "CHECK-NEXT {{(}}", "CHECK-NEXT use [[NOWHERE]]", "We would rather not use\n; CHECK-NEXT yet")},
    **{f"; CHECK-NOT: {text}": ("regex-outside-braces", None) for text in ("b .* p", "f(.*)", "[bc]+.*", "b{[0-9]+}}")},
    **{f"; CHECK-NOT: {{{{{regex}}}}}": ("perl-escape", None) for regex in (r"b\d+\n", r"b\src")},
    "; CHECK-NOT: [[gnu::cold]]": ("accidental-capture", r"; CHECK-NOT: {{\[\[}}gnu::cold]]"),
}
QUIET = [
    "; CHECK-NOT: error:\nerror:", "; CHECK-NOT: doThing:error:", "; RUN: opt %s\n; --check-prefix=A is not needed", "; RUN: bugpoint %s -compile-command FileCheck %s", "; SAFETY: ok",
    "; RUN lines need %s here.", "; FIXME: it crashes\n; RUN opt %s", "; RUN: opt %s\n; ---- a rule ----", "; RUN: %python run.py FileCheck %s", "; NEXT: we fold the add.",
    "; RUN: opt %s 2>&1 | FileCheck %s\n; CHECK-NOT: warning:", "; RUN: clang-tidy %s | FileCheck %s\n; CHECK-NOT: warning:", "; CHECK-NOT: call @error(",
    '; CHECK-NOT: !"float*"', "; CHECK-NOT: {{i8*}}", "; CHECK-NOT: declare void @llvm.dbg.value", "; RUN: a | FileCheck %s --check-prefix=A,B\n; A-NOT: x\n; B-NOT: x",
    "; RUN: TOOL_ROUNDTRIP\n; A-NOT: x", "; RUN: a | filecheck %s\n; CHECK-NOT: {{\\d}}", "; RUN: { a; b; } | (cd x && FileCheck %s --check-prefix=A)\n; A-NOT: x",
    "; CHECK-NOT: jmp .+2", "; CHECK-NEXT instead.", "; CHECKS: were written by hand.", 's = "; CHECK-NEXT ret";',
    "; CHECK lines are below.", "; Check: that it is folded.", "; TODO: x", "; NOTE: %x", "; XCHECK-NEXT: x", "; CHECK-FIXME: x", "; C_HECK: x\n; C_HECK-NEXT: x", "; -CHECK: x", "; CHECK-NEXT#: x",
    "; COM: CHECK-NOT x", "CHECK(x == 1);", "entry:", "FOO: nop", "; CHECK{ LITERAL }: a", r"; CHECK-NOT: {{a\\b}} \d", "; CHECK-NOT{LITERAL}: .* [[a::b]]",
    "; CHECK-NOT: [4 x i8] {{.*}}", "; CHECK: a.*b", "; FIXME: opt %s | FileCheck %s --check-prefix=NEW\n; NEW-NEXT: x", "; https://example.com",
    "; COM: whycheck-ignore missing-colon -- on purpose\n; COM: really\n; CHECK-NOT x", "; CHECK-NOT x\n; COM: whycheck-ignore-file",
    "; RUN: opt %s | FileCheck \\\n; RUN:   -check-prefixes 'A,B' %s\n; A-NOT: x\n; B-NOT: x", "; RUN: opt|FileCheck %s --check-prefix=A>%t&&true\n; A-NOT: x",
    "; DEFINE: %{p} = A\n; DEFINE: %{go} = FileCheck %s --check-prefix=%{p}\n; RUN: %{go}\n; REDEFINE: %{p} = B\n; RUN: %{go}\n; A-NOT: x\n; B-NOT: x",
    "; RUN: %if x %{ a | FileCheck %s --check-prefix=A %} %else %{ b | FileCheck %s --check-prefix=B %}\n; A-NOT: x\n; B-NOT: x",
    *(f"; RUN: {hidden}\n; A-NOT: x\n; CHECK-TEXT: x" for hidden in (
        "a | FileCheck %s --check-prefix=%arch", "a | FileCheck %s %more_flags", "%check_clang_tidy %s", "%python run.py %s", "sh -c 'a | FileCheck %s $P'", "a | %FileCheck %s")),
]


class Lint(Case):
    def lint(self, *words, status=None):
        done = self.call(WHYCHECK, "lint", "--format=json", *words)
        said = json.loads(done.stdout)
        self.assertEqual(done.returncode, bool(said.get("findings")) if status is None else status, done.stdout)
        return said

    def rules(self, text, *flags):
        self.write(t=text)
        return [finding["rule"] for finding in self.lint("t", *flags)["findings"]]

    def test_an_underscore_makes_filecheck_refuse_the_file(self):
        for word, status in (("CHECK_NEXT", 2), ("CHECK_COUNT-2", 2), ("CHECK_NXET", 0)):
            self.write(t=f"CHECK: a\n{word}: b\n")
            refused = [each for each in self.lint("t")["findings"] if "refuses" in each["message"]]
            self.assertEqual((self.call(REAL or DROP_IN, "t", stdin="a").returncode, 2 * len(refused)), (status, status))

    def test_what_fires_and_what_fix_makes_of_it(self):
        for line, (rule, mended) in FIRES.items():
            for head, end in (("", "\n"), ("\ufeff", "\r\n")):
                with self.subTest(line=line, end=end):
                    saved = lambda last: head + (LIVE + last + "\n\tcode \xe9").replace("\n", end)
                    self.assertEqual(self.rules(saved(line)), [rule])
                    said = self.lint("t", "--fix")
                    self.assertEqual((len(said["fixed"]), len(said["findings"])), (1, 0) if mended else (0, 1))
                    self.assertEqual((self.folder / "t").read_bytes(), saved(mended or line).encode())

    @needs_real
    def test_filecheck_skips_each_dead_check_and_runs_it_once_it_is_fixed(self):
        for line, (_, mended) in FIRES.items():
            if "gnu::" in line or "COUNT-2 " in line:  # FileCheck does not skip these.
                continue
            text = "a a bb b1x bzxbz" if "NOT" in (mended or "") else "a a"
            with self.subTest(line=line):
                self.write(dead=LIVE + line + "\n", woken=f"{LIVE}{mended}\n")
                self.assertEqual([self.call(REAL, name, stdin=text).returncode for name in ("dead", "woken")], [0, 1 if mended else 0])

    def test_what_is_quiet(self):
        for line in QUIET:
            with self.subTest(line=line):
                self.assertEqual(self.rules(LIVE + line + "\n"), [])

    def test_with_no_run_line_only_the_default_prefix_is_judged(self):
        self.assertEqual(self.rules("CHECK-NOT x\nARM-NEXT: y\nCHEKC: z\n"), ["missing-colon", "misspelled-directive"])

    def test_a_suffix_inside_the_prefix(self):
        text = RUN.replace("%s\n", "%s --check-prefix=CHECK-ARM\n") + "; CHECK-ARM: a\n; CHECK-NEXT-ARM: b\n"
        self.rules(text, "--fix")
        self.assertEqual((self.folder / "t").read_text(), text.replace("NEXT-ARM", "ARM-NEXT"))

    def test_rustc_revisions_are_prefixes(self):
        text = "//@ revisions: wide slim\n//@[slim] filecheck-flags: --check-prefix=MORE\n// CHECK: a\n// wide: b\n// MORE-NOT: c\n"
        self.assertEqual([self.rules(text + line) for line in ("", "// slim-NOT d", "// CHECK-SLIM: d")], [[], ["missing-colon"], ["unused-prefix"]])

    def test_the_dialect_is_not_guessed_behind_a_bare_substitution(self):
        self.assertEqual(self.rules("// RUN: TOOL_ROUNDTRIP\n// CHECK: x{{\\d+}}\n", "--fix"), [])
        self.assertIn("\\d", (self.folder / "t").read_text())

    def test_old_syntax_is_right_for_a_test_that_expects_it(self):
        self.assertEqual(self.rules(RUN + "; CHECK: load i8* %p\n; CHECK-NOT: store i8*\n"), [])

    def test_a_file_that_another_test_borrows_may_have_its_prefixes(self):
        self.write(a=LIVE + "; ARM-NOT: x\n", b="; RUN: x | FileCheck %S/a --check-prefix=ARM\n")
        self.assertEqual([len(self.lint(*paths)["findings"]) for paths in ("a", "ab")], [1, 0])

    def test_one_fix_can_uncover_the_next(self):
        self.rules(LIVE + "; CHECK-NOT a.*{{\\d}}\n", "--fix")
        self.assertEqual((self.folder / "t").read_text(), LIVE + "; CHECK-NOT: a{{.*}}{{[0-9]}}\n")

    def test_fix_leaves_what_may_be_meant(self):
        for why, text in (
            ("a substitution may enable it", RUN.replace("%s\n", "%s --check-prefixes=CHECK,%more\n") + "; CHECK: a\n; CHECK-EXT: x\n; CHECK-NOEXT: x\n; CHECK-LABLE: x\n"),
            ("it is too common for a slip", LIVE + "; CHEKC: x\n" * 4),
            ("it is a sentence", "// RUN: a | FileCheck %s --check-prefix=JSON\n// JSON offsets output (split to keep {{.*}} short)\n// JSON: a\n"),
            ("it would come first for one RUN line", RUN.replace("%s\n", "%s --check-prefixes=A,B\n") + RUN.replace("%s\n", "%s --check-prefix=B\n") + "; A: a\n; B-NEXT x\n; B: b\n"),
        ):
            with self.subTest(why):
                self.write(t=text)
                self.assertEqual((self.lint("t", "--fix")["fixed"], (self.folder / "t").read_text()), ([], text))

    def test_one_harmful_mend_does_not_hold_back_the_others(self):
        self.write(t=LIVE + "; CHECK-LABEL [[X:a]]\n; CHECK-NOT x\n")
        (left,) = self.lint("t", "--fix")["findings"]
        self.assertEqual((left["fixable"], "with variable definition" in left["message"]), (False, True))
        self.assertEqual((self.folder / "t").read_text(), LIVE + "; CHECK-LABEL [[X:a]]\n; CHECK-NOT: x\n")

    @unittest.skipUnless(shutil.which("patch"), "patch is not installed")
    def test_diff_prints_the_patch_and_writes_nothing(self):
        files = {"d/a": LIVE + "; CHECK-NOT x\n", "d/b": LIVE + "; CHEKC: y\n; CHECKT: z\n"}
        self.write(**files)
        done = self.call(WHYCHECK, "lint", "--diff", "--fix", self.folder / "d")
        self.assertEqual((done.returncode, {name: (self.folder / name).read_text() for name in files}), (1, files))
        self.assertEqual(self.lint("d", "--diff")["patch"], done.stdout.decode())
        self.assertEqual(self.call("patch", "-p0", "-f", stdin=done.stdout).returncode, 0)
        self.assertEqual([each["check_line"] for each in self.lint("d")["findings"]], [4])

    def test_rules_can_be_chosen(self):
        text = LIVE + "; CHECK-NOT x\n; CHECK-NOT: [[V:a]]\n; CHECK-NOT: .*\n"
        colon, capture, regex = "missing-colon", "capture-in-not", "regex-outside-braces"
        for flags, rules in (([], [colon, regex]), (["--all-rules"], [colon, regex, capture]), ([f"--rules={capture},{colon}"], [colon, capture]),
                             (["--enable", capture, "--disable", colon], [regex, capture])):
            self.assertEqual(self.rules(text, *flags), rules)
        self.assertIn("no rule", self.lint("t", "--rules=colon", status=2)["error"]["message"])
        self.write(t="COM: whycheck-ignore colon\nCHECK-NOT x\n")
        self.assertIn("`colon`, which is no rule", self.lint("t")["notes"][0])

    def test_a_finding_is_listed_once_and_a_bad_file_stops_nothing(self):
        twice = RUN + RUN.replace("%s\n", "%s --check-prefixes=CHECK,A\n") + "; CHECK-NOT: .*\n"
        self.write(**{"d/a": twice, "d/sub/b": twice, "d/utf16": twice.encode("utf-16"), "d/blob": b"\0\1", "d/.hidden": twice, "d/README.md": twice, "d/Output/c": twice})
        said = self.lint("absent", "d", "./d/a", "-j3")
        self.assertEqual([(each["file"], each["check_line"], each["column"]) for each in said["findings"]], [("d/a", 3, 14), ("d/sub/b", 3, 14)])
        self.assertEqual((said["files"], [each["file"] for each in said["unreadable"]]), (2, ["absent", "d/utf16"]))
        self.assertIn("UTF-16", said["unreadable"][1]["message"])
        self.lint("absent", status=2)

    def test_a_read_only_file_is_not_fixed_and_the_others_are(self):
        self.write(a="CHECK-NOT x\n", b="CHECK-NOT x\n")
        (self.folder / "a").chmod(0o444)
        said = self.lint("a", "b", "--fix")
        self.assertEqual([[each["file"] for each in said[key]] for key in ("findings", "unreadable", "fixed")], [["a"], ["a"], ["b"]])

    def test_text_and_html_keep_the_users_text_as_text(self):
        self.write(**{"<i>\033": "CHECK-NOT <i>\033[2J\n"})
        text, page = (self.call(WHYCHECK, "lint", ".", f"--format={form}").stdout for form in ("text", "html"))
        self.assertIn(b"missing-colon", page)
        self.assertEqual((b"\033" in text + page, b"<i>" in page), (False, False))
        self.assertIn(b"files read: 0 of 1", self.on_terminal(WHYCHECK, "lint", "."))

    @needs_node
    def test_sarif_is_valid(self):
        self.write(**{"a b#é.ll": "é // CHECK-NOT: [[gnu::cold]]\n", "clean": LIVE})
        logs = {name: self.call(WHYCHECK, "lint", "--format=sarif", *paths).stdout for name, paths in (("full", [".", self.folder / "absent"]), ("empty", ["clean"]))}
        self.write(**logs, wrong=logs["full"].replace(b'"error"', b'"fatal"'))
        schema = MODULES / "@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json"
        self.assertEqual(self.schema_faults(schema, *logs), "")
        self.assertIn("allowed values", self.schema_faults(schema, "wrong"))
        (result,) = json.loads(logs["full"])["runs"][0]["results"]
        self.assertEqual(result["locations"][0]["physicalLocation"], {"artifactLocation": {"uri": "a%20b%23%C3%A9.ll"}, "region": {"startLine": 1, "startColumn": 17, "endLine": 1, "endColumn": 30}})
        self.assertIn("use {{LITERAL}}.", result["message"]["text"])
        self.assertTrue(all(rule["fullDescription"]["text"] and rule["help"]["text"] for rule in json.loads(logs["full"])["runs"][0]["tool"]["driver"]["rules"]))

    def test_a_sarif_fingerprint_follows_its_line(self):
        def prints(text):
            self.write(t=text)
            return [each["partialFingerprints"] for each in json.loads(self.call(WHYCHECK, "lint", "--format=sarif", "t").stdout)["runs"][0]["results"]]
        (old,), (new, moved) = prints("CHECK-NOT x\n"), prints("CHECK-DAG y\n\n  CHECK-NOT x\n")
        self.assertEqual((old == moved, old == new), (True, False))
