"""Hostile sizes, under a cap of 2 GiB. A run that hangs fails by the harness's own time limit."""
import json
import random
import resource

from harness import DROP_IN, WHYCHECK, Case, needs_lit

RANDOM = random.Random(1)
WORDS = " ".join("".join(RANDOM.choices("abcdef", k=4)) for _ in range(8000))
NOISE = RANDOM.randbytes(1 << 18)
REUSED = ("CHECK: [[A:.*]] [[B:.*]] [[C:.*]] [[A]] [[B]] [[C]]!\n", WORDS + "!\n")

# name: (checks, input, the drop-in's exit status, what `explain` may say)
HARD = {
    "parentheses in a regex": ("CHECK: {{" + "(" * 50_000 + "a" + ")" * 50_000 + "}}\n", "a\n", 2, {"syntax"}),
    "parentheses in a number": ("CHECK: [[#" + "(" * 50_000 + "1" + ")" * 50_000 + "]]\n", "1\n", 2, {"syntax"}),
    "nested counts": ("CHECK: {{(((a{255}){255}){255})}}\n", "a\n", 2, {"syntax"}),
    "nested stars that fail": ("CHECK: {{(a*)*b}}\n", "a" * 50_000 + "\n", 1, {"mismatch"}),
    "nested stars that pass": ("CHECK: {{(a*)*b}}\n", "a" * 50_000 + "b\n", 0, {"pass"}),
    "nested counts, and a byte that is not there": ("CHECK: {{((a{1,99}){1,99}){1,50}b}}\n", "a" * 50_000 + "\n", 1, {"mismatch"}),
    "a capture of a whole long line": ("CHECK: [[X:.*]]q\nCHECK-SAME: [[X]]z\n", "aq" * 500_000 + "\n", 1, {"mismatch"}),
    "a huge count": ("CHECK-COUNT-2000000000: a\n", "a\n" * 1000, 1, {"mismatch"}),
    "a huge count of nothing": ("CHECK-COUNT-2000000000: {{a*}}\n", "a\n", 0, {"pass"}),
    "three captures": ("CHECK: [[A:.*]] [[B:.*]] [[C:.*]]\nCHECK-NEXT: [[C]] [[B]] [[A]]\n", f"{WORDS}\n{WORDS[::-1]}\n", 1, {"mismatch", "unknown"}),
    "binary input": ("CHECK: abc{{.*}}def\nCHECK-NEXT: x\n", NOISE, 1, {"mismatch"}),
    "a long number": ("CHECK: [[#N:]]\nCHECK: [[#N+1]]\n", "9" * 3_000_000 + "\nx\n", 2, {"limit"}),
    "a growing number": ("CHECK: [[#N:]]\nCHECK: [[#" + "mul(N," * 200 + "N" + ")" * 200 + "]]\n", "9" * 20_000 + "\nx\n", 2, {"limit"}),
    "many uses on a line": ("CHECK: [[A:a]]\nCHECK: " + "[[A]]" * 200_000 + "\n", "a" * 300_000 + "\n", 0, {"pass"}),
    # FileCheck never ends on these, and the drop-in has no time-out either.
    "three captures that are used again": (*REUSED, None, {"timeout"}),
    "a huge count that changes a variable": ("CHECK: [[X:b*]]\nCHECK-COUNT-2000000000: [[X]][[X:b*]]\n", "a\n", None, {"timeout", "limit"}),
}


class Limits(Case):
    def capped(self, *command, megabytes=2048, **more):
        return self.call(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2), **more)

    def outcome(self, command, *flags, **more):
        done = self.capped(WHYCHECK, command, "check", "--format=json", *flags, **more)
        self.assertIn(done.returncode, (0, 1, 2), done.stderr)
        said = json.loads(done.stdout)
        return said["error"]["code"] if "error" in said else said.get("verdict")

    def test_each_gets_an_answer_or_a_refusal(self):
        for name, (check, text, status, outcomes) in HARD.items():
            with self.subTest(name):
                self.write(check=check, input=text)
                if status is not None:
                    self.assertEqual(self.capped(DROP_IN, "check", "--input-file=input").returncode, status)
                self.assertIn(self.outcome("explain", "--input-file=input", "--timeout=1" if status is None or "unknown" in outcomes else "--timeout=30"), outcomes)

    def test_the_time_out_bounds_every_command(self):
        self.write(check=REUSED[0], input=REUSED[1])
        outcomes = {command: self.outcome(command, "--input-file=input", "--timeout=0.1") for command in ("solve", "trace", "audit", "fix", "hunt")}
        self.assertEqual(outcomes, {"solve": "unknown", "trace": "timeout", "audit": "timeout", "fix": None, "hunt": None})

    def test_one_expression_cannot_outlast_the_time_out(self):
        self.write(check="CHECK: [[#N:]]\nCHECK: [[#" + "+".join(["N"] * 100_000) + "]]\n", input="9" * 99_000 + "\nx\n")
        self.assertEqual(self.outcome("explain", "--input-file=input", "--timeout=0"), "limit")

    @needs_lit
    def test_the_time_out_holds_for_each_explanation_in_a_run(self):
        self.write(**{"t.test": "RUN: FileCheck %s < %S/input\n" + HARD["three captures"][0], "input": HARD["three captures"][1]})
        (failure,) = json.loads(self.capped(WHYCHECK, "run", "t.test", "--format=json", "--timeout=0").stdout)["failures"]
        self.assertIn("time-out", failure["checks"][0]["reason"])

    def test_a_limit_on_size_is_not_blamed_on_time_or_on_the_input(self):
        for check, text, words in ((HARD["a long number"][0], "9" * 100_001 + "\n1\n", b"100,000 digits"), ("CHECK: a\nCHECK-NEXT: b\n", "a\n" * 9_000_000 + "b\n", b"too many ways")):
            for command in ("fix", "hunt"):
                self.assertIn(words, b" ".join(self.on_pair(command, check, text, "--timeout=100").stderr.split()))

    def test_a_file_past_the_limit_is_refused(self):
        self.write(check="CHECK: a\n")
        with open(self.folder / "huge", "wb") as sparse:
            sparse.truncate((1 << 30) + 1)
        for path in ("huge", "/dev/zero"):
            self.assertEqual(self.outcome("explain", "--input-file", path), "limit")
        for command in ([DROP_IN, "check", "--input-file=huge"], [WHYCHECK, "lint", "huge"]):
            done = self.capped(*command)
            self.assertEqual((done.returncode, b"limit of 1 GiB" in done.stdout + done.stderr), (2, True))

    def test_running_out_of_memory_is_no_crash(self):
        self.write(check="CHECK: a\n")
        self.assertEqual(self.outcome("explain", "--input-file=/dev/zero", megabytes=300), "limit")
        done = self.capped(DROP_IN, "check", "--input-file=/dev/zero", megabytes=100)
        self.assertEqual((done.returncode, done.stderr), (2, b"FileCheck: error: the memory ran out\n"))
