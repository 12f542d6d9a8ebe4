"""The playground in Chromium, beside the same engines compiled natively."""
import json
import subprocess
import sys
from pathlib import Path
from typing import Callable

import workloads

sys.path.append(str(Path(__file__).resolve().parents[1] / "end_to_end"))
from browser import Browser  # noqa: E402

# From posting a request to the worker until its answer is parsed. Returns the first time and the best of 30.
TIMED = """(async request => {
  const times = [];
  let reply;
  while (times.length < 30) {
    const start = performance.now();
    reply = await engine.ask("analyse", request);
    times.push(performance.now() - start);
  }
  return [reply.explanation.verdict, times[0], Math.min(...times)];
})"""


def table(row: Callable[..., None], build: Path) -> None:
    page = build / "site/index.html"
    if not page.exists():
        print("The playground is not built; `./dev playground` builds it.")
        return
    subprocess.run(["ninja", "-C", build, "tests/time_engine"], check=True, stdout=sys.stderr)
    right, broken = workloads.ir(10), workloads.ir(10, broken=True)
    decoy = workloads.Pair(right.check.replace("define i32 @f4(", "@f4("), right.input.replace("@f3(i32 %v0) {", "@f3(i32 %v0) { ; calls @f4("))
    row("200 checks on 210 lines", "verdict", "native", "in the page", "ratio", "first answer")
    row("---", "---", *["---:"] * 4)
    browser = Browser()
    try:
        for name, pair in (("all match", right), ("a label has a decoy", decoy), ("ten lines differ", broken)):
            request = {"checks": pair.check, "input": pair.input, "flags": ""}
            native = float(subprocess.run([build / "tests/time_engine"], input=json.dumps({"kind": "analyse", **request}), text=True, capture_output=True, check=True).stdout)
            browser.open(page)
            browser.wait_for("document.getElementById('results').ariaBusy == 'false'")
            verdict, first, best = browser.value(f"{TIMED}({json.dumps(request)})")
            row(name, verdict, f"{native:.1f} ms", f"{best:.1f} ms", f"{best / native:.1f}", f"{first:.0f} ms")
    finally:
        browser.close()
    print(f"\nThe page has {page.stat().st_size / 1e6:.1f} MB.")
