"""`whycheck trace`, `theorems` and `drill`."""
import hashlib
import json
import re
import unittest

from harness import DROP_IN, REAL, WHYCHECK, Case, find_llvm, needs_real


class Command(Case):
    def said(self, *words, status=None):
        done = self.call(WHYCHECK, *words, "--format=json")
        self.assertIn(done.returncode, (0, 1) if status is None else (status,), done.stderr)
        return json.loads(done.stdout)


class Trace(Command):
    def test_searches_come_in_filechecks_order(self):
        said = self.said("trace", "--case=worked-example", status=0)
        self.assertEqual([step["check_line"] for step in said["steps"]], [3, 3, 6, 4, 6, 5, 7, 8, 10, 9, 11])
        self.assertEqual(said["check_strings"][3], {"before": [7, 8, 9], "positive": 10})
        self.assertEqual([step for step in said["steps"] if step["solver"] or step["fails"]], [])

    def test_the_solver_stands_beside_the_steps_that_differ(self):
        self.write(check="CHECK: top\nCHECK: a\nCHECK-NEXT: c\nCHECK: end\n", input="top\r\na\r\na\r\nc\r\nend\r\n")
        said = self.said("trace", "check", "--input-file=input", status=1)
        self.assertEqual([(step["result"], step["range"]["start"], step["solver"] and step["solver"]["input_line"]) for step in said["steps"]],
                         [("found", 0, None), ("found", 3, 3), ("wrong-line", 6, None)])
        self.assertEqual([match["input_line"] for match in said["unreached"]], [5])

    def test_control_codes_stay_text(self):
        shown = self.on_pair("trace", "CHECK: \x1b[[V:.+]]\n", "\x1b\x1b[2J\n").stdout
        self.assertIn(b"V = \\x1B[2J", shown)
        self.assertNotIn(b"\x1b", shown)


class Theorems(Command):
    def test_all_hold_on_many_cases_that_meet_their_hypotheses(self):
        theorems = self.said("theorems", status=0)["theorems"]
        self.assertEqual([(each["number"], each["result"]) for each in theorems], [(f"12.4.{n}", "tested") for n in range(9, 15)])
        for each in theorems[:2] + theorems[3:]:
            self.assertGreater(each["experiments"][0]["exhaustive"]["met_hypotheses"], 200)
            self.assertGreater(each["experiments"][0]["random"]["met_hypotheses"], 1000)
        self.assertNotIn(b"prove", self.call(WHYCHECK, "theorems", "10").stdout)

    def test_each_hypothesis_is_needed(self):
        needed = {each["number"]: each["experiments"] for each in self.said("theorems", "--allow=all", status=1)["theorems"]}
        self.assertEqual({number: len(each) for number, each in needed.items()}, {"12.4.9": 4, "12.4.10": 10, "12.4.12": 2, "12.4.13": 2, "12.4.14": 3})
        for number, experiments in needed.items():
            for experiment in experiments:
                found = experiment["counterexample"]
                self.assertLess(len(found["input"]), 80 if number == "12.4.14" else 8, experiment)
                self.write(check=found["checks"], input=found["input"])
                arguments = ["check", "--input-file=input", *found["flags"]]
                self.assertEqual(self.call(REAL or DROP_IN, *arguments).returncode, number in ("12.4.10", "12.4.13"), experiment)
                if number == "12.4.10":
                    self.assertEqual(self.call(WHYCHECK, "solve", *arguments).returncode, 0, experiment)

    def test_the_text_shows_its_examples_and_says_what_was_tried(self):
        text = self.call(WHYCHECK, "theorems", "--cases=10").stdout.decode()
        for words in (r"CHECK-NOT: X +\|\n", r"CHECK: \{\{a\.\*\}\} +\| ab\n", r"bytes of `a`, `b` and line\s+breaks", r"whycheck's own copy", r"(?s)there it is\s+refuted.*add i32 %x, 17"):
            self.assertRegex(text, words)

    @unittest.skipUnless(find_llvm("opt"), "LLVM 22's opt is not installed")
    def test_the_textbook_is_refuted_by_a_valid_function(self):
        found = self.said("theorems", "14", "--allow=lesson", status=1)["theorems"][0]["experiments"][0]["counterexample"]
        for function in (found["input"], self.said("cases", "generated-loose")["cases"][0]["input"]):
            self.assertEqual(self.call(find_llvm("opt"), "-disable-output", stdin=function).returncode, 0)

    def test_only_the_textbooks_own_examples_are_doubtful_on_purpose(self):
        for check, text in (("CHECK: a\nCHECK-NOT: X\nCHECK: b", "a X a b\n"), ("; CHECK: {{a.*}}\n; CHECK: b\n", "ab")):
            self.assertEqual([("that is the point" in said, "may well have changed" in said) for said in (self.prose(check, text), self.prose(check, "z" + text))], [(True, False), (False, True)])

    def test_a_case_can_be_written_out_and_repaired(self):
        words = ["out/label-at-call.check", "--input-file=out/label-at-call.input"]
        self.said("cases", "label-at-call", "--write=out", status=0)
        self.assertEqual([self.call(WHYCHECK, *each, *words).returncode for each in (["explain"], ["fix", "--write"], ["explain"])], [1, 0, 0])
        self.assertIn("differs", self.said("cases", "--write=out", status=2)["error"]["message"])
        self.assertEqual((len(list((self.folder / "out").iterdir())), self.call(WHYCHECK, "explain", *words).returncode), (2, 0))

    def test_bad_usage(self):
        for words, message in ((["12.4.8"], "no theorem"), (["12", "--allow=next"], "no hypothesis"), (["--against=./absent"], "cannot run")):
            self.assertIn(message, self.said("theorems", *words, status=2)["error"]["message"])

    @needs_real
    def test_against_filecheck(self):
        said = self.said("theorems", "--against", REAL, "--cases=400", status=0)
        self.assertEqual(sum(said["agreed"].values()), 400)
        self.assertGreater(min(said["agreed"].values()), 5)
        self.assertGreater(said["agreed"]["pass"], 100)

    def test_a_disagreement_is_shrunk(self):
        self.write(peer=f'#!/bin/sh\nexec "{DROP_IN}" --implicit-check-not=x "$@"\n')
        (self.folder / "peer").chmod(0o755)
        found = self.said("theorems", "--against=./peer", "--cases=60", status=1)["disagreements"][0]
        self.assertEqual((found["checks"].count("\n"), found["ours"]["status"], found["theirs"]["status"]), (1, 0, 1))
        self.assertLess(len(found["input"]), 5)


class Drill(Command):
    def problems(self, level, count, *flags):
        return [self.said("drill", f"--seed={seed}", f"--difficulty={level}", "--solution", *flags, status=0) for seed in range(count)]

    def test_levels_have_their_directives_and_every_verdict(self):
        for level, most in (("easy", {"", "-NEXT"}), ("medium", {"", "-NEXT", "-DAG", "-NOT"}),
                            ("hard", {"", "-NEXT", "-DAG", "-NOT", "-LABEL", "-COUNT-2"})):
            problems = self.problems(level, 20)
            self.assertEqual({kind for each in problems for kind in re.findall(r"CHECK(\S*):", each["checks"])}, most)
            self.assertEqual({(each["answers"]["verdict"], each["answers"]["assignment_exists"]) for each in problems},
                             {("pass", "yes"), ("fail", "yes"), ("fail", "no")})

    @needs_real
    def test_filecheck_confirms_the_answers(self):
        for problem in self.problems("medium", 20) + self.problems("hard", 20) + self.problems("easy", 15, "--topic=same") + self.problems("medium", 15, "--topic=regex"):
            self.write(check=problem["checks"], input=problem["input"])
            shown = self.call(REAL, "check", "--input-file=input", "-v", "--dump-input=never").stderr.decode()
            errors = re.findall(r"^check:(\d+):\d+: error", shown, re.M)
            self.assertEqual(problem["answers"]["first_failure"], errors[0] if errors else "none")
            if not errors and "LABEL" not in problem["checks"]:
                self.assertEqual(problem["answers"]["lines_matched"].split(), re.findall(r"^input:(\d+):\d+: note: found here", shown, re.M))

    def test_a_seed_fixes_the_problem(self):
        text = "".join(each["checks"] + each["input"] for level in ("easy", "medium", "hard") for each in self.problems(level, 5))
        self.assertEqual(hashlib.sha256(text.encode()).hexdigest()[:16], "fb0398566a1c0ac2")

    def test_answers_are_marked_on_a_terminal(self):
        answers = self.said("drill", "--seed=1", "--solution")["answers"]
        typed = [answers["verdict"].upper(), answers["first_failure"], answers["lines_matched"].replace(" ", ", "), "maybe", "no" if answers["assignment_exists"] == "yes" else "yes", ""]
        shown = self.on_terminal(WHYCHECK, "drill", "--seed=1", env={"NO_COLOR": "1"}, typed="\n".join(typed).encode()).decode()
        self.assertIn(f"wrong; the answer is {answers['assignment_exists']}\r\n\r\n3 of 4 right", shown)
        self.assertIn("range searched", shown)
        self.assertNotIn(b"range searched", self.call(WHYCHECK, "drill", "--seed=1").stdout)

    def test_topics(self):
        for topic, mark in (("same", "CHECK-SAME"), ("regex", "{{")):
            problems = [each for level in ("easy", "hard") for each in self.problems(level, 8, f"--topic={topic}")]
            self.assertEqual(({mark in each["checks"] for each in problems}, len({(each["answers"]["verdict"], each["answers"]["assignment_exists"]) for each in problems})), ({True}, 3))

    def failing_problem(self):
        return next((str(each["seed"]), each["answers"]) for each in self.problems("easy", 20) if each["answers"]["verdict"] == "fail" and " " in each["answers"]["lines_matched"])

    def test_help_and_leaving_are_no_wrong_answers(self):
        seed, _ = self.failing_problem()
        for leave in (b"quit\n", b"\x04"):
            shown = self.on_terminal(WHYCHECK, "drill", "--seed", seed, env={"NO_COLOR": "1"}, typed=b"?\n\nIt failed.\n" + leave).decode()
            self.assertEqual(("Answer `pass` or `fail`" in shown, "wrong" in shown, "1 of 1 right" in shown), (True, False, True), shown)

    def test_piped_answers_are_marked(self):
        seed, answers = self.failing_problem()
        lines = answers["lines_matched"].split()
        right = ["failed", f"line {answers['first_failure']}", f"lines {', '.join(lines[:-1])} and {lines[-1]}", answers["assignment_exists"][0]]
        for typed, count in ((right, 4), (["passed", "none", " ".join(reversed(lines)), "yes or no"], 0), ([f"4) {right[3]}", "1. fails"], 2)):
            done = self.call(WHYCHECK, "drill", "--seed", seed, stdin="\ufeff" + "\r\n".join(typed))
            self.assertEqual((done.returncode, done.stdout.splitlines()[-1].decode()), (count < 4, f"{count} of 4 right."))

    def marks(self, typed):
        self.write(mine=typed)
        marks = self.said("drill", "--count=2", "--seed=40", "--answers=mine")["marks"]
        return ["right" if each["right"] else "wrong" if each["understood"] else "?" for each in marks]

    def test_only_a_clear_mistake_is_wrong(self):
        self.assertEqual(list(self.said("drill", "--seed=40", "--solution")["answers"].values()), ["fail", "2", "2", "yes"])
        for expected, typed in ((["right"] * 4, "1.1 it doesn't pass\n1.2 CHECK-NEXT: shl (line 2)\n1.3 check 1 matches line 2\n1.4 yes, if xor matches line 3"),
                                (["right"] * 4, "Name: A\nQ1.1 Does FileCheck pass or fail? fail\n(1.2) the second line\n1.3\n\n2\nQuestion 1.4: Y"),
                                (["wrong"] * 4, "it does not fail\nnone, all is well\nlines 2 and 3\nno, there is no way"),
                                (["?"] * 4, "pass or fail\nnot line 2\nline 1 takes line 2\nmaybe")):
            self.assertEqual(self.marks(typed)[:4], expected, typed)
        second = list(self.said("drill", "--seed=41", "--solution")["answers"].values())
        self.assertEqual(self.marks("Problem 1\n1. fail\n4. yes\nProblem 2\n" + "".join(f"{n}. {second[n - 1]}\n" for n in (2, 3, 4))), ["right", "?", "?", "right", "?", "right", "right", "right"])

    def test_a_sheet_hides_its_seed_and_its_key_marks_a_file(self):
        sheet = self.call(WHYCHECK, "drill", "--count=3", "--difficulty=medium", "--key=key").stdout.decode()
        key = (self.folder / "key").read_text()
        again = key.splitlines()[0].split("whycheck ")[1].split()
        self.assertEqual((sheet.count("Problem "), "seed" in sheet, again[2] in sheet, self.call(WHYCHECK, *again).stdout.decode()), (3, False, False, sheet))
        self.assertEqual((self.said(*again, "--answers=key", status=0)["right"], len(self.said(*again)["problems"])), (12, 3))
        self.write(mine=re.sub(r"2\.1 .*", "2.1 maybe", key), notes="my notes")
        self.assertEqual([(each["problem"], each["question"]) for each in self.said(*again, "--answers=mine", status=1)["marks"] if not each["right"]], [(2, "verdict")])
        for words, message in ((["--key=notes"], "not a key"), (["--key=key"], "another sheet"), (["--answers=key"], "--seed"), ([*again[1:-1], "2", "--answers=key"], "not asked")):
            self.assertIn(message, self.said("drill", *words, status=2)["error"]["message"])
