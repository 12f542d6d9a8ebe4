"""The pages of `explain`, `trace`, `run` and `lint` in a real browser."""
from browser import DOWN, END, RIGHT, SIZES, Browser, needs_browser
from harness import WHYCHECK, Case, needs_lit

SELECTED = '#checks [aria-selected="true"]'


class Page(Case):
    def show(self, check, text, command="explain", *flags):
        self.write(**{"page.html": self.on_pair(command, check, text, "--format=html", *flags).stdout})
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
        self.assertEqual(browser.texts(SELECTED), ["CHECK: op"])
        self.assertEqual(browser.texts("#input mark.greedy"), ["op"])
        self.assertEqual([self.lines_with(browser, f"mark.{kind}") for kind in ("greedy", "solver", "others")], [[3], [5], [1, 2, 4]])
        self.assertEqual(self.lines_with(browser, ".searched"), [3, 4, 5])
        browser.press(DOWN)
        self.assertIn("FileCheck says: CHECK-NEXT: is not on the line after", browser.texts("#detail")[0])
        browser.value("document.querySelector('#checks .row').click()")
        self.assertEqual((browser.texts(SELECTED), self.lines_with(browser, "mark.greedy")), (["CHECK: top"], []))
        browser.press("n")
        self.assertEqual(browser.texts(SELECTED), ["CHECK: op"])

    @needs_browser
    def test_stepping_through_the_trace(self):
        browser = self.show("CHECK-DAG: x\nCHECK-DAG: x y\n", "x y\nx\n", "trace")
        marks = lambda: [self.lines_with(browser, f"mark.{kind}") for kind in ("greedy", "solver")]
        verdict_shows = "document.getElementById('verdict').checkVisibility()"
        self.assertIn("Step 1: c1 DAG 1: x", browser.texts("#detail")[0])
        self.assertEqual((self.lines_with(browser, "mark.agreed"), marks(), browser.value(verdict_shows), "pitfall" in browser.value("document.title")), ([1], [[], []], False, False))
        browser.press("f")
        self.assertEqual(browser.texts("#input mark.greedy"), ["x y"])
        browser.click("#forward")
        self.assertEqual(("result: not found" in browser.texts("#detail")[0], browser.value(verdict_shows)), (True, True))
        browser.press("b")
        self.assertIn("retry from 1:2", browser.texts("#detail")[0])
        browser.press("b")
        self.assertEqual(marks(), [[1], [2]])

    @needs_browser
    def test_variables_are_in_sight_until_they_lose_their_values(self):
        browser = self.show("CHECK-LABEL: f\nCHECK: [[V:.]]=[[$G:.]]\nCHECK: x[[V]]\nCHECK-LABEL: g\nCHECK: end\n", "f a=b xa g end\n", "trace", "--enable-var-scope", "-D$K=k")
        seen = []
        for _ in range(7):
            seen.append(sorted(browser.texts("#variables tr")))
            browser.press("f")
        self.assertEqual(seen, [["$Kk"]] * 3 + [["$Gb", "$Kk", "Va"]] * 3 + [["$Gb", "$Kk"]])

    @needs_browser
    def test_an_edit_is_marked_on_both_sides_with_one_button(self):
        browser = self.show("CHECK: [[R:r.]] = top\nCHECK-NEXT: \u00e9 add {{i[0-9]+}} nsw [[R]], 4, keep, 4\n", "r1 = top\n\u00e9 add i32 nuw r2, 4, keep, 8\n")
        self.assertEqual([browser.texts(each) for each in ("#checks mark", "#input mark.edited", "#detail button.edited")], [["nsw", "[[R]]", "4"], ["nuw r2", "8"], ["differs: line 2"]])
        self.assertEqual(browser.value("[...document.querySelectorAll('#checks mark')].at(-1).previousSibling.textContent"), ", 4, keep, ")

    @needs_browser
    def test_a_repair_is_in_sight(self):
        browser = self.show("CHECK: load\nCHECK-NEXT: store\n", "load r1\nadd\nload r2\nstore\n")
        self.assertEqual((browser.is_in_view("#repair pre"), "CHECK: load r2" in browser.texts("#repair")[0]), (True, True))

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


@needs_browser
class Lists(Case):
    def page(self, *words):
        self.write(**{"page.html": self.call(WHYCHECK, *words, "--format=html").stdout})
        browser = Browser()
        self.addCleanup(browser.close)
        return browser, self.folder / "page.html"

    @needs_lit
    def test_a_run_leads_with_causes_and_opens_at_the_failure(self):
        wide = "x" * 150
        checks = "".join(f"CHECK: op{n} {wide if n == 200 else ''} nsw\n" for n in range(300))
        output = "".join(f"op{n} {wide if n == 200 else ''} {'nuw' if n in (200, 280) else 'nsw'}\n" for n in range(300))
        self.write(out=output, **{f"s/{name}.test": "RUN: FileCheck %s < %S/../out\n" + checks for name in "ab"}, **{"s/c.test": "RUN: sh -c 'echo error: no such pass >&2; exit 1'\n"})
        browser, page = self.page("run", "s")
        for size in SIZES:
            with self.subTest(size):
                browser.resize(*size)
                browser.open(page)
                index = browser.value("document.getElementById('index').innerText")
                self.assertEqual((browser.texts("#index h2")[0], str(self.folder) in index, browser.scrolls_sideways()), ("Shared causes", False, False))
                self.assertEqual((browser.texts(".cause .added")[0], "error: no such pass" in "".join(browser.texts(".cause pre"))), ("nuw", True))
                browser.click(".cause a", "s/a.test")
                in_view = lambda: [browser.is_in_view(each) for each in (SELECTED, f"{SELECTED} mark", "#input mark.edited")]
                browser.wait_for("location.hash == '#view-1/line-202'")
                self.assertEqual((in_view(), browser.scrolls_sideways()), ([True] * 3, False))
                self.assertGreater(min(browser.value("[...document.querySelectorAll('.pane')].map(e => e.clientHeight)")), 120)
                browser.press("n")
                browser.open(browser.value("location.href"))
                self.assertEqual((browser.texts(SELECTED), in_view()), (["CHECK: op280 nsw"], [True] * 3))
                browser.click("#next-failure")
                browser.wait_for("location.hash == '#view-2/line-202'")
                browser.click("#viewer-bar a")
                browser.wait_for("!document.getElementById('index').hidden")
                self.assertTrue(browser.is_in_view("#failure-2 h2"))

    @needs_lit
    def test_no_markup_of_the_users_gets_into_a_run(self):
        self.write(**{'s/<i>".test': "RUN: echo '\"></script><i>&amp;' | FileCheck '%s'\nCHECK: </pre><i>\n"})
        browser, page = self.page("run", "s")
        browser.open(page)
        browser.click("td a", 's/<i>".test')
        browser.find("#input .row")
        self.assertEqual((browser.texts("#input .row"), browser.texts("i"), browser.texts("#tests")), (['"></script><i>&amp;'], [], ['1 of 1: s/<i>".test']))

    def test_findings_have_totals_and_filters(self):
        self.write(**{"d/one": "CHECK-NOT x\nCHECK-NOT: .*\n", "d/two": "CHECK-NOT x\n"})
        browser, page = self.page("lint", "d")
        shown = "[...document.querySelectorAll('.finding')].filter(e => e.checkVisibility()).map(e => e.querySelector('h3').textContent)"
        for size in SIZES:
            browser.resize(*size)
            browser.open(page)
            self.assertEqual((browser.texts("#totals button"), browser.scrolls_sideways()), (["missing-colon 2", "regex-outside-braces 1"], False))
            browser.click("#totals button", "missing-colon")
            self.assertEqual(len(browser.value(shown)), 2)
            browser.type("#file-filter", "two")
            self.assertEqual((browser.value(shown), browser.texts("#shown")), (["missing-colon d/two:1:1"], ["1 of 3 shown"]))
