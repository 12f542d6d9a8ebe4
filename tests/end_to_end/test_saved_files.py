"""Files as people save them, through each command: the clean file's result, or FileCheck's own and the cause."""
import json

from harness import DROP_IN, REAL, WHYCHECK, Case, needs_lit, needs_real

RUN = "; RUN: cat %S/input | FileCheck %s\n"
OUTPUT = "top\nload r1 caf\xe9\nload r2 caf\xe9\nadd r2\n"
CHECKS = {
    "pass": RUN + "; CHECK: load r2\n; CHECK-NOT add\n; CHECK-NEXT: add r2\n",
    "pitfall": RUN + "; CHECK: load\n; CHECK-NEXT: add r2\n",
    "mismatch": RUN + "; CHECK: load r2\n; CHECK-NEXT: sub r2\n",
}
HARMLESS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "latin-1": lambda text: text.encode("latin-1"),
}
PAIR_COMMANDS = ("explain", "solve", "trace", "fix", "audit", "hunt")


def gist(said):
    """What a result comes to, without the text that it quotes."""
    lines = lambda name: [each.get("check_line", each.get("check_lines")) for each in said.get(name, [])] if "finds" not in said else None
    return (said.get("verdict"), said.get("result"), said.get("counts"), said.get("error", {}).get("code"), *map(lines, ("causes", "conflicts", "edits", "findings")))


@needs_real
class SavedFiles(Case):
    def results(self):
        done = {command: self.call(WHYCHECK, command, "t", "--input-file=input", "--format=json") for command in PAIR_COMMANDS}
        done["lint"] = self.call(WHYCHECK, "lint", "t", "--format=json")
        self.assertEqual(*(self.call(program, "t", "--input-file=input").returncode for program in (DROP_IN, REAL)))
        return {command: (each.returncode, gist(json.loads(each.stdout))) for command, each in done.items()}

    def prose_of(self, *words):
        done = self.call(WHYCHECK, *words)
        return " ".join((done.stdout + done.stderr).decode().split())

    def test_harmless_forms_give_the_clean_result(self):
        for verdict, checks in CHECKS.items():
            self.write(t=checks, input=OUTPUT)
            clean = self.results()
            self.assertEqual(clean["explain"][1][0], verdict)
            for form, save in HARMLESS.items():
                for files in ({"t": save(checks), "input": OUTPUT}, {"t": checks, "input": save(OUTPUT)}):
                    with self.subTest(verdict=verdict, form=form, files=files):
                        self.write(**files)
                        self.assertEqual(self.results(), clean)

    @needs_lit
    def test_harmless_forms_in_a_suite(self):
        for form, save in HARMLESS.items():
            with self.subTest(form):
                self.write(input=save(OUTPUT), new=save(RUN), **{name: save(text) for name, text in CHECKS.items()})
                self.assertEqual(self.call(WHYCHECK, "update", "new").returncode, 0)
                said = json.loads(self.call(WHYCHECK, "run", ".", "--format=json").stdout)
                self.assertEqual((said["counts"], [each["checks"][0]["verdict"] for each in said["failures"]]), ({"PASS": 2, "FAIL": 2}, ["mismatch", "pitfall"]))

    def test_a_check_file_with_cr_alone_is_named(self):
        self.write(t=CHECKS["pitfall"].replace("\n", "\r"), input=OUTPUT)
        self.assertIn("CR alone", self.prose_of("explain", "t", "--input-file=input"))

    def test_forms_that_change_the_verdict_are_named(self):
        accented = RUN + "; CHECK: {{caf}}\xe9\n"
        for cause, files in (
            ("UTF-16", {"t": CHECKS["pass"].encode("utf-16"), "input": OUTPUT}),
            ("UTF-16", {"t": CHECKS["pass"].encode("utf-16-be"), "input": OUTPUT}),
            ("UTF-16", {"t": CHECKS["pass"], "input": OUTPUT.encode("utf-16")}),
            ("Latin-1", {"t": accented.encode("latin-1"), "input": OUTPUT}),
            ("Latin-1", {"t": accented, "input": OUTPUT.encode("latin-1")}),
            ("byte order mark", {"t": RUN + "; CHECK: {{^}}top\n", "input": OUTPUT.encode("utf-8-sig")}),
        ):
            self.write(**files)
            status = self.call(REAL, "t", "--input-file=input").returncode
            self.assertEqual([self.call(*words, "t", "--input-file=input").returncode for words in ([DROP_IN], [WHYCHECK, "explain"])], [status] * 2)
            for command in PAIR_COMMANDS:
                with self.subTest(cause=cause, command=command, files=files):
                    self.assertIn(cause, self.prose_of(command, "t", "--input-file=input"))

    @needs_lit
    def test_utf_16_in_a_suite_is_named(self):
        self.write(**{"s/t": CHECKS["pass"].encode("utf-16"), "input": OUTPUT.encode("utf-16"), "new": RUN, "old": CHECKS["pass"]})
        for words in (["lint", "s"], ["run", "s"], ["run", "s/t"], ["update", "s/t"], ["update", "new"], ["run", "old"]):
            with self.subTest(words):
                self.assertIn("UTF-16", self.prose_of(*words))
