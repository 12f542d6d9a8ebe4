"""Every named case runs by name, and gives what its second line says."""
import json

from harness import DROP_IN, REAL, ROOT, WHYCHECK, Case, needs_real, needs_z3

NAMES = sorted(path.stem for path in (ROOT / "cases").glob("*.check"))


def expectation(name):
    return (ROOT / "cases" / f"{name}.check").read_text().splitlines()[1].removeprefix("COM: Expected: ")


class NamedCases(Case):
    def test_each_is_listed(self):
        listing = self.call(WHYCHECK, "cases").stdout.decode().split("\n\n")[0]
        self.assertEqual(sorted(line.split()[0] for line in listing.splitlines()), NAMES)
        self.assertIn(b"CHECK-NEXT: c\n--- cases/next.input\na\n", self.call(WHYCHECK, "cases", "next").stdout)

    def test_each_gives_what_it_says(self):
        kinds = set()
        for name in NAMES:
            said = json.loads(self.call(WHYCHECK, "explain", "--case", name, "--format=json").stdout)
            facts = [said["verdict"]]
            facts += [f"cause {cause['kind']} on line {cause['check_line']}" for cause in said["causes"]]
            facts += ["conflict of lines " + " ".join(map(str, each["check_lines"])) for each in said["conflicts"]]
            facts += ["doubtful"] * said["doubtful"]
            self.assertEqual(", ".join(facts), expectation(name), name)
            kinds |= {cause["kind"] for cause in said["causes"]}
        self.assertEqual(kinds, {"next", "same", "not", "dag", "regex", "capture", "label"})

    def test_each_renders_in_every_format(self):
        for name in NAMES:
            for command, form in (("explain", "html"), ("trace", "text"), ("trace", "json"), ("trace", "html")):
                done = self.call(WHYCHECK, command, "--case", name, "--format", form)
                self.assertEqual((done.returncode, done.stderr != b""), (expectation(name) != "pass", name == "empty-pattern"), (name, command, form))

    @needs_real
    def test_filecheck_agrees(self):
        for name in NAMES:
            for program in (REAL, DROP_IN):
                done = self.call(program, ROOT / "cases" / f"{name}.check", "--input-file", ROOT / "cases" / f"{name}.input")
                self.assertEqual(done.returncode, 0 if expectation(name) == "pass" else 1, name)

    @needs_z3
    def test_z3_decides_the_emitted_formula_the_same_way(self):
        for name in NAMES:
            formula = self.call(WHYCHECK, "solve", "--case", name, "--emit-smt2").stdout
            answer = self.call("z3", "-in", stdin=formula)
            self.assertEqual(answer.returncode, 0, answer.stdout)
            self.assertEqual(answer.stdout.split()[0], b"unsat" if "mismatch" in expectation(name) else b"sat", name)
