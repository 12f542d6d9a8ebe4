"""What lets a large project take up `lint` and `run --audit`: totals, --changed, baselines, excludes, the config and --fix."""
import json
import os
import shutil
import unittest

from harness import BUILD, LIT, ROOT, WHYCHECK, Case, needs_lit
from suites import PLAIN, TOOLS

LIVE = "; RUN: opt %s | FileCheck %s\n; CHECK: a\n"
needs_git = unittest.skipUnless(shutil.which("git"), "git is not installed")


class Project(Case):
    def lint(self, *words, **more):
        return json.loads(self.call(WHYCHECK, "lint", "--format=json", *words, **more).stdout)

    def places(self, *words, **more):
        return [(each["file"], line) for each in self.lint(*words, **more)["findings"] for line in (each["check_line"], *each["also_on_lines"])]

    def git(self, *words, cwd="."):
        self.assertEqual(self.call("git", "-c", "user.name=t", "-c", "user.email=t@example.com", *words, cwd=cwd).returncode, 0)

    def commit(self, cwd="."):
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "t"]):
            self.git(*words, cwd=cwd)


class Totals(Project):
    def test_a_repeated_fault_is_one_finding_and_all_of_it_is_mended(self):
        self.write(a=LIVE + "; CHECK-NEXT x\n" * 12 + "; CHECK-NOT: .*\n", b=LIVE + "; CHECK-NEXT x\n")
        said = self.lint(".")
        self.assertEqual((said["totals"], said["findings"][0]["also_on_lines"]), ({"missing-colon": 2, "regex-outside-braces": 1}, list(range(4, 15))))
        self.assertRegex(self.call(WHYCHECK, "lint", ".").stdout.decode(), r"(?s)lines 4, 5, .* and\s+3\s+more.*\n +2  missing-colon\n +1  regex-outside-braces\n3 findings")
        self.assertEqual(len(self.call(WHYCHECK, "lint", ".", "--statistics").stdout.splitlines()), 3)
        self.assertEqual((len(self.lint(".", "--fix")["fixed"]), self.places(".")), (14, []))


@needs_git
class Changed(Project):
    def test_only_changed_lines_are_reported_and_mended(self):
        old = LIVE + "; CHECK-NOT x\n; ARM-NOT: y\n" + "code\n" * 9
        self.write(**{name: old for name in ("same", "edited", "moved", "d/é *", "prefix")})
        self.git("init", "-b", "main")
        self.assertEqual(len(self.places("--changed", ".")), 10)
        self.commit()
        self.assertEqual(self.places("--changed"), [])
        self.git("mv", "moved", "renamed")
        self.write(**{"edited": "\n" + old + "; CHECK-NOT z\n", "d/é *": old + "; CHECK-NOT z", "prefix": old + "; ARM-NOT: z\n", "new": LIVE + "; CHECK-NOT x\n"})
        changed = [("d/é *", 14), ("edited", 15), ("new", 3), ("prefix", 4)]
        self.assertEqual(self.places("--changed", "."), changed)
        self.assertEqual(self.places("--changed", cwd="d"), [("é *", 14)])
        self.git("checkout", "-b", "work")
        self.commit()
        self.assertEqual([self.places(*words) for words in (["--changed"], ["--changed", "main"], [".", "--changed=HEAD~1"])], [[], changed, changed])
        self.assertEqual(self.places("--changed", env={"PRE_COMMIT_FROM_REF": "main"}), changed)
        self.lint("--changed=main", "--fix")
        self.assertEqual((self.folder / "edited").read_text(), "\n" + old + "; CHECK-NOT: z\n")

    def test_a_change_to_a_run_line_that_kills_checks_is_reported(self):
        old = "; RUN: opt %s 2>&1 | FileCheck %s --check-prefixes=CHECK,AVX\n; CHECK: a\n; AVX-NOT: b\n; CHECK-NOT: warning:\n; OLD-NOT: c\n"
        self.write(a=old, b=old, c=old)
        self.commit()
        self.write(a=old.replace(",AVX", ""), b=old.replace("2>&1", ""), c=old.replace("opt", "opt -S"), added=old)
        self.git("add", ".")
        self.assertEqual(self.places("--changed"), [("a", 3), ("added", 5), ("b", 4)])

    def test_errors(self):
        self.write(t=LIVE)
        self.assertIn("needs a git repository", self.lint("--changed", env={"GIT_CEILING_DIRECTORIES": str(self.folder.parent)})["error"]["message"])
        self.commit()
        for revision in ("absent", "--output=x"):
            self.assertIn("nor a commit", self.lint(f"--changed={revision}")["error"]["message"])

    @unittest.skipUnless(shutil.which("pre-commit"), "pre-commit is not installed")
    def test_the_hooks_run_under_pre_commit(self):
        self.write(**{"hooks/.pre-commit-hooks.yaml": (ROOT / ".pre-commit-hooks.yaml").read_text(), "work/t.ll": "CHECK-NOT x\n", "work/notes.md": "\n"})
        for folder in ("hooks", "work"):
            self.commit(folder)
        self.write(**{"work/t.ll": "CHECK-NOT x\nCHECK-DAG y\n", "work/notes.md": "CHECK-NOT x\n"})
        self.git("add", ".", cwd="work")
        for hook, summary in (("whycheck-lint", b"1 finding in 1 file"), ("whycheck-lint-all", b"2 findings in 1 file")):
            done = self.call("pre-commit", "try-repo", "../hooks", hook, cwd="work", env={"PATH": f"{os.environ['PATH']}:{BUILD}", "PRE_COMMIT_HOME": f"{self.folder}/cache"})
            self.assertEqual((done.returncode, summary in done.stdout), (1, True), done.stdout)


class Baseline(Project):
    def test_it_survives_edits_elsewhere_and_hides_nothing_new(self):
        body = b"; CHECK: b\n; CHECK-NOT x\xff\n; ARM-NOT: y\n"
        self.write(**{"d/t": LIVE.encode() + body, "d/other": LIVE + "; CHECK-NOT x\n"})
        self.assertEqual(self.call(WHYCHECK, "lint", "d", "--write-baseline=known.json").returncode, 0)
        self.write(**{"d/t": (b"\n" + LIVE.encode() + b"; CHECK-NOT x\xff\n" + body.replace(b"NOT x", b"NOT \t x")).replace(b"\n", b"\r\n")})
        self.assertEqual(self.places("d", "--baseline=known.json"), [("d/t", 4)])
        self.assertEqual((self.places(".", "--baseline=../known.json", cwd="d"), self.lint("d", "--baseline=known.json")["in_baseline"]), ([("t", 4)], 3))
        self.lint("d/t", "--write-baseline=known.json")
        self.assertEqual(self.places("d", "--baseline=known.json"), [])

    def test_it_keeps_other_rules_is_not_linted_and_knows_a_prefix_that_has_grown(self):
        self.write(t=LIVE + "; CHECK-NOT: x.*y\n; OLD-NOT: b\n")
        for more in ([], ["--rules=unused-prefix"]):
            self.lint(".", "--write-baseline=known.json", *more)
            self.assertEqual(self.places(".", "--baseline=known.json"), [])
        self.write(t=LIVE + "; CHECK-NOT: x.*y\n; OLD-NOT: b\n; OLD-NOT: new\n")
        self.assertEqual(self.places(".", "--baseline=known.json"), [("t", 4)])

    def test_format_1_opens(self):
        self.write(t=LIVE + "; CHECK-NOT x\n", b='{"baseline":1,"findings":[{"file":"t","rule":"missing-colon","text":"; CHECK-NOT x","after":""}]}')
        self.assertEqual(self.places("t", "--baseline=b"), [])

    def test_no_other_file_is_overwritten(self):
        self.write(a=LIVE, b=LIVE, json="[]", newer='{"baseline":2}')
        for words in (["--write-baseline", "a"], ["--write-baseline", "json"], ["--write-baseline", "newer"], ["--baseline", "absent"]):
            self.assertEqual(self.lint(*words, "b")["error"]["code"], "bad-baseline")
        self.assertEqual((self.folder / "a").read_text(), LIVE)


class Config(Project):
    def test_excludes(self):
        names = ["a.ll", "gen/b.ll", "d/gen/c.ll", "d/e.s"]
        self.write(**{name: "CHECK-NOT x\n" for name in names})
        for pattern, left in (("gen", ["a.ll", "d/e.s"]), ("d/gen/", ["a.ll", "d/e.s", "gen/b.ll"]), ("*.ll", ["d/e.s"]), ("/gen", ["a.ll", "d/e.s", "d/gen/c.ll"]), ("**/gen/*.ll", ["a.ll", "d/e.s"])):
            with self.subTest(pattern):
                self.write(**{".whycheck.toml": ""})
                self.assertEqual([name for name, _ in self.places(".", "--exclude", pattern)], left)
                self.write(**{".whycheck.toml": f"exclude = ['{pattern}']"})
                self.assertEqual([name for name, _ in self.places(*(f"../{name}" for name in names), cwd="d")], [f"../{name}" for name in left])

    def test_the_nearest_config_chooses_rules_prefixes_and_the_dialect(self):
        text = LIVE + "; CHECK-NOT x\n; CHECK: {{\\d}}\n; GPU: a\n; GPU-NEXT y\n"
        self.write(**{"t": text, "d/sub/t": text, "d/.whycheck.toml": '\ufeffdisable = ["missing-colon"]\r\nprefixes = ["GPU"]\r\ndialect = "python"'})
        self.assertEqual(self.places("."), [("t", 3), ("t", 4), ("t", 5)])
        self.assertEqual(self.places("d", "--enable=missing-colon"), [("d/sub/t", 3), ("d/sub/t", 6)])
        self.assertEqual(self.places("t", "--config=d/.whycheck.toml"), [])
        self.assertEqual(json.loads(self.call(WHYCHECK, "audit", "d/sub/t", "--format=json", stdin="a d").stdout)["findings"], [])

    def test_a_fault_in_it_is_named_with_its_line(self):
        for line, words in (("exlude = []", "no setting"), ("rules = ['colon']", "no rule"), ("exclude = 'x'", "list of strings"), ("prefixes = ['A B']", "no prefix"), ("dialect = 3", "python"), ("rules = [", "array")):
            self.write(t=LIVE, **{".whycheck.toml": "# settings\n" + line})
            error = self.lint("t")["error"]
            self.assertEqual((error["code"], words in error["message"]), ("bad-config", True), error)
            self.assertIn(b".whycheck.toml:2:", self.call(WHYCHECK, "lint", "t").stderr)


@needs_lit
class AuditedRun(Project):
    def audit(self, *words):
        return json.loads(self.call(WHYCHECK, "run", "--audit", "--format=json", "s", *words).stdout)

    def test_fix_mends_what_passes_on_every_run_line(self):
        head = "; RUN: printf 'a\\nb\\nc\\n' | FileCheck %s\n; RUN: printf 'a\\nb\\nd\\n' | FileCheck %s\n; CHECK: a\n"
        left = {"s/one-line.test": head + "; CHECK-NOT d\n", "s/prose.test": head + "; CHECK-NOT needed, since names vary\n", "s/prefix.test": head + "; CHECKT: b\n",
                "s/skipped.test": "; RUN: %if moon %{ echo a | FileCheck %s %}\n" + head + "; CHECK-NEXT b\n", "s/stops.test": head + "; CHECK-NEXT b\n; RUN: false\n"}
        self.write(**left, **{"s/lit.cfg": PLAIN.format(""), "s/mended.test": head + "; CHECK b\r\n; CHECK-NEXT z\n; CHECK-NOT q", "s/rivals.test": head + "; CHECK-NEXT b\n; CHEKC: b\n"})
        said = self.audit("--fix")
        self.assertEqual([(each["file"], each["check_line"]) for each in said["fixed"]], [("s/mended.test", 4), ("s/mended.test", 6), ("s/rivals.test", 4)])
        self.assertEqual((self.folder / "s/mended.test").read_bytes().decode(), head + "; CHECK: b\r\n; CHECK-NEXT z\n; CHECK-NOT: q")
        self.assertEqual({name: (self.folder / name).read_text() for name in left}, left)
        self.assertEqual([each["file"] for each in said["findings"] if each["fails_when_mended"]], ["s/mended.test", "s/one-line.test", "s/rivals.test"])
        self.assertRegex(self.call(LIT, "s", "--path", TOOLS).stdout.decode(), r"Failed Tests \(1\):\s+s :: stops.test")

    def test_fix_goes_on_until_nothing_is_left_and_spares_loop_variables(self):
        loops = "; RUN: echo 'for @i = 0 op (@i)' | tr @ %% | FileCheck %s\n; CHECK: for %[[I:[a-z]]] =\n; CHECK: op (%[[I:[a-z]]])\n"
        self.write(**{"s/a.test": "; RUN: printf 'top\\nadd\\nret\\n' | FileCheck %s\n; CHECK: top\n; CHECK add\n; CHEKC-NEXT: ret\n; CHECK-NOT : x.*y\n", "s/loops.test": loops})
        self.assertEqual([each["file"] for each in self.audit("--fix")["findings"]], ["s/loops.test"])
        self.assertEqual(((self.folder / "s/a.test").read_text().splitlines()[2:], (self.folder / "s/loops.test").read_text()), (["; CHECK: add", "; CHECK-NEXT: ret", "; CHECK-NOT: x{{.*}}y"], loops))

    def test_a_file_that_lit_never_collects(self):
        test = "; RUN: true\n"
        self.write(**{f"s/{name}": test for name in ("lost.tst", "d/lost", "excluded.x", "Inputs/a.x", "part.inc", "old.test.disabled", "notes.md", "off/a.x")},
                   **{"s/lit.cfg": PLAIN.format("") + "config.excludes = ['excluded.x']", "s/off/lit.local.cfg": "config.unsupported = True", "s/a.test": "RUN: test -e %S/part.inc\n", "s/data.x": "text"})
        self.assertEqual([(each["file"], each["rule"]) for each in self.audit()["findings"]], [("s/d/lost", "uncollected-test"), ("s/lost.tst", "uncollected-test")])
        self.audit("--write-baseline=b", "--exclude=d")
        self.assertEqual([each["file"] for each in self.audit("--baseline=b")["findings"]], ["s/d/lost"])
