"""The examples about playing, word games and reviews print what the manual says they do."""

from guides import GuideTest
from support import ROOT


class Guides(GuideTest):
    def test_each_command_in_turn(self):
        for page, steps in ("play", 1), ("words", 4), ("review", 2), ("games", 2):
            with self.subTest(page):
                self.follow((ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8"), steps)
