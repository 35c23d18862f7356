"""What is typed and what is shown: the same in every locale, and tables for a person."""

import shutil
import subprocess
import tempfile

from support import HITBLOW, CommandTest, require, rows
from terminal import Terminal

PLACES = ["--game", "mastermind", "--length", 3, "--symbols", 3, "--replies", "places"]


class Locales(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.mkdtemp()
        cls.addClassCleanup(shutil.rmtree, folder)
        subprocess.run([require("localedef"), "-i", "tr_TR", "-f", "UTF-8", f"{folder}/tr_TR"],
                       check=True)
        cls.locales = [{"LC_ALL": "C"}, {"LC_ALL": "C.UTF-8"}, {"LC_ALL": "not_installed"},
                       {"LC_ALL": "tr_TR", "LOCPATH": folder}]

    def everywhere(self, *arguments, **options):
        """All that a command says, which must be the same in each locale."""
        runs = [self.hitblow(*arguments, env=locale, **options) for locale in self.locales]
        [said] = {done.stdout + done.stderr for done in runs}
        return said

    def test_words_in_capitals(self):
        self.assertIn("mastermind-2x2-hits", self.everywhere(
            "policy", "--game", "mastermind", "--length", 2, "--symbols", 2, "--goal", "HIT",
            "--replies", "HITS", "--memory", "64MIB"))
        said = self.everywhere("assist", input="0 HITS, 1 BLOW\nFIX 1 0 2\nLIST\nQUIT\nhelp\n")
        self.assertIn("1. 3517  0H2B", said)
        self.assertNotIn("not a reply", said)
        self.assertRegex(self.everywhere("play", "--secret", "0823", input="HINT\nQUIT\nHINT\n"),
                         r"> Try \d{4}.*\nguess> The secret was")

    def test_tables_and_messages(self):
        game = ["--game", "mastermind", "--length", 2, "--alphabet", "ねこ"]
        self.assertRegex(self.everywhere("rank", *game, "--format", "table"),
                         "\nguess  worst.*\nね[ねこ]       3")
        self.assertIn("ñ.txt", self.everywhere("policy", "--secrets", "ñ.txt", status=2))

    def test_squares_pasted_at_the_prompt(self):
        for locale in self.locales:
            terminal = Terminal([HITBLOW, "assist", *PLACES], **locale)
            self.addCleanup(terminal.close)
            terminal.type("012=🟩⬛\ufe0f🟨")
            self.assertIn("1. 012  gby", terminal.type("list"))


class Marks(CommandTest):
    def test_after_takes_each_style_and_no_mixture(self):
        expected = self.hitblow("rank", *PLACES, "--after", "012=gby").stdout
        for marks in "GBY", "201", "🟧⬜🟦":
            self.assertEqual(self.hitblow("rank", *PLACES, "--after", f"012={marks}").stdout,
                             expected)
        self.assertIn("mixes cases",
                      self.hitblow("rank", *PLACES, "--after", "012=Y.y", status=2).stderr)

    def test_a_table_may_hold_them(self):
        policy = self.hitblow("policy", *PLACES, "--out", "-").stdout
        self.hitblow("verify", self.write("digits.csv", policy.replace('"ggg"', "222")))
        mixed = self.write("mixed.csv", policy.replace('"ggg"', "gGg"))
        self.assertIn("mixes cases", self.hitblow("verify", mixed, status=2).stderr)


class Tables(CommandTest):
    def test_a_person_is_told_the_game_once(self):
        shown = self.hitblow("rank", *PLACES, "--format", "table").stdout.splitlines()
        self.assertEqual(shown[:2], ["game mastermind-3x3-places, guesses all, goal hit", ""])
        table = rows(self.hitblow("rank", *PLACES).stdout)
        self.assertEqual([line.split() for line in shown[3:]],
                         [list(row.values())[3:] for row in table])
