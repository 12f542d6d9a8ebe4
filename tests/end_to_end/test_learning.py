"""`whycheck trace`, `theorems` and `drill`."""
import hashlib
import json
import re

from harness import DROP_IN, REAL, WHYCHECK, Case, needs_real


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
    def problems(self, level, count):
        return [self.said("drill", f"--seed={seed}", f"--difficulty={level}", "--solution", status=0) for seed in range(count)]

    def test_levels_have_their_directives_and_every_verdict(self):
        for level, most in (("easy", {"", "-NEXT"}), ("medium", {"", "-NEXT", "-DAG", "-NOT"}),
                            ("hard", {"", "-NEXT", "-DAG", "-NOT", "-LABEL", "-COUNT-2"})):
            problems = self.problems(level, 20)
            self.assertEqual({kind for each in problems for kind in re.findall(r"CHECK(\S*):", each["checks"])}, most)
            self.assertEqual({(each["answers"]["verdict"], each["answers"]["assignment_exists"]) for each in problems},
                             {("pass", "yes"), ("fail", "yes"), ("fail", "no")})

    @needs_real
    def test_filecheck_confirms_the_answers(self):
        for problem in self.problems("medium", 20) + self.problems("hard", 20):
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
        typed = [answers["verdict"].upper(), answers["first_failure"], answers["lines_matched"].replace(" ", ", "), "maybe", ""]
        shown = self.on_terminal(WHYCHECK, "drill", "--seed=1", env={"NO_COLOR": "1"}, typed="\n".join(typed).encode()).decode()
        self.assertIn(f"wrong; the answer is {answers['assignment_exists']}\r\n\r\n3 of 4 right", shown)
        self.assertIn("range searched", shown)
        self.assertNotIn(b"range searched", self.call(WHYCHECK, "drill", "--seed=1").stdout)
