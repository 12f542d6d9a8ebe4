"""The pages of `explain`, `trace`, `run` and `lint` in a real browser."""
from browser import DOWN, END, RIGHT, SIZES, Browser, Firefox, needs_browser, needs_firefox
from harness import WHYCHECK, Case, needs_lit

SELECTED = '#checks [aria-selected="true"]'


class Page(Case):
    BROWSER = Browser

    def show(self, check, text, command="explain", *flags):
        self.write(**{"page.html": self.on_pair(command, check, text, "--format=html", *flags).stdout})
        browser = self.BROWSER()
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
        self.assertIn("Step 1. FileCheck looks for CHECK-DAG: xIt searches from the start to the end. It takes the first match, on line 1.", browser.texts("#detail")[0])
        self.assertEqual((self.lines_with(browser, "mark.agreed"), marks(), browser.value(verdict_shows), "pitfall" in browser.value("document.title")), ([1], [[], []], False, False))
        browser.press("f")
        self.assertEqual(browser.texts("#input mark.greedy"), ["x y"])
        browser.click("#forward")
        self.assertEqual(("It is not found" in browser.texts("#detail")[0], browser.value(verdict_shows)), (True, True))
        browser.press("b")
        self.assertIn("tries again from column 2 of line 1", browser.texts("#detail")[0])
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
        browser.reload()
        self.assertEqual(browser.value(paper), "rgb(255, 255, 255)")

    @needs_browser
    def test_each_step_looks_the_same_from_both_directions(self):
        browser = self.show("CHECK-LABEL: f\nCHECK: a\nCHECK-NOT: x\nCHECK: b\nCHECK-LABEL: g\nCHECK: c\n", "f\n1\na\n2\nb\n3\ng\n4\nc\n5\n", "trace")
        forward, backward = [], []
        for key, seen in (("f", forward), ("b", backward)):
            for _ in range(7):
                seen.append(browser.value("document.getElementById('input').innerHTML.replaceAll(/ style=.*?>/g, '>')"))
                browser.press(key)
        self.assertEqual(forward[1:], backward[:0:-1])
        self.assertEqual(len(set(forward)), 7)

    @needs_browser
    def test_no_line_is_named_that_matches_only_without_the_variables(self):
        browser = self.show("CHECK: [[R:r.]] = load\nCHECK: use [[R]]\nCHECK: end [[R]]\n", "r1 = load\nuse r2\nuse r3\nend r4\n")
        for _ in range(2):
            self.assertEqual([self.lines_with(browser, f"mark.{kind}") for kind in ("solver", "others")], [[], []], browser.texts(SELECTED))
            browser.press(DOWN)

    @needs_browser
    def test_a_failure_is_still_there_after_a_step_and_a_reload(self):
        browser = self.show("CHECK: a\nCHECK: b 1\nCHECK: c\n", "a\nb 2\nc\n")
        browser.press("fb")
        browser.reload()
        self.assertEqual((browser.texts(SELECTED), browser.shows("#verdict"), browser.shows("#next-failure")), (["CHECK: b 1"], True, True))

    @needs_browser
    def test_a_link_to_the_last_step_keeps_the_verdict_back(self):
        browser = self.show("CHECK: a\nCHECK: b\n", "a\nc\n", "trace")
        browser.open((self.folder / "page.html").as_uri() + "#step-2")
        self.assertEqual((browser.shows("#verdict"), "fails" in browser.texts("#detail")[0]), (False, False))
        browser.press("f")
        self.assertEqual((browser.shows("#verdict"), "fails" in browser.texts("#detail")[0]), (True, True))

    @needs_browser
    def test_only_keys_that_work_are_offered(self):
        self.assertEqual(self.show("CHECK: a\nCHECK: b\n", "a\nb\n", "trace").texts("#keys kbd"), ["f", "t"])
        self.assertEqual(self.show("CHECK: a\nCHECK: b\n", "a\nb\n").texts("#keys kbd"), ["↑", "↓", "f", "b", "t"])

    @needs_browser
    def test_backticks_are_rendered_but_not_the_users(self):
        browser = self.show("CHECK-LABEL: @old(\nCHECK: ret\nCHECK-LABEL: @new(\nCHECK: say `a` twice\n", "define void @new() {\n  ret void\n}\n")
        self.assertEqual(browser.texts("#detail code")[:1], ["old"])
        browser.press(END)
        self.assertIn("say `a` twice", browser.texts("#detail")[0])

    @needs_browser
    def test_changed_words_and_matches_stand_out(self):
        browser = self.show("CHECK: top\nCHECK: add 1, x\nCHECK: mul 1, y\n", "top\nadd 2, x\nmul 2, y\n")
        for scheme in ("light", "dark"):
            browser.prefer(scheme)
            self.assertGreater(browser.contrast("mark.edited, .removed, .added"), 4.5, scheme)
        browser = self.show("CHECK: b\nCHECK: c\n", "a b c\n", "trace")
        browser.prefer("light")
        shades = [browser.value(f"getComputedStyle(document.querySelector('#input mark.{kind}')).backgroundColor.match(/\\d+/)[0]") for kind in ("range", "agreed")]
        self.assertGreater(int(shades[0]) - int(shades[1]), 60)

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
    BROWSER = Browser

    def page(self, *words):
        self.write(**{"page.html": self.call(WHYCHECK, *words, "--format=html").stdout})
        browser = self.BROWSER()
        self.addCleanup(browser.close)
        return browser, self.folder / "page.html"

    @needs_lit
    def test_a_runs_suspects_come_first_and_link_to_their_cause(self):
        for name, (was, now) in {"a": (3, 3), "b": (2, 2), "z": (5, 4)}.items():
            self.write(**{f"s/{name}.test": f"RUN: echo 'shl nsw i32 v, {now}' | FileCheck %s\nCHECK: shl i32 v, {was}\n"})
        browser, page = self.page("run", "s")
        browser.open(page)
        self.assertEqual((browser.texts("#contents a")[:2], browser.texts("#tests option")[0]), (["Suspects", "Shared causes"], "1/3 z.test in s"))
        browser.click(".cause a", "cause 1")
        self.assertIn("shl gained nsw", browser.texts(":target")[0])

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
                self.assertTrue(browser.is_in_view("#failures a[href='#view-2']"))

    @needs_lit
    def test_no_markup_of_the_users_gets_into_a_run(self):
        self.write(**{'s/<i>".test': "RUN: echo '\"></script><i>&amp;' | FileCheck '%s'\nCHECK: </pre><i>\n"})
        browser, page = self.page("run", "s")
        browser.open(page)
        browser.click("td a", 's/<i>".test')
        browser.find("#input .row")
        self.assertEqual((browser.texts("#input .row"), browser.texts("i"), browser.texts("#tests")), (['"></script><i>&amp;'], [], ['1/1 <i>".test in s']))

    @needs_lit
    def test_the_list_keeps_its_place_and_a_phone_shows_the_name_and_the_failure(self):
        folder = "a/rather/long/path/to/some/folder/of/tests"
        checks = "".join(f"CHECK: line {n};\n" for n in range(40))
        self.write(out="".join(f"line {n};\n" for n in range(39)), **{f"{folder}/test-{n:02}.test": f"RUN: FileCheck %s < {self.folder}/out\n{checks}" for n in range(40)})
        browser, page = self.page("run", folder)
        browser.resize(390, 780)
        browser.open(page)
        top = "Math.round(document.querySelector('table tr:nth-child(30) a').getBoundingClientRect().top)"
        browser.value("document.querySelector('table tr:nth-child(30)').scrollIntoView({block: 'center'})")
        for leave in (lambda: browser.value("history.back()"), lambda: browser.click("#viewer-bar a")):
            before = browser.value(top)
            browser.click("table a", "test-29")
            browser.find("#input .row")
            self.assertEqual([browser.is_in_view(each) for each in (SELECTED, "#detail p")], [True, True])
            self.assertIn("test-29.test", browser.value("document.getElementById('tests').selectedOptions[0].text")[:22])
            self.assertTrue(browser.value("(e => e.getBoundingClientRect().right <= innerWidth)(document.getElementById('check-file'))"))
            self.assertGreaterEqual(browser.lowest_button(), 44)
            leave()
            browser.wait_for("!document.getElementById('index').hidden")
            self.assertAlmostEqual(browser.value(top), before, delta=30)
        browser.click("table a", "test-29")
        browser.click("#viewer-bar button", "Next test")
        browser.wait_for("location.hash.startsWith('#view-31/')")
        self.assertTrue(browser.has_focus("#viewer-bar button"))

    @needs_lit
    def test_suspects_come_before_crashes(self):
        self.write(**{"s/crash.test": "RUN: sh -c 'kill -SEGV $$'\n", "s/bug.test": "RUN: echo 'ret i32 1' | FileCheck %s\nCHECK: ret i32 0\n"})
        browser, page = self.page("run", "s")
        browser.open(page)
        self.assertEqual((browser.texts("#index h2")[0], "`" in "".join(browser.texts("#index h3"))), ("Suspects", False))

    def test_filters_are_in_the_address_and_the_counts_follow_them(self):
        self.write(**{"d/One": "CHECK-NOT x\nCHECK-NOT: .*\n", "d/two": "CHECK-NOT x\n"})
        browser, page = self.page("lint", "d")
        browser.open(page)
        browser.click("#totals button", "missing-colon")
        browser.type("#file-filter", "oNe")
        for _ in range(2):
            self.assertEqual((browser.texts("#totals button"), browser.texts("#shown")), (["missing-colon 1", "regex-outside-braces 1"], ["1 of 3 shown"]))
            browser.open(browser.value("location.href"))
        self.assertEqual(browser.value("document.getElementById('file-filter').value"), "oNe")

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


@needs_firefox
class InFirefox(Case):
    BROWSER = Firefox
    show, page, lines_with = Page.show, Lists.page, staticmethod(Page.lines_with)
    test_a_failure = Page.test_a_directive_shows_its_range_and_matches
    test_a_trace = Page.test_stepping_through_the_trace
    test_a_run = Lists.test_a_run_leads_with_causes_and_opens_at_the_failure
    test_findings = Lists.test_filters_are_in_the_address_and_the_counts_follow_them
