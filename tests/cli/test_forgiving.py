"""assist and play take replies as people give them, and lose nothing that a person did."""

import itertools
import re

from support import CommandTest, stepped_clock

NINE = ["--game=bulls-cows", "--length=3", "--alphabet=1-9"]
WORDS = "mound hound round mount count speed".split()


class Forgiving(CommandTest):
    def talk(self, lines, *options, command="assist"):
        return self.hitblow(command, *options, env=stepped_clock(),
                            input="".join(f"{line}\n" for line in lines)).stdout

    def words(self, words=WORDS):
        return ["--secrets", self.write("words", "\n".join(words)), "--replies=places",
                "--goal=hit"]

    def left_after(self, lines, *options):
        return self.talk([*lines, "list"], *options).partition("possible:")[2].split()[:-1]

    def test_notations(self):
        for lines in (["147=1S", "258=OUT", "369=2B"], ["147 1A", "258 0", "3 6 9 2b"],
                      ["１４７＝１Ｓ", "２５８　０", "369=2볼"]):
            self.assertEqual(self.left_after(lines, *NINE)[:-2],
                             "136 193 196 637 643 697 937 943 946".split())
        for one_each, blow in ("1Б1К", "0Б1К"), ("+1 -1", "-1"), ("1,1", "1C"):
            self.assertIn("Is it 541?",
                          self.talk([f"147={one_each}", f"258={blow}", f"345={one_each}"], *NINE))

    def test_a_contests_rows_can_be_pasted(self):
        said = self.talk(["3", "147 0 0", "258 0 1", "369 0 2", "123 3 1"], *NINE)
        self.assertRegex(said, "(?s)'3' is not a reply.*18 secrets left.*3H1B is impossible")
        self.assertIn("1. 0823  1H0B", self.talk(["August 23 1 0", "list"]))

    def test_a_lone_b_is_asked_about(self):
        said = self.talk(["369=2B"], *NINE)
        self.assertRegex(said, "0H2B.*2H0B")
        self.assertNotIn("Guess 2", said)

    def test_what_no_code_gives_is_asked_again_with_the_likely_slip(self):
        for line, game, meant in [("mount=ggggy", self.words(), "ggggb or ggggg"),
                                  ("speed=bbbyb", self.words(), "bbybb"),
                                  ("1111=0 1", ["--game=mastermind"], "0H0B or 1H0B")]:
            said = self.talk([line, "undo"], *game)
            self.assertRegex(said, rf"impossible: .*meant {meant}\.\n.*nothing to undo")
        said = self.talk(["mount=bgggg", "fix 1 ygggg", "list"], *self.words())
        self.assertRegex(said, r"(?s)impossible.*1\. mount  bgggg")

    def test_a_winning_reply_wins(self):
        said = self.talk(["speed=bbbbb", "flint=ggggg"], *self.words())
        self.assertIn("It is flint, which is not on my list.\nFound in 2 queries.", said)
        said = self.talk(["speed=bbbbb", "round=ggggg"], *self.words())
        self.assertIn("It is round.\nReply 1 should then have been bbbbg.\nFound in 2", said)
        self.assertIn("25 December (1225), which is not", self.talk(["1225=4 0"]))
        self.assertIn("No date that I know fits", self.talk(["3517=4 0"]))

    def test_corrections_keep_to_a_screen(self):
        game = self.words(map("".join, itertools.permutations("abcdefg", 5)))
        for lines in ["abxyz=gbbbb", "abxyz=bgbbb"], ["abcde=bbbbb"]:
            said = self.talk([*lines, "list"], *game, "--guesses=secrets", "--alphabet=a-z")
            for screen in said.split("No secret that I know")[1:]:
                self.assertLessEqual(len(screen.splitlines()), 24)
                self.assertLessEqual(max(map(len, screen.splitlines())), 100)
                for number in range(len(lines)):
                    self.assertIn(f"  fix {number + 1} ", screen)
        self.assertIn("Less likely corrections, not shown", said)

    def test_undo_takes_back_the_last_action(self):
        said = self.talk(["147=1S", "258=0", "fix 1 0 1", "undo", "list"], *NINE)
        self.assertIn("  1. 147  1H0B\n  2. 258  0H0B\nStill", said)
        said = self.talk(["147=+1 -1", "258=-1", "345=+1 -1", "no", "fix 1 0 0", "undo", "undo"],
                         *NINE)
        self.assertEqual(re.findall("Is it 541|No other", said),
                         ["Is it 541", "No other", "No other", "Is it 541"])

    def test_it_says_when_the_guesses_are_spent(self):
        said = self.talk(["speed=bbbbg", "mound=bgggg", "hound=bgggg"], *self.words(),
                         "--max-depth=2")
        self.assertEqual(["used the 2 queries allowed" in turn for turn in said.split("> ")[:4]],
                         [False, False, True, True])

    def test_giving_up_is_not_praised(self):
        said = self.talk(["3517", "quit"], "--secret=0823", command="play")
        self.assertIn("Until you gave up, each guess was a best one.", said)
