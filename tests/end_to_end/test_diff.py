"""The edits of a mismatch, their two views, and the hints."""
import unicodedata

from harness import DROP_IN, WHYCHECK, Case


def columns(line):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 0 if unicodedata.combining(c) else 1 for c in line)


def chain(*patterns):
    return f"CHECK: {patterns[0]}\n" + "".join(f"CHECK-NEXT: {pattern}\n" for pattern in patterns[1:])


class Edits(Case):
    def test_a_line_that_the_check_may_be_about_is_shown(self):
        for why, check, text, similar in (
            ("a call became a tail call", "CHECK: entry\nCHECK: call __runtime_divide\n", "entry\nnop\n" + "add\n" * 20 + "r0 = r1; jump __runtime_divide\n", 23),
            ("a close choice", "CHECK: top\nCHECK: r2 = add(r1,#8)\nCHECK: end\n", "top\nr7 = add(r1,#8)\nr2 = add(r1,#4)\nend\n", {2, 3}),
            ("it defines the value", "CHECK: top\nCHECK: r[[R:[0-9]+]] = #60\nCHECK: shuffle(v0,r[[R]])\n", "top\nnop\nr7 = #-4\nshuffle(v0,r7)\n", 3),
            ("a longer opcode", "CHECK: top\nCHECK: vgpr_32 = DS_READ_B32\nCHECK: end\n",
             "top\n%3:vreg_64 = DS_READ2_B32_gfx9 %0, 0, 2\n%1:vgpr_32 = COPY %3\nend\n", 2),
            ("a renamed function", "CHECK-LABEL: @f(\nCHECK-LABEL: void @g(\nCHECK: ret\n", "define void @f() {\n}\ndefine i8 @g2() {\n  ret\n}\n", 3),
        ):
            with self.subTest(why):
                [edit] = self.explain(check, text)["edits"]
                shown = {edit["input_line"], edit.get("similar_line")} - {None}
                self.assertEqual(shown, similar if isinstance(similar, set) else {similar})
                for line in shown:
                    self.assertIn(text.split("\n")[line - 1], self.prose(check, text))

    def test_a_missing_check_stands_above_the_line_that_it_may_have_become(self):
        said = self.prose("CHECK: entry\nCHECK: call __runtime_divide\n", "entry\n" + "add\n" * 20 + "r0 = r1; jump __runtime_divide\n")
        self.assertIn("21 add missing 2 - call __runtime_divide (it may have become input line 22, which no check matches) 22 ? r0 = r1;", said)

    def test_each_line_of_a_tie_is_named(self):
        said = self.prose("CHECK: top\nCHECK: lea rax, 64\nCHECK: end\n", "top\n" + "lea rax, 32\nnop\n" * 3 + "end\n")
        self.assertIn("or it is one of input lines 4 and 6,", said)

    def test_a_line_that_moved_down_is_told_what_it_passed(self):
        said = self.prose("CHECK: top\nCHECK: load a\nCHECK: store b\nCHECK: store c\n", "top\nnop\nstore b\nstore c\nload a\n")
        self.assertIn("the checks expect it before input line 3", said)

    def test_rounds_of_a_count_that_differ_alike_are_shown_once(self):
        said = self.prose("CHECK-COUNT-5: multiply tile layout_old\n", "multiply tile layout_new\n" * 4 + "multiply tile layout_odd\n")
        self.assertEqual((said.count("layout_new"), said.count("layout_odd")), (1, 1))
        self.assertIn("input lines 2 to 4 differ in the same way", said)

    def test_an_implicit_not_is_named_once_for_a_line(self):
        said = self.prose("CHECK: one\nCHECK: two\nCHECK: end\n", "error: bad\nend\n", "--implicit-check-not=error:")
        self.assertNotIn("error: --implicit", said)

    def test_no_difference_of_a_long_line_is_out_of_sight(self):
        filler = ", ".join(f"i32 %argument{n}" for n in range(12))
        said = self.prose(f"CHECK: call @splice({filler}, i32 -93)\n", f"call @splice.right({filler}, i32 93)\n")
        for word in ("@splice.right", "i32 -93)", "i32 93)"):
            self.assertIn(word, said)

    def test_a_doubtful_pitfall_also_gets_the_diff(self):
        said = self.prose("CHECK: br %[[TO:.*]]\nCHECK: exit: preds = %[[TO]]\n", "br %body\nexit: preds = %fini\n")
        self.assertIn("only on a doubtful reading", said)
        self.assertIn("On a plain reading, 1 line differs", said)
        self.assertIn("+ exit: preds = %fini", said)

    def test_words_that_are_pushed_along_are_not_gone(self):
        for end in ("}", ","):
            said = self.prose(f"CHECK: call <read>, cold{end}\n", f"call <read, one = no, two = no, three = no>, cold{end} x\n", "--format=short")
            self.assertIn('has an extra ", one = no, two = no, three = no".', said)

    def test_each_kind_of_difference(self):
        uses = "CHECK: [[V:%[a-z]+]] = alloc\n" + "CHECK: use [[V]],\n" * 3
        for why, check, text, expected in (
            ("no guess from line to line", "CHECK: ALPHA\nCHECK: BETA\nCHECK: GAMMA\n", "ALPHA\nGAMMA\n", [("missing", 2, None)]),
            ("several in a run", chain("head", "width 4", "depth 2", "none", "count 9") + "CHECK: foot\n",
             "head\nwidth 5\nnone\ncount 10\nfree\nfoot\n", [("changed", 2, 2), ("missing", 3, None), ("changed", 5, 4)]),
            ("extra lines", chain("a", "b", "c", "d"), "a\nx\ny\nb\nc\nd\n", [("extra", 2, 2), ("extra", 2, 3)]),
            ("a definition keeps its value", uses, "%new = alloc\n" + "use %old,\n" * 3, [("changed", n, n) for n in (2, 3, 4)]),
            ("only like lines are paired", chain("top", "vfabs.v v8, v8", "ret"), "top\nslli a0, a0, 3\nret\n", [("missing", 2, None), ("extra", 3, 2)]),
            ("a line far down", chain("top", "bx lr"), "top\n" + "nop\n" * 70 + "bx lr\n", [("extra", 2, n) for n in range(2, 72)]),
            ("a line that changed places", chain("top", "load a", "load b", "load c", "add"), "top\nload b\nload c\nload a\nadd\n", [("moved", 2, 4)]),
            ("metadata is found by its number", "CHECK: !loop [[L:![0-9]+]]\nCHECK: [[L]] = !{i32 1, i32 2}\n",
             "br !loop !6\n!6 = !{i64 7}\n!10 = !{i32 1, i32 3}\n", [("changed", 2, 2)]),
            ("later uses show that a definition is gone",
             'CHECK-DAG: name %[[A:.*]] "sum"\nCHECK-DAG: name %[[B:.*]] "flag"\nCHECK-DAG: name %[[C:.*]] "next"\n'
             "CHECK: %[[A]] = phi\nCHECK: %[[B]] = equal\nCHECK: branch %[[B]]\nCHECK: %[[C]] = add %[[A]]\n",
             "".join(f'name %{n} "v{n}"\n' for n in range(1, 7)) + "%7 = phi\n%8 = equal\nbranch %8\n%9 = add %7\n",
             [("missing", n, None) for n in (1, 2, 3)]),
            ("a use shows that a look-alike is not the definition", "CHECK: top\nCHECK: %[[R:.*]] = arith.constant 0 : i32\nCHECK: return %[[R]] : i32\n",
             "top\n%0 = ub.poison : i32\n%c5 = arith.constant 5 : i32\nreturn %0 : i32\n", [("missing", 2, None)]),
            ("a cast between a definition and its use", "CHECK: top\nCHECK: %[[R:.*]] = memref.view %arg0 sizes [4, 2] offset 8\nCHECK: return %[[R]] : tile\n",
             "top\n%v = memref.view %arg0 sizes [4, 2] offset 0\n%c = memref.cast %v\nreturn %c : tile\n", [("changed", 2, 2), ("changed", 3, 4)]),
            ("a register is set on many lines", "CHECK: loop\nCHECK: [[R:r[0-9]+]] = add(r{{[0-8]+}},#8)\nCHECK: endloop\nCHECK: [[R]] = add(r{{[0-9]+}},#8)\n",
             "loop\nr7 = add(r2,#8)\nr2 = add(r1,#4)\nendloop\nr2 = add(r2,#8)\n", [("changed", 4, 5)]),
            ("lines leave a block, and its label stays", "CHECK: top\nCHECK: loop.body:\nCHECK: tail call @assume(i1 %a)\nCHECK: tail call @assume(i1 %b)\n",
             "top\n tail call @assume(i1 %a)\n tail call @assume(i1 %b)\nloop.body:\n nop\n", [("moved", 3, 2), ("moved", 4, 3)]),
            ("a diagnostic is found by its line", "CHECK: :[[@LINE+25]]:{{[0-9]+}}: error: Unsupported pc-relative fixup kind\n",
             "a.s:23:1: error: bad size\na.s:26:16: error: expected relocatable expression\n", [("changed", 1, 2)]),
            ("a NEXT shows where its check was", chain("error: invalid instruction, any one of the following would fix this:", "vmov d2"),
             "a.s:46:9: error: invalid instruction\nvmov d2\n", [("changed", 1, 1)]),
            ("a NOT beside a missing line", "CHECK: top\nCHECK-NOT: loop\nCHECK: gone\nCHECK: end\n", "top\nloop\nend\n",
             [("missing", 3, None), ("forbidden", 2, 2)]),
            ("no other function is searched", "CHECK-LABEL: @f(\nCHECK: load\nCHECK: call void @log(i32 1)\n",
             "define void @f() {\n load\n nop\n nop\n nop\n ret\n}\ndefine void @g() {\n call void @log(i32 2)\n}\n", [("missing", 3, None)]),
            ("a changed signature", "CHECK-LABEL: define void @f(\nCHECK-NEXT: ret\n", "define i32 @f() {\n ret\n}\n", [("changed", 1, 1)]),
            ("a missing definition", uses, "use %old,\n" * 3, [("missing", 1, None)]),
            ("one wrong use", uses, "%a = alloc\nuse %a,\nuse %b,\nuse %a,\n", [("changed", 3, 3)]),
            ("a number that its uses contradict", "CHECK: base [[#N:]];\nCHECK: a [[#N+1]];\nCHECK: b [[#N+2]];\n",
             "base 7;\na 11;\nb 12;\n", [("changed", 2, 2), ("changed", 3, 3)]),
            ("a global, used in other blocks", "CHECK: [[G:@[a-z]+]] = global\nCHECK-LABEL: f:\nCHECK: use [[G]],\nCHECK-LABEL: g:\nCHECK: use [[G]],\n",
             "@x = global\nf:\nuse @y,\ng:\nuse @y,\n", [("changed", 3, 3), ("changed", 5, 5)]),
            ("past a missing label", "CHECK-LABEL: first:\nCHECK: a\nCHECK-LABEL: second:\nCHECK: b\nCHECK-LABEL: third:\nCHECK: value 1\n",
             "first:\na\nb\nthird:\nvalue 2\n", [("missing", 3, None), ("changed", 6, 5)]),
            ("a DAG group", "CHECK-DAG: load 1\nCHECK-DAG: store 2\nCHECK-DAG: fence\n", "store 3\nload 1\n",
             [("changed", 2, 1), ("missing", 3, None)]),
            ("a COUNT", "CHECK-COUNT-4: call\n", "call\ncall\n", [("missing", 1, None)] * 2),
            ("each forbidden line", "CHECK: a\nCHECK-NOT: div\nCHECK: b\n", "a\ndiv\nok\ndiv div\nb\ndiv\n", [("forbidden", 2, 2), ("forbidden", 2, 4)]),
            ("one line, however many SAMEs", "CHECK: func\nCHECK-SAME: i32 %a\nCHECK-SAME: i32 %b\n", "func(i64 %a, i64 %b)\n", [("changed", 2, 1)]),
        ):
            with self.subTest(why):
                said = self.explain(check, text)
                self.assertEqual([(e["op"], e["check_line"], e["input_line"]) for e in said["edits"]], expected)
                self.assertTrue(said["edits_smallest"])
                lines = [[line] for line in [None, *text.splitlines()]]
                for edit in said["edits"]:
                    if edit["op"] != "missing":
                        lines[edit["input_line"]][0] = None if edit["op"] == "moved" else edit["replacement"]
                    if "after_line" in edit:
                        lines[edit["after_line"]].append(edit["replacement"])
                mended = "".join(line + "\n" for group in lines for line in group if line is not None)
                self.assertEqual(self.on_pair("solve", check, mended).returncode, 0, mended)

    def test_a_pitfall_has_none(self):
        self.assertEqual(self.explain("CHECK: a\nCHECK-NEXT: b\n", "a\n\na\nb\n")["edits"], [])

    def test_a_cut_short_search_says_so(self):
        check, text = chain("top", *["op {{[0-9]+}};"] * 1500, "end"), "top\n" + "op 1;\nnop\n" * 1500 + "end\n"
        self.assertEqual(self.explain(check, text, "--timeout=4")["edits_smallest"], False)

    FUNCTIONS = "".join(f"CHECK-LABEL: @{name}(\nCHECK-NEXT: add {name}\nCHECK-NEXT: ret\n" for name in ("one", "two", "six"))

    @staticmethod
    def defined(*names):
        return "".join(f"define void @{name}() {{\n add {name}\n ret\n}}\n" for name in names)

    def test_a_function_that_is_gone_is_one_fact(self):
        text = "@two = alias ptr @one\n" + self.defined("one", "six")
        edit, = self.explain(self.FUNCTIONS, text)["edits"]
        self.assertEqual((edit["op"], edit["check_line"], edit["function"], edit["mentions"]), ("missing", 4, "two", [1]))
        self.assertIn("no longer defines `two`, so its checks fail. It is still mentioned here:) 1 @two = alias", self.prose(self.FUNCTIONS, text))

    def test_a_function_that_moved_is_one_fact(self):
        said = self.explain(self.FUNCTIONS, self.defined("six", "one", "two"))
        self.assertEqual([(e["op"], e["check_line"], e["input_line"], e["last_line"]) for e in said["edits"]], [("moved", 7, 1, 4)])
        self.assertTrue(said["edits_complete"])

    def test_the_expected_side_is_the_checks_own_words(self):
        for check, text, expected in (
            ("CHECK: %[[A:.*]] = add\nCHECK: yield %[[A]], %[[A]]\n", "%1 = add\nyield %1 : tile<i32>, tile<i32>\n", "yield %1, %1"),
            ("CHECK: top\nCHECK-NEXT: %[[M:.*]] = alloc {{.*}} : f32\nCHECK-NEXT: end\n", "top\nend\n", "%[[M:.*]] = alloc {{.*}} : f32"),
            ("CHECK: call {{.*}} @f(i32 1)\n", "%r = tail call fastcc void @f(i32 2) #0\n", "call {{.*}} @f(i32 1)"),
        ):
            self.assertEqual([edit["expected"] for edit in self.explain(check, text)["edits"]], [expected])

    def test_large_awkward_shapes_are_decided(self):
        chain_checks = chain("[[T0:%.*]] = load", *(f"[[T{n + 1}:%.*]] = add [[T{n}]], 1" for n in range(2000)))
        said = self.explain(chain_checks, "%0 = load\n" + "".join(f"%{n + 1} = add %{n - (n == 700)}, 1\n" for n in range(2000)), "--timeout=60")
        self.assertEqual([(e["op"], e["input_line"]) for e in said["edits"]], [("changed", 702)])
        line = "@g = [" + "".join(f"i32 {n}, " for n in range(300)) + "i32 0]\n"
        for use, verdict in (("x", "mismatch"), ("17", "pitfall")):
            said = self.explain("CHECK: @g = {{.*}}, i32 [[V:.*]], {{.*}}\nCHECK: use [[V]];\n", f"{line}use {use};\n", "--timeout=60")
            self.assertEqual(said["verdict"], verdict)


class Views(Case):
    PAIR = chain("[[R:%[a-z]+]] = load", "ret [[R]], 16"), "one\ntwo\nthree\n%x = load\nret %x, 61\nfour\n"

    def test_values_or_raw_patterns(self):
        self.assertIn("- ret %x, 16 ^^ 5 + ret %x, 61 ^^", self.prose(*self.PAIR))
        self.assertIn("- CHECK-NEXT: ret [[R]], 16", self.prose(*self.PAIR, "--raw-patterns"))

    def test_a_violated_not_comes_first(self):
        shown = self.prose(chain("top", *(f"op {n};" for n in range(60))) + "CHECK-NOT: trap\n", "top\n" + "".join(f"op {n}x;\n" for n in range(60)) + "trap\n")
        self.assertLess(shown.index("forbidden 62 ! CHECK-NOT: trap"), shown.index("changed"))

    def test_the_tests_own_comment_is_shown(self):
        check = "; CHECK: top\n; This call should be\n; inlined.\n; CHECK-NOT: call\n"
        self.assertIn("the test says, on line 2: This call should be inlined.", self.prose(check, "top\ncall @f\n"))

    def test_a_conflict_is_given_only_where_it_adds_something(self):
        self.assertNotIn("conflict", self.prose(*self.PAIR))
        self.assertIn("conflict", self.prose(*self.PAIR, "--all"))
        self.assertIn('so R is "%x"', self.prose(self.PAIR[0], "%x = load\nret %y, 16\n"))

    def test_two_long_matches_are_cut_where_they_differ(self):
        head = "call " + "argument, " * 30
        shown = self.prose("CHECK: call\nCHECK-NEXT: end\n", f"{head}first{head}\n\n{head}second{head}\nend\n")
        self.assertRegex(shown, "FileCheck took .*first.* it also matches .*second")

    def test_context_is_adjustable_and_neutral(self):
        self.assertIn("3 three 1 4 %x = load", self.prose(*self.PAIR))
        self.assertNotIn("two", self.prose(*self.PAIR))
        self.assertIn("1 one", self.prose(*self.PAIR, "--context=9"))
        self.assertNotIn("four", self.prose(*self.PAIR, "--context=0"))
        self.assertNotIn("@@", self.prose(*self.PAIR, "--diff=none"))

    def test_colour_marks_just_the_words_that_differ(self):
        self.assertIn(b"\033[1;7;32m61\033[0m", self.on_pair("explain", *self.PAIR, "--color").stdout)

    def test_split_view_fits_and_centres_wide_text(self):
        head, tail = "名前の長い関数 " * 20, " 引数" * 40
        self.write(check=chain("start", f"{head}old{tail}"), input=f"start\n{head}new{tail}\n")
        for width in (60, 81, 150):
            shown = self.call(WHYCHECK, "explain", "check", "--input-file=input", "--diff=split", env={"COLUMNS": str(width)})
            lines = shown.stdout.decode().split("\n\n")[1].splitlines()
            self.assertLessEqual(max(map(columns, lines)), width)
            at = next(n for n, line in enumerate(lines) if "changed" in line)
            for word, carets in (("old", lines[at + 1].index("^^^")), ("new", lines[at + 1].rindex("^^^"))):
                self.assertEqual(columns(lines[at][:lines[at].index(word)]), carets)


class Hints(Case):
    def test_a_forbidden_line_is_not_a_matter_of_order(self):
        self.assertEqual(self.explain("CHECK: call @a\nCHECK: ret\n", "call @a\ncall @b\nret\n", "--implicit-check-not=call")["hints"], [])

    def test_leaving_a_block_is_not_a_matter_of_order(self):
        self.assertEqual(self.explain("CHECK: top\nCHECK: loop.body:\nCHECK: load a\n", "top\n load a\nloop.body:\n")["hints"], [])

    def test_oddities_are_blamed_on_the_file_that_has_them(self):
        said = self.explain("CHECK: ret void\n", "\x1b[31mret\x1b[0m void\n")
        self.assertEqual([hint["message"][:7] for hint in said["hints"] if hint["kind"] == "invisible"], ["input:1"])
        self.assertEqual(said["edits"][0]["expected"], "ret void")
        self.assertNotIn("lone CR", self.prose("CHECK: ret void\n", "ret void\r\n".encode("utf-16")))

    def test_an_undefined_variable_gets_no_edit(self):
        self.assertEqual([edit["check_line"] for edit in self.explain("CHECK: add [[X]]\nCHECK: ret 1\n", "add r0\nret 2\n")["edits"]], [2])

    def test_an_extra_line_is_likelier_than_a_faint_likeness(self):
        self.assertEqual([edit["op"] for edit in self.explain("CHECK: load\nCHECK-NEXT: store\n", "load r1\nadd r1, 4\nstore r1\n")["edits"]], ["extra"])

    def test_a_syntax_error_carries_the_way_to_write_it(self):
        self.assertIn("SAME", self.explain("CHECK-LABEL: func @f(%[[A:.*]]: i32)\n", "func @f(%a: i32)\n")["error"]["hint"])
        self.assertIn("EMPTY", self.explain("CHECK: usage:\nCHECK-NEXT:\n", "usage:\n\n")["error"]["hint"])

    def test_swapped_sames_are_put_in_order(self):
        self.assertIn("CHECK-SAME: origin CHECK-SAME: caps", self.prose("CHECK: define\nCHECK-SAME: caps\nCHECK-SAME: origin\n", "define origin caps\n"))

    def test_a_log_of_filecheck_is_not_taken_for_output(self):
        self.write(check="CHECK: shl i32\n")
        log = self.call(DROP_IN, "check", stdin="shl nsw i32\n").stderr
        self.assertIn(b"FileCheck", self.on_pair("explain", "CHECK: shl i32\n", log).stderr)

    def test_a_count_at_the_end_of_a_regex_gets_parentheses(self):
        self.assertIn("{{([0-9]{5})}}", self.explain("CHECK: id {{[0-9]{5}}} x\n", "id 12345 x\n")["error"]["hint"])

    def test_swapped_operands_are_both_marked(self):
        self.assertIn("- add %a, %b ^^ ^^ 1 + add %b, %a ^^ ^^", self.prose("CHECK: add %a, %b\n", "add %b, %a\n"))

    def test_invisible_differences_are_escaped_and_named(self):
        for check, text, escaped, name in (
            ("CHECK: add x0, x1\n", "add x0,\u00a0x1\n", "\\u00A0", "input:1 has a no-break space"),
            ("CHECK: print \u201chello\u201d\n", 'print "hello"\n', "\\u201C", "check:1 has a curly quote"),
            ("CHECK: error: bad\n", "\033[31merror:\033[0m bad\n", "\\x1B[31m", "input:1 has colour codes"),
            ("CHECK: hello world\n", "hello world\n".encode("utf-16-le"), "\\x00", "has NUL bytes"),
            ("CHECK: done{{$}}\n", "done\r\r\n", "\\r", "input:1 has a lone CR"),
        ):
            shown = self.prose(check, text)
            for words in (escaped, name, "the file passes"):
                self.assertIn(words, shown)

    def test_one_plain_change_is_tried(self):
        for check, text, flags, kinds, words in (
            ("CHECK: MOV EAX\n", "mov eax\n", [], ["ignore-case"], "--ignore-case"),
            ("CHECK: a\nCHECK: b\n", "b\na\n", [], ["any-order"], "CHECK-DAG: a"),
            (chain("top", "a", "b", "end"), "top\nb\na\nend\n", [], ["any-order"], "CHECK-DAG: a CHECK-DAG: b"),
            (chain("a", "b"), "a\nx\nb\n", [], ["any-line"], "CHECK: b"),
            ("CHECK: r{{\\d+}} [[N:[\\w.]+]]\n", "r12 a.b\n", [], ["posix-class"], "r{{[0-9]+}} [[N:[[:alnum:]_.]+]]"),
            ("CHECK: [[a::b]] f\n", "[[a::b]] f\n", [], ["literal"], "CHECK{LITERAL}: [[a::b]] f"),
            ("CHECK: ret 0\n", "ret 0, !dbg\n", ["--match-full-lines"], ["part-of-line"], "without --match-full-lines"),
            ("CHECK: a b\n", "a\tb\n", ["--strict-whitespace"], ["loose-blanks"], "without --strict-whitespace"),
            (chain("%sum = add %a", "ret %sum"), "%1 = add %0\nret %1\n", [], ["value-names"], "%sum is now %1"),
            (chain("top", "sub %a, %b"), "top\nsub %b, %a\n", [], [], ""),
            ("CHECK-LABEL: @f(\nCHECK-NOT: trap\n", "define void @f() {\n ret\n}\ndefine void @g() {\n trap\n}\n", [], ["end-of-function"], "CHECK: {{^}}}"),
            ("CHECK-LABEL: @f(\nCHECK-NOT: trap\n", "define void @f() {\n trap\n}\ndefine void @g() {\n trap\n}\n", [], [], ""),
            ("CHECK: top\nCHECK-DAG: a\nCHECK-SAME: 1\nCHECK-DAG: b\nCHECK-SAME: 2\n", "top\nb 2\na 1\n", [], ["same-ends-group"], "CHECK-DAG: a{{.*}}1"),
            ("CHECK: [[Sum:r.]]\nCHECK: use [[SUM]]\n", "r1\nuse r1\n", [], [], "Did you mean Sum?"),
            ("CHECK: MOV EAX\nCHECK: gone\n", "mov eax\n", [], [], ""),
        ):
            with self.subTest(check):
                said = self.explain(check, text, *flags)
                self.assertEqual((said["verdict"], [hint["kind"] for hint in said["hints"]]), ("mismatch", kinds))
                self.assertIn(words, self.prose(check, text, *flags))
