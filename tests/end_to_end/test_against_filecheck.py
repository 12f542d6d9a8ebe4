"""The drop-in against the real FileCheck 22: the same exit status, and the same bytes on standard error."""
import json
import os

from harness import DROP_IN, REAL, SCALE, WHYCHECK, Case, needs_real
from random_calls import random_calls


@needs_real
class SameAsFileCheck(Case):
    def outcome(self, program, *arguments, **more):
        done = self.call("FileCheck", *arguments, executable=program, **more)
        return done.returncode, done.stderr.decode("latin-1")

    def assert_same(self, *arguments, **more):
        theirs = self.outcome(REAL, *arguments, **more)
        self.assertEqual(self.outcome(DROP_IN, *arguments, **more), theirs)
        return theirs[0]

    def test_random_calls(self):
        statuses = []
        first = int(os.environ.get("WHYCHECK_TEST_SEED", "0"))
        for seed, check, text, flags in random_calls(first, 2500 * SCALE):
            self.write(check=check, input=text)
            with self.subTest(seed=seed, check=check, input=text, flags=flags):
                if self.outcome(REAL, "check", "--input-file=input", *flags)[0] >= 0:  # It crashes on a few.
                    statuses.append(self.assert_same("check", "--input-file=input", *flags))
        for status in (0, 1, 2):
            self.assertGreater(statuses.count(status), len(statuses) // 20)

    def test_explain_has_filechecks_status_and_both_engines_survive_the_verifier(self):
        for seed, check, text, flags in random_calls(0, 1000 * SCALE):
            self.write(check=check, input=text)
            with self.subTest(seed=seed, check=check, input=text, flags=flags):
                status, errors = self.outcome(REAL, "check", "--input-file=input", *flags)
                done = self.call(WHYCHECK, "explain", "check", "--input-file=input", "--format=json", *flags)
                said = json.loads(done.stdout or "{}")
                if "error" in said and "missing closing" in errors:
                    status = 2
                if status >= 0:
                    self.assertEqual(done.returncode, status, done.stderr)
                if status == 0 and not said["reason"]:
                    self.assertEqual(self.call(WHYCHECK, "solve", "check", "--input-file=input", *flags).returncode, 0)

    def test_accidents_of_the_regex_engine(self):
        large = "{{(x{70})?}}"
        for pattern, text in (
            ("{{a?|xy}}b", "xyb"), ("{{a?|x(y)}}b", "xyb"), ("{{a?|y+}}b", "yyb"), ("{{a?|y{1,2}()}}b", "yyb"), ("{{a?|y{2}|z}}b", "zb"),
            ("{{( ?|a)+b}}", "aab"), ("{{(x(a?|y))?}}b", "xyb"), ("{{xyz|a?|y}}b", "xyb"), ("{{q*}}[[V:1?|[[:space:]] ]]a", "\n a"),
            ("{{(^a)\\1}}", "aa"), ("{{([[:<:]])(a)\\1}}", "a"), ("{{(^a|b)\\1}}", "bb"),
            ("{{[[:<:]][[:<:]]}}a", "a"), (large + "{{[[:<:]][[:<:]]}}a", "a"), (large + "a{{[[:>:]]$}}", "a"),
        ):
            with self.subTest(pattern):
                self.write(check=f"CHECK: {pattern}\n", input=text + "\n")
                status = self.assert_same("check", "--input-file=input", "-v", "--dump-input=always")
                self.assertEqual(self.call(WHYCHECK, "explain", "check", "--input-file=input").returncode, status)

    def test_every_spelling_of_a_flag(self):
        self.write(check="A: [[X]] [[#N]]\nB: z\n", input="x 1\n", flags="--check-prefix\n'A' @more", more="-DX=\\x -D#N=1")
        defines = ["-DX=x", "-D#N=1"]
        for arguments in (
            ["-check-prefix=A", *defines], ["--check-prefix", "A", *defines], ["-check-prefixes", "A,B", *defines],
            ["--check-prefix=A", "--check-prefix=B", "--DX=x", "--D#N=1"], ["@flags"], ["@flags", "-vv=0", "-v=true"],
            ["@flags", "-vvv", "--dump-input", "never"], ["@flags", "-vDX=y"], ["@flags", "--color=0", "--color"],
            ["@flags", "--dump-input=always", "--dump-input=never", "--dump-input-context", "0x1"],
            ["--input-file=nowhere", "@flags"], ["--check-prefix=A,B"], ["--check-prefixes=A,A"], ["--check-prefix="],
            ["--comment-prefixes=CHECK"], ["-DX"], ["-D=1"], ["-D"], ["@flags", "-D#Z=Y", "-D1=2", "-D#W=div(1,0)"],
            ["--dump-input=loud"], ["--dump-input-context=-1"], ["--strict-whitespace=maybe"], ["--chek-prefix=A"],
            ["--input-fil", "input"], ["another"], ["--help=1"], ["@missing"], ["@."], ["--", "-v"], ["--check-prefix"],
        ):
            with self.subTest(arguments):
                self.assert_same("--input-file", "input", "check", *arguments)

    def test_streams_and_environment(self):
        self.write(check="CHECK: a\n", input="b\n", empty="")
        self.assertEqual(self.assert_same("check", stdin="a"), 0)
        self.assertEqual(self.assert_same("check", "--input-file=-", stdin="b\n"), 1)
        self.assertEqual(self.assert_same("-", "--input-file=input", stdin="CHECK: c\n"), 1)
        self.assertEqual(self.assert_same("check", "--input-file", "empty"), 2)
        self.assertEqual(self.assert_same("check", "--input-file", "empty", "--allow-empty"), 1)
        self.assertEqual(self.assert_same("nowhere"), 2)
        self.assertEqual(self.assert_same("."), 2)
        self.assertEqual(self.assert_same(), 2)
        for options in ("-v --dump-input=always", "'--implicit-check-not=a b' \"-vv\"", "--input-file input", "  "):
            self.assert_same("check", stdin="a a b\n", env={"FILECHECK_OPTS": options})

    def test_intended_match_on_long_lines_and_long_patterns(self):
        words = [f"%v{n * 7919 % 101}" for n in range(3000)]
        for width in (3, 40, 3000):
            text = "\n".join(" ".join(words[at:at + width]) for at in range(0, len(words), width))
            for length in (2, 14, 30, 70):
                for start in (5, 700, 830):
                    with self.subTest(width=width, length=length, start=start):
                        self.write(check="CHECK: " + " ".join(words[start:start + length]).replace("1", "one", 2), input=text)
                        self.assert_same("check", "--input-file=input")

    def test_colour_on_a_terminal(self):
        self.write(check="CHECK: a\n", input="b\n")
        for term in ("xterm-256color", "dumb"):
            ours, theirs = (self.on_terminal(program, "check", "--input-file=input", env={"TERM": term})
                            for program in (DROP_IN, REAL))
            self.assertEqual(ours, theirs)
            self.assertEqual(b"\033[" in ours, term != "dumb")
