"""--hard and --consistent, through every command that takes a game."""

import shlex
import subprocess

from support import CHECKER, DATA, CommandTest, rows

FAMILY = "batch catch hatch latch match patch watch".split()
# `blimp` tries four of the family's first letters at once, which hard mode forbids after a hit.
OTHERS = "blimp chowk".split()
WORDS = ["--secrets=secrets.txt", "--guesses=guesses.txt", "--replies=places", "--goal=hit"]


class RestrictedGames(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("secrets.txt", "\n".join(FAMILY))
        self.write("guesses.txt", "\n".join(FAMILY + OTHERS))

    def row(self, *arguments):
        return rows(self.hitblow(*arguments).stdout)[0]

    def checked(self, name):
        return subprocess.run([CHECKER, name], cwd=self.folder, text=True, capture_output=True,
                              check=False)

    def test_known_games_are_solved_verified_and_certified(self):
        for known in rows((DATA / "known_restricted.csv").read_text()):
            self.write("secrets.txt", known["secrets"].replace(" ", "\n"))
            self.write("guesses.txt", known["guesses"].replace(" ", "\n"))
            game = [*WORDS[:2], *shlex.split(known["options"])]
            rule = game[-1][2:]
            with self.subTest(known=known):
                row = self.row("policy", *game, "--out=policy.csv", "--certificate=proof")
                self.assertEqual((row["worst"], row["total"]), (known["worst"], known["total"]))
                self.assertTrue(row["guesses"].endswith(f"-{rule}"))
                self.assertEqual(self.row("verify", "policy.csv", WORDS[1])["guesses"],
                                 row["guesses"])
                words = self.checked("proof").stdout
                self.assertIn(f"restriction: {rule} (", words)
                self.assertIn(f"proved: worst {known['worst']}, total {known['total']}\n", words)
                self.assertEqual(self.row("policy", *game, "--strategy=optimal-average")["total"],
                                 known["min_total"])

    def test_verify_names_the_guess_that_breaks_the_rule(self):
        self.hitblow("policy", *WORDS, "--first=batch", "--out=free.csv")
        self.assertRegex(self.hitblow("verify", "free.csv", *WORDS, "--hard", status=1).stderr,
                         r"line \d+: guess_2: \w+ breaks hard mode: after batch, place 2 must be a")

    def test_hard_mode_counts_copies_and_lets_a_marked_symbol_stay_put(self):
        game = ["--game=mastermind", "--length=3", "--symbols=3", "--replies=places", "--hard"]
        done = self.hitblow("play", *game, "--secret=001", input="110\n022\n210\n100\n020\n001\n")
        said = done.stdout + done.stderr
        self.assertIn("022 breaks hard mode: after 110, a guess must hold 1", said)
        self.assertNotIn("210 breaks", said)
        self.assertIn("020 breaks hard mode: after 110", said)
        done = self.hitblow("play", *game, "--secret=001", input="010\n012\n001\n")
        self.assertIn("after 010, a guess must hold 0 2 times", done.stdout + done.stderr)

    def test_a_proof_of_one_game_is_none_of_the_other(self):
        hard = [*WORDS, "--first=batch", "--hard"]
        self.assertEqual(self.row("policy", *hard, "--certificate=proof")["worst"], "7")
        text = (self.folder / "proof").read_text()
        self.assertTrue(text.startswith("hitblow certificate 2\n"))
        self.write("forged", text.replace("restriction hard\n", ""))
        self.assertEqual(self.checked("forged").returncode, 1)

    def test_a_checkpoint_serves_only_its_own_rule(self):
        self.hitblow("policy", *WORDS, "--hard", "--checkpoint=saved")
        self.hitblow("policy", *WORDS, "--hard", "--checkpoint=saved")
        for other in ([], ["--consistent"]):
            self.assertIn("-hard", self.hitblow("policy", *WORDS, *other, "--checkpoint=saved",
                                                status=2).stderr)

    def test_rank_lists_only_the_allowed_guesses(self):
        def ranked(*rule):
            table = self.hitblow("rank", *WORDS, *rule, "--after=batch=bgggg", "--format=csv")
            return {row["guess"] for row in rows(table.stdout)}

        self.assertLessEqual(set(OTHERS), ranked())
        self.assertEqual(ranked("--hard"), set(FAMILY[1:]))

    def test_review_and_analysis_keep_to_the_rule_that_a_policy_names(self):
        self.hitblow("analyze", *WORDS, "--hard", "--out=out", "--heuristics")
        openings = rows((self.folder / "out" / "first_guesses.csv").read_text())
        self.assertEqual({row["worst"] for row in openings if row["guess"] in FAMILY}, {"7"})
        self.hitblow("policy", *WORDS, "--hard", "--first=batch", "--out=hard.csv")
        losses = rows(self.hitblow("review", "hard.csv", *WORDS[:2], "--format=csv").stdout)
        self.assertEqual([row["guess"] for row in losses], ["batch"])

    def test_consistent_secrets_are_the_possible_ones(self):
        game = ["policy", "--game=mastermind", "--length=3", "--strategy=optimal-average"]
        consistent = self.row(*game, "--consistent")
        self.assertEqual(consistent["guesses"], "all-consistent")
        self.assertEqual({**consistent, "guesses": "possible"},
                         self.row(*game, "--guesses=possible"))

    def test_what_cannot_combine_is_refused_by_name(self):
        self.assertIn("--hard needs --replies places",
                      self.hitblow("policy", "--hard", status=2).stderr)
        self.assertIn("--consistent need every secret among the guesses (distinct-consistent)",
                      self.hitblow("policy", "--game=dates", "--guesses=distinct", "--consistent",
                                   status=2).stderr)
