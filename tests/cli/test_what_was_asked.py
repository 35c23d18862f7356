"""A row of strategies.csv says what was asked, so that "proven" cannot be read as more."""

from support import DATA, CommandTest, rows

ASKED = ["replies", "first", "then", "max_depth", "width"]
SMALL = ["--game=mastermind", "--length=3", "--symbols=4"]


class Rows(CommandTest):
    def asked(self, *options):
        [row] = rows(self.hitblow("policy", *SMALL, *options).stdout)
        return [row[name] for name in ASKED]

    def test_the_columns_are_always_there(self):
        self.assertEqual(self.asked(), ["counts", "", "", "", ""])
        self.assertEqual(self.asked("--replies=hits", "--first=001", "--then=012", "--then=333",
                                    "--max-depth=9", "--width=3"),
                         ["hits", "001", "012 333", "9", "3"])

    def test_an_analysis_of_some_openings_says_so(self):
        self.hitblow("analyze", *SMALL, "--first=000", "--first=001", "--out=two")
        for row in rows((self.folder / "two/strategies.csv").read_text()):
            self.assertEqual(row["first"], row["first_guess"])

    def test_a_run_that_is_cut_short_keeps_the_name_of_its_strategy(self):
        done = self.hitblow("policy", "--game=mastermind", "--strategy=optimal-average",
                            "--time-limit=0.01", "--threads=1", "--out=p.csv", status=3)
        [row] = rows(done.stdout)
        self.assertEqual((row["strategy"], row["proven"]), ("optimal-average", "no"))
        self.assertEqual(rows((self.folder / "p.csv").read_text())[0]["strategy"], row["strategy"])


class Compare(CommandTest):
    def table(self, name, *options):
        return self.write(name, self.hitblow("policy", *SMALL, *options).stdout)

    def extra(self, *paths):
        """The columns after the figures."""
        return [dict(list(row.items())[5:]) for row in rows(self.hitblow("compare", *paths).stdout)]

    def test_shows_proven_and_what_differs(self):
        free = self.table("free.csv")
        forced = self.table("forced.csv", "--first=000", "--then=011")
        self.assertEqual(self.extra(free), [{"proven": "yes"}])
        self.assertEqual(self.extra(forced, forced), [{"proven": "no"}] * 2)
        self.assertEqual(self.extra(free, forced),
                         [{"proven": "yes", "first": "", "then": ""},
                          {"proven": "no", "first": "000", "then": "011"}])

    def test_a_proof_under_a_cap_never_stands_without_it(self):
        self.assertEqual(self.extra(self.table("capped.csv", "--max-depth=4")),
                         [{"proven": "yes", "max_depth": "4"}])

    def test_a_spreadsheet_may_drop_the_zeros(self):
        forced = self.table("forced.csv", "--first=001", "--then=011")
        saved = self.write("saved.csv", forced.read_text().replace('"001","011"', "1,11"))
        self.assertEqual(self.extra(forced, saved), [{"proven": "no"}] * 2)

    def test_what_a_file_does_not_record_is_unknown(self):
        for row in self.extra(DATA / "tables/club/strategies.csv"):
            self.assertEqual(row["max_depth"], "unknown")
        capped = self.table("capped.csv", "--max-depth=4", "--out=policy.csv")
        self.assertEqual(self.extra(capped, "policy.csv"),
                         [{"proven": "yes", "max_depth": "4"},
                          {"proven": "no", "max_depth": "unknown"}])
