"""What `meson install` and the .deb give, used from another folder than the one that they were made for."""
import json
import os
import re
import select
import shutil
import subprocess
import unittest

from harness import BUILD, ROOT, WHYCHECK, Case, needs_lit

COMMANDS = "accept audit cases check drill drop-in explain fix hunt lint mcp review run solve theorems trace update".split()


def needs(*programs):
    return unittest.skipUnless(all(map(shutil.which, programs)), f"{' or '.join(programs)} is not installed")


class Installed(Case):
    def install(self):
        done = self.call("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", self.folder / "staged")
        self.assertEqual(done.returncode, 0, done.stdout)
        (link,) = (self.folder / "staged").rglob("bin/whycheck")
        return link.parents[1].rename(self.folder / "moved here")

    def assert_works(self, prefix):
        self.assertEqual(os.listdir(prefix / "bin"), ["whycheck"])
        done = self.call(ROOT / "tests/release/try_installed", env={"PATH": f"{prefix}/bin:{os.environ['PATH']}"})
        self.assertEqual(done.returncode, 0, (done.stdout + done.stderr).decode())
        self.assertTrue(json.loads(self.call(prefix / "bin/whycheck", "drop-in", "--format=json").stdout)["program"].startswith(str(prefix)))
        self.assertGreater(self.assert_examples(ROOT / "README.md", prefix / "bin"), 2)

    @needs_lit
    def test_meson_install(self):
        self.assert_works(self.install())

    @needs_lit
    @needs("dpkg-deb", "dpkg-shlibdeps")
    def test_the_package(self):
        done = self.call(ROOT / "packaging/make_deb", BUILD, ".")
        self.assertEqual(done.returncode, 0, done.stderr)
        package = done.stdout.strip()
        self.assertLessEqual({"libc6", "libstdc++6", "libz3-4"}, set(self.call("dpkg-deb", "-f", package, "Depends").stdout.decode().split()))
        self.call("dpkg-deb", "-x", package, "root")
        self.assert_works(self.folder / "root/usr")
        for path in ("man/man1/whycheck.1.gz", "bash-completion/completions/whycheck", "zsh/vendor-completions/_whycheck", "doc/whycheck/docs/schema.json"):
            self.assertTrue((self.folder / "root/usr/share" / path).is_file(), path)

    def test_with_neither_apt_nor_conda_dev_names_what_is_missing(self):
        for name in ("bash", "dirname", "sed", "tr"):
            (self.folder / name).symlink_to(shutil.which(name))
        shutil.copy(ROOT / "dev", self.folder)
        done = self.call("./dev", "build", env={"PATH": str(self.folder), "WHYCHECK_CONDA": ""})
        self.assertEqual((done.returncode, re.findall(r"^  (.*)", done.stderr.decode(), re.M)[:2]), (2, ["meson", "ninja"]))

    def test_each_help_has_an_example(self):
        self.assertEqual(sorted(re.findall(r"^  ([a-z-]+)  ", self.call(WHYCHECK, "--help").stdout.decode(), re.M)), COMMANDS)
        for command in COMMANDS:
            self.assertRegex(self.call(WHYCHECK, "help", command).stdout.decode(), rf"\nexample: .*whycheck.*{command}")

    @needs("man")
    def test_the_man_page(self):
        done = self.call("man", "--warnings", "-l", self.install() / "share/man/man1/whycheck.1", env={"MANWIDTH": "200", "LC_ALL": "C"})
        self.assertEqual(done.stderr, b"")
        for words in (*(f"whycheck {command} " for command in COMMANDS), "--check-prefix=PREFIX", "--state-size=MEGABYTES", "-j N"):
            self.assertIn(words, done.stdout.decode())

    def test_bash_completion(self):
        script = self.install() / "share/bash-completion/completions/whycheck"
        for words, offered in ((["ex"], "explain"), (["run", "--fai"], "--failed"), (["explain", "--case", "label"], "label-at-call"), (["lint", "--format", "=", "sa"], "sarif"),
                               (["fix", "--format", "="], "text json"), (["cases", "drif"], "drifted"), (["explain", "some/fi"], "")):
            done = self.call("bash", "-c", 'source "$0"; COMP_WORDS=(whycheck "$@"); COMP_CWORD=$#; _whycheck; echo "${COMPREPLY[*]}"', script, *words)
            self.assertEqual((done.stdout + done.stderr).decode(), offered + "\n")

    @needs("zsh")
    def test_zsh_completion(self):
        self.write(**{".zshrc": f"fpath=('{self.install()}/share/zsh/site-functions' $fpath); autoload compinit; compinit -uD; whycheck() {{ echo \"got $*\" }}\n", "unique.ll": ""})
        screen, terminal = os.openpty()
        with subprocess.Popen(["zsh", "-d", "-i"], cwd=self.folder, stdin=terminal, stdout=terminal, stderr=terminal, start_new_session=True,
                              env={"ZDOTDIR": str(self.folder), "TERM": "xterm", "PATH": os.environ["PATH"]}) as shell:
            shown = b""
            for until, typed in ((b"\x1b[?2004h", b"whycheck expl\t--cas\tlabel\tuniq\t\n"), (b"got ", b""), (b"unique.ll\r\n", b"")):
                while until not in shown and select.select([screen], [], [], 30)[0]:
                    shown += os.read(screen, 4096)
                os.write(screen, typed)
            shell.kill()
        for end in (screen, terminal):
            os.close(end)
        self.assertIn(b"got explain --case=label-at-call unique.ll", shown)
