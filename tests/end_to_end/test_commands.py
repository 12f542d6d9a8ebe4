"""`explain` and `solve` as a user meets them: output, exit status and bad input."""
import json
import shutil

from harness import DROP_IN, ROOT, WHYCHECK, Case, needs_node, needs_z3
from random_calls import random_calls

PITFALL = ("CHECK: a\nCHECK-NEXT: b\n", "a\n\na\nb\n")
MISMATCH = ("CHECK: width 4\n", "width 5\n")


class Results(Case):
    def test_exit_statuses(self):
        for pair, explained, solved in ((("CHECK: a", "a"), 0, 0), (PITFALL, 1, 0), (MISMATCH, 1, 1)):
            self.assertEqual(self.on_pair("explain", *pair).returncode, explained)
            self.assertEqual(self.on_pair("check", *pair).returncode, explained)
            self.assertEqual(self.on_pair("solve", *pair).returncode, solved)

    @needs_node
    def test_the_schema_accepts_a_result_and_refuses_a_wrong_one(self):
        said = self.explain(*PITFALL)
        self.write(good=json.dumps(said), bad=json.dumps(said | {"verdict": "maybe"}), cases=self.call(WHYCHECK, "cases", "--format=json").stdout)
        self.assertEqual([self.schema_faults(ROOT / "docs/schema.json", name) != "" for name in ("good", "cases", "bad")], [False, False, True])

    def test_places_are_in_the_files_as_saved(self):
        text = "x\r\n\t\tdef   %1\r\ndef \t %2\r\nuse %2\r\n"
        said = self.explain("\t; CHECK: def [[V:%.]]\r\n\t; CHECK: use [[V]]\r\n", text)
        first = said["assignment"][0]
        self.assertEqual((first["check_line"], first["input_line"], first["captures"]), (1, 3, {"V": "%2"}))
        self.assertEqual(text[first["start"]:first["end"]], "def \t %2")
        self.assertEqual(said["errors"][0]["check_line"], 2)
        self.assertIn("check:1:11 CHECK: def [[V:%.]] FileCheck took input:2:9",
                      self.prose("\t; CHECK: def [[V:%.]]\r\n\t; CHECK: use [[V]]\r\n", text))

    def test_filechecks_flags_are_accepted_in_any_order_and_spelling(self):
        self.write(check="A: [[X]]\nB: b\n")
        done = self.call(WHYCHECK, "explain", "-check-prefixes", "A,B", "-format", "json", "check", "-DX=a", "-vv",
                         "--dump-input=always", stdin="a b", env={"FILECHECK_OPTS": "--color --explain"})
        self.assertEqual(json.loads(done.stdout)["verdict"], "pass")

    def test_time_out_is_unknown_and_never_a_guess(self):
        said = self.explain(*PITFALL, "--timeout=0")
        self.assertEqual((said["verdict"], said["assignment"], said["conflicts"]), ("unknown", [], []))
        self.assertIn("--timeout", self.prose(*PITFALL, "--timeout", "0"))
        self.assertEqual(self.on_pair("solve", *PITFALL, "--timeout=0").returncode, 1)

    def test_conflicts_are_put_in_plain_words(self):
        for check, text, words in (
            (*MISMATCH, 'input line 1 has "5" where the check has "4"'),
            ("CHECK: a\nCHECK-NEXT: b\n", "a\nx\nb\n", "must be on the line after the previous match"),
            ("CHECK: b\nCHECK: a\n", "a\nb\n", "Its match on line 1 comes too early"),
            ("CHECK: a\nCHECK-LABEL: L\n", "L\na\n", "Its match on line 2 lies past the next label"),
            ("CHECK-NOT: div\n", "x\ndiv\n", 'forbids "div", which is on input line 2'),
            ("CHECK-COUNT-3: a\n", "a a\n", "needs 3 matches, and finds only 2"),
            ("CHECK-DAG: a\nCHECK-DAG: a\n", "a\n", "too few for these 2 DAGs"),
            ("CHECK-DAG: a\nCHECK-NOT: Y\nCHECK-DAG: b\n", "b\na\n", "The NOT on line 2 splits the DAGs"),
            ("CHECK: [[V]]\n", "a\n", "uses V, which has no value"),
        ):
            self.assertIn(words, self.explain(check, text)["conflicts"][0]["message"])
            self.assertIn(words, self.prose(check, text, "--diff=none"))

    def test_output_stays_short_however_large_the_files(self):
        chain = "CHECK-LABEL: start\n" + "CHECK-NEXT: x\n" * 300 + "CHECK-NEXT: end\n"
        for check, text in ((chain, "start\n" + "x\n" * 301 + "end\n"), ("CHECK-DAG: a\n" * 200, "a\n" * 199),
                            ("CHECK: " + "long " * 5000, "lung " * 50000)):
            lines = self.on_pair("explain", check, text).stdout.splitlines()
            self.assertLess(len(lines), 45)
            self.assertLessEqual(max(map(len, lines)), 120)
        many = "".join(f"CHECK-LABEL: f{n}:\nCHECK: missing\n" for n in range(500)), "".join(f"f{n}:\n" for n in range(500))
        self.assertLess(len(self.on_pair("explain", *many).stdout.splitlines()), 120)
        self.assertEqual(len(self.explain(*many)["conflicts"]), 500)
        self.assertEqual(self.prose(*many, "--all").count("conflict under the label"), 500)

    def test_users_bytes_stay_text(self):
        pair = b"CHECK: [[V:.*]]!\nCHECK: \x1b[2Jcaf\xe9 [[V]]\n", b"\xff\x1b[31m!\n\x1b[2Jcaf\xe8 \x00\n"
        shown = self.on_pair("explain", *pair).stdout.decode("utf-8")
        self.assertNotIn("\x1b", shown)
        self.assertIn("\\x1B[2Jcaf\\xE9", shown)
        self.assertEqual(self.explain(*pair)["schema"], 1)
        self.assertEqual(self.explain(b"CHECK: [[V:.*]]!", b"\xff!")["assignment"][0]["captures"], {"V": "\ufffd"})

    def test_colour_follows_the_terminal_and_no_color(self):
        command = (WHYCHECK, "explain", "--case=next")
        self.assertIn(b"\033[", self.on_terminal(*command))
        self.assertNotIn(b"\033[", self.on_terminal(*command, env={"NO_COLOR": "1"}))
        self.assertNotIn(b"\033[", self.call(*command).stdout)
        self.assertIn(b"\033[", self.call(*command, "--color").stdout)

    def test_encodings_that_defeat_filecheck_are_named(self):
        self.assertIn("UTF-16", self.prose("CHECK: ab\n", "ab\n".encode("utf-16")))
        self.assertIn("byte order mark", self.prose("CHECK: {{^}}ab\n", "ab\n".encode("utf-8-sig")))
        self.assertIn(b"UTF-16", self.on_pair("explain", "CHECK: ab\n".encode("utf-16"), "ab\n").stderr)

    @needs_z3
    def test_z3_agrees_with_solve_on_random_and_large_files(self):
        labelled = "".join(f"CHECK-LABEL: f{n}:\nCHECK: {{{{.*}}}}op\n" for n in range(300))
        functions = "".join(f"f{n}:\n some op\n" for n in range(300))
        calls = [call[1:] for call in random_calls(0, 150)]
        calls += [(labelled, functions, []), (labelled + "CHECK: f7:", functions, []), ("CHECK-DAG: a\n" * 5, "a\n" * 4, [])]
        answers = []
        for check, text, flags in calls:
            verdict = json.loads(self.on_pair("solve", check, text, "--format=json", *flags).stdout).get("verdict")
            if verdict in ("holds", "impossible"):
                answer = self.call("z3", "-in", stdin=self.on_pair("solve", check, text, "--emit-smt2", *flags).stdout)
                self.assertEqual(answer.returncode, 0, answer.stdout)
                answers.append(answer.stdout.split()[0])
                self.assertEqual(answers[-1], b"sat" if verdict == "holds" else b"unsat", (check, text, flags))
        self.assertEqual(set(answers), {b"sat", b"unsat"})


class BadInput(Case):
    def test_each_gets_a_clear_message_and_status_2(self):
        self.write(good="CHECK: a\n", bad="; x\n;\t\tCHECK:   {{a**}}\n", none="text\n", input="a\n", empty="")
        for command in ("explain", "solve"):
            for arguments, words in (
                (["bad"], "bad:2:15: error: invalid regex"),
                (["none"], "no check strings found with prefix 'CHECK:' in none"),
                (["nowhere"], "cannot read the check file 'nowhere': No such file"),
                (["good", "--input-file=."], "cannot read the input file '.': Is a directory"),
                (["good", "--input-file=empty"], "--allow-empty"),
                (["good", "--fromat=json"], "Did you mean '--format=json'?"),
                (["good", "--format=xml"], "xml not in {text,"),
                (["good", "--timeout=soon"], "--timeout: soon"),
                (["good", "--timeout", "-1"], "not a number of seconds"),
                (["good", "--timeout"], "--timeout needs a value"),
                (["good", "--check-prefix=a b"], "supplied check prefix"),
                (["good", "-D#N=M"], "undefined variable: M"),
                (["--case=nope"], "there is no case named 'nope'"),
                ([], "no check file was given"),
            ):
                done = self.call(WHYCHECK, command, *arguments, stdin="a")
                self.assertEqual((done.returncode, done.stdout), (2, b""), arguments)
                self.assertIn(words, done.stderr.decode())

    def test_json_reports_them_too(self):
        error = self.explain("\nCHECK: [[1]]\n", "a")["error"]
        self.assertEqual(error, {"code": "syntax", "message": "invalid variable name", "hint": None, "file": "check", "line": 2, "column": 10})

    def test_an_unknown_flag_that_starts_with_h_is_no_request_for_help(self):
        self.write(t="CHECK: a\n")
        for command in ("lint", "explain", "fix", "run", "update"):
            done = self.call(WHYCHECK, command, "--html", "t", stdin="a")
            self.assertEqual((done.returncode, done.stdout), (2, b""), command)
        self.assertEqual(self.call(DROP_IN, "--html", "t").returncode, 0)  # As FileCheck 22 does.

    def test_a_slip_gets_the_name_that_was_meant_and_no_other(self):
        for words, said in ((["explian"], "`whycheck explain`?"), (["theorem"], "`whycheck theorems`?"), (["drill", "--soluton"], "'--solution'?"),
                            (["drill", "--verbose"], "--help` lists the flags"), (["drill", "--seed", "-1"], "--seed: Value -1 not in range"), (["lint", "-html"], "no flag")):
            done = self.call(WHYCHECK, *words)
            self.assertEqual((done.returncode, said in done.stderr.decode()), (2, True), done.stderr)
        self.assertEqual(self.call(WHYCHECK, "drill", "--version").stdout, self.call(WHYCHECK, "--version").stdout)

    def test_each_spelling_of_our_own_flags(self):
        self.write(**{"check": "CHECK: a\n", "-odd": "CHECK: a\n", "input": "a --all\n"})
        for words in (["--format=json"], ["--format", "json"], ["-format", "json"], ["-format=json", "--timeout=500ms", "--all=0"], ["--format=text", "--format=json"]):
            self.assertEqual(json.loads(self.call(WHYCHECK, "explain", "check", "-input-file", "input", *words).stdout)["verdict"], "pass", words)
        self.assertEqual(self.call(WHYCHECK, "explain", "--input-file=input", "--", "-odd").returncode, 0)
        self.assertEqual(self.call(WHYCHECK, "explain", "check", "--input-file=input", "--implicit-check-not", "--all").returncode, 1)
        for words in (["-j2"], ["-j", "2"], ["-j=2"]):
            self.assertEqual(self.call(WHYCHECK, "lint", "check", *words).returncode, 0, words)

    def test_unknown_command(self):
        self.assertEqual(self.call(WHYCHECK).returncode, 2)
        self.assertIn(b"is not a command", self.call(WHYCHECK, "test.ll").stderr)

    def test_a_terminal_as_input_is_announced(self):
        self.write(check="CHECK: a\n")
        shown = self.on_terminal(WHYCHECK, "explain", "check", typed=b"a\n\x04")
        self.assertIn(b"waiting for the output to check", shown)
        self.assertIn(b"FileCheck passes", shown)


class DropIn(Case):
    def test_explain_flag_appends_and_changes_nothing_else(self):
        self.write(check=PITFALL[0], input=PITFALL[1])
        for arguments in (["check", "--input-file", "input"], ["check"], ["--input-file=/dev/stdin", "--", "check"]):
            plain = self.call(DROP_IN, *arguments, stdin=PITFALL[1])
            for explained in (self.call(DROP_IN, "--explain", *arguments, stdin=PITFALL[1]),
                              self.call(DROP_IN, *arguments, stdin=PITFALL[1], env={"FILECHECK_OPTS": "--explain"})):
                self.assertEqual((explained.returncode, explained.stdout), (1, b""))
                self.assertTrue(explained.stderr.startswith(plain.stderr + b"\npitfall: "), explained.stderr)
        self.assertEqual(self.call(DROP_IN, "check", "--explain", stdin="a\nb").stderr, b"")

    def test_explain_flag_with_piped_checks(self):
        self.write(input=PITFALL[1])
        self.assertIn(b"pitfall: ", self.call(DROP_IN, "-", "--input-file=input", "--explain", stdin=PITFALL[0]).stderr)

    def test_explain_flag_finds_whycheck_through_a_link_on_the_path(self):
        self.write(check=PITFALL[0])
        (self.folder / "FileCheck").symlink_to(DROP_IN)
        done = self.call("FileCheck", "check", "--explain", stdin=PITFALL[1], env={"PATH": f"/nowhere:{self.folder}"})
        self.assertIn(b"pitfall: ", done.stderr)

    def test_explain_flag_without_whycheck_keeps_the_status(self):
        self.write(check=PITFALL[0])
        done = self.call(shutil.copy(DROP_IN, self.folder), "check", "--explain", stdin=PITFALL[1])
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"--explain could not run", done.stderr)

    def test_help_and_version(self):
        self.assertIn(b"--implicit-check-not=PATTERN", self.call(DROP_IN, "-help").stdout)
        self.assertIn(b"LLVM version 22", self.call(DROP_IN, "--version").stdout)
        self.assertIn(b"X~~", self.call(DROP_IN, "--dump-input=help").stdout)
