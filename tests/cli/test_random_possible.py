"""The strategy random-possible."""

from collections import Counter

from support import CommandTest, rows

RANDOM = ["policy", "--strategy", "random-possible"]
SMALL = ["--game", "mastermind", "--length", 3, "--symbols", 4]


class RandomPossible(CommandTest):
    def policy(self, *options):
        return self.hitblow(*RANDOM, *options, "--out", "-").stdout

    def test_every_guess_could_be_the_secret(self):
        self.write("p.csv", self.policy(*SMALL, "--seed", 5))
        plays = rows((self.folder / "p.csv").read_text())
        by_secret = {play["secret"]: play for play in plays}
        for play in plays:
            for step in range(1, int(play["depth"]) + 1):
                own = by_secret[play[f"guess_{step}"]]
                self.assertEqual(own["depth"], str(step))
                for earlier in range(1, step):
                    self.assertEqual(own[f"reply_{earlier}"], play[f"reply_{earlier}"])
        self.hitblow("verify", "p.csv")

    def test_a_seed_gives_one_policy(self):
        self.assertEqual(self.policy(*SMALL, "--threads", 1),
                         self.policy(*SMALL, "--threads", 3, "--seed", 0))
        self.assertNotEqual(self.policy(*SMALL, "--seed", 1), self.policy(*SMALL, "--seed", 2))
        [row] = rows(self.hitblow(*RANDOM, "--game", "mastermind", "--seed", 1).stdout)
        # Published seeds must go on meaning the same policy.
        self.assertEqual((row["seed"], row["first_guess"], row["total"]), ("1", "5211", "5977"))

    def test_each_secret_is_drawn_about_as_often(self):
        game = ["--game", "mastermind", "--length", 1, "--symbols", 3]
        drawn = Counter(rows(self.hitblow(*RANDOM, *game, "--seed", seed).stdout)[0]["first_guess"]
                        for seed in range(60))
        self.assertEqual(len(drawn), 3)
        self.assertGreater(min(drawn.values()), 10)

    def test_what_it_cannot_do(self):
        self.assertIn("not among the guesses",
                      self.hitblow(*RANDOM, "--game", "dates", "--guesses", "distinct",
                                   status=2).stderr)
        self.assertIn("--seed goes with",
                      self.hitblow("policy", "--strategy", "entropy", "--seed", 1, status=2).stderr)
