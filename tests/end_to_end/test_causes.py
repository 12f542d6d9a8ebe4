"""How `run` and `review` sort failures into templates, suspects and errors of tools."""
import json

from harness import needs_lit
from test_review import ReviewCase


class CausesCase(ReviewCase):
    def add(self, name, checks, output):
        """`checks` and `output` have `|` between their lines. All checks but the first are NEXTs."""
        lines = [f"# CHECK{'-NEXT' if at else ''}: {line}\n" for at, line in enumerate(checks.split("|"))]
        self.write(**{f"{name}.test": f"# RUN: FileCheck %s < %S/{name}.out\n" + "".join(lines), f"{name}.out": output.replace("|", "\n") + "\n"})

    def listing(self):
        self.whycheck("run", *sorted(path.name for path in self.folder.glob("*.test")))
        return self.json_of("review")

    def left_by_first_cause(self):
        return sorted(each["test"].split()[-1] for each in self.json_of("review", "--accept=1", "--force")["failures"])


def function(*lines):
    return "|".join(("define i32 @f(ptr %p, i32 %a, i32 %b) {", *lines, "}"))


@needs_lit
class Templates(CausesCase):
    def assert_one_cause(self, message, *pairs):
        """The last pair has a slip beside the change."""
        for path in self.folder.glob("*.test"):
            path.unlink()
        for number, (checks, output) in enumerate(pairs):
            self.add(f"t{number}", checks, output)
        with self.subTest(message):
            self.assertEqual(self.listing()["causes"][0]["message"], message)
            self.assertEqual(self.left_by_first_cause(), [f"t{len(pairs) - 1}.test"])

    def test_a_line_in_other_words(self):
        self.assert_one_cause("in `call`, `<A>, i32 <N>` became `align <N> <A>`",
                              ("call @get(ptr %p, i32 4, i1 %m)", "call @get(ptr align 4 %p, i1 %m)"),
                              ("call @get(ptr %q, i32 8, i1 %m)", "call @get(ptr align 8 %q, i1 %m)"),
                              ("call @get(ptr %r, i32 4, i1 %m)", "call @get(ptr align 64 %r, i1 %m)"))
        self.assert_one_cause('`"<A>"` became `<A>`', ('a.get {"size" = 4}', "a.get {size = 4}"), ('b.put {"wrap" = 1, "x.y" = 2}', "b.put {wrap = 1, x.y = 2}"),
                              ('a.get {"size" = 4}', "a.get {sign = 4}"))
        self.assert_one_cause("`<<A>, ...>` became `splat (<A>)`", ("add v, <i32 1, i32 1, i32 1>", "add v, splat (i32 1)"),
                              ("mul w, <i8 5, i8 5>", "mul w, splat (i8 5)"), ("add v, <i32 1, i32 2>", "add v, splat (i32 1)"))
        self.assert_one_cause("`<N>` became `<HEX>` (`10` to `0xa`, `255` to `0xff`)", ("top|and v, 255", "top|and v, 0xff"), ("top|or v, 10", "top|or v, 0xa"),
                              ("top|or v, 10", "top|or v, 0xb"))

    def test_a_check_that_covers_part_of_the_change(self):
        self.assert_one_cause("in `load`, `<A>, <B>` became `<B> <A>`", ("load i8, ptr %p, align 1", "load i8, ptr align 1 %p"),
                              ("load i16, ptr %q, align 2", "load i16, ptr align 2 %q"), ("load i8, ptr %p", "load i8, ptr align 1 %p"),
                              ("load i8, ptr %p", "load i8, ptr align 1 %other"))

    def test_a_line_goes_and_its_uses_are_rewired(self):
        def pair(kind, taken):
            return (function(f"[[G:%.*]] = getelementptr {kind}, ptr %p, i32 0", "store i32 %a, ptr [[G]]", "ret i32 %a"),
                    function(f"store i32 %a, ptr {taken}", "ret i32 %a"))
        self.assert_one_cause("`<A> = getelementptr <T>, ptr <B>, <T> 0` is gone, and the uses of <A> take <B>",
                              pair("i8", "%p"), pair("<4 x float>", "%p"), pair("i8", "%b"))

    def test_blocks_behind_a_constant_branch(self):
        def pair(condition, value):
            return (function(f"br i1 {condition}, label %done, label %dead", "dead:", f"store i32 {value}, ptr %p", "br label %done", "done:", "ret i32 %a"),
                    function("br label %done", "done:", "ret i32 %a"))
        self.assert_one_cause("the blocks behind a branch that is never taken are gone", pair("true", 1), pair("true", 2), pair("%c", 3))

    def test_renumbering(self):
        old = "%1 = a.one|%2 = a.two|a.use %1, %2"
        self.assert_one_cause("names are renumbered, where they are defined and where they are used", (old, "%5 = a.one|%6 = a.two|a.use %5, %6"),
                              (old, "%7 = a.one|%8 = a.two|a.use %7, %8"), (old, "%5 = a.one|%6 = a.two|a.use %6, %6"))

    def test_a_lost_store_is_no_template(self):
        for name in "abc":
            self.add(name, function("store i32 %a, ptr %p", "ret i32 %a"), function("ret i32 %a"))
        self.assertEqual([each["kind"] for each in self.listing()["causes"]], ["own"] * 3)

    def test_the_causes_are_in_the_order_that_mends_most(self):
        for name in "ab":
            self.add(name, "shl i32 %a, 1", "shl nsw i32 %a, 1")
        for name in "cdefghij":
            self.add(name, f"udiv i32 %a, 2|{name * 3} i32 %b, 1", f"udiv exact i32 %a, 2|{name * 3} i32 %b, %{name * 2}")
        shared = [(each["message"], each["left"]) for each in self.listing()["causes"] if each["kind"] == "shared"]
        self.assertEqual(shared, [("`shl` gained `nsw`", 8), ("`udiv` gained `exact`", 8)])


@needs_lit
class Suspects(CausesCase):
    def test_each_says_why(self):
        for name, value in (("a", 1), ("b", 2)):
            self.add(name, f"shl i32 %a, {value}", f"shl nsw i32 %a, {value}")
        cases = {"exception": ("shl i32 %a, 3", "shl nsw i32 %a, 4"),
                 "lost-effect": (function("store i32 %a, ptr %p", "ret i32 %a"), function("ret i32 %a")),
                 "folded": (function("[[X:%.*]] = sub i32 %a, %a", "ret i32 [[X]]"), function("ret i32 0")),
                 "stopped-folding": (function("ret i32 0"), function("%x = xor i32 %a, %a", "ret i32 %x")),
                 "swapped": ("sdiv i32 %a, %b", "sdiv i32 %b, %a"), "constant": ("urem i32 %a, 7", "urem i32 %a, 9"),
                 "word": ("icmp ult i32 %a, %b", "icmp ule i32 %a, %b")}
        for name, pair in cases.items():
            self.add(name, *pair)
        self.write(**{"violated-not.test": "# RUN: printf 'top\\ncall f\\n' | FileCheck %s\n# CHECK: top\n# CHECK-NOT: call\n"})
        suspects = self.listing()["suspects"]
        self.assertEqual({each["test"].split()[-1]: each["kind"] for each in suspects}, {f"{kind}.test": kind for kind in (*cases, "violated-not")})
        self.assertEqual(suspects[0]["message"], "an exception to cause 1: `3` became `4` too")

    def test_other_attributes_or_metadata_are_no_renumbering(self):
        for name, mark in (("attributes", "#"), ("metadata", "!")):
            self.add(name, f"call void @f() [[A:{mark}[0-9]+]]|call void @g() {mark}4|call void @h() [[A]]", f"call void @f() {mark}3|call void @g() {mark}4|call void @h() {mark}4")
        said = self.listing()
        self.assertEqual(([each["message"] for each in said["causes"] if "renumbered" in each["message"]], len(said["suspects"])), ([], 2))

    def test_calls_that_have_become_equal_are_not_lost(self):
        self.add("t", function("[[X:%.*]] = icmp ne i32 %a, 1", "call void @use(i1 [[X]])", "[[Y:%.*]] = icmp ne i32 %b, 2", "call void @use(i1 [[Y]])", "ret void"),
                 function("call void @use(i1 true)", "call void @use(i1 true)", "ret void"))
        self.assertEqual(self.listing()["suspects"], [])

    def test_crashes_and_suspects_come_first(self):
        for name, value in (("a", 1), ("b", 2), ("c", 9)):
            self.add(name, f"shl i32 %a, {min(value, 3)}", f"shl nsw i32 %a, {value}")
        said = self.start(**{"z.test": "# RUN: sh -c 'kill -SEGV $$'\n", "y.test": "# RUN: false\n"})
        headings = ["Crashes and time-outs:", "Suspects:", "Shared causes:", "Errors of tools:"]
        self.assertEqual([line for line in said.splitlines() if line in headings], headings)


@needs_lit
class ToolErrors(CausesCase):
    def errors(self, flag="", **outputs):
        for name, output in outputs.items():
            self.write(**{f"{name}.test": f"# RUN: sh %S/{name}.sh {flag}\n", f"{name}.sh": f"cat >&2 <<'END'\n{output}\nEND\nexit 1\n"})
        return sorted((len(each["tests"]), each["message"]) for each in self.listing()["causes"])

    def test_the_tools_own_first_error(self):
        broken = "Intrinsic has incorrect argument type!\n  ptr @llvm.x\nopt: t.ll: error: input module is broken!"
        self.assertEqual(self.errors(a=broken, b="sh: Unknown command line argument '--gone'.", c="c:1:2: error: 4 is not 7", d="d:3:4: error: 4 is not 8"),
                         [(1, "sh: Intrinsic has incorrect argument type!"), (1, "sh: Unknown command line argument '--gone'."), (2, "sh: error: 4 is not N")])

    def test_lost_and_reworded_diagnostics(self):
        output = ('t:4:1: error: unexpected error: new words\nt:3:1: error: expected error "old words" was not produced\n'
                  't:30:1: error: expected error "too big" was not produced\nt:50:1: error: unexpected error: no such type')
        self.assertEqual([message for _, message in self.errors("-verify-diagnostics", a=output)],
                         ["sh: an expected error is lost: too big", "sh: error: new words", "sh: error: no such type"])

    def test_one_rewording_is_one_error_and_an_early_error_hides_no_other(self):
        reworded = "".join(f"t:{n}:1: error: unexpected error: '{op}' op must be {new} of values\nt:{n}:1: error: expected error \"op must be vector of values\" was not produced\n"
                           for n, op, new in ((4, "add", "flat vector"), (40, "mul", "flat vector")))
        stopped = 'sh: error: no such option\nt:30:1: error: expected error "too big" was not produced'
        self.assertEqual([message for _, message in self.errors("-verify-diagnostics", a=reworded, b=stopped)], ["sh: an expected error has gained `flat`", "sh: error: no such option"])


@needs_lit
class Rejections(CausesCase):
    def test_a_rejection_in_the_form_of_a_hunk_still_holds(self):
        self.add("t", "shl i32 %v, 3", "shl i32 %v, 4")
        self.listing()
        rejected = [{"file": str(self.folder / "t.test"), "hunk": "-CHECK: shl i32 %v, 3\\n+CHECK: shl i32 %v, 4\\n"}]
        (self.folder / ".whycheck/review.json").write_text(json.dumps({"schema": 1, "causes": [["changed\tshl\tN\tN"]], "rejected": rejected}))
        self.assertEqual([each["code"] for each in self.json_of("review", "--accept=all")["failures"]], ["rejected"])
