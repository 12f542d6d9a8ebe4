"""Runs each `console` example of the README and the docs from the project's root, and compares its output."""
import os
import re

from harness import BUILD, ROOT, Case

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


class Docs(Case):
    def test_examples_show_what_the_programs_print(self):
        examples = [(page, block) for page in PAGES for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S)]
        self.assertGreater(len(examples), 3)
        for page in PAGES:
            (self.folder / page.stem).mkdir()
            (self.folder / page.stem / "cases").symlink_to(ROOT / "cases")
        for page, block in examples:
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                with self.subTest(page=page.name, command=command):
                    done = self.call("bash", "-c", f"exec 2>&1; {command}", cwd=page.stem, env={"PATH": f"{BUILD}:{os.environ['PATH']}"})
                    self.assertEqual([line.rstrip() for line in done.stdout.decode().splitlines()], shown.splitlines())

    def test_links_lead_somewhere(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
        self.assertTrue(links)
        for page, link in links:
            self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")
