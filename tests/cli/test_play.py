"""hitblow play: its replies, and its grades against the plain definitions."""

import itertools
import random
import re

from plain import PlainGame, score, split
from rules import BIRTHDAYS
from support import CommandTest, stepped_clock

GRADE = re.compile(r"^ +\d+\. +(\d+)  (\S+) +(\S+) +(\S+) +([a-z ]*[\d.]*)", re.M)


class PlayTest(CommandTest):
    def play(self, lines, *options):
        return self.hitblow("play", *options, env=stepped_clock(),
                            input="".join(f"{line}\n" for line in lines)).stdout

    def grades(self, said):
        """For each guess: secrets left, guess, reply, best guess, cost."""
        return GRADE.findall(said.partition("Grading")[2])


class Dialogue(PlayTest):
    def test_a_whole_game(self):
        said = self.play(["0123", "list", "23 August", "0124"], "--secret", "0823")
        left = [date for date in BIRTHDAYS if score("0123", date) == "3H0B"]
        self.assertIn(f"1. 0123  3H0B  {len(left)} dates left", said)
        self.assertIn("  ".join(left), said)
        self.assertIn("The secret was 23 August (0823).\nFound in 2 queries.", said)
        self.assertEqual(self.grades(said)[0], ("130", "0123", "3H0B", "3517", "0.2385"))

    def test_hints_are_best_guesses(self):
        typed = []
        while "Found" not in (said := self.play([*typed, "hint"], "--secret=0124")):
            typed.append(re.search(r"Try (\d+)", said)[1])
        self.assertIn(f"Found in {len(typed) - 1} queries", said)
        self.assertIn("Every guess was a best one", said)

    def test_what_is_no_guess_costs_nothing(self):
        said = self.play(["1111", "012", "what\x1b[2J", "", "help", "quit", "0123"],
                         "--secret=0823")
        for phrase in ["1111 repeats", "has 3 symbols", "/hint", "The secret was 23 August"]:
            self.assertIn(phrase, said)
        self.assertNotRegex(said, "Found|Grading|\x1b")
        said = self.play(["0123", "0912"], "--secret=0823", "--guesses=possible")
        self.assertIn("0912 can no longer be the secret", said)

    def test_a_word_that_is_a_guess_is_no_command(self):
        words = self.write("words.txt", "hint\nlist\nquit\nmint\n")
        said = self.play(["list", "/list", "/quit"], "--secrets", words, "--secret=mint")
        self.assertEqual([grade[1] for grade in self.grades(said)], ["list"])
        self.assertIn("Still possible:\n  hint  mint", said)

    def test_a_seed_repeats_and_seeds_differ(self):
        def secret(*seed):
            return re.search(r"\((\d{4})\)", self.play([], *seed))[1]

        drawn = [secret("--seed", seed) for seed in range(10)]
        self.assertEqual(secret("--seed", 3), drawn[3])
        self.assertGreater(len(set(drawn)), 6)
        self.assertLessEqual(set(drawn), set(BIRTHDAYS))
        self.assertGreater(len({secret() for _ in range(6)}), 1)

    def test_the_secret_must_be_one_of_the_game(self):
        self.assertIn("1225 is not a secret of birthday",
                      self.hitblow("play", "--secret=25 December", input="", status=2).stderr)


class Grades(PlayTest):
    def test_random_play_in_small_games(self):
        codes = ["".join(code) for code in itertools.product("012", repeat=3)]
        pool = self.write("pool.txt", "\n".join(codes))
        for seed in range(16):
            draw = random.Random(seed)
            game = PlainGame(draw.sample(codes, 8), codes, ["hit", "identify"][seed % 2])
            secret = draw.choice(game.secrets)
            typed = draw.choices([code for code in codes if code != secret], k=2)
            typed += [typed[0], secret]
            said = self.play(typed, "--secrets", self.write("list.txt", "\n".join(game.secrets)),
                             "--guesses", pool, "--goal", game.goal, "--secret", secret,
                             "--time-limit=200")
            with self.subTest(seed):
                self.assertEqual(self.grades(said), list(self.expected(game, secret, typed)))

    def expected(self, game, secret, typed):
        left = game.secrets
        for guess in typed:
            if game.goal == "identify" and len(left) == 1:
                if guess == secret:
                    return
                best, loss = "-", 1
            else:
                (least, _), best = game.best(left, game.no_cap)
                loss = game.value(left, guess, game.no_cap + 1)[0] - least
            yield (str(len(left)), guess, score(guess, secret), best if loss else guess,
                   f"{loss / len(left):.4f}")
            left = split(left, guess)[score(guess, secret)]

    def test_a_game_too_large_is_graded_and_says_how(self):
        said = self.play(["00011", "12345", "76543"], "--game=mastermind", "--length=5",
                         "--symbols=8", "--secret=76543", "--time-limit=0.3")
        grades = self.grades(said)
        self.assertEqual(len(grades), 3)
        self.assertRegex(grades[0][4], "roughly|unknown")
        self.assertIn("is not exact", said)
