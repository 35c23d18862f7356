"""hitblow review, against the plain definition of a loss."""

import itertools
import random
import sys
from pathlib import Path

from plain import PlainGame, score, split
from support import BIRTHDAY, CommandTest, rows

CODES = ["".join(code) for code in itertools.product("012", repeat=3)]


def random_plays(game, draw, secrets, history=()):
    """A tree of careless guesses, some of which tell nothing or come too late."""
    over = game.is_over(secrets, history[-1][0]) if history else False
    if over and (game.goal == "hit" or draw.random() < 0.7):
        yield secrets[0], history
        return
    guess = draw.choice(secrets if len(history) > 3 else game.guesses or secrets)
    for reply, part in split(secrets, guess).items():
        yield from random_plays(game, draw, part, (*history, (guess, reply)))


def plain_losses(game, plays):
    guesses = {steps[:depth]: steps[depth][0] for _, steps in plays for depth in range(len(steps))}
    for history, guess in guesses.items():
        left = tuple(secret for secret in game.secrets
                     if all(score(made, secret) == reply for made, reply in history))
        if game.goal == "identify" and len(left) == 1:
            best, loss = "", 1
        else:
            (least, _), best = game.best(left, game.no_cap)
            loss = game.value(left, guess, game.no_cap + 1)[0] - least
        if loss:
            yield {"history": " ".join(map("=".join, history)), "secrets": str(len(left)),
                   "guess": guess, "best_guess": best, "loss": str(loss)}


class Review(CommandTest):
    def heuristic(self, strategy, *game):
        self.hitblow("policy", "--strategy", strategy, *game, "--out", "policy.csv")
        return "policy.csv"

    def write_policy(self, game, plays):
        worst = max(len(steps) for _, steps in plays)
        header = ["game", "guesses", "goal", "strategy", "secret", "depth",
                  *(f"{name}_{n + 1}" for n in range(worst) for name in ("guess", "reply"))]
        lines = [["mastermind-3x3", "all", game.goal, "careless", secret, str(len(steps)),
                  *itertools.chain(*steps), *[""] * 2 * (worst - len(steps))]
                 for secret, steps in plays]
        return self.write("policy.csv", "".join(",".join(line) + "\n" for line in [header, *lines]))

    def test_careless_policies_in_small_games(self):
        pool = self.write("pool.txt", "\n".join(CODES))
        for seed in range(18):
            draw = random.Random(seed)
            guesses = CODES if seed % 3 else None
            game = PlainGame(draw.sample(CODES, 9), guesses, ["hit", "identify"][seed % 2])
            plays = list(random_plays(game, draw, game.secrets))
            found = rows(self.hitblow(
                "review", self.write_policy(game, plays), "--goal", game.goal,
                "--secrets", self.write("list.txt", "\n".join(game.secrets)),
                "--guesses", pool if guesses else "possible").stdout)
            with self.subTest(seed):
                self.assertCountEqual(found, list(plain_losses(game, plays)))
                losses = [int(row["loss"]) for row in found]
                self.assertEqual(losses, sorted(losses, reverse=True))

    def test_sampled_minimax(self):
        policy = self.heuristic("sampled-minimax")
        done = self.hitblow("review", policy)
        found = rows(done.stdout)
        self.assertEqual((len(found), sum(int(row["loss"]) for row in found)), (27, 498 - 370))
        self.assertEqual(found[0], {"history": "", "secrets": "130", "guess": "0123",
                                    "best_guess": "3517", "loss": "31"})
        self.assertIn(("0123=2H0B 0145=1H1B", "0124", "9"),
                      [(row["history"], row["guess"], row["loss"]) for row in found])
        self.assertEqual(self.hitblow("review", policy, "--threads=1").stdout, done.stdout)
        self.assertEqual(rows(self.hitblow("review", policy, "--top=2").stdout), found[:2])

    def test_a_person_is_told_what_to_change(self):
        said = self.hitblow("review", self.heuristic("sampled-minimax"), "--format=table").stdout
        self.assertTrue(said.endswith("loses 128, at 27 positions.\n"
                                      "Open with 3517: 0123 costs 31.\n"), said)

    def test_an_optimum_loses_nothing(self):
        self.assertEqual(self.hitblow("review", BIRTHDAY / "policy.csv").stdout,
                         '"history","secrets","guess","best_guess","loss"\n')
        self.assertIn("no policy has a total below 370",
                      self.hitblow("review", BIRTHDAY / "policy.csv", "--format=table").stdout)

    def test_the_judge_points_here_and_its_record_is_read(self):
        contestant = [sys.executable, "-B", Path(__file__).with_name("contestant.py")]
        judged = self.hitblow("judge", "--timeout=50", "--out=mine.csv", "--", *contestant)
        self.assertIn("hitblow review mine.csv", judged.stderr)
        found = rows(self.hitblow("review", "mine.csv").stdout)
        self.assertEqual(sum(int(row["loss"]) for row in found),
                         int(rows(judged.stdout)[0]["total"]) - 370)

    def test_a_record_that_is_not_one_tree(self):
        game = PlainGame(["012", "120"], CODES, "identify")
        policy = self.write_policy(game, [(code, ((code, "3H0B"),)) for code in game.secrets])
        done = self.hitblow("review", policy, "--secrets", self.write("two.txt", "012\n120\n"),
                            status=1)
        self.assertIn("not one tree", done.stderr)

    def test_a_time_limit_prints_no_half_review(self):
        done = self.hitblow("review", self.heuristic("first-possible", "--game=dates"),
                            "--time-limit=0.05", status=3)
        self.assertEqual(done.stdout, "")
