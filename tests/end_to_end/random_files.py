"""Seeded random FileCheck calls over the whole language, well-formed and not."""
import random

TEXT = ["a", "b", "ab", "1", "12", " ", "x y", "A", "-", "\t", "|", "{", "}", "]", "\xe9", "0x1f", '"']
ATOMS = ["a", "b", "1", ".", "[ab]", "[^a]", "[0-9]", " ", "[[:space:]]", "[[:alpha:]]", "\\.", "\\d", "x", "[a-]"]
ANCHORS = ["^", "$", "[[:<:]]", "[[:>:]]"]
QUANTIFIERS = ["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"]
NUMBERS = ["[[#N:]]", "[[#N]]", "[[#N+1]]", "[[#N-2]]", "[[#%x,H:]]", "[[#H]]", "[[#%X,H+1]]", "[[#%d,S:]]", "[[#S]]",
           "[[#%.2u,P:]]", "[[#P]]", "[[#%#x,Q:]]", "[[#Q]]", "[[#@LINE]]", "[[@LINE+1]]", "[[#N:N+1]]", "[[#]]",
           "[[#div(N,N-1)]]", "[[#max(N, 2) - (1)]]", "[[#N+H]]", "[[#$G:]]", "[[#$G]]", "[[#%d, == mul(-1,S)]]"]
NOISE = ["{{", "}}", "[[", "]]", "(", ")", "[", "]", "*", "\\", "{1", ",", "#", ":", "%", "@", "$", "-", "+", " ", "|",
         "\\1", "[:", ":]", "[.", ".]", "[=", "=]", "==", "0x", ".", "^", "V", "N", "\r", "add(", "9"]
SUFFIXES = [""] * 6 + ["-NEXT", "-SAME", "-NOT", "-DAG", "-DAG", "-DAG", "-LABEL", "-COUNT-2", "-EMPTY", "{LITERAL}"]
ODD_SUFFIXES = ["_NEXT", "-NOT-DAG", "-COUNT-0", "-COUNT-2x", "-NXT", " ", "-DAG{ LITERAL }", "-B", "-B-NOT", "-COUNT-1"]
INPUT = ["a", "a", "b", "b", "ab", " ", " ", "\n", "\n", "\n", "1", "2", "12", "x y", "A", "-", "0x1f"]
ODD_INPUT = ["\r", "\r\n", "\t", "  ", "\xe9", "\0", '"', "\\"]
FLAGS = ["--strict-whitespace", "--match-full-lines", "--ignore-case", "--enable-var-scope", "--allow-empty",
         "--allow-deprecated-dag-overlap", "--implicit-check-not=b", "--implicit-check-not={{^}}x[[V]]", "-DV=a", "-DW=1 ",
         "-D#N=1", "-D#%x,H=15", "--check-prefixes=CHECK,CHECK-B", "--allow-unused-prefixes", "--comment-prefixes=X"]
MESSAGE_FLAGS = ["-v", "-vv", "--color", "--dump-input=always", "--dump-input=never", "--dump-input-context=0",
                 "--dump-input-context=1", "--dump-input-filter=annotation", "--dump-input-filter=annotation-full"]


def regex(rng, depth=0):
    def element():
        if rng.random() < 0.12:
            return rng.choice(ANCHORS)
        atom = f"({regex(rng, depth + 1)})" if depth < 2 and rng.random() < 0.2 else rng.choice(ATOMS)
        return atom + (rng.choice(QUANTIFIERS) if rng.random() < 0.45 else "")

    branches = ["".join(element() for _ in range(rng.randint(1, 2))) for _ in range(rng.choice([1, 1, 1, 2]))]
    source = "|".join(branches)
    return source + ("()" if source.endswith("}") else "")


def piece(rng):
    kind = rng.random()
    if kind < 0.4:
        return rng.choice(TEXT[:6] if rng.random() < 0.8 else TEXT)
    if kind < 0.6:
        return "{{" + regex(rng) + "}}"
    if kind < 0.78:
        return f"[[{rng.choice(['V', 'W', '$X'])}:{regex(rng)}]]"
    if kind < 0.88:
        return f"[[{rng.choice(['V', 'V', 'W', '$X'])}]]"
    return rng.choice(NUMBERS)


def directive(rng, first, sloppy):
    suffix = rng.choice(ODD_SUFFIXES if sloppy and rng.random() < 0.15 else SUFFIXES[:7 - first] if first else SUFFIXES)
    pattern = "".join(piece(rng) for _ in range(rng.choice([1, 1, 2, 3])))
    if not sloppy and suffix in ("-LABEL", "-EMPTY"):
        pattern = "" if suffix == "-EMPTY" else rng.choice(["a", "b", "{{" + regex(rng) + "}}", "[[#N:]]"])
    if sloppy and rng.random() < 0.5:
        at = rng.randint(0, len(pattern))
        pattern = pattern[:at] + rng.choice(NOISE) + pattern[at + rng.randint(0, 1):]
    lead = rng.choice(["", "; ", "\t// "] + (["x", "COM: ", "X: "] if sloppy else []))
    return f"{lead}CHECK{suffix}:{rng.choice([' ', ' ', '', '  '])}{pattern}"


def random_call(seed):
    """A check file, an input and flags."""
    rng = random.Random(seed)
    sloppy = rng.random() < 0.3
    ending = rng.choice(["\n"] * 9 + ["\r\n"])
    check = ending.join(directive(rng, n == 0, sloppy) for n in range(rng.randint(1, 5)))
    check += ending if rng.random() < 0.9 else ""
    pool = INPUT + (ODD_INPUT if rng.random() < 0.2 else [])
    text = "".join(rng.choice(pool) for _ in range(rng.choice([0, 5, 20, 20, 40, 40, 80, 80, 80, 150])))
    flags = [flag for flag in FLAGS if rng.random() < 0.07] + [flag for flag in MESSAGE_FLAGS if rng.random() < 0.2]
    return check.encode("latin-1"), text.encode("latin-1"), flags
