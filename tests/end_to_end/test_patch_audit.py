"""The audit of a change to tests, and the rules that need a whole suite. Each witness is put to the real FileCheck."""
import json
import os
import subprocess

from harness import DROP_IN, REAL, WHYCHECK, Case, needs_lit

OUTPUT = "define i32 @f(i32 %x) {\n  %a = shl i32 %x, 3\n  store i32 %a, ptr @g\n  ret i32 %a\n}\n"
OLD = "; CHECK-LABEL: @f(\n; CHECK-NEXT: [[A:%.*]] = shl i32 %x, 3\n; CHECK-NEXT: store i32 [[A]], ptr @g\n; CHECK-NEXT: ret i32 [[A]]\n"
RUN = "; RUN: cat %S/Inputs/out | FileCheck %s\n"
CONFIG = ("import lit.formats\nconfig.name = 's'\nconfig.test_format = lit.formats.ShTest()\nconfig.suffixes = ['.ll']\nconfig.excludes = ['Inputs']\n"
          "config.available_features.add('asserts')\nconfig.substitutions.append(('ROUNDTRIP', 'true'))\n"
          "if False:\n    config.available_features.update(['elsewhere', 'system-' + 'plan9'])\n")


class OldChecks(Case):
    def weakened(self, old, new, text=OUTPUT):
        self.write(old=old)
        said = json.loads(self.on_pair("audit", new, text, "--old-checks=old", "--reproducers=out", "--format=json").stdout)
        for each in said["findings"]:
            statuses = [self.call(REAL or DROP_IN, name, "--input-file", each["reproducer"]).returncode for name in ("old", "check")]
            self.assertEqual((each["rule"], statuses), ("weakened", [1, 0]))
        return [(each["check_line"], each["message"]) for each in said["findings"]]

    def test_each_way_to_loosen_a_check_has_a_witness(self):
        for was, now, line in ((", 3", ", {{[0-9]+}}", 2), (", ptr @g", "", 3), ("ret i32 [[A]]", "ret i32 {{.*}}", 4), ("ret i32 [[A]]", "ret i32 [[B:%.*]]", 4),
                               ("-NEXT: ret", ": ret", 4), ("; CHECK-NEXT: ret i32 [[A]]\n", "", 3)):
            with self.subTest(was):
                self.assertEqual([each[0] for each in self.weakened(OLD, OLD.replace(was, now))], [line])

    def test_checks_that_follow_the_output_are_no_finding(self):
        self.assertEqual(self.weakened(OLD.replace(", 3", ", 2"), OLD), [])
        self.assertEqual(self.weakened(OLD.replace("; CHECK-NEXT: ret", "; CHECK-NEXT: call void @gone()\n; CHECK-NEXT: ret"), OLD), [])

    def test_a_stale_check_that_is_loosened_is_one(self):
        ((line, message),) = self.weakened(OLD.replace(", 3", ", 2"), OLD.replace(", 3", ","))
        self.assertEqual((line, "`%a = shl i32 %x, 4`" in message), (2, True))

    def test_a_bare_label_is_one_finding_and_can_be_silenced(self):
        ((_, message),) = self.weakened(OLD, "; CHECK-LABEL: @f(\n")
        self.assertIn("No check is left for the body of `f`", message)
        self.assertEqual(self.weakened(OLD, "; COM: whycheck-ignore weakened\n; CHECK-LABEL: @f(\n"), [])


@needs_lit
class Branch(Case):
    def setUp(self):
        super().setUp()
        self.write(**{"s/lit.cfg": CONFIG, "s/Inputs/out": OUTPUT, "s/same.ll": "; RUN: false\n", "s/t.ll": RUN + OLD, ".gitignore": ".whycheck\nOutput\n.lit*\nbuild\n"})

    def git(self, *words, cwd="."):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *words], cwd=self.folder / cwd, check=True, capture_output=True,
                       env={**os.environ, "PATH": os.path.dirname(WHYCHECK) + os.pathsep + os.environ["PATH"]})

    def commit(self):
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "t"]):
            self.git(*words)

    def audit(self, *words):
        return json.loads(self.call(WHYCHECK, "run", "--audit", "--format=json", *words).stdout)

    def found(self, *words):
        return [(each["file"], each["rule"], each["check_line"]) for each in self.audit(*words)["findings"]]

    def change(self, old, new):
        self.write(**{"s/t.ll": old})
        self.commit()
        self.write(**{"s/t.ll": new})
        return [each["message"] for each in self.audit("--changed")["findings"] if each["rule"] == "lost-test"]

    def test_only_changed_tests_run_and_renames_are_followed(self):
        self.commit()
        self.assertEqual([self.audit("--changed=main")[key] for key in ("counts", "findings")], [{}, []])
        self.git("checkout", "-b", "work")
        self.git("mv", "s/t.ll", "s/moved.ll")
        self.write(**{"s/moved.ll": RUN + OLD.replace(", 3", "")})
        self.git("commit", "-am", "t")
        self.assertEqual((self.audit("--changed", "main")["counts"], self.found("s", "--changed=main")), ({"PASS": 1}, [("s/moved.ll", "weakened", 3)]))
        self.assertRegex(self.call(WHYCHECK, "run", "--audit", "--changed=main", "--format=short").stdout, rb"s/moved.ll:3:3: warning: .*\[weakened\]")
        self.assertEqual(json.loads(self.call(WHYCHECK, "run", "--audit", "--changed=main", "--format=sarif").stdout)["runs"][0]["results"][0]["ruleId"], "weakened")
        call = {"id": 1, "method": "tools/call", "params": {"name": "audit-changes", "arguments": {"since": "main"}}}
        self.assertEqual(json.loads(self.call(WHYCHECK, "mcp", stdin=json.dumps(call)).stdout)["result"]["structuredContent"]["totals"], {"weakened": 1})

    def test_a_check_file_and_a_part_of_a_test(self):
        split = "; RUN: sed -n '/^;--- [c]/,$p' %s | tail -n +2 > %t\n; RUN: FileCheck %t < %S/Inputs/out\n;--- checks\n"
        self.write(**{"s/t.ll": RUN.replace("%s", "%S/Inputs/checks"), "s/Inputs/checks": OLD, "s/u.ll": split + OLD})
        self.commit()
        self.write(**{"s/Inputs/checks": OLD.replace(", 3", ""), "s/u.ll": split + OLD.replace(", 3", "")})
        self.assertEqual([each for each in self.found("--changed") if each[1] == "weakened"], [("s/Inputs/checks", "weakened", 2), ("s/u.ll", "weakened", 5)])

    def test_a_renamed_prefix_is_followed(self):
        self.commit()
        self.write(**{"s/t.ll": RUN.replace("%s", "%s --check-prefix=NEW") + OLD.replace("CHECK", "NEW").replace(", 3", "")})
        self.assertEqual(self.found("--changed"), [("s/t.ll", "weakened", 3)])

    def test_a_run_line_that_is_gone_and_a_new_xfail(self):
        messages = self.change(RUN + RUN.replace("cat", "cat -u") + OLD, RUN + "; XFAIL: plan9\n" + OLD)
        self.assertEqual([each[:34] for each in messages], ["This RUN line is gone: `cat -u %S/", "This is new. Where it applies, any"])

    def test_a_prefix_that_is_gone(self):
        old = RUN.replace("%s", "%s --check-prefixes=CHECK,A") + OLD.replace("CHECK-NEXT", "A-NEXT")
        self.assertIn("The prefix `A` is gone", *self.change(old, RUN + "; CHECK-LABEL: @f(\n"))

    def test_a_function_that_has_become_trivial(self):
        self.write(**{"s/Inputs/out": "define i32 @f(i32 %x) {\n  ret i32 poison\n}\n"})
        self.assertIn("`f` is now only `ret i32 poison`", *self.change(RUN + OLD, RUN + "; CHECK-LABEL: @f(\n; CHECK-NEXT: ret i32 poison\n"))

    def test_a_changed_file_that_lit_leaves_out(self):
        self.commit()
        self.write(**{"s/new.test": RUN + OLD})
        self.assertEqual(self.found("--changed"), [("s/new.test", "uncollected-test", 1)])

    def test_old_findings_stay_out_in_a_worktree_a_submodule_and_an_ignored_folder(self):
        dead = RUN + OLD + "; CHECK-NXT: x\n"
        self.write(**{"s/t.ll": dead, "build/copy.ll": dead, "inner/t.ll": dead, "notes.txt": "a\n".encode("utf-16")})
        for words in (["init"], ["add", "."], ["commit", "-m", "t"]):
            self.git(*words, cwd="inner")
        self.commit()
        self.assertEqual([self.call(WHYCHECK, "lint", "--changed", *paths).returncode for paths in ([], ["notes.txt"])], [0, 0])
        self.write(**{".git/hooks/pre-commit": "#!/bin/sh\nexec whycheck lint --changed s/t.ll\n"})
        (self.folder / ".git/hooks/pre-commit").chmod(0o755)
        self.git("worktree", "add", "other")
        self.write(**{"other/s/t.ll": dead + "; a remark\n"})
        self.git("commit", "-am", "t", cwd="other")
        self.write(**{"other/s/t.ll": dead + "; CHECK-NXT: y\n"})
        self.assertRaises(subprocess.CalledProcessError, self.git, "commit", "-am", "t", cwd="other")

    def test_words_that_the_suite_does_not_know(self):
        self.write(**{f"s/{n}.ll": RUN + OLD + "; the vector is kept\n" for n in range(10)}, **{"s/same.ll": RUN + OLD + "; CHECK-NOT: vector\n; CHECK-NOT: vectors\n; RUN NOTHING\n"},
                   **{f"s/{name}.ll": f"; REQUIRES: {name}\n" + RUN + OLD for name in ("assrets", "elsewhere", "system-other", "disabled")},
                   **{"s/t.ll": RUN + "; RUN ROUNDTRIP\n" + OLD + "; CHECK-NOT: vecotr\n"})
        self.assertEqual(self.found("s"), [("s/assrets.ll", "undefined-feature", 1), ("s/t.ll", "broken-run-line", 2), ("s/t.ll", "misspelled-not", 7)])
        self.assertIn(("s/disabled.ll", "undefined-feature", 1), self.found("s", "--all-rules"))


class Limits(Case):
    def test_sarif_has_few_related_locations(self):
        self.write(t=RUN + "; CHECK: a\n" + "; CHECK-NXT: b\n" * 1200)
        (result,) = json.loads(self.call(WHYCHECK, "lint", "t", "--format=sarif").stdout)["runs"][0]["results"]
        self.assertEqual(len(result["relatedLocations"]), 100)

    def test_recent_syntax_counts_if_the_test_has_todays_too(self):
        for today, old in (("@llvm.lifetime.start.p0(ptr %x)", "@llvm.lifetime.end.p0(i64 4"), ("ptr captures(none)", "nocapture"), ("splat (i64 7)", "<i64 9, i64 9>")):
            self.write(**{name: f"; RUN: opt -S %s | FileCheck %s\n; CHECK: {text}\n; CHECK-NOT: {old}\n" for name, text in (("a", today), ("b", "x"), ("c", old))})
            said = json.loads(self.call(WHYCHECK, "lint", "a", "b", "c", "--all-rules", "--format=json").stdout)
            self.assertEqual([(each["file"], each["severity"]) for each in said["findings"]], [("a", "error"), ("b", "note")])
