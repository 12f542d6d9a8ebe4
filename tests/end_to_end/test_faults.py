"""Whatever goes wrong, a user's file is wholly old or wholly new. And no user's bytes can steer a terminal."""
import os
import re
import resource
import shutil
import signal
import subprocess
import unittest

from harness import WHYCHECK, Case, needs_lit

PADDING = "\n" + "padding\n" * 8000
# command: (its words, the file that it rewrites)
WRITERS = {
    "fix": (["fix", "t", "--input-file=input", "--write"], "CHECK: load\nCHECK-NEXT: add\n" + PADDING),
    "lint": (["lint", "--fix", "t"], "CHECK: load\nCHECK-NOT add\n" + PADDING),
    "update": (["update", "t"], "RUN: cat %S/input | FileCheck %s\n" + PADDING),
}
needs_strace = unittest.skipUnless(shutil.which("strace") and not subprocess.run(["strace", "true"], capture_output=True).returncode, "strace is not installed, or may not trace")


@needs_lit
class Writing(Case):
    def each_writer(self):
        for name, (words, old) in WRITERS.items():
            for path in self.folder.iterdir():
                path.unlink()
            self.write(t=old, input="load 1\nnop\nload 2\nadd\n")
            yield name, [WHYCHECK, *words], old

    def text(self, name="t"):
        return (self.folder / name).read_text()

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def assert_refused(self, done, reason, text):
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(reason, (done.stdout + done.stderr).decode())
        self.assertEqual((self.text(), self.names()), (text, ["input", "t"]))

    def traced(self, command, injection):
        """Only a rewrite calls fsync, and only the program itself is traced."""
        return ["strace", "-o/dev/null", "-etrace=fsync", f"-einject=fsync:{injection}", *command]

    def test_a_closed_pipe(self):
        for name, command, old in self.each_writer():
            with self.subTest(name):
                reading, writing = os.pipe()
                os.close(reading)
                subprocess.run(command, cwd=self.folder, stdout=writing, stderr=writing)
                os.close(writing)
                self.assertEqual((self.text() != old, PADDING in self.text(), self.names()), (True, True, ["input", "t"]))

    def test_no_room_for_the_new_text(self):
        for name, command, old in self.each_writer():
            with self.subTest(name):
                done = self.call(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000)))
                self.assert_refused(done, "FileCheck" if name == "update" else "File too large", old)

    @needs_strace
    def test_a_disk_that_turns_out_to_be_full(self):
        for name, command, old in self.each_writer():
            with self.subTest(name):
                self.assert_refused(self.call(*self.traced(command, "error=ENOSPC")), "No space left", old)

    @needs_strace
    def test_a_kill_in_mid_write(self):
        for name, command, old in self.each_writer():
            with self.subTest(name):
                self.assertEqual(self.call(*self.traced(command, "signal=KILL")).returncode, -signal.SIGKILL)
                self.assertEqual((self.text(), [each for each in self.names() if not each.startswith(".")]), (old, ["input", "t"]))
                self.assertEqual((self.call(*command).returncode, self.text() != old), (0, True))

    @needs_strace
    def test_a_request_to_stop_in_mid_write_leaves_nothing_behind(self):
        for name, command, old in self.each_writer():
            with self.subTest(name):
                self.assertEqual(self.call(*self.traced(command, "signal=TERM")).returncode, -signal.SIGTERM)
                self.assertEqual((PADDING in self.text(), self.names()), (True, ["input", "t"]))

    @needs_strace
    def test_a_file_that_changes_meanwhile(self):
        for name, command, old in self.each_writer():
            with self.subTest(name), subprocess.Popen(self.traced(command, "delay_exit=2000000"), cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
                while running.poll() is None and not list(self.folder.glob(".whycheck-*")):
                    pass
                self.write(t="theirs")
                said = running.communicate()
                self.assert_refused(subprocess.CompletedProcess(command, running.returncode, *said), "changed meanwhile", "theirs")

    def test_a_read_only_file(self):
        for name, command, old in self.each_writer():
            with self.subTest(name):
                (self.folder / "t").chmod(0o444)
                self.assert_refused(self.call(*command), "read-only", old)

    def test_a_link_stays_a_link_and_the_file_keeps_its_mode(self):
        for name, command, old in self.each_writer():
            with self.subTest(name):
                (self.folder / "t").rename(self.folder / "real").chmod(0o751)
                (self.folder / "t").symlink_to("real")
                self.assertEqual(self.call(*command).returncode, 0)
                self.assertEqual(((self.folder / "t").is_symlink(), self.text("real") != old, (self.folder / "real").stat().st_mode & 0o777), (True, True, 0o751))


@needs_lit
class Terminal(Case):
    def test_control_codes_are_never_shown_raw(self):
        codes = "\x1b]0;x\x07\x1b[2J\x08\x7f\x9b"
        name = "n\x1b[2J\x9b"
        run = f"RUN: cat %S/input | FileCheck '%s' --implicit-check-not='q{codes}'\n"
        files = {
            "pitfall": f"{run}CHECK: [[V:load.*]]\nCHECK-NEXT: add {codes}\n",
            "mismatch": f"{run}CHECK: [[V:load.*]]\nCHECK: {codes} [[V]] sub\nCHECK-NOT {codes}\n",
            "pass": f"{run}CHECK: load\nCHECK-NOT: .*{codes}z\nCOM: whycheck-ignore {codes}\nCHECK: ad\n",
            "syntax": f"{run}CHECK: {codes} [[#{codes}]]\n",
            "bare": run,
            "tool": f"RUN: printf '{codes}' >&2; no{codes}\n",
        }
        self.write(input=f"load 1 {codes}\nload 2 {codes}\nadd {codes}\n", **{name + kind: text for kind, text in files.items()})
        paths = [name + kind for kind in files]
        commands = [[*words, path, "--input-file=input"] for path in paths[:4] for words in (["explain"], ["explain", "--diff=split"], ["solve"], ["fix"], ["hunt"], ["trace"], ["audit", "--all-rules", "--mutate"])]
        commands += [["lint", *paths, name], ["run", "--audit", *paths], ["update", "--check", *paths], ["update", "--function=" + codes, paths[4]], ["explain", name], ["cases", codes], ["drill", "--" + codes], ["theorems", codes], [codes]]
        others = [[*words, f"--format={kind}"] for words in (["explain", paths[1], "--input-file=input"], ["lint", *paths], ["run", *paths]) for kind in ("json", "html")]
        for words in commands + others + [["solve", paths[0], "--input-file=input", "--emit-smt2"], ["lint", "--format=sarif", *paths], ["run", "--format=junit", *paths]]:
            with self.subTest(words):
                shown = self.on_terminal(WHYCHECK, *words, env={"TERM": "dumb"}).decode()
                self.assertGreater(len(shown), 20)
                self.assertEqual(re.findall(r".{0,40}[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f]", shown), [])
