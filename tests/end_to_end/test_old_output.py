"""Diffs and edits that have the last passing output to go by: `--old-input`, and what `run` remembers."""
import json
import os
import random
import shutil

from harness import LIT, WHYCHECK, needs_lit
from suites import PLAIN, TOOLS
from test_review import ReviewCase

# From the checks alone, the second store cannot be told from a changed first one.
CHECKS = "CHECK: store i32 1, ptr %a\nCHECK: ret\n"
OLD = "store i32 1, ptr %a\nstore i32 2, ptr %a\nret\n"
NEW = "store i32 2, ptr %a\nret\n"


def function(*lines):
    return "define i32 @f(i32 %a) {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


class OldInput(ReviewCase):
    def with_old(self, command, check, old, new, *flags):
        self.write(old=old)
        return self.on_pair(command, check, new, "--old-input=old", *flags)

    def said(self, check, old, new, command="explain"):
        return json.loads(self.with_old(command, check, old, new, "--format=json").stdout)

    def edits(self, check, old, new):
        return [(edit["op"], edit["check_line"], edit["input_line"]) for edit in self.said(check, old, new)["edits"]]

    def test_a_lost_line_is_told_from_a_changed_one(self):
        self.assertEqual([edit["op"] for edit in self.explain(CHECKS, NEW)["edits"]], ["changed"])
        self.assertEqual(self.edits(CHECKS, OLD, NEW), [("missing", 1, None)])
        self.assertEqual(self.edits(CHECKS, OLD, "store i32 3, ptr %a\n" + NEW), [("changed", 1, 1)])
        self.assertEqual(self.edits(CHECKS, OLD, NEW.replace("ret", "store i32 2, ptr %a\nret")), [("changed", 1, 1)])

    def test_accept_gives_no_look_alike_to_a_check_and_needs_no_force_for_its_own_line(self):
        self.assertEqual(self.said(CHECKS, OLD, NEW, "accept")["result"], "needs-force")
        new = "store i32 3, ptr %a\n" + NEW
        self.assertEqual(json.loads(self.on_pair("accept", CHECKS, new, "--format=json").stdout)["result"], "needs-force")
        said = self.said(CHECKS, OLD, new, "accept")
        self.assertEqual((said["result"], said["edits_guessed"]), ("accepted", False))
        self.assertIn("+CHECK: store i32 3, ptr %a", said["patch"])

    def test_the_old_side_is_the_true_line_and_unchecked_changes_are_shown_but_not_renumbering(self):
        old = function("%1 = add i32 %a, 1", "%2 = sub i32 %1, 7", "%3 = mul i32 %2, 12", "%4 = xor i32 %3, 5", "ret i32 %4")
        new = function("%1 = sub i32 %a, 6", "%2 = mul i32 %1, 21", "%3 = xor i32 %2, 5", "ret i32 %3")
        shown = self.with_old("explain", "CHECK: mul i32 {{.*}}, 12\n", old, new).stdout.decode()
        rows = [" ".join(line.split()) for line in shown.splitlines() if "^" not in line]
        self.assertIn("from the last passing output", shown)
        self.assertEqual(rows[5:], ["1 define i32 @f(i32 %a) {", "unchecked - %1 = add i32 %a, 1", "unchecked - %2 = sub i32 %1, 7", "2 + %1 = sub i32 %a, 6",
                                    "changed 1 - %3 = mul i32 %2, 12", "3 + %2 = mul i32 %1, 21", "4 %3 = xor i32 %2, 5", "5 ret i32 %3"])
        said = self.said("CHECK: mul i32 {{.*}}, 12\n", old, new)
        self.assertEqual(said["edits"][0]["old"], {"line": 4, "text": " %3 = mul i32 %2, 12"})
        self.assertEqual([(each["input_line"], each["old"]["line"]) for each in said["unchecked_changes"]], [(None, 2), (2, 3)])
        self.assertIn(b"%3 = mul i32 %2, 12", self.with_old("explain", "CHECK: mul i32 {{.*}}, 12\n", old, new, "--format=short").stdout)
        self.assertIn("guessed from the checks", self.prose("CHECK: mul i32 {{.*}}, 12\n", new))

    def test_an_address_is_no_change_but_another_named_value_is(self):
        said = self.said("CHECK: ret 1\n", "Node 0x55da732f2970\nuse %p\nret 1\n", "Node 0x55ba16e19aa1\nuse %q\nret 2\n")
        self.assertEqual([each["actual"] for each in said["unchecked_changes"]], ["use %q"])

    def test_long_types_do_not_make_two_operations_one(self):
        kind = "memref<5xf32, strided<[?], offset: ?>>"
        old, new = f"begin\nmemref.copy %a, %b : {kind} to {kind}\nreturn\nend\n", f"begin\nreturn %b, %a : {kind}, {kind}\nend\n"
        self.assertEqual(self.edits("CHECK: memref.copy %a, %b\nCHECK: return\n", old, new), [("missing", 1, None)])

    def test_a_pitfall_is_doubted_if_a_check_has_lost_its_line_and_not_if_a_decoy_has_come(self):
        check = "CHECK: load\nCHECK-NEXT: use\n"
        self.assertFalse(self.said(check, "load b\nuse b\n", "load a\nnop\nload b\nuse b\n")["doubtful"])
        new = "load a\nnop\nload b\nuse b\n"
        self.assertFalse(self.explain(check, new)["doubtful"])
        said = self.said(check, "load a\nuse a\nnop\nload b\nuse b\n", new)
        self.assertEqual(([doubt["kind"] for doubt in said["doubts"]], said["repair"]), (["loses-line"], None))

    def test_the_gate_tries_the_true_old_line(self):
        old, new = "call f(1) cold\nret\n", "call f(1)\nret\n"
        said = self.said("CHECK: call f(1) cold\nCHECK: ret\n", old, new, "accept")
        self.assertIn("+CHECK: call f(1){{$}}", said["patch"])
        # What changes beyond the checks' reach is no reason to make them longer.
        said = self.said("CHECK: add\nCHECK: ret 1\n", "add a, b\nret 1\n", "add a, c\nret 2\n", "accept")
        self.assertEqual((said["result"], [line for line in said["patch"].splitlines() if line.startswith("+C")]), ("accepted", ["+CHECK: ret 2"]))

    def test_a_test_whose_only_check_has_lost_its_line_can_be_forced(self):
        said = self.said("CHECK: warning: too wide\n", "a\nwarning: too wide\n", "a\nall is well\n", "accept")
        self.assertEqual(said["result"], "needs-force")
        self.assertIn("all is well", said["forced_patch"])

    def test_an_old_input_on_which_the_checks_fail_is_refused(self):
        for command in ("explain", "accept"):
            done = self.with_old(command, CHECKS, NEW, OLD, "--format=json")
            error = json.loads(done.stdout)["error"]
            self.assertEqual((done.returncode, error["code"]), (2, "old-input-fails"))
            self.assertIn("wrong way round", error["hint"])

    def test_line_ends_of_the_old_input_do_not_matter(self):
        for old in (OLD.replace("\n", "\r\n"), OLD.rstrip(), OLD.replace(" ", "\t")):
            self.assertEqual(self.said(CHECKS, old, NEW), self.said(CHECKS, OLD, NEW))

    def test_the_one_line_that_is_gone_is_found_among_thousands_like_it(self):
        dice = random.Random(1)
        lines = [f"mov r{dice.randrange(4)}, r{dice.randrange(4)}\n" for _ in range(3000)]
        lines[1500] = "mov r0, r9\n"
        new = ["nop\n", *lines[:1500], *lines[1501:], "nop\n"]
        self.assertEqual(self.edits("CHECK: mov r0, r9\n", "".join(lines), "".join(new)), [("missing", 1, None)])


@needs_lit
class Remembering(ReviewCase):
    TEST = "# RUN: cat %S/out | FileCheck %s\n" + "".join(f"# {line}\n" for line in CHECKS.splitlines())

    def ops(self, *words):
        said = self.json_of("run", ".", *words)
        return [edit["op"] for failure in said["failures"] for call in failure["checks"] for edit in call["edits"]]

    def stored(self, folder="outputs"):
        return sorted((self.folder / ".whycheck/passed-1" / folder).iterdir())

    def test_run_before_and_run_and_review_after(self):
        self.start(**{"t.test": self.TEST, "out": OLD})
        # A rebase may move the RUN line.
        self.write(**{"t.test": "# A new comment.\n" + self.TEST, "out": NEW})
        for _ in range(7):
            said = self.json_of("run", ".")
        self.assertEqual((said["diffs"], said["failures"][0]["checks"][0]["edits"][0]["op"]), ({"remembered": 1, "guessed": 0}, "missing"))
        command = said["failures"][0]["commands"][0].replace("whycheck", str(WHYCHECK), 1)
        self.assertIn(b"from the last passing output", self.call("sh", "-c", command).stdout)
        reviewed = self.json_of("review", "--accept=all")
        self.assertEqual((reviewed["diffs"], reviewed["failures"][0]["code"]), ({"remembered": 1, "guessed": 0}, "needs-force"))
        self.assertIn(b"Each diff is against the last passing output.", self.whycheck("review").stdout)

    def test_an_old_build_can_be_run_afterwards(self):
        config = PLAIN.format("") + f'config.environment["PATH"] += ":{TOOLS}"\nconfig.substitutions.append(("%out", lit_config.params.get("out", "new")))\n'
        self.start(**{"lit.cfg": config, "t.test": self.TEST.replace("%S/out", "%S/%out"), "old": OLD, "new": NEW, "old-lit": f'#!/bin/sh\nexec {LIT} -Dout=old "$@"\n'})
        (self.folder / "old-lit").chmod(0o755)
        self.assertEqual(self.json_of("review")["diffs"], {"remembered": 0, "guessed": 1})
        self.assertIn(b"Remembered 1 passing output.", self.whycheck("run", "--failed", "--only-remember", "--lit=./old-lit").stdout)
        self.assertEqual(self.json_of("review")["diffs"], {"remembered": 1, "guessed": 0})
        self.assertEqual(self.ops(), ["missing"])
        shutil.rmtree(self.folder / ".whycheck")
        self.assertEqual((self.ops("--lit=./old-lit"), self.ops("--lit", LIT)), ([], ["missing"]))

    def test_a_record_that_is_damaged_or_that_the_checks_no_longer_pass_on_means_a_guess(self):
        self.start(**{"t.test": self.TEST, "out": OLD})
        frame = self.stored()[0].read_bytes()
        self.write(out=NEW)
        for damaged in (b"", frame[:-3], frame[:-6] + b"x" + frame[-5:], b"\x28\xb5\x2f\xfd\xe0" + b"\xff" * 12):
            self.stored()[0].write_bytes(damaged)
            self.assertEqual(self.ops(), ["changed"])
        self.start(out=OLD)
        self.write(out=NEW)
        self.assertEqual(self.ops(), ["missing"])
        self.write(**{"t.test": self.TEST.replace("i32 1", "i32 4")})
        self.assertEqual(self.ops(), ["changed"])

    def test_equal_outputs_are_stored_once_and_only_right_outputs_of_hand_written_tests(self):
        self.start(**{"a.test": self.TEST, "b.test": self.TEST, "out": OLD,
                      "script.test": "# NOTE: Assertions have been autogenerated by utils/update_test_checks.py\n" + self.TEST,
                      "crash.test": self.TEST.replace("cat %S/out", "sh -c 'cat %S/out; exit 3'"),
                      "xfail.test": self.TEST + "# RUN: false\n# XFAIL: *\n"})
        self.assertEqual((len(self.stored()), len(self.stored("calls"))), (1, 2))

    def test_each_call_has_its_own_record(self):
        self.start(**{"t.test": "# RUN: cat %S/first | FileCheck %s\n" + self.TEST, "first": "store i32 1, ptr %a\nret\n", "out": OLD})
        self.write(out=NEW)
        self.assertEqual(self.ops(), ["missing"])
        self.write(first=NEW)
        self.assertEqual(self.ops(), ["changed"])

    def test_the_oldest_go_first_when_the_share_is_full(self):
        dice = random.Random(2)
        for number in range(12):
            self.write(**{f"{number}/t.test": self.TEST, f"{number}/out": OLD + dice.randbytes(25_000).hex() + "\n"})
            self.whycheck("run", str(number), "--state-size=1")
        self.assertLessEqual(sum(os.path.getsize(path) for path in self.stored()), 1 << 18)
        for number, guessed in ((0, 1), (11, 0)):
            self.write(**{f"{number}/out": NEW})
            self.assertEqual(self.json_of("run", str(number))["diffs"]["guessed"], guessed)

    def test_a_template_is_learned_from_whole_lines(self):
        test = "# RUN: cat %s.out | FileCheck %s\n# CHECK: call @g(i64 {{.*}}, ptr\n"
        self.start(**{f"{n}.test": test for n in (4, 8)}, **{f"{n}.test.out": f"call @g(i64 {n}, ptr %p)\n" for n in (4, 8)})
        self.write(**{f"{n}.test.out": "call @g(ptr %p)\n" for n in (4, 8)})
        self.assertIn("call @g(i64 4, ptr %p)", self.start())
