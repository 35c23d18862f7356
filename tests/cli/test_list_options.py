"""The options that say how to read a list, or what to leave out of it."""

import re
import shlex

from support import CommandTest, rows

WORDS = "mound\nhound\nround\nmount\ncount\n"


class OptionTest(CommandTest):
    def policy(self, *options):
        """The row of figures. Leaves the secrets, their weights and what was said."""
        done = self.hitblow("policy", *options, "--out", "p.csv")
        plays = rows((self.folder / "p.csv").read_text(encoding="utf-8"))
        self.said = done.stderr
        self.secrets = " ".join(play["secret"] for play in plays)
        self.weights = [play.get("weight") for play in plays]
        return rows(done.stdout)[0]

    def refusal(self, *options):
        return self.hitblow("policy", *options, status=2).stderr

    def file(self, text, name="list"):
        return self.write(name, text).name


class Columns(OptionTest):
    def test_a_grid_needs_a_column(self):
        for text, choices in [
            ("1001,1234,2024\n1002,5678,2025\n",
             {"2": "1234 5678", "all": "1001 1002 1234 2024 2025 5678"}),
            ("23,08,90\n15,11,87\n", {"2,1": "0823 1115", "3": "87 90"}),
            ("Entry;Notes\ncrane;large\nslate;stone\n",
             {"1": "crane slate", "Notes": "large stone"}),
            ("dd,mm,people\n14,3,7\n2,11,5\n", {"mm,dd": "0314 1102", "2,1": "0314 1102"}),
            ("13/3/2031: mound\n14/3/2031: hound\n", {"2": "hound mound"}),
        ]:
            with self.subTest(text):
                self.assertRegex(self.refusal("--secrets", self.file(text)), "line 1: .*--column")
                for column, secrets in choices.items():
                    self.policy("--secrets", "list", "--column", column)
                    self.assertEqual(self.secrets, secrets)

    def test_two_columns_of_a_date_may_have_weights(self):
        path = self.file("dd,mm,people\n14,3,7\n2,11,5\n29,6,9\n")
        row = self.policy("--secrets", path, "--weights", path, "--column", "mm,dd",
                          "--weight-column", "people")
        self.assertEqual([self.secrets, row["total"]], ["0314 0629 1102", "21"])

    def test_the_guesses_have_a_column_of_their_own(self):
        game = ["--secrets", self.file("answer\ncrane\nslate\n"), "--goal", "hit", "--guesses",
                self.file("guess\nsalet\ngripe\n", "guesses")]
        self.assertIn("--guess-column guess, or --no-header", self.refusal(*game))
        for option, guesses in (["--guess-column", "guess"], "(4)"), (["--no-header"], "(5)"):
            self.policy(*game, *option)
            self.assertEqual(self.secrets, "crane slate")
            self.assertIn(guesses, self.said)
        self.assertIn("applies only", self.refusal(*game[:2], "--guess-column", "1"))

    def test_a_slip_is_named_on_every_line(self):
        for good, slip, options in [
            (["Cy,Aug 23", "Di,Jan 5", "Ed,Feb 6"], "Ann,Aug twelve", []),
            (["Aug 23", "Jan 5", "Feb 6"], "Aug twelve", []),
            (["r r g g", "b y o w", "g g b b"], "r g b x", ["--alphabet", "rgbyow"]),
            (["blue red red", "red red red"], "red gren blue", ["--alphabet", "red,green,blue"]),
        ]:
            for at in range(len(good) + 1):
                path = self.file("\n".join([*good[:at], slip, *good[at:]]))
                self.assertIn(f"line {at + 1}: ", self.refusal("--secrets", path, *options))
                row = self.policy("--secrets", path, *options, "--skip-unfit")
                self.assertEqual(row["secrets"], str(len(good)))

    def test_each_option_that_a_refusal_spells_out_works(self):
        for text in ["Geboren\n23-Aug\n4-May\n", "Wer,Wann genau\nAnn,8/23\nBo,3/14\n",
                     "Entry\ncrane\nslate\n", "words\nbatch,catch,hatch\n", "0\n1234\n5678\n",
                     "ox\ncat\ndog\nbird\nhen\n", "345\n678\n2345\n6789\n", "ab12\ncd34\nbeef\n",
                     "crane,large\nslate,stone\n12345,67890\n", "3/4\n5/6\n", "Ann,\nBo,8/23\n",
                     "Mai 1\nJuni 3\nApril 5\nAugust 6\n", "1234 5678\n9012 3456\n"]:
            said = self.refusal("--secrets", self.file(text))
            advice = re.findall(r'(?:--length \d+ )?--skip-unfit|--no-header(?= for)|'
                                r'--(?!column NAME|column N\b|skip|no-h)[a-z-]+ (?:"[^"]+"|\w+)',
                                said)
            with self.subTest(said):
                self.assertRegex(said, r"line \d+: ")
                self.assertTrue(advice or "NAME" in said)
                for option in advice:
                    self.policy("--secrets", "list", *shlex.split(option))


class Weights(OptionTest):
    def weigh(self, text):
        return ["--secrets", self.file("0000\n1111\n1234\n"), "--weights", self.file(text, "w")]

    def test_percentages_stand_only_beside_percentages(self):
        self.assertIn("'50%' (line 2) stands beside '30' (line 3)",
                      self.refusal(*self.weigh("pin,weight\n1234,50%\n1111,30\n0000,20\n")))
        self.policy(*self.weigh("pin,weight\n1234,75%\n1111,25%\n0000,0\n"))
        self.assertEqual(self.weights, ["0", "25", "75"])

    def test_a_note_says_how_a_count_was_read(self):
        self.policy(*self.weigh("pin,count\n1234,1.125\n1111,2\n0000,3\n"))
        self.assertIn("line 2: took '1.125' for 1125", self.said)
        self.policy(*self.weigh("pin,count\n1234,1.1250\n1111,2\n0000,3\n"))
        self.assertEqual(self.weights, ["3000", "2000", "1125"])

    def test_a_note_says_what_share_was_left_out(self):
        self.policy(*self.weigh("pin,count\n1234,4\n9999,1\n1111,2\n0000,1\n"))
        self.assertIn("from line 3 on: 12.5% of the weight", self.said)


class Exclude(OptionTest):
    def words(self, past="mound\nhound\n"):
        return ["--secrets", self.file(WORDS), "--exclude", self.file(past, "past")]

    def test_past_answers_are_no_secrets_but_may_be_guessed(self):
        whole = self.policy("--secrets", self.file(WORDS))
        row = self.policy(*self.words(), "--first", "hound", "--goal", "hit")
        self.assertEqual(self.secrets, "count mount round")
        self.assertNotEqual(row["game"], whole["game"])
        for again in ["--guesses", "list"], self.words():
            done = self.hitblow("verify", "p.csv", *again)
            self.assertNotIn("replaying", done.stderr)
            self.assertEqual(rows(done.stdout)[0]["total"], row["total"])

    def test_only_the_secrets_that_remain_are_possible(self):
        game = [*self.words(), "--guesses", "possible"]
        self.assertIn("not among the guesses", self.refusal(*game, "--first", "hound"))
        self.assertEqual(self.policy(*game), self.policy(
            "--secrets", self.file("round\nmount\ncount\n", "rest"), "--guesses", "possible"))

    def test_the_column_that_suits_the_game_is_taken(self):
        self.policy(*self.words("Date,Word\n2031-03-13,mound\n2031-03-14,other\n"))
        self.assertEqual(self.secrets, "count hound mount round")
        self.assertIn("excluded 1 secret, leaving 4; 1 of its codes was no secret", self.said)

    def test_a_preset_becomes_a_list_that_reads_back(self):
        for game, past, secrets in [(["--game", "mastermind", "--length", "2"], "00\n12\n", "34"),
                                    (["--game", "bulls-cows", "--length", "1", "--symbols", "11"],
                                     "a\n", "10"), ([], "Aug 23\nJan 23\n", "128")]:
            row = self.policy(*game, "--exclude", self.file(past), "--strategy", "entropy")
            self.assertEqual([row["game"][:7], row["secrets"]], ["custom-", secrets])
            again = rows(self.hitblow("verify", "p.csv").stdout)[0]
            for column in "game", "guesses", "goal", "symbols", "total":
                self.assertEqual(again[column], row[column])

    def test_codes_that_are_no_secrets_change_nothing(self):
        self.assertEqual(self.policy(*self.words("other\n")), self.policy("--secrets", "list"))

    def test_the_weights_of_excluded_codes_are_left_out(self):
        weights = self.file("mound 40\nhound 10\nround 30\nmount 15\ncount 5\n", "w")
        self.assertEqual(self.policy(*self.words(), "--weights", weights)["weight"], "50")
        self.assertIn("50.0% of the weight", self.said)

    def test_refusals(self):
        self.assertIn("leaves no secrets", self.refusal(*self.words(WORDS)))
        self.assertIn("line 2: 'houn'", self.refusal(*self.words("mound\nhoun\n")))
        self.assertIn("have length 4", self.refusal(*self.words("2031-03-13\n")))
        self.assertIn("--exclude", self.refusal(*self.words(), "--out", "past"))
        self.assertIn("1126 is out of range",
                      self.refusal("--game", "mastermind", "--exclude", self.file("1126\n")))
