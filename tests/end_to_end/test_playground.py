"""The playground in a real browser, opened from a file. The referee is the native program."""
import functools
import http.server
import json
import threading
import unittest
import urllib.parse

from browser import BACKSPACE, CONTROL, END, SIZES, Browser, needs_browser
from harness import BUILD, DROP_IN, REAL, ROOT, WHYCHECK, Case, needs_z3

PAGE = BUILD / "site/index.html"


@needs_browser
@unittest.skipUnless(PAGE.exists(), "the playground is not built; `./dev playground` builds it")
class Playground(Case):
    def setUp(self):
        super().setUp()
        self.browser = Browser()
        self.addCleanup(self.browser.close)

    def open(self, address=PAGE.as_uri(), **state):
        self.browser.open(address + ("#" + urllib.parse.urlencode(state) if state else ""))
        self.browser.wait_for("document.getElementById('results').ariaBusy == 'false'")

    def expect(self, verdict):
        self.browser.wait_for(f"document.getElementById('results').ariaBusy == 'false' && document.getElementById('outcome').innerText.startsWith('{verdict}')")

    def text_of(self, editor):
        return "\n".join(self.browser.texts(f"#{editor}-editor .cm-line"))

    def ask(self, kind, **fields):
        return self.browser.value(f"engine.ask({json.dumps(kind)}, {json.dumps(fields)})")

    def test_an_edit_changes_the_verdict_and_a_link_brings_it_all_back(self):
        browser = self.browser
        for size in SIZES:
            with self.subTest(size):
                browser.resize(*size)
                self.open(checks="CHECK: a & \U0001f600\nCHECK-NEXT: c", input="a & \U0001f600\nb\na & \U0001f600\nc")
                self.expect("pitfall")
                self.assertEqual([browser.texts(f"#input-editor .{kind}") for kind in ("greedy", "solver")], [["a & \U0001f600", "c"], ["a & \U0001f600"]])
                browser.type("#checks-editor .cm-content", CONTROL + END + "\ue000" + BACKSPACE + "B")
                self.expect("mismatch")
                self.assertEqual(("not confirmed" in browser.texts("#explanation")[0], browser.is_in_view("#outcome")), (True, True))
                browser.type("#flags-editor .cm-content", "--ignore-case")
                self.expect("pass")
                browser.click("#share")
                self.open(browser.value("location.href"))
                self.expect("pass")
                self.assertEqual((self.text_of("checks"), self.text_of("flags"), browser.scrolls_sideways()), ("CHECK: a & \U0001f600\nCHECK-NEXT: B", "--ignore-case", False))
        self.assertEqual(browser.value("performance.getEntriesByType('resource').filter(each => !each.name.startsWith('blob:')).length"), 0)

    def test_every_named_case_gets_the_native_json(self):
        self.open()
        paths = sorted((ROOT / "cases").glob("*.check"))
        self.assertEqual(sorted(each["name"] for each in self.ask("cases")["cases"]), [path.stem for path in sorted(paths, key=lambda path: path.stem)])
        for path in paths:
            with self.subTest(path.stem):
                texts = {"checks": path.read_text(), "input": path.with_suffix(".input").read_text()}
                self.write(**texts)
                native = json.loads(self.call(WHYCHECK, "explain", "checks", "--input-file=input", "--format=json").stdout)
                for conflict in native["conflicts"]:
                    conflict["confirmed"] = False
                self.assertEqual(self.ask("analyse", **texts, flags="")["explanation"], native)

    def test_the_repair_lint_and_hunt(self):
        browser = self.browser
        self.open()
        self.expect("pitfall")
        browser.click("#apply")
        self.expect("pass")
        self.open(checks="CHECK: <b>call\nCHECK-NOT: spill\nCHECK: ret\nCHECK-NOT x", input="<b>call ret")
        self.assertEqual((browser.texts("#checks-editor .finding"), browser.texts("#findings .badge"), browser.texts("#matches b")), (["CHECK-NOT"], ["missing-colon"], []))
        browser.click("#hunt")
        self.expect("pitfall")
        self.write(check=self.text_of("checks"))
        self.assertEqual(self.call(REAL or DROP_IN, "check", stdin=self.text_of("input")).returncode, 1)

    def test_stepping_holds_the_verdict_back_and_can_be_linked_to(self):
        browser = self.browser
        shown = lambda: browser.value("document.body.innerText")
        for size in SIZES:
            browser.resize(*size)
            self.open(checks="CHECK: [[R:r.]] = load\nCHECK: use\nCHECK: ret [[R]]\n", input="r1 = load\nr2 = load\nuse\nret r2\n")
            browser.click("#trace")
            browser.click("#forward")
            self.open(browser.wait_for("location.hash.includes('step-2') && location.href"))
            browser.find("#variables tr")
            self.assertEqual((browser.texts("#variables td"), "pitfall" in shown(), browser.is_in_view("#variables tr")), (["R", "r1"], False, True))
            browser.press("f")
            self.assertIn("pitfall", shown())
            browser.click("#viewer-bar button")
            self.expect("pitfall")

    def test_the_tour_ends_in_a_drill_that_is_the_native_one(self):
        browser = self.browser
        self.open()
        browser.click("#start-tour")
        for number, verdict in enumerate(["pitfall"] * 4 + ["mismatch"], 1):
            browser.find("#guide h2", f"{number} of 5")
            self.expect(verdict)
            browser.click("#guide button", "Next" if number < 5 else "drill")
        seed = browser.wait_for(r"/drill=easy\.any\.(\d+)/.exec(location.hash)?.[1]")
        self.open(drill="medium.same.7")
        browser.find("#guide h2", "Drill")
        native = json.loads(self.call(WHYCHECK, "drill", "--seed=7", "--difficulty=medium", "--topic=same", "--solution", "--format=json").stdout)
        self.assertEqual((seed.isdigit(), self.ask("drill", seed=7, difficulty="medium", topic="same", answers=[])["checks"]), (True, native["checks"]))
        self.assertFalse(browser.value("document.getElementById('results').checkVisibility()"))
        for number, answer in enumerate([*native["answers"].values()][:3], 1):
            browser.type(f"#guide li:nth-child({number}) input", answer)
        browser.click("#guide button", "Mark")
        browser.find("#guide .bad")
        self.assertEqual(browser.texts("#guide li span"), ["right"] * 3 + ["the answer is " + native["answers"]["assignment_exists"]])
        browser.find("#results")

    def test_the_back_button_returns_from_the_tour_and_the_steps(self):
        browser = self.browser
        self.open(checks="CHECK: mine", input="mine")
        for control, shown in (("#start-tour", "#guide h2"), ("#trace", "#input mark.agreed")):
            browser.click(control)
            browser.find(shown)
            browser.value("history.back()")
            self.expect("pass")
            browser.find("#checks-editor", "mine")
        self.open(tour=3)
        browser.find("#guide h2", "3 of 5")

    @needs_z3
    def test_what_needs_z3_is_unknown_and_its_formula_is_offered(self):
        self.open()
        texts = {"checks": "CHECK-DAG: {{a|b}}\nCHECK-DAG: {{a|c}}\nCHECK-DAG: {{a|c}}\n", "input": "a c b\n", "flags": ""}
        self.assertEqual((self.ask("analyse", **texts)["explanation"]["verdict"], self.explain(texts["checks"], texts["input"])["verdict"]), ("unknown", "pitfall"))
        self.assertEqual(self.call("z3", "-in", stdin=self.ask("smt2", **texts)["text"]).stdout.split()[0], b"sat")

    def test_faults_are_named_and_the_page_never_freezes(self):
        for state, words in (({"checks": "CHECK: {{(}}"}, "parentheses"), ({"flags": "--strict"}, "no flag"), ({"input": ""}, "empty"), ({"checks": "CHECK-NOT x"}, "no check strings")):
            self.open(**{"checks": "CHECK: a", "input": "a", **state})
            self.assertIn(words, self.browser.texts("#error")[0])
        self.assertEqual(self.browser.texts("#findings .badge"), ["missing-colon"])
        slow = {"checks": "CHECK: [[A:.*]][[B:.*]][[C:.*]][[A]][[B]][[C]]{{[bc]}}", "input": "a" * 3000, "flags": ""}
        first = self.browser.value(f"Promise.race([engine.ask('analyse', {json.dumps(slow)}).then(() => 'engine'), new Promise(done => setTimeout(done, 0, 'page'))])")
        self.assertEqual((first, "at most 1 MB" in self.ask("analyse", **slow | {"input": "a" * 1_000_001})["errorHtml"]), ("page", True))

    def test_it_is_small_and_works_from_a_server(self):
        self.assertLess(PAGE.stat().st_size, 3_000_000)
        handler = type("Quiet", (http.server.SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=PAGE.parent)) as server:
            threading.Thread(target=server.serve_forever).start()
            try:
                self.open(f"http://127.0.0.1:{server.server_port}/")
                self.expect("pitfall")
            finally:
                server.shutdown()
