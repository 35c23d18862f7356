"""--then, most-within and fixed, as an analyst runs them."""

import shlex
import subprocess

from support import BIRTHDAY, BIRTHS, CHECKER, DATA, CommandTest, rows


class Questions(CommandTest):
    def row(self, *arguments, **options):
        return rows(self.hitblow(*arguments, **options).stdout)[0]

    def known(self, name):
        for known in rows((DATA / name).read_text()):
            self.write("secrets.txt", known["secrets"].replace(" ", "\n"))
            self.write("guesses.txt", known["guesses"].replace(" ", "\n"))
            yield known, ["policy", "--secrets=secrets.txt", "--guesses=guesses.txt",
                          *shlex.split(known["options"])]

    def checked(self):
        return subprocess.run([CHECKER, "proof"], cwd=self.folder, text=True, capture_output=True,
                              check=True).stdout

    def test_known_forced_guesses(self):
        for known, command in self.known("known_forced.csv"):
            row = self.row(*command, "--certificate=proof")
            self.assertEqual((row["worst"], row["total"], row["proven"]),
                             (known["worst"], known["total"], "no"))
            self.assertIn(f", then {command[-1]}\nproved: worst {known['worst']}, total "
                          f"{known['total']}\n", self.checked())
            self.assertEqual(self.row(*command, "--strategy=optimal-average")["total"],
                             known["min_total"])

    def test_known_most_within(self):
        for known, command in self.known("known_within.csv"):
            row = self.row(*command, "--strategy=most-within", "--certificate=proof")
            self.assertEqual((row["within"], row["found"], row["proven"]),
                             (command[-1], known["found"], "yes"))
            self.assertIn(f"proved: found {known['found']} within {command[-1]}\n", self.checked())

    def test_known_fixed_lists(self):
        for known, command in self.known("known_fixed.csv"):
            row = self.row(*command, "--strategy=fixed")
            self.assertEqual((row["worst"], row["proven"]), (known["worst"], "yes"))

    def test_the_kept_birthday_policies_are_what_the_commands_give(self):
        for name, options, column, figure in (
                ("then_4567.csv", "--first 0123 --then 4567", "total", "421"),
                ("most_within_3.csv", "--strategy most-within --within 3", "found", "121"),
                ("fixed.csv", "--strategy fixed", "worst", "4")):
            for threads in ("1", "3"):
                row = self.row("policy", *options.split(), "--out=policy.csv", "--threads", threads)
                self.assertEqual(row[column], figure)
                self.assertEqual((self.folder / "policy.csv").read_text(),
                                 (BIRTHDAY / name).read_text())

    def test_rank_finds_the_best_guess_to_fix_next(self):
        ranked = rows(self.hitblow("rank", "--first=0123", "--format=csv").stdout)
        totals = {row["guess"]: row["total"] for row in ranked}
        self.assertEqual([ranked[0]["total"], totals["4516"], totals["4567"]],
                         ["412", "412", "421"])
        self.assertEqual(rows(self.hitblow("rank", "--first=0123", "--top=3").stdout), ranked[:3])
        last = self.row("rank", "--first=8723", "--then=1486", "--then=1345", "--guess=7918")
        self.assertEqual((last["parts"], last["largest_part"]), ("130", "1"))
        self.assertIn("--consistent",
                      self.hitblow("rank", "--first=0123", "--consistent", status=2).stderr)

    def test_rank_by_average_puts_a_deeper_opening_first_if_it_is_cheaper(self):
        game = ["rank", "--game=mastermind", "--symbols=4", "--guesses=possible"]
        by_worst = rows(self.hitblow(*game).stdout)
        expected = sorted(by_worst, key=lambda row: int(row["min_total"]))
        self.assertNotEqual(expected[:230], by_worst[:230])
        for top in (1, 230):
            ranked = self.hitblow(*game, "--strategy=optimal-average", f"--top={top}").stdout
            self.assertEqual(rows(ranked), expected[:top])

    def test_a_fixed_list_is_named_and_may_begin_as_asked(self):
        done = self.hitblow("policy", "--strategy=fixed", "--first=8723", "--then=1486",
                            "--then=1345", "--goal=hit")
        self.assertRegex(done.stderr, r"the list is 8723 1486 1345 \d{4}\n")
        self.assertEqual([rows(done.stdout)[0][name] for name in ("worst", "proven")], ["5", "no"])

    def test_found_is_a_weight_where_there_are_weights(self):
        row = self.row("policy", "--strategy=most-within", "--within=1", "--weights", BIRTHS,
                       "--out=policy.csv")
        plays = rows((self.folder / "policy.csv").read_text())
        self.assertEqual(int(row["found"]),
                         sum(int(play["weight"]) for play in plays if play["depth"] == "1"))
        self.assertEqual(row["weight"], "22367395")

    def test_a_run_that_is_cut_short_keeps_its_best_apart_from_other_requests(self):
        command = ["policy", "--game=bulls-cows", "--no-leading-zero", "--strategy=most-within",
                   "--max-depth=9", "--checkpoint=saved", "--time-limit=1"]
        done = self.hitblow(*command, "--within=5", status=3)
        self.assertRegex(done.stderr, r"proven upper bound: found at most \d+")
        self.hitblow(*command, "--within=6", status=3)
        saved = (self.folder / "saved" / "policies").read_text()
        self.assertCountEqual([line.split()[-2] for line in saved.splitlines()
                               if line.startswith("most-within")], ["5", "6"])
        self.assertGreaterEqual(int(self.row(*command, "--within=5", status=3)["found"]),
                                int(rows(done.stdout)[0]["found"]))

    def test_a_row_with_the_new_columns_is_read_back(self):
        self.write("row.csv", self.hitblow("policy", "--strategy=most-within", "--within=2").stdout)
        self.assertEqual(self.row("compare", "row.csv", "--format=csv")["name"], "most-within")

    def test_what_cannot_combine_is_refused_by_name(self):
        for options, cause in (("--then 4567", "--then follows --first"),
                               ("--strategy most-within", "needs --within"),
                               ("--within 3", "--within goes with --strategy most-within"),
                               ("--first 0123 --then 4567 --consistent", "--consistent"),
                               ("--strategy fixed --guesses possible", "--guesses possible"),
                               ("--strategy fixed --certificate proof", "no --certificate"),
                               ("--strategy fixed --width 3", "--width")):
            self.assertIn(cause, self.hitblow("policy", *options.split(), status=2).stderr)
