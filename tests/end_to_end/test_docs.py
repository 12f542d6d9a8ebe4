"""Runs each `console` example of the README and the docs from the project's root, and compares its output."""
import json
import re

from harness import BUILD, ROOT, Case

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


class Docs(Case):
    def test_examples_show_what_the_programs_print(self):
        self.assertGreater(sum(self.assert_examples(page, BUILD) for page in PAGES), 3)

    def test_each_json_field_is_described(self):
        def bare(node):
            if isinstance(node, list):
                return [name for each in node for name in bare(each)]
            if not isinstance(node, dict):
                return []
            own = [name for name, field in node.get("properties", {}).items() if name != "schema" and not {"description", "$ref"} & set(field)]
            return own + bare(list(node.values()))

        self.assertEqual(bare(json.loads((ROOT / "docs/schema.json").read_text())), [])

    def test_links_lead_somewhere(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text())]
        self.assertTrue(links)
        for page, link in links:
            name, _, anchor = link.partition("#")
            target = page.parent / (name or page.name)
            self.assertTrue(target.exists(), f"{page.name}: {link}")
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
            self.assertTrue(anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], f"{page.name}: {link}")
