"""The product's random cases as whole FileCheck calls: with comment marks, line ends, and the flags that shape messages."""
import random
import subprocess

from harness import BUILD

FLAGS = ["--allow-empty", "--check-prefixes=CHECK,CHECK-B", "--comment-prefixes=X"]
MESSAGE_FLAGS = ["-v", "-vv", "--color", "--dump-input=always", "--dump-input=never", "--dump-input-context=0",
                 "--dump-input-context=1", "--dump-input-filter=annotation", "--dump-input-filter=annotation-full"]


def random_calls(first, count):
    """For each seed: the seed, a check file, an input and flags."""
    listing = subprocess.run([BUILD / "tests/print_cases", str(first), str(count)], check=True, capture_output=True, text=True).stdout
    for seed, line in enumerate(listing.splitlines(), first):
        rng = random.Random(seed)
        checks, text, *flags = map(bytes.fromhex, line.split(" "))
        leads = [b"", b"; ", b"\t// "] + [b"x", b"COM: ", b"X: "] * (rng.random() < 0.2)
        ending = rng.choice([b"\n"] * 9 + [b"\r\n"])
        lines = [rng.choice(leads) + each.replace(b": ", rng.choice([b": ", b": ", b":", b":  "]), 1) for each in checks.split(b"\n")[:-1]]
        flags = [flag.decode() for flag in flags] + [flag for flag in FLAGS if rng.random() < 0.07] + [flag for flag in MESSAGE_FLAGS if rng.random() < 0.2]
        yield seed, ending.join(lines) + ending * (rng.random() < 0.9), text * (rng.random() < 0.95), flags
