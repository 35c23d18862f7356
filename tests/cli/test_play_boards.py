"""Alphabets, weights and reply rules in assist, play, review, export, embed and judge."""

import json
import re
import subprocess
import sys
from xml.etree import ElementTree

from rules import marks
from support import HITBLOW, CommandTest, require, rows, stepped_clock
from terminal import Terminal

COLOURS = ["--game=mastermind", "--alphabet=red,green,blue,yellow,black,white"]
SMALL = ["--game=bulls-cows", "--length=3", "--symbols=4", "--guesses=all"]
WORDS = "allee belle cello eerie hello label level llama melee".split()
WEIGHTS = {"0124": 1, "0312": 40, "0823": 0, "0912": 50, "1024": 9}


def hits(guess, secret):
    return f"{marks(guess, secret).count('g')}H"


class BoardTest(CommandTest):
    def talk(self, command, lines, *options):
        return self.hitblow(command, *options, encoding="utf-8", env=stepped_clock(),
                            input="".join(f"{line}\n" for line in lines)).stdout

    def start(self, *arguments, **environment):
        terminal = Terminal([HITBLOW, *arguments], **environment)
        self.addCleanup(terminal.close)
        return terminal

    def policy(self, *game, strategy="first-possible"):
        done = self.hitblow("policy", *game, "--strategy", strategy, "--out=policy.csv")
        return int(rows(done.stdout)[0]["total"])

    def words(self, rule):
        return ["--secrets", self.write("words.txt", "\n".join(WORDS)), "--goal=hit",
                "--replies", rule]

    def weighted(self):
        table = self.write("weights.csv", "code,weight\n" + "".join(
            f"{code},{weight}\n" for code, weight in WEIGHTS.items()))
        return ["--secrets", table, "--weights", table, "--guesses=secrets", "--goal=hit"]


class Alphabets(BoardTest):
    def test_assist_plays_the_proven_policy_in_colours(self):
        said = self.talk("assist", ["1B1W", "r r g g = 0A1B"], *COLOURS)
        self.assertIn("at most 5 more queries.\nGuess 1: red-red-green-blue\n", said)
        self.assertIn("230 secrets left", said)
        self.assertIn("48 secrets left", said)

    def test_colours_are_painted_behind_their_names(self):
        painted = re.compile(r"48;5;(\d+)m(\w+)")
        terminal = self.start("assist", *COLOURS)
        shown = painted.findall(terminal.raw.partition("Guess 1")[2])
        self.assertEqual([name for _, name in shown], ["red", "red", "green", "blue"])
        self.assertEqual(len(set(shown)), len({colour for colour, _ in shown}))
        self.assertNotRegex(self.start("assist", *COLOURS, NO_COLOR="1").raw, painted)

    def test_play_in_any_script(self):
        for alphabet, secret, guess in [("赤青緑", "青緑赤", "赤赤青"), ("=<a", "<a=", "==<")]:
            game = ["--game=mastermind", "--length=3", "--alphabet", alphabet]
            said = self.talk("play", [guess, secret], *game, "--secret", secret)
            self.assertIn(f"1. {guess}  0H2B  3 secrets left", said)
            self.assertIn("Found in 2 queries", said)
            self.assertIn("3 secrets left", self.talk("assist", [f"{guess}=0 2"], *game))

    def test_a_policy_carries_its_board(self):
        names = ['a"b', "c\\N", "&lt;"]
        self.policy("--game=mastermind", "--length=2", "--alphabet", ",".join(names))
        opening = 'a"b-a"b'
        self.assertIn(f"Guess 1: {opening}", self.talk("assist", [], "--policy=policy.csv"))
        self.assertEqual(rows(self.hitblow("review", "policy.csv").stdout)[0]["guess"], opening)
        document = json.loads(self.hitblow("export", "policy.csv", "--to=json").stdout)
        self.assertEqual((document["symbols"], document["tree"]["guess"]), (names, opening))
        source = self.hitblow("export", "policy.csv", "--to=dot").stdout
        drawn = subprocess.check_output([require("dot"), "-Tsvg"], input=source, text=True)
        self.assertLessEqual({f"{one}-{other}" for one in names for other in names},
                             set(ElementTree.fromstring(drawn).itertext()))

    def test_a_submission_speaks_the_digits_of_the_board(self):
        game = ["--game=bulls-cows", "--alphabet=9731", "--goal=identify"]
        self.policy(*game, strategy="minimax")
        self.hitblow("embed", "policy.csv", "--out=a.py")
        self.hitblow("judge", *game, "--timeout=50", "--name=minimax", "--out=sent.csv", "--",
                     sys.executable, "a.py")
        self.assertEqual((self.folder / "sent.csv").read_text(),
                         (self.folder / "policy.csv").read_text())

    def test_the_judge_wants_names_in_full(self):
        judge = ["judge", *COLOURS, "--length=2", "--secret=red-blue"]
        self.assertEqual(self.hitblow(*judge, input="blue-red\nred-blue\n").stdout, "0 2\n2 0\n")
        self.assertIn("must be written red-green",
                      self.hitblow(*judge, input="r g\n", status=1).stderr)

    def test_what_no_protocol_speaks(self):
        game = ["--game=mastermind", "--alphabet=赤青"]
        self.policy(*game)
        self.assertIn("only ASCII", self.hitblow("embed", "policy.csv", status=2).stderr)
        self.assertIn("only ASCII", self.hitblow("judge", *game, "--", "true", status=2).stderr)


class Rules(BoardTest):
    def test_assist_finds_each_word(self):
        for rule, answer in [("places", marks), ("hits", hits)]:
            for secret in WORDS[::2]:
                terminal = self.start("assist", *self.words(rule))
                while guess := terminal.guess():
                    terminal.type(answer(guess, secret))
                self.assertIn(f"Is it {secret}?", terminal.screen)
                self.assertIn("Found in", terminal.type(answer(secret, secret)))

    def test_a_misread_mark_can_be_fixed(self):
        said = self.talk("assist", ["level=ygbbg"], *self.words("places"))
        self.assertIn("If just one is wrong, it is reply 1", said)
        self.assertRegex(said, f"fix 1 {marks('level', 'hello')}  ->.* hello")

    def test_play_answers_by_the_rule(self):
        for rule, answer in [("places", marks), ("hits", hits)]:
            said = self.talk("play", WORDS, *self.words(rule), "--secret", WORDS[-1])
            self.assertEqual(re.findall(r">   \d\. (\w+)  (\w+)", said),
                             [(word, answer(word, WORDS[-1])) for word in WORDS])

    def test_marks_are_tiles_with_letters(self):
        terminal = self.start("play", *self.words("places"), "--secret=hello")
        self.assertIn("level  ygbby", terminal.type("level"))
        self.assertIn("43my\x1b[30;42mg", terminal.raw)

    def test_export_names_the_replies(self):
        self.policy(*self.words("places"))
        document = json.loads(self.hitblow("export", "policy.csv", "--to=json").stdout)
        self.assertEqual(document["replies"], "places")
        self.assertEqual(set(document["tree"]["replies"]), {marks("allee", word) for word in WORDS})

    def test_review_and_play_agree_with_the_optima(self):
        for game, first, secret, weight in [([*SMALL, "--replies=hits"], "000", "210", 24),
                                            ([*SMALL, "--replies=places"], "000", "210", 24),
                                            (self.weighted(), "0124", "0912", 100)]:
            with self.subTest(game):
                least = self.policy(*game, strategy="optimal-average")
                loss = self.policy(*game, "--first", first, strategy="optimal-average") - least
                total = self.policy(*game, "--first", first)
                found = rows(self.hitblow("review", "policy.csv").stdout)
                self.assertEqual(sum(int(row["loss"]) for row in found), total - least)
                [opening] = [row for row in found if not row["history"]]
                self.assertEqual(int(opening["loss"]), loss)
                said = self.talk("play", [first], *game, "--secret", secret, "--time-limit=200")
                self.assertRegex(said, f"{opening['best_guess']} +{loss / weight:.4f}\n")


class Weights(BoardTest):
    def test_the_likeliest_secret_comes_first(self):
        said = self.talk("assist", ["list"], *self.weighted())
        self.assertIn("The likeliest is 0912, at 50.00%", said)
        self.assertEqual(re.findall(r"(\d+)\.00%  (\d{4})", said),
                         sorted(((str(weight), code) for code, weight in WEIGHTS.items()),
                                key=lambda pair: -int(pair[0])))

    def test_play_draws_by_weight(self):
        drawn = [re.search(r"was (\d+)", self.talk("play", [], *self.weighted(), "--seed", seed))[1]
                 for seed in range(20)]
        self.assertGreaterEqual(drawn.count("0912") + drawn.count("0312"), 15)
        self.assertNotIn("0823", drawn)

    def test_secrets_without_weight_are_still_played(self):
        table = self.write("zero.csv", "code,weight\n0123,5\n4567,0\n4568,0\n4569,0\n")
        game = ["--secrets", table, "--weights", table, "--guesses=secrets", "--goal=hit"]
        self.assertIn("3 secrets left, at most 3 more", self.talk("assist", ["0123=0 0"], *game))
        said = self.talk("play", ["0123", "0123", "4569"], *game, "--secret=4569")
        self.assertRegex(said, r"2\. +3  0123 +0H0B +4567 +1\.0000")

    def test_export_keeps_the_weights(self):
        total = self.policy(*self.weighted())
        text = self.hitblow("export", "policy.csv", "--to=json").stdout
        self.assertEqual((json.loads(text)["weight"], json.loads(text)["total"]), (100, total))
        self.assertEqual({code: int(weight) for code, weight
                          in re.findall(r'"secret": "(\d+)", "weight": (\d+)', text)}, WEIGHTS)
