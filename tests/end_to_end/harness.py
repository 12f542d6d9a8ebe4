"""Runs the built programs, and the real FileCheck, on files in a scratch folder."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WHYCHECK_BUILD", ROOT / "build")).resolve()
WHYCHECK = str(BUILD / "whycheck")
DROP_IN = str(BUILD / "FileCheck")
SCALE = int(os.environ.get("WHYCHECK_TEST_SCALE", "1"))


def find_llvm(name):
    """LLVM 22's tool, under the name that Debian's folder or the PATH gives it."""
    for path in (f"/usr/lib/llvm-22/bin/{name}", shutil.which(f"{name}-22"), shutil.which(name)):
        if path and os.path.exists(path) and " version 22." in subprocess.getoutput(f"'{path}' --version"):
            return path if "whycheck" not in subprocess.getoutput(f"'{path}' --version") else None
    return None


REAL = find_llvm("FileCheck")
needs_real = unittest.skipUnless(REAL, "LLVM 22's FileCheck is not installed")
LIT = next((path for name in ("lit-22", "lit", "llvm-lit") if (path := shutil.which(name))), None)
needs_lit = unittest.skipUnless(LIT and REAL, "LLVM 22's lit and FileCheck are not installed")
MODULES = BUILD / "node/node_modules"
needs_node = unittest.skipUnless(MODULES.exists(), "the npm packages are not installed; `./dev test` gets them")
needs_z3 = unittest.skipUnless(shutil.which("z3"), "the z3 program is not installed")


def as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def closed(schema):
    """The published schema allows new fields. Ours must all be in it."""
    if isinstance(schema, dict):
        return {key: closed(value) for key, value in schema.items()} | ({"additionalProperties": False} if "required" in schema else {})
    return [closed(each) for each in schema] if isinstance(schema, list) else schema


class Case(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.documents = set()

    @classmethod
    def tearDownClass(cls):
        """Every JSON document that the tests have seen is validated against docs/schema.json."""
        if not cls.documents or not MODULES.exists():  # test_commands reports the skip.
            return
        case = cls()
        case.setUp()
        schema = closed(json.loads((ROOT / "docs/schema.json").read_text()))
        for command in {command for command, _ in cls.documents}:
            kinds = [command, *{"lint": ["rules"], "theorems": ["against"], "drill": ["sheet", "marks"]}.get(command, []), "error"]
            files = {f"{command}-{number}": text for number, (owner, text) in enumerate(cls.documents) if owner == command}
            case.write(schema=json.dumps(schema | {"anyOf": [{"$ref": f"#/$defs/{kind}"} for kind in kinds]}), **files)
            case.assertEqual(case.schema_faults("schema", *files)[:2000], "")
        case.doCleanups()

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, **files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(as_bytes(content))

    def call(self, *command, stdin=b"", env=None, cwd=".", **more):
        inherited = {k: v for k, v in os.environ.items() if k not in ("FILECHECK_OPTS", "NO_COLOR")}
        done = subprocess.run(command, cwd=self.folder / cwd, input=as_bytes(stdin), capture_output=True, timeout=120,
                              env={**inherited, **(env or {})}, **more)
        if str(command[0]).endswith("whycheck") and done.stdout.startswith(b'{\n  "schema"'):
            self.documents.add((command[1], done.stdout))
        return done

    def assert_examples(self, page, programs):
        """Runs each `console` example of a page, in one folder that has the project's cases, and returns how many there are."""
        (self.folder / page.stem).mkdir()
        (self.folder / page.stem / "cases").symlink_to(ROOT / "cases")
        examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(re.findall(r"```console\n(.*?)```", page.read_text(), re.S)), re.M)
        for command, shown in examples:
            with self.subTest(page=page.name, command=command):
                done = self.call("bash", "-c", f"exec 2>&1; {command}", cwd=page.stem, env={"PATH": f"{programs}:{os.environ['PATH']}"})
                self.assertEqual([line.rstrip() for line in done.stdout.decode().splitlines()], shown.splitlines())
        return len(examples)

    def node(self, script, *arguments):
        return self.call("node", ROOT / "tests/node" / script, *arguments, env={"NODE_PATH": str(MODULES)})

    def schema_faults(self, schema, *documents):
        done = self.node("validate.cjs", schema, *documents)
        return (done.stdout + done.stderr).decode()

    def on_pair(self, command, check, text, *flags):
        self.write(check=check, input=text)
        return self.call(WHYCHECK, command, "check", "--input-file", "input", *flags)

    def explain(self, check, text, *flags):
        return json.loads(self.on_pair("explain", check, text, "--format=json", *flags).stdout)

    def prose(self, check, text, *flags):
        """The text of `explain` with its white space folded, so that tests do not depend on where lines break."""
        return " ".join(self.on_pair("explain", check, text, *flags).stdout.decode().split())

    def on_terminal(self, *command, env=None, typed=b""):
        """What the command shows on a terminal that is its standard input, output and error."""
        screen, terminal = os.openpty()
        os.write(screen, typed)
        inherited = {k: v for k, v in os.environ.items() if k not in ("FILECHECK_OPTS", "NO_COLOR")}
        with subprocess.Popen(command, cwd=self.folder, stdin=terminal, stdout=terminal, stderr=terminal,
                              env={**inherited, "TERM": "xterm", **(env or {})}):
            os.close(terminal)
            shown = b""
            try:
                while chunk := os.read(screen, 65536):
                    shown += chunk
            except OSError:  # Linux reports the end of a terminal as an error.
                pass
        os.close(screen)
        return shown
