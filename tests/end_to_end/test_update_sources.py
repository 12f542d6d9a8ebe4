"""Changes one token of a program's source at random. If the real tool then prints more than a renaming, the generated checks must fail."""
import random
import re
import shlex
from pathlib import Path

from harness import REAL, SCALE, needs_lit
from suites import TOOLS
from test_update import Updating, needs_tools

SOURCES = Path(__file__).parent / "sources"
ALIKE = [["add", "sub", "mul"], ["fmul", "fdiv"], ["sgt", "slt", "ugt"], ["i32", "i64", "i8"], ["nounwind", "cold", "noinline"], ["constant", "global"],
         ["private", "internal", "weak"], ["%Pair", "%Wide"], ["int", "long", "short"], ["hello", "jello"], ["+", "*"], [">", "<"], ["nsw", "nuw"],
         ["arith.addf", "arith.mulf"], ["arith.subi", "arith.addi"], ["root", "trunk"], ["first", "second"], ["i", "j"], ["@text", "@table", "@counter"]]
NAMES = r"%bb\.\d+|(?<![\w.])[%^](?!Pair|Wide|struct)[\w.]+|^[\w.]+(?=: *(;|$))|[!#]\d+|#(map|loc)\d*|BB\d+_\d+|\.str[.\d]*"
NOISE = r"^(; .*|source_filename.*|!llvm.ident.*)\n|; preds = .*|checksum: \"\w+\""


def one_token_changed(source, dice):
    tokens = [token for token in re.finditer(r"[%@]?[\w.]+|[+*<>]", source) if not re.match(r"(;|//)", source[source.rfind("\n", 0, token.start()) + 1:])]
    while True:
        token = dice.choice(tokens)
        others = next((group for group in ALIKE if token[0] in group), [])
        if re.fullmatch(r"\d+(\.\d+)?", token[0]) and source[token.start() - 1] != "!":
            others = [str(int(token[0]) + 1) if token[0].isdigit() else "7.25"]
        elif token[0].startswith("%") and not others:
            others = [near[0] for near in tokens if near[0].startswith("%") and abs(near.start() - token.start()) < 120]
        if others := [other for other in others if other != token[0]]:
            return source[:token.start()] + dice.choice(others) + source[token.end():]


@needs_lit
@needs_tools
class Sources(Updating):
    def assert_every_change_fails(self, name, tool, names=NAMES, noise=NOISE, tries=120):
        comment = ";" if name.endswith(".ll") else "//"
        made = self.generate(name, f"{comment} RUN: {tool} | FileCheck %s\n" + (SOURCES / name).read_text())
        flags = re.findall(r"--match-full-lines", made)

        def output_of(source):
            self.write(**{name: source})
            done = self.call("bash", "-c", f"{TOOLS}/{tool}".replace("%s", shlex.quote(str(self.folder / name))))
            return done.stdout.decode() if done.returncode == 0 else None

        def normal(output):
            numbers = {}

            def number(found):
                # In IR, a value's name counts only within its function.
                function = found.string.rfind("\ndefine ", 0, found.start()) if re.match(r"%|[\w.]+$", found[0]) and "llc" not in tool else 0
                return f"<{numbers.setdefault((function, found[0].lstrip('%')), len(numbers))}>"

            return re.sub(names, number, re.sub(noise, "", output, flags=re.M), flags=re.M).split()

        original, dice, changed = normal(output_of(made)), random.Random(tool), 0
        for _ in range(tries * SCALE):
            source = one_token_changed(made, dice)
            if (output := output_of(source)) is None or normal(output) == original:
                continue
            changed += 1
            self.assertEqual(self.call(REAL, name, "--dump-input=never", *flags, stdin=output).returncode, 1, set(source.splitlines()) - set(made.splitlines()))
        self.assertGreater(changed, tries // 12)
        return made

    def test_opt(self):
        self.assert_every_change_fails("module.ll", "opt -S %s", tries=300)

    def test_clang(self):
        made = self.assert_every_change_fails("module.c", "clang --target=x86_64-linux -O1 -g -S -emit-llvm %s -o -", tries=60)
        self.assertNotRegex(made, rf"{self.folder.name}|version \d|checksum: .\w")

    def test_llc(self):
        for triple in ("x86_64-linux", "x86_64-windows-msvc", "arm64-apple-macosx", "armv7-linux-gnueabihf", "riscv64-linux", "powerpc64le-linux", "nvptx64"):
            with self.subTest(triple):
                self.assert_every_change_fails("module.ll", f"llc -mtriple={triple} < %s", names=r"%bb\.\d+|BB\d+_\d+|(?<=[#;@/] )%[\w.]+$", noise=r"^\s*\.(eabi_attribute|type).*")

    def test_llc_without_comments(self):
        self.assert_every_change_fails("module.ll", "llc -mtriple=x86_64-linux -asm-verbose=0 < %s", names=r"BB\d+_\d+")

    def test_machine_ir(self):
        made = self.assert_every_change_fails("module.ll", "llc -mtriple=x86_64-linux -stop-after=finalize-isel < %s", names=r"%\d+|!\d+",
                                              noise=r"(?s:^--- \|.*?^(?=  @))|(?s:^\s*\n  ; Function Attrs.*?^\.\.\.$)|(?s:^alignment.*?^(?=fixedStack))")
        self.assertIn("[[COPY:%[0-9]+]]:fr64 = COPY $xmm0", made)

    def test_an_analysis(self):
        made = self.assert_every_change_fails("module.ll", "opt -passes='print<scalar-evolution>' -disable-output %s 2>&1", names="^$")
        self.assertEqual(made.count("CHECK-LABEL"), 4)

    def test_mlir_opt(self):
        for flags in ("", "--mlir-print-op-generic", "--mlir-print-debuginfo"):
            with self.subTest(flags):
                self.assert_every_change_fails("module.mlir", f"mlir-opt {flags} %s")

    def test_unrelated_additions_and_renumbering_pass(self):
        for name, tool, before, added in (
            ("module.ll", "opt -S %s", "declare i32 @puts", "declare void @new() noinline nounwind\ndeclare void @newer() cold\n!named = !{!9, !4}\n!9 = !{i32 1}\n"),
            ("module.ll", "llc -mtriple=x86_64-linux < %s", "define double @scale", "define double @new(double %x) {\n  %r = fadd double %x, 1.5\n  ret double %r\n}\n"),
            ("module.mlir", "mlir-opt %s", "func.func @pick", "func.func private @new(memref<4xi8, affine_map<(d0) -> (d0 + 9)>>)\n"),
        ):
            with self.subTest(tool):
                comment = ";" if name.endswith(".ll") else "//"
                made = self.generate(name, f"{comment} RUN: {tool} | FileCheck %s\n" + (SOURCES / name).read_text())
                self.write(**{name: made.replace("\n" + before, "\n" + added + before)})
                self.assertNotEqual(self.read(name), made)
                self.assert_passes(name)


@needs_lit
@needs_tools
class Targets(Updating):
    def test_checks_stay_out_of_the_bodies_of_machine_functions(self):
        function = "---\nname: {}\nbody: |\n  bb.0:\n    RET_ReallyLR\n...\n"
        made = self.generate("t.test", "# RUN: llc -x mir -mtriple=aarch64 -run-pass=none %s -o - | FileCheck %s\n" + function.format("a") + function.format("b"))
        self.assertIn(function.format("a") + "# CHECK-LABEL: name: b", made)

    def test_targets_that_order_their_data_differently(self):
        triples = ("x86_64-linux", "x86_64-windows-msvc", "arm64-apple-macosx", "powerpc64-ibm-aix")
        runs = "".join(f"; RUN: llc -mtriple={triple} < %s | FileCheck %s --check-prefix=T{n}\n" for n, triple in enumerate(triples))
        self.assertIn("L..CPI[[", self.generate("t.ll", runs + (SOURCES / "module.ll").read_text()))

    def test_offloading_names_no_inode(self):
        made = self.generate("t.c", "// RUN: clang -cc1 -triple x86_64-linux -fopenmp -fopenmp-targets=nvptx64 -emit-llvm -o - %s | FileCheck %s\n"
                                    "void f(void) {\n#pragma omp target\n  ;\n}\n")
        self.assertRegex(made, r"\[{{\[0-9\]\+}} x i8\] c.__omp_offloading")

    def test_debug_information_passes_from_another_folder(self):
        for flags in ("", "-emit-llvm"):
            with self.subTest(flags):
                self.generate("t.c", f"// RUN: clang --target=x86_64-linux -g -S {flags} -o - %s | FileCheck %s\nint f(int x) {{ return x; }}\n")
                output = self.call("bash", "-c", f"cd /usr && {TOOLS}/clang --target=x86_64-linux -g -S {flags} -o - {shlex.quote(str(self.folder))}/t.c").stdout
                self.assertEqual(self.call(REAL, "t.c", "--match-full-lines", stdin=output.decode()).returncode, 0)

    def test_a_filter_that_matches_nothing(self):
        self.write(**{"t.ll": "; RUN: opt -S %s | FileCheck %s\ndefine void @f() {\n  ret void\n}\n"})
        self.assertEqual(self.update("t.ll", "--filter=store", "--", "--path", TOOLS, status=1)["code"], "no-function")
