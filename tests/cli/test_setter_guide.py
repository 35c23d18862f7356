"""The setter's guide in docs/contests.md prints what it says it does."""

from guides import GuideTest
from support import ROOT, require

MANUAL = (ROOT / "docs" / "contests.md").read_text()
GUIDE = MANUAL.partition("## Setting a problem")[2].partition("\n## ")[0]


class Guide(GuideTest):
    def test_each_command_in_turn(self):
        require("cc")
        self.follow(GUIDE, least_steps=11)
        self.assertEqual(len(set((self.folder / "all.txt").read_text().split())), 9 * 9 * 8)
