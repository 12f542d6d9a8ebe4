"""Generated pairs of a check file and an input. The same name always gives the same bytes."""
import random
from typing import Callable, NamedTuple


class Pair(NamedTuple):
    check: str
    input: str
    flags: tuple[str, ...] = ()


def ir(functions: int, broken: bool = False) -> Pair:
    """Checks in the generated style: a label, then a NEXT with a capture and two uses for each instruction."""
    rng = random.Random(functions)
    check, text = [], []
    for function in range(functions):
        check += [f"; CHECK-LABEL: define i32 @f{function}(", "; CHECK-SAME: i32 [[V0:%.*]]) {"]
        text.append(f"define i32 @f{function}(i32 %v0) {{")
        for value in range(1, 19):
            op, left, right = rng.choice(["add nsw", "mul", "xor", "shl nuw"]), rng.randrange(value), rng.randrange(value)
            check.append(f"; CHECK-NEXT:    [[V{value}:%.*]] = {op} i32 [[V{left}]], [[V{right}]]")
            text.append(f"  %v{value} = {'udiv' if broken and value == 9 else op} i32 %v{left}, %v{right}")
        text += ["}", ""]
    return Pair("\n".join(check) + "\n", "\n".join(text) + "\n")


def assembly(functions: int) -> Pair:
    """Literal checks for one of three prefixes."""
    rng = random.Random(functions)
    check, text = [], []
    for function in range(functions):
        body = [f"{rng.choice(['movq', 'addl', 'leaq'])} {rng.randrange(99)}(%rsp), %r{rng.randrange(8, 16)}" for _ in range(19)]
        for prefix in ("SSE", "AVX", "AVX512"):
            check += [f"; {prefix}-LABEL: f{function}:", *(f"; {prefix}-NEXT:    {line}" for line in body)]
        text += [f"f{function}:", *("\t" + line.replace(" ", "\t", 1) for line in body)]
    return Pair("\n".join(check) + "\n", "\n".join(text) + "\n", ("--check-prefix=AVX",))


def log(megabytes: int) -> Pair:
    line = "remark:   unrolled  loop by a factor of 4 with run-time trip count\n"
    return Pair("CHECK: start\nCHECK-NOT: error: {{.*}}\nCHECK: done in [[#]] ms\n",
                "start\n" + line * (megabytes * 1_000_000 // len(line)) + "done in 12 ms\n")


def long_line(kilobytes: int) -> Pair:
    return Pair("CHECK: op [[A:.*]][[B:#.*]]\n", "op a #" + " a" * (kilobytes * 500) + "\n")


def reversed_captures(count: int) -> Pair:
    check = "".join(f"CHECK-DAG: [[V{n}:%[0-9]+]] = alloc\n" for n in range(count))
    check += "CHECK: call(" + ", ".join(f"[[V{n}]]" for n in range(count)) + ")\n"
    text = "".join(f"%{n} = alloc\n" for n in range(count))
    return Pair(check, text + "call(" + ", ".join(f"%{n}" for n in reversed(range(count))) + ")\n")


def one_decoy(directives: int) -> Pair:
    """No labels, and many lines alike. In the middle, a CHECK meets a copy of its line too early."""
    pairs = range(directives // 2)
    check = "".join(f"CHECK: [[R:%r[0-9]+]] = load slot{n % 50}\nCHECK-NEXT: store [[R]]\n" for n in pairs)
    lines = [f"%r{n} = load slot{n % 50}\nstore %r{n}\n" for n in pairs]
    lines.insert(len(lines) // 2, lines[len(lines) // 2].split("\n")[0] + "\nnop\n")
    return Pair(check, "".join(lines))


def dag_groups(functions: int) -> Pair:
    check = "CHECK-LABEL: @f{}(\nCHECK-DAG: [[A:%.*]] = constant 1\nCHECK-DAG: [[B:%.*]] = constant 16\nCHECK: add [[A]], [[B]]\n"
    text = "func @f{}() {{\n  %a = constant 1\n  %b = constant 16\n  add %a, %b\n}}\n"
    return Pair(*("".join(each.format(n) for n in range(functions)) for each in (check, text)))


def wrong_operand(size: int) -> Pair:
    checks = "".join(f"CHECK-NEXT: [[V{n + 1}:%.*]] = add i32 [[V{n}]], 1\n" for n in range(size))
    lines = "".join(f"%{n + 1} = add i32 %{n - (n == size // 3)}, 1\n" for n in range(size))
    return Pair("CHECK: [[V0:%.*]] = load\n" + checks, "%0 = load\n" + lines)


def capture_between_wildcards(size: int) -> Pair:
    table = ", ".join(f"i32 {n}" for n in range(size))
    return Pair("CHECK: @table = {{.*}}, i32 [[N:.*]], {{.*}}\nCHECK: switch [[N]]\n", f"@table = [{table}]\nswitch none\n")


def greedy_arguments(functions: int) -> Pair:
    check = "CHECK-LABEL: @f{}(\nCHECK-SAME: %[[X:.*]]: i32,\nCHECK-SAME: %[[Y:.*]]: i32,\n"
    text = "func @f{}(%x: i32, %y: i32, %z: f16)\n"
    return Pair(*("".join(each.format(n) for n in range(functions)) for each in (check, text)))


DROP_IN: dict[str, Callable[[], Pair]] = {
    "one check (start-up)": lambda: Pair("CHECK: a\n", "a\n"),
    "IR, 200 checks": lambda: ir(10),
    "IR, 20,000 checks": lambda: ir(1000),
    "IR, 200 failing blocks": lambda: ir(200, broken=True),
    "assembly, 20,000 checks": lambda: assembly(1000),
    "two captures, 16 KB line": lambda: long_line(16),
    "two captures, 1.6 MB line": lambda: long_line(1600),
    "two captures, 16 MB line": lambda: long_line(16000),
    "log, 10 MB": lambda: log(10),
    "log, 100 MB": lambda: log(100),
}
TOO_SLOW_FOR_PEER = {"two captures, 1.6 MB line", "two captures, 16 MB line"}


def changed_dag_group(size: int) -> Pair:
    return Pair("CHECK: start\n" + "".join(f"CHECK-DAG: @g{n} = global i32 {n}, align 4\n" for n in range(size)),
                "start\n" + "".join(f"@g{n} = global i32 {n}, align {4 if n % 10 else 8}\n" for n in reversed(range(size))))


def changed_function(size: int, suffix: str) -> Pair:
    checks = "".join(f"CHECK{suffix}: [[V{n}:%.*]] = add i32 [[V{n - 1}]], {n}\n" for n in range(1, size))
    body = "".join(f"  %v{n} = add {'' if n % 10 else 'nsw '}i32 %v{n - 1}, {n}\n" for n in range(1, size))
    return Pair("CHECK-LABEL: @f(\nCHECK-SAME: i32 [[V0:%.*]])\n" + checks, "define i32 @f(i32 %v0) {\n" + body + "}\n")


ACCEPT: dict[str, Callable[[int], Pair]] = {
    "one DAG group": changed_dag_group,
    "one function, NEXTs": lambda size: changed_function(size, "-NEXT"),
    "one function, plain checks": lambda size: changed_function(size, ""),
}

EXPLAIN: dict[str, Callable[[], Pair]] = {
    "200 identical DAGs, 199 lines": lambda: Pair("CHECK-DAG: call void @f()\n" * 200, "call void @f()\n" * 199),
    "COUNT-5000, 4,999 lines": lambda: Pair("CHECK-COUNT-5000: call void @f()\n", "call void @f()\n" * 4999),
    "12 DAG captures used in reverse": lambda: reversed_captures(12),
    "4,000 directives, one decoy": lambda: one_decoy(4000),
    "40,000 directives, one decoy": lambda: one_decoy(40000),
    "one wrong operand in a chain of 3,000": lambda: wrong_operand(3000),
    "a capture between wildcards, 2.6 KB line": lambda: capture_between_wildcards(300),
    "400 functions, each a pitfall": lambda: greedy_arguments(400),
    "IR, 200 failing blocks": lambda: ir(200, broken=True),
}

AUDIT: dict[str, Callable[[], Pair]] = {
    "one check (start-up)": DROP_IN["one check (start-up)"],
    "IR, 20,000 checks": lambda: ir(1000),
    "assembly, 20,000 checks": lambda: assembly(1000),
    "200 DAG groups, each a finding": lambda: dag_groups(200),
    "log, 10 MB": lambda: log(10),
}
