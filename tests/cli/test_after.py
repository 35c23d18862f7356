"""--after asks about a later position of the same game."""

from support import CommandTest, rows

AFTER = "--after=3517=0H1B"


class After(CommandTest):
    def test_a_policy_from_there_agrees_with_the_ranking(self):
        [best] = rows(self.hitblow("rank", AFTER, "--top=1").stdout)
        done = self.hitblow("policy", AFTER)
        [row] = rows(done.stdout)
        self.assertEqual([row[name] for name in ("worst", "total", "secrets", "proven", "after")],
                         [best["worst"], best["total"], "32", "yes", "3517=0H1B"])
        self.assertIn("32 secrets are left", done.stderr)
        [compared] = rows(self.hitblow("compare", self.write("row.csv", done.stdout)).stdout)
        self.assertEqual(compared["after"], "3517=0H1B")

    def test_what_it_cannot_go_with(self):
        for option in "--out", "--certificate":
            done = self.hitblow("policy", AFTER, option, "file.csv", status=2)
            self.assertRegex(done.stderr, f"{option} .*cannot go with --after")
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertIn("contradict", self.hitblow("policy", AFTER, "--after=3517=0H0B",
                                                 status=2).stderr)
        self.assertIn("is over", self.hitblow("policy", "--goal=hit", "--after=0823=4H0B",
                                              status=2).stderr)

    def test_it_shares_the_checkpoint_of_its_game(self):
        game = ["--game=mastermind", "--checkpoint=saved", "--stats"]
        self.hitblow("policy", *game)
        for command in "rank", "policy":
            done = self.hitblow(command, *game, "--after=0012=0H1B")
            self.assertRegex(done.stderr, "resumed: [1-9]")
            self.assertEqual(done.stdout,
                             self.hitblow(command, game[0], "--after=0012=0H1B").stdout)
        self.assertEqual(rows(self.hitblow("policy", *game).stdout)[0]["total"], "5626")

    def test_guesses_that_are_barred_do_not_part_a_class(self):
        """Only `cast` tells c from f among the guesses, and hard mode has barred it."""
        self.write("words.txt", "cold\nfold\nbolt\ncast\n")
        ranking = rows(self.hitblow("rank", "--secrets=words.txt", "--replies=places", "--goal=hit",
                                    "--hard", "--after=bolt=bggb").stdout)
        self.assertEqual([(row["guess"], row["class"]) for row in ranking],
                         [("cold", "cold"), ("fold", "cold")])
