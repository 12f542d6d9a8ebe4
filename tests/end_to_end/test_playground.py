"""The playground in a real browser, opened from a file. The referee is the native program."""
import functools
import http.server
import json
import threading
import unittest
import urllib.parse

from browser import BACKSPACE, CONTROL, DOWN, END, ENTER, SIZES, Browser, Firefox, needs_browser, needs_firefox
from harness import BUILD, DROP_IN, REAL, ROOT, WHYCHECK, Case, needs_z3

PAGE = BUILD / "site/index.html"


@needs_browser
@unittest.skipUnless(PAGE.exists(), "the playground is not built; `./dev playground` builds it")
class PlaygroundCase(Case):
    BROWSER = Browser

    def setUp(self):
        super().setUp()
        self.browser = self.BROWSER()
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


class Playground(PlaygroundCase):
    def test_an_edit_changes_the_verdict_and_a_link_brings_it_all_back(self):
        browser = self.browser
        for size in SIZES:
            with self.subTest(size):
                browser.resize(*size)
                self.open(checks="CHECK: a & \U0001f600\nCHECK-NEXT: c", input="a & \U0001f600\nb\na & \U0001f600\nc")
                self.expect("pitfall")
                self.assertEqual([browser.texts(f"#input-editor .{kind}") for kind in ("greedy", "solver")], [["a & \U0001f600", "c"], ["a & \U0001f600"]])
                browser.type("#checks-editor .cm-content", CONTROL + END)
                browser.press(BACKSPACE + "B")
                self.expect("mismatch")
                self.assertEqual(("check 2" in browser.texts("#why")[0], browser.is_in_view("#outcome")), (True, True))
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
        for number, verdict in enumerate(["pitfall"] * 4 + ["mismatch", "pitfall", "pass", "pitfall", "pass"], 1):
            browser.find("#guide h2", f"{number} of 9")
            self.expect(verdict)
            self.assertEqual((number == 1 or browser.has_focus("#tour-next"), "12.4" in browser.value("document.body.innerText")), (True, False))
            browser.click("#guide button", "Next" if number < 9 else "drill")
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
        for control, shown in (("#start-tour", "#guide h2"), ("#trace", "#input mark.range")):
            browser.click(control)
            browser.find(shown)
            browser.value("history.back()")
            self.expect("pass")
            browser.find("#checks-editor", "mine")
        self.open(tour=3)
        browser.find("#guide h2", "3 of 9")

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


class NothingMisleads(PlaygroundCase):
    def test_flags_come_from_the_run_line(self):
        browser = self.browser
        self.open(checks="CHECK: a", input="a\nslow\n")
        browser.paste("#checks-editor .cm-content", "; RUN: x | FileCheck %s --check-prefixes=CHECK,FAST\n; RUN: x | FileCheck %s --check-prefix SLOW\n; CHECK: a\n; FAST: fast\n; SLOW: slow\n")
        self.expect("mismatch")
        browser.type("#runs", DOWN)
        self.expect("pass")
        self.open(browser.wait_for("location.hash.includes('run=2') && location.href"))
        self.expect("pass")
        browser.paste("#flags-editor .cm-content", "--check-prefix=FAST\n")
        self.expect("mismatch")

    def test_hunt_edits_real_output_and_prefers_a_find_that_is_not_doubtful(self):
        self.open()
        lines = ["define i32 @f(ptr %p) {", " %a = load i32, ptr %p", " %b = add i32 %a, 1", " ret i32 %b", "}"]
        texts = {"checks": "CHECK-LABEL: @f(\nCHECK: [[A:%.*]] = load\nCHECK-NEXT: add i32 [[A]]\nCHECK: ret\n", "input": "\n".join(lines) + "\n", "flags": ""}
        found = self.ask("hunt", **texts)["input"]
        said = self.ask("analyse", **texts | {"input": found})["explanation"]
        self.assertEqual((set(lines) <= set(found.splitlines()), said["verdict"], said["doubtful"]), (True, "pitfall", False))
        self.assertIn("doubtful", self.ask("hunt", checks="CHECK: a\nCHECK-NOT: X\nCHECK: b\n", input="a b\n", flags="")["message"])


class NothingIsLost(PlaygroundCase):
    def test_undo_takes_back_a_hunt_and_a_repair(self):
        self.open(checks="CHECK: load\nCHECK-NEXT: use", input="load r1\nuse r1")
        before = [self.text_of(each) for each in ("checks", "input")]
        self.browser.click("#hunt")
        self.expect("pitfall")
        self.browser.reload()
        self.expect("pitfall")
        self.browser.click("#undo")
        self.expect("pass")
        self.assertEqual([self.text_of(each) for each in ("checks", "input")], before)
        self.open()
        self.browser.click("#apply")
        self.expect("pass")
        self.browser.click("#undo")
        self.expect("pitfall")

    def test_a_drill_keeps_its_answers(self):
        browser = self.browser
        self.open(drill="easy.any.7")
        checks = self.text_of("checks")
        browser.type("#guide li:nth-child(1) input", "pass" + ENTER)
        browser.press("none")
        browser.click("#checks-editor .cm-content")
        browser.press("x")
        browser.click("#trace")
        browser.find("#input .row")
        browser.value("history.back()")
        browser.find("#guide input")
        answers = browser.value("[...document.querySelectorAll('#guide input')].map(e => e.value)")
        self.assertEqual((answers, self.text_of("checks"), "the answer is" in browser.texts("#guide")[0], browser.has_focus("#trace")), (["pass", "none", "", ""], checks, False, True))

    def test_neither_an_arrow_on_the_menu_nor_ctrl_z_after_a_link_changes_the_texts(self):
        self.open(checks="CHECK: mine", input="mine")
        self.browser.type("#show-examples, select#examples", DOWN)
        self.browser.type("#input-editor .cm-content", CONTROL + "z")
        self.expect("pass")
        self.assertEqual((self.text_of("checks"), self.text_of("input")), ("CHECK: mine", "mine"))

    def test_texts_that_are_too_long_for_a_link_survive_the_steps(self):
        browser = self.browser
        self.open(checks="CHECK: end", input="a")
        browser.paste("#input-editor .cm-content", "%, %, %, %, %, %, %, %, %, %, %, %, %, %, %, %, %, %, %, %\n" * 9000 + "end\n")
        self.expect("pass")
        browser.click("#share")
        browser.find("#message", "too long for a link")
        browser.click("#trace")
        browser.find("#input .row")
        browser.value("history.back()")
        self.expect("pass")
        self.assertEqual(self.text_of("checks"), "CHECK: end")


class Teaching(PlaygroundCase):
    def test_the_first_screen_explains_itself_on_a_desk_and_on_a_phone(self):
        browser = self.browser
        for size in SIZES:
            browser.resize(*size)
            self.open()
            shown = browser.value("document.body.innerText")
            self.assertEqual([words in shown for words in ("LLVM tests its compilers", "Edit either box", "a match that works", "whycheck fix", "^^", "`")], [True] * 3 + [False] * 3)
            self.assertEqual((browser.texts("#reasons mark"), browser.is_cut_off("#outcome, #why, #why *:not(code, mark, span)"), browser.scrolls_sideways()), (["@square("] * 2, False, False))
        top = "document.getElementById('%s').getBoundingClientRect().top"
        self.assertLess(browser.value(top % "why"), browser.value(top % "matches"))
        self.assertGreaterEqual(browser.lowest_button(), 44)
        self.open(checks="CHECK: a\n", input="b\n")
        self.assertFalse(browser.is_cut_off("#outcome"))

    def test_every_example_is_in_a_group_and_a_weak_one_has_a_finding_and_a_wrong_output_that_passes(self):
        browser = self.browser
        self.open()
        names = browser.value("[...document.querySelectorAll('#examples section button')].map(e => e.value)")
        self.assertEqual(sorted(names), sorted(path.stem for path in (ROOT / "cases").glob("*.check")))
        weak = browser.value("[...[...document.querySelectorAll('#examples section')].find(e => e.textContent.includes('by luck')).querySelectorAll('button')].map(e => e.textContent)")
        self.assertEqual(len(weak), 9)
        for title in weak:
            with self.subTest(title):
                browser.click("#show-examples")
                browser.click("#examples button", title)
                browser.find("#example-title", title)
                self.assertEqual((browser.texts("#examples [aria-current=true]"), browser.texts("#findings li") != []), ([title], True))
                before = self.text_of("input")
                browser.click("#wrong button")
                browser.find("#message", "This output is wrong")
                self.expect("pass")
                self.write(check=self.text_of("checks"))
                self.assertEqual((self.call(REAL or DROP_IN, "check", stdin=self.text_of("input")).returncode, self.text_of("input") != before), (0, True))

    def test_an_editor_grows_with_its_text_and_scrolls_to_the_failure(self):
        height = "document.querySelector('#input-editor .cm-editor').offsetHeight"
        self.browser.resize(1280, 800)
        self.open(checks="CHECK: a", input="a")
        short = self.browser.value(height)
        self.open(checks="".join(f"CHECK: op{n} {n == 150}\n" for n in range(200)), input="".join(f"op{n} False\n" for n in range(200)))
        self.browser.wait_for("document.querySelector('#input-editor .edited')")
        self.assertGreater(self.browser.value(height), short + 100)
        self.assertEqual([self.browser.is_in_view(each) for each in ("#input-editor .edited", "#checks-editor .failing-line")], [True, True])


@needs_firefox
class InFirefox(PlaygroundCase):
    BROWSER = Firefox
    test_editing = Playground.test_an_edit_changes_the_verdict_and_a_link_brings_it_all_back
    test_stepping = Playground.test_stepping_holds_the_verdict_back_and_can_be_linked_to
    test_the_tour = Playground.test_the_tour_ends_in_a_drill_that_is_the_native_one
    test_undo = NothingIsLost.test_undo_takes_back_a_hunt_and_a_repair
    test_a_long_link = NothingIsLost.test_texts_that_are_too_long_for_a_link_survive_the_steps
