"""The options of `policy` and `rank`. Their figures are tested in test_definitions.py."""

import os

from support import BIRTHDAY, BIRTHS, ROOT, CommandTest, rows

SMALL = ["--game", "bulls-cows", "--length", "3", "--symbols", "5"]


class Policy(CommandTest):
    def test_a_depth_that_cannot_be_kept_is_the_answer_no(self):
        kept = self.write("kept.csv", "earlier")
        for strategy, depth in ("optimal-worst", 3), ("optimal-average", 3), ("first-possible", 5):
            done = self.hitblow("policy", "--strategy", strategy, "--max-depth", depth, "--out",
                                kept, "--force", status=1)
            self.assertIn(str(depth), done.stderr)
            self.assertEqual((done.stdout, kept.read_text()), ("", "earlier"))

    def test_the_answer_no_names_the_secrets_that_show_why(self):
        words = self.write("words", "bills\ncrane\ndills\nfills\ngills\nmonth\nstory\n")
        for strategy in "optimal-worst", "optimal-average", "least-worst":
            done = self.hitblow("policy", "--secrets", words, "--replies=places", "--goal=hit",
                                "--strategy", strategy, "--max-depth=3", status=1)
            self.assertIn(": these 4 secrets alone need at least 4: bills dills fills gills\n",
                          done.stderr)

    def test_a_game_in_which_no_guess_leaves_a_secret_alone(self):
        game = ["--secrets", self.write("secrets", "02\n03\n12\n13\n"),
                "--guesses", self.write("guesses", "04\n42\n44\n")]
        [row] = rows(self.hitblow("policy", *game, "--strategy", "optimal-average",
                                  "--out", "best.csv").stdout)
        self.assertEqual((row["worst"], row["total"], row["proven"]), ("2", "8", "yes"))
        self.assertEqual(rows(self.hitblow("review", *game, "best.csv").stdout), [])
        self.assertIn("(total 8)", self.hitblow("analyze", *game, "--out", "out").stdout)

    def test_a_depth_only_checks_a_heuristic(self):
        heuristic = ["policy", "--strategy", "first-possible"]
        self.assertEqual(rows(self.hitblow(*heuristic, "--max-depth", 6).stdout),
                         [rows(self.hitblow(*heuristic).stdout)[0] | {"max_depth": "6"}])

    def test_first_forces_a_heuristics_opening(self):
        [row] = rows(self.hitblow("policy", "--strategy", "entropy", "--first", "9876").stdout)
        self.assertEqual((row["first_guess"], row["proven"]), ("9876", "no"))

    def test_a_narrow_search_proves_nothing(self):
        narrow = ["policy", "--game", "mastermind", "--strategy", "optimal-average", "--width"]
        [one], [many] = (rows(self.hitblow(*narrow, width).stdout) for width in (1, 1296))
        self.assertGreater(int(one["total"]), 5625)
        self.assertEqual((many["total"], many["proven"], many["lower_bound"]), ("5625", "no", ""))
        self.assertIn("proves nothing", self.hitblow(*narrow, 2, "--max-depth", 4, status=3).stderr)

    def test_least_worst_proves_the_worst_alone(self):
        least = ["policy", "--game", "mastermind", "--strategy", "least-worst"]
        [row] = rows(self.hitblow(*least).stdout)
        self.assertEqual((row["worst"], row["proven"], row["lower_bound"]), ("5", "yes", ""))
        self.hitblow(*least, "--max-depth", 4, status=1)

    def test_words_whose_letters_all_look_alike(self):
        """Colouring cannot tell a ring of three letters from one of four."""
        words = [f"{one}{other}" * 2
                 for ring in ("abc", "def", "ghi", "jkl", "mno", "pqr", "stuv", "wxyz")
                 for pair in zip(ring, ring[1:] + ring[0]) for one, other in (pair, pair[::-1])]
        [row] = rows(self.hitblow("policy", "--secrets", self.write("rings", "\n".join(words)))
                     .stdout)
        self.assertEqual((row["secrets"], row["proven"]), ("52", "yes"))

    def test_a_lone_secret(self):
        one = self.write("one.txt", "0823\n")
        for goal, depth in ("identify", "0"), ("hit", "1"):
            [row] = rows(self.hitblow("policy", "--secrets", one, "--goal", goal).stdout)
            self.assertEqual((row["worst"], row["total"], row["proven"]), (depth, depth, "yes"))

    def test_words_are_guessed_among_themselves_and_written_in_lower_case(self):
        done = self.hitblow("policy", "--secrets", self.write("words", "Cat\nCOT\ndog\n"))
        self.assertIn("3 secrets of length 3; guesses secrets (3); goal identify", done.stderr)
        self.assertEqual(rows(done.stdout)[0]["first_guess"], "cat")

    def test_day_first_is_the_same_game_with_places_exchanged(self):
        [row] = rows(self.hitblow("policy", "--day-first", "--first", "1735").stdout)
        self.assertEqual((row["game"], row["total"]), ("birthday-day-first", "370"))

    def test_format_table_aligns(self):
        heading, row = self.hitblow("policy", *SMALL, "--format", "table").stdout.splitlines()[-2:]
        self.assertEqual(dict(zip(heading.split(), row.split()))["total"], "196")

    def test_statistics_go_to_standard_error(self):
        done = self.hitblow("policy", *SMALL, "--stats", "--threads", 3,
                            env={"HITBLOW_KERNEL": "portable"})
        figures = dict(line.split(": ") for line in done.stderr.splitlines())
        self.assertEqual(list(figures),
                         ["kernel", "threads", "ranks", "nodes", "resumed", "longest job share",
                          "shared writes"])
        self.assertEqual([figures[name] for name in ("kernel", "threads", "ranks", "resumed")],
                         ["portable", "3", "1", "0"])
        self.assertEqual(done.stdout, self.hitblow("policy", *SMALL).stdout)

    def test_a_file_that_cannot_be_written_is_refused_before_the_search(self):
        done = self.hitblow("policy", "--game", "mastermind", "--symbols", 10, "--out", "no/p.csv",
                            status=2)
        self.assertIn("cannot write no/p.csv", done.stderr)
        self.assertEqual(os.listdir(self.folder), [])


class Rank(CommandTest):
    def rank(self, *steps, options=(), status=0):
        return self.hitblow("rank", *(f"--after={step}" for step in steps), *options,
                            status=status)

    def test_at_the_start_it_is_the_table_of_first_guesses(self):
        self.hitblow("analyze", *SMALL, "--out", ".")
        self.assertEqual(self.rank(options=SMALL).stdout,
                         (self.folder / "first_guesses.csv").read_text())

    def test_the_best_guess_is_as_good_as_the_follow_up(self):
        follow_up = next(row for row in rows((BIRTHDAY / "follow_ups.csv").read_text())
                         if (row["guess"], row["reply"]) == ("3517", "0H1B"))
        done = self.rank("3517=0h1b", options=["--top", 2])
        best, _ = rows(done.stdout)
        self.assertEqual(int(best["total"]) + int(follow_up["secrets"]), int(follow_up["total"]))
        self.assertIn(f"{follow_up['secrets']} secrets are left", done.stderr)

    def test_the_top_rows_and_named_guesses_are_those_of_the_whole_table(self):
        table = rows((BIRTHDAY / "first_guesses.csv").read_text())
        self.assertEqual(rows(self.rank(options=["--top", 20]).stdout), table[:20])
        named = ["9876", "0123", "3518", "0123"]
        self.assertEqual(rows(self.rank(options=[f"--guess={code}" for code in named]).stdout),
                         [row for row in table if row["guess"] in named])

    def test_a_named_guess_must_be_allowed_but_need_not_tell_anything(self):
        done = self.rank("3517=0H1B", options=["--guess=3517"])
        self.assertIn("only the queries still to come", done.stderr)
        self.assertEqual([row["parts"] for row in rows(done.stdout)], ["1"])
        self.assertIn("3517", self.rank("3517=0H1B", options=["--guess=3517", "--consistent"],
                                        status=2).stderr)

    def test_a_run_that_is_cut_short_prints_the_rows_that_it_has(self):
        game = ["--weights", BIRTHS, "--threads=1"]
        for seconds in 0.2, 0.6, 2, 6, 18:
            done = self.rank(options=[*game, "--time-limit", seconds], status=3)
            if done.stdout:
                break
        self.assertIn("not reached may be better", done.stderr)
        table = rows((ROOT / "results" / "birthday-weighted" / "first_guesses.csv").read_text())
        found = {row["guess"] for row in rows(done.stdout)}
        self.assertEqual(rows(done.stdout), [row for row in table if row["guess"] in found])

    def test_the_contests_sample_game_leaves_one_date(self):
        steps = ["1234=0 2", "9810=1 1", "0123=3 0"]
        done = self.rank(*steps)
        self.assertIn("the secret is 0823", done.stderr)
        self.assertEqual(rows(done.stdout), [])
        to_hit = rows(self.rank(*steps, options=["--goal", "hit"]).stdout)
        self.assertEqual([(row["guess"], row["total"]) for row in to_hit], [("0823", "1")])

    def test_a_contradiction_names_only_the_replies_in_it(self):
        done = self.rank("3517=0H1B", "4567=0H1B", "3517=1H0B", status=2)
        self.assertIn("the replies 3517=0H1B and 3517=1H0B contradict", done.stderr)
        done = self.rank("4567=0H1B", "9876=3H0B", "0123=0H0B", status=2)
        self.assertIn("no secret of birthday fits the reply 9876=3H0B", done.stderr)
