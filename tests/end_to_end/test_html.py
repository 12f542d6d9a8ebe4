"""`explain --format=html` in a real browser."""
import unittest

from browser import CHROMIUM, DOWN, DRIVER, END, RIGHT, Browser
from harness import Case

needs_browser = unittest.skipUnless(CHROMIUM and DRIVER, "chromium and chromedriver are not installed")
SELECTED = '#checks [aria-selected="true"]'


class Page(Case):
    def show(self, check, text, command="explain"):
        self.write(**{"page.html": self.on_pair(command, check, text, "--format=html").stdout})
        browser = Browser()
        self.addCleanup(browser.close)
        browser.open(self.folder / "page.html")
        return browser

    @staticmethod
    def lines_with(browser, selector):
        return browser.value(f"[...document.querySelectorAll('#input {selector}')].map(e => +e.closest('.row').dataset.line)")

    @needs_browser
    def test_a_directive_shows_its_range_and_matches(self):
        browser = self.show("CHECK: top\nCHECK: op\nCHECK-NEXT: end\n", "op 0\ntop!\n\U0001f600 op 1\nnop\nop 2\nend\n")
        self.assertEqual(browser.texts(SELECTED), ["causeCHECK: op"])
        self.assertEqual(browser.texts("#input mark.greedy"), ["op"])
        self.assertEqual([self.lines_with(browser, f"mark.{kind}") for kind in ("greedy", "solver", "others")], [[3], [5], [1, 2, 4]])
        self.assertEqual(self.lines_with(browser, ".searched"), [3, 4, 5])
        browser.press(DOWN)
        self.assertIn("FileCheck says: CHECK-NEXT: is not on the line after", browser.texts("#detail")[0])
        browser.value("document.querySelector('#checks .row').click()")
        self.assertEqual((browser.texts(SELECTED), self.lines_with(browser, "mark.greedy")), (["CHECK: top"], []))
        browser.press("n")
        self.assertEqual(browser.texts(SELECTED), ["causeCHECK: op"])

    @needs_browser
    def test_stepping_through_the_trace(self):
        browser = self.show("CHECK-DAG: x\nCHECK-DAG: x y\n", "x y\nx\n", "trace")
        self.assertIn("Step 1 of 3: c1 DAG 1: x", browser.texts("#detail")[0])
        self.assertEqual([self.lines_with(browser, f"mark.{kind}") for kind in ("greedy", "solver")], [[1], [2]])
        browser.press("f")
        self.assertEqual(browser.texts("#input mark.greedy"), ["x y"])
        browser.value("document.getElementById('forward').click()")
        self.assertIn("result: not found", browser.texts("#detail")[0])
        browser.press("b")
        self.assertIn("retry from 1:2", browser.texts("#detail")[0])

    @needs_browser
    def test_light_and_dark(self):
        browser = self.show("CHECK: a\n", "a\n")
        paper = "getComputedStyle(document.body).backgroundColor"
        browser.prefer("light")
        self.assertEqual(browser.value(paper), "rgb(255, 255, 255)")
        browser.prefer("dark")
        self.assertEqual(browser.value(paper), "rgb(20, 23, 28)")
        browser.press("t")
        self.assertEqual(browser.value(paper), "rgb(255, 255, 255)")

    @needs_browser
    def test_markup_in_the_files_stays_text_and_nothing_is_fetched(self):
        markup = "</script><!-- <img src=picture.png><b>bold</b>"
        browser = self.show(f"CHECK: {markup} one\n", f"{markup} two\n")
        self.assertEqual(browser.texts("#input .row"), [f"{markup} two"])
        self.assertEqual(browser.texts("#input mark.edited"), ["two"])
        self.assertEqual(browser.texts("img, b"), [])
        self.assertEqual(browser.value("performance.getEntriesByType('resource').length"), 0)

    @needs_browser
    def test_a_long_input_scrolls_to_what_is_chosen(self):
        browser = self.show("CHECK: line 10;\nCHECK: line {{9990|20}};\nCHECK: last\n", "".join(f"line {n};\n" for n in range(1, 10001)) + "last\n")
        first_seen = "Math.round(document.getElementById('input').scrollTop / 20)"
        browser.press(END)
        self.assertGreater(browser.value(first_seen), 9950)
        browser.press("k")
        self.assertLess(browser.value(first_seen), 20)
        browser.press(RIGHT)
        self.assertGreater(browser.value(first_seen), 9950)
