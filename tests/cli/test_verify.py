"""hitblow verify, and through it the reading of policies."""

from sheets import CLUB, TABLES, cells, changed, resaved, saved, without_zeros
from support import CommandTest, rows

HEADER = "game,guesses,goal,strategy,secret,depth,guess_1,reply_1,guess_2,reply_2,guess_3,reply_3\n"
PLAYS = ["00,1,00,2H0B", "01,2,00,1H0B,01,2H0B", "10,3,00,1H0B,01,0H2B,10,2H0B",
         "11,2,00,0H0B,11,2H0B"]


def tiny(names="mastermind-2x2,all,hit", **plays):
    """A policy for two places and two symbols, with other plays on the lines that are named."""
    lines = [plays.get(f"line{n}", play) for n, play in enumerate(PLAYS, 2)]
    return HEADER + "".join(f"{names},mine,{line}\n" for line in lines if line)


class Verify(CommandTest):
    def verify(self, content, *options, status=0):
        self.write("p.csv", content)
        return self.hitblow("verify", "p.csv", *options, status=status)

    def assert_fault(self, content, message, *options, status=1):
        done = self.verify(content, *options, status=status)
        self.assertIn(message, done.stderr)
        self.assertIn("p.csv", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_prints_the_row_unproven(self):
        done = self.verify(tiny())
        self.assertEqual(done.stdout.splitlines()[1],
                         '"mastermind-2x2","all","hit","mine",2,2,4,"00",3,8,2.0000,"no",,'
                         '"counts",,,,,0,1,2,1')
        self.assertEqual(done.stderr, "")

    def test_names_each_kind_of_fault(self):
        for plays, message in [
            ({"line3": "01,2,00,0H1B,01,2H0B"}, "line 3: reply_1 is 0H1B"),
            ({"line3": "01,3,00,1H0B,01,2H0B"}, "line 3: depth is 3, but the row has 2"),
            ({"line5": "11,1,11,2H0B"}, "line 5: guess_1 is 11, but 00 (line 2) has 00"),
            ({"line5": "11,1,00,0H0B"}, "line 5: the goal is hit"),
            ({"line5": "11,3,00,0H0B,11,2H0B,11,2H0B"}, "line 5: guess_2 hits the secret, but"),
            ({"line5": "11,3,00,0H0B,12,1H0B,11,2H0B"}, "line 5: guess_2, 12, is not among"),
            ({"line5": "12,1,00,0H0B"}, "line 5: 12 is not a secret"),
            ({"line5": PLAYS[0]}, "line 5: the secret 00 (line 2) comes a second time"),
            ({"line5": ""}, "the secret 11 is missing"),
        ]:
            with self.subTest(message):
                self.assert_fault(tiny(**plays), message)

    def test_names_the_first_of_two_faults(self):
        self.assert_fault(tiny(line2="00,1,00,1H0B", line3="01,9,00,1H0B,01,2H0B"), "line 2:")
        self.assert_fault(tiny(line2="00,9,00,2H0B", line3="01,2,00,0H0B,01,2H0B"), "line 2:")

    def test_identify_needs_each_secret_alone(self):
        names = "mastermind-2x2,all,identify"
        done = self.verify(tiny(names, line4="10,2,00,1H0B,01,0H2B", line5="11,1,00,0H0B"))
        self.assertEqual(rows(done.stdout)[0]["total"], "6")
        self.assert_fault(tiny(names, line3="01,1,00,1H0B", line4="10,1,00,1H0B"),
                          "line 4: the policy stops at depth 1, where both 10 and 01")

    def test_options_are_laid_over_the_named_game(self):
        probing = tiny(line5="11,3,00,0H0B,01,1H0B,11,2H0B")
        self.verify(probing)
        self.assert_fault(probing, "line 5: guess_2, 01, is no longer", "--guesses", "possible")
        row = rows(self.verify(tiny(), "--goal", "identify").stdout)[0]
        self.assertEqual((row["game"], row["goal"]), ("mastermind-2x2", "identify"))
        self.assert_fault(tiny(), "length 2, but the game of length 4", "--game", "mastermind")

    def test_refuses_malformed_tables(self):
        for content, message in [
            ("", "is empty"),
            (HEADER, "has a header but no rows"),
            ("0123\n0124\n", "is a list of codes, not a policy"),
            (tiny().replace("depth", "deep"), "line 1: the column 'depth' is missing"),
            (tiny().replace("guess_3", "guess_2"), "line 1: two columns are headed 'guess_2'"),
            (tiny().replace("reply_2", "note"), "line 3: the column 'reply_2' is missing"),
            (tiny("chess,all,hit"), "line 2: unknown game 'chess'"),
            (tiny("custom-1\t2,all,hit"), "line 2: unknown game"),
            (tiny("mastermind-2x2,all,win"), "line 2: unknown goal 'win'"),
            (tiny(line3="01,two,00,1H0B,01,2H0B"), "line 3: depth: 'two' is not a whole number"),
            (tiny(line3="01,2,,,01,2H0B"), "line 3: guess_1 is empty"),
            (tiny(line3="01,2,000,1H0B,01,2H0B"), "line 3: guess_1: '000' has length 3"),
            (tiny(line3="01,2,00,1H0B,01,yes"), "line 3: reply_2: 'yes' is not a reply"),
            (tiny(line3='"01,2'), "line 3: unclosed quote"),
            (tiny(line4=PLAYS[2] + ",x"), "line 4: 13 cells, but the header has 12"),
            (tiny() + tiny().replace("mine", "yours"), "line 7: the strategy is 'yours'"),
            (tiny() + tiny("mastermind-2x2,all,identify"), "line 7: this row has"),
            ((CLUB / "strategies.csv").read_text(), "is a table of strategies, not a policy"),
        ]:
            with self.subTest(message):
                self.assert_fault(content, message, status=2)

    def test_policies_saved_again_verify_as_before(self):
        for path in CLUB / "policy.csv", TABLES / "mastermind" / "policy.csv":
            before = self.hitblow("verify", path).stdout
            for form, content in resaved(path.read_text()).items():
                with self.subTest(path=path, form=form):
                    done = self.verify(content)
                    self.assertEqual(done.stdout, before)
                    if form == "zeros stripped":
                        self.assertIn("padded", done.stderr)

    def test_the_hash_stands_in_for_a_list_of_secrets(self):
        with_list = self.hitblow("verify", CLUB / "policy.csv", "--secrets", TABLES / "club.txt")
        self.assertEqual(self.hitblow("verify", CLUB / "policy.csv").stdout, with_list.stdout)
        cut = saved(cells((CLUB / "policy.csv").read_text())[:-1])
        self.assert_fault(cut, "one is missing, added or changed")
        self.assert_fault(cut, "is missing: the policy has", "--secrets", TABLES / "club.txt")

    def test_the_hash_restores_a_zero_that_every_code_lost(self):
        self.write("list.txt", "0123\n0124\n0231\n0987\n")
        before = self.hitblow("policy", "--secrets", "list.txt", "--guesses", "secrets",
                              "--strategy", "minimax", "--out", "full.csv").stdout
        done = self.verify(saved(without_zeros(cells((self.folder / "full.csv").read_text()))))
        self.assertEqual(done.stdout, before)
        self.assertIn("padded 123 to 0123", done.stderr)

    def test_listed_guesses_must_be_given(self):
        content = tiny("mastermind-2x2,custom-0,hit")
        self.assert_fault(content, "--guesses FILE", status=2)
        self.verify(content, "--guesses", self.write("pool.txt", "00\n01\n10\n11\n"))

    def test_a_label_stays_text(self):
        grid = cells(tiny())
        for label, written in [("=1+1", "'=1+1"), ("'=1+1", "'=1+1"), ("''@a", "''@a"),
                               ("-x", "'-x"), ("'tis", "'tis"), ('a,"b"\nc', 'a,"b"\nc')]:
            for row in grid[1:]:
                row[3] = label
            self.assertEqual(rows(self.verify(saved(grid)).stdout)[0]["strategy"], written)
        shown = self.verify(tiny().replace("mine", "\x1b[2J"), "--format", "table").stdout
        self.assertIn("\\x1b[2J", shown)
        fault = self.verify(changed(CLUB / "policy.csv", 2, depth="\x1b[2J"), status=2).stderr
        self.assertIn("\\x1b[2J", fault)

    def test_bad_usage(self):
        self.assertIn("give the policy file", self.hitblow("verify", status=2).stderr)
        self.assertIn("No such file", self.hitblow("verify", "none.csv", status=2).stderr)
        self.assertIn("is a folder", self.hitblow("verify", ".", status=2).stderr)
