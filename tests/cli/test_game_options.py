"""Weights, alphabets and reply rules, from the options to the tables and back."""

from collections import Counter

from sheets import changed, resaved
from support import CommandTest, rows

SMALL = ["--game", "mastermind", "--length", "2"]
PINS = "pin,count\n1234,1070\n1111,600\n0000,190\n1212,120\n7777,0\n"


def marks(guess, secret):
    spare = Counter(b for a, b in zip(guess, secret) if a != b)
    reply = ""
    for a, b in zip(guess, secret):
        reply += "g" if a == b else "y" if spare[a] > 0 else "b"
        spare[a] -= a != b
    return reply


class GameTest(CommandTest):
    def policy(self, *game, strategy="entropy", out="p.csv"):
        """The row of figures, and the rows of the policy."""
        self.done = self.hitblow("policy", *game, "--strategy", strategy, "--out", out)
        return rows(self.done.stdout)[0], rows((self.folder / out).read_text())

    def refusal(self, *arguments, status=2):
        return self.hitblow(*arguments, status=status).stderr


class Weights(GameTest):
    def weights(self, text):
        self.write("list.txt", "0123\n4567\n")
        self.write("w.csv", text)
        return ["--secrets", "list.txt", "--weights", "w.csv"]

    def test_totals_are_weighted_and_the_policy_needs_no_second_file(self):
        self.write("pins.csv", PINS)
        row, plays = self.policy("--secrets", "pins.csv", "--weights", "pins.csv", "--goal", "hit")
        self.assertRegex(row["game"], r"^custom-[0-9a-f]{16}-weighted-[0-9a-f]{16}$")
        total = sum(int(play["weight"]) * int(play["depth"]) for play in plays)
        self.assertEqual([row["secrets"], row["weight"], row["total"], row["average"]],
                         ["5", "1980", str(total), f"{total / 1980:.4f}"])
        self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout), [row])
        self.write("same.csv", changed(self.folder / "p.csv", 5, weight="1 070"))
        self.assertEqual(rows(self.hitblow("verify", "same.csv").stdout), [row])
        self.write("bad.csv", changed(self.folder / "p.csv", 5, weight="1.07E+03"))
        self.assertIn("line 5: weight: '1.07E+03'", self.refusal("verify", "bad.csv"))
        self.write("bad.csv", changed(self.folder / "p.csv", 2, weight="191"))
        self.assertIn("weights are not those of", self.refusal("verify", "bad.csv", status=1))

    def test_unused_weights_get_a_note_and_can_value_the_policy_later(self):
        self.write("pins.csv", PINS)
        row, plays = self.policy("--secrets", "pins.csv")
        self.assertIn("--weights", self.done.stderr)
        self.assertNotIn("weight", {**row, **plays[0]})
        valued = rows(self.hitblow("verify", "p.csv", "--weights", "pins.csv").stdout)[0]
        self.assertEqual(valued["weight"], "1980")

    def test_files_as_people_keep_them(self):
        for text, expected, said in [
            ("0123,1\n4567,3\n", [1, 3], ""),
            ("what,how many\n0123,1\n4567,3\n", [1, 3], ""),
            ("Title\nFrequency;key\n1;123\n3;4567\n", [1, 3], "padded"),
            ("name,code,weight\nA,0123,1\nB,4567,0\nC,0123,2\n", [3, 0], ""),
            ("code,n\n0123,1\n9999,-5\n4567,3\nGrand total,x\n", [1, 3], "left out 2 rows"),
            ("code,n\n0123,1\n4567,3\n00123,9\n", [1, 3], "left out 1 row that is"),
            ("code,probability\n0123,0.25\n4567,7.5e-1\n", [25, 75], "10^2"),
            ("code;weight\n0123;1,125\n4567;0,5\n", [1125, 500], "10^3"),
            ("code,weight\n0123,1.125\n4567,2.500\n", [1125, 2500], "10^3"),
            ('{"0123": 1.125, "4567": 2}', [1125, 2000], "10^3"),
            ('code,count\n0123,"1,070"\n4567,600\n', [1070, 600], "took '1,070' for 1070"),
            (f"code,weight\n0123,{2**48 - 1}\n4567,1\n", [2**48 - 1, 1], ""),
            (f"code,weight\n0123,{1 / 3}\n4567,{2 / 3}\n",
             [33333333333333, 66666666666667], "rounded"),
        ]:
            with self.subTest(text):
                _, plays = self.policy(*self.weights(text))
                self.assertEqual([int(play["weight"]) for play in plays], expected)
                self.assertIn(said, self.done.stderr)
                self.assertEqual("w.csv" in self.done.stderr, bool(said))

    def test_one_file_for_both_is_warned_of_once(self):
        self.write("w.csv", "pin,count\n123,1\n4567,3\n")
        self.policy("--secrets", "w.csv", "--weights", "w.csv")
        self.assertEqual(self.done.stderr.count("padded"), 1)

    def test_dates_may_carry_weights(self):
        self.write("w.csv", "year,month,day,births\n2000,1,23,5\n2001,1,23,6\n2000,8,4,7\n")
        _, plays = self.policy("--secrets", "w.csv", "--weights", "w.csv", "--day-first")
        self.assertEqual({play["secret"]: play["weight"] for play in plays},
                         {"2301": "11", "0408": "7"})

    def test_refusals_name_the_cause(self):
        for text, cause in [
            ("code,n\n0123,1\n", "no row for the secret 4567"),
            ("code,n\n0123,1\n4567,-2\n", "line 3: the weight of 4567 is negative"),
            ("code,n\n0123,0\n4567,0\n", "sum to 0"),
            ("code,n\n0123,\n4567,1\n", "line 2: the weight of 0123 is missing"),
            ("code,n\n0123,many\n4567,1\n", "line 2: the weight of 0123 is not a number"),
            (f"code,n\n0123,{2**48}\n4567,1\n", "past the limit of 2^48"),
            ("code,n\n0123,1e999\n4567,1\n", "past the limit of 2^48"),
            ("code;weight\n0123;1,070\n4567;1\n", "line 2: the weight '1,070' could have"),
            ("code,a,b\n0123,1,1\n4567,1,1\n", "give --weight-column"),
            ("code,score\n0123,1\n4567,3\n", "give --weight-column"),
            ("0123,1\n4567,2\n8901,3\n", "could be ranks"),
            ("code,weight\n0123,1.070\n4567,600\n", "line 2: the weight '1.070' could have"),
            ("code,count,weight\n0123,1,1\n", "could both hold the weights"),
            ("0123\n4567\n", "no column of weights"),
        ]:
            with self.subTest(text):
                self.assertIn(cause, self.refusal("policy", *self.weights(text)))

    def test_the_weights_are_not_written_over(self):
        game = self.weights("0123,1\n4567,3\n")
        self.assertIn("--weights", self.refusal("policy", *game, "--out", "./w.csv"))


class Boards(GameTest):
    def test_knuth_opens_in_the_alphabet(self):
        for alphabet, opening in [("1-6", "1122"), ("rgbyow", "rrgg"),
                                  ("red,green,blue,yellow,black,white", "red-red-green-green")]:
            row, _ = self.policy("--game", "mastermind", "--alphabet", alphabet, strategy="minimax")
            self.assertEqual([row["game"], row["first_guess"], row["total"]],
                             ["mastermind-4x6", opening, "5801"])
            self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout), [row])

    def test_an_opening_is_possible_if_it_is_a_secret(self):
        self.write("list.txt", "12\n31\n")
        table = rows(self.hitblow("rank", "--secrets", "list.txt", "--alphabet", "1-3").stdout)
        self.assertEqual({row["guess"] for row in table if row["possible"] == "yes"}, {"12", "31"})
        self.assertEqual({row["possible"] for row in table}, {"yes", "no"})

    def test_a_preset_may_be_given_other_names_later(self):
        row, _ = self.policy(*SMALL, "--alphabet", "1-3")
        renamed = rows(self.hitblow("verify", "p.csv", "--alphabet", "xyz").stdout)[0]
        self.assertEqual(renamed["first_guess"],
                         row["first_guess"].translate(str.maketrans("123", "xyz")))

    def test_names_stay_text_in_every_table(self):
        self.hitblow("analyze", *SMALL, "--alphabet", '=1+1,"q",<b>', "--out", "out")
        for name in ["first_guesses", "follow_ups", "strategies", "policy"]:
            table = rows((self.folder / "out" / f"{name}.csv").read_text())
            self.assertEqual({row["alphabet"] for row in table}, {'\'=1+1,"q",<b>'})
            self.assertFalse([cell for row in table for cell in row.values() if cell[:1] == "="])
        self.hitblow("verify", "out/policy.csv")
        self.hitblow("report", "out", "--out", "page.html")

    def test_a_list_keeps_to_its_alphabet(self):
        self.write("list.txt", "".join(f"{a}{b}\n" for a in "123" for b in "123"))
        self.policy("--secrets", "list.txt")
        self.assertIn("--alphabet 1-3", self.done.stderr)
        row, _ = self.policy("--secrets", "list.txt", "--alphabet", "1-3")
        self.assertIn("guesses all (9)", self.done.stderr)
        self.assertNotIn("never uses", self.done.stderr)
        self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout), [row])

    def test_a_policy_carries_the_symbols_that_its_list_was_given(self):
        self.write("list.txt", "01\n23\n")
        row, _ = self.policy("--secrets", "list.txt", "--symbols", "36", "--guesses", "all")
        self.assertEqual(row["symbols"], "36")
        self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout), [row])

    def test_no_leading_zero(self):
        game = ["--game", "bulls-cows", "--length", "3", "--no-leading-zero"]
        row, plays = self.policy(*game)
        self.assertEqual([row["game"], row["secrets"]], ["bulls-cows-3x10-no-leading-zero", "648"])
        self.assertFalse([code for play in plays for name, code in play.items()
                          if name.startswith(("secret", "guess_")) and code[:1] == "0"])
        self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout), [row])
        self.assertIn("starts with 0", self.refusal("policy", *game, "--first", "012"))

    def test_what_does_not_apply_is_refused(self):
        for options, cause in [
            (["--alphabet", "1-6"], "dates are written in the digits"),
            ([*SMALL, "--alphabet", "1-6", "--symbols", "5"], "the alphabet has 6 symbols"),
            ([*SMALL, "--alphabet", "1-6", "--no-leading-zero"], "has no 0"),
            (["--replies", "colours"], "counts, hits or places"),
            (["--column", "pin"], "--column applies only"),
            (["--date-order", "ydm"], "mdy"),
            (["--skip-unfit"], "--skip-unfit applies only"),
            (["--weight-column", "n"], "--weight-column applies only"),
        ]:
            self.assertIn(cause, self.refusal("policy", *options))


class Replies(GameTest):
    def test_each_rule_is_written_and_checked(self):
        def hits(guess, secret):
            return f"{sum(a == b for a, b in zip(guess, secret))}H"

        for rule, score, wrong in [("hits", hits, "4H"), ("places", marks, "gggg")]:
            row, plays = self.policy("--game", "mastermind", "--symbols", "3", "--replies", rule)
            self.assertEqual(row["game"], f"mastermind-4x3-{rule}")
            for play in plays:
                for step in range(1, int(play["depth"]) + 1):
                    self.assertEqual(play[f"reply_{step}"],
                                     score(play[f"guess_{step}"], play["secret"]))
            self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout), [row])
            self.write("bad.csv", changed(self.folder / "p.csv", 82, reply_1=wrong))
            self.assertIn("line 82: reply_1", self.refusal("verify", "bad.csv", status=1))

    def test_everything_together_survives_a_spreadsheet(self):
        self.write("w.csv", "code,weight\n" +
                   "".join(f"{n},{n**6}\n" for n in (101, 110, 120, 122, 201, 210)))
        row, _ = self.policy("--secrets", "w.csv", "--weights", "w.csv", "--replies", "places",
                             "--alphabet", "210", "--no-leading-zero")
        self.assertRegex(row["game"], r"^custom-\w{16}-no-leading-zero-places-weighted-\w{16}$")
        for form, text in resaved((self.folder / "p.csv").read_text()).items():
            self.write("again.csv", text)
            self.assertEqual(rows(self.hitblow("verify", "again.csv").stdout), [row], form)
