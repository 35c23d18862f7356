"""--classes keeps one opening of each class, and whatever reads the tables counts them all."""

import subprocess
from collections import Counter

from reports import OPENING_ROWS, PageTest, table
from support import CHECKER, CommandTest, rows

SMALL = ("--game", "mastermind", "--length", 3, "--symbols", 4)


class Tables(CommandTest):
    def analyze(self, name, *options, status=0):
        return self.hitblow("analyze", *SMALL, "--out", name, *options, status=status)

    def test_each_table_keeps_the_rows_of_the_lowest_guesses(self):
        extras = ("--heuristics", "--ties", "--all-follow-ups")
        summaries = [self.analyze("whole", *extras), self.analyze("few", "--classes", *extras)]
        whole, few = self.folder / "whole", self.folder / "few"
        sizes = Counter(row["class"] for row in table(whole, "first_guesses.csv"))
        self.assertEqual(sizes, {"000": 4, "001": 36, "012": 24})
        self.assertEqual(table(few, "first_guesses.csv"),
                         [{**row, "class_size": str(sizes[row["guess"]])}
                          for row in table(whole, "first_guesses.csv") if row["guess"] in sizes])
        for name in "follow_ups.csv", "all_follow_ups.csv", "heuristics.csv":
            self.assertEqual(table(few, name),
                             [row for row in table(whole, name) if row["guess"] in sizes])
        self.assertEqual(table(few, "strategies.csv"), table(whole, "strategies.csv"))
        for done in summaries:
            self.assertIn("Of 64 openings, 36 tie for best", done.stdout)

    def test_the_top_rows_are_of_different_classes(self):
        found = rows(self.hitblow("rank", "--game", "mastermind", "--classes", "--top", 3).stdout)
        self.assertEqual([(row["guess"], row["class_size"]) for row in found],
                         [("0012", "720"), ("0123", "360"), ("0011", "90")])

    def test_of_the_openings_given_the_lowest_is_kept(self):
        self.analyze("some", "--classes", "--first", "321", "--first", "123", "--first", "333")
        self.assertEqual([(row["guess"], row["class"], row["class_size"])
                          for row in table(self.folder / "some", "first_guesses.csv")],
                         [("123", "012", "24"), ("333", "000", "4")])

    def test_the_certificate_covers_every_opening(self):
        def conclusion(*options):
            self.analyze("out", "--force", "--certificate", "proof", *options)
            return subprocess.run([CHECKER, "--table", self.folder / "proof"], text=True,
                                  capture_output=True, check=True).stdout

        whole = conclusion()
        self.assertEqual(conclusion("--classes"), whole)
        self.assertEqual(conclusion("--classes", "--first=333", "--first=321", "--first=110"),
                         whole)
        self.assertNotEqual(conclusion("--classes", "--first=333", "--first=321"), whole)

    def test_a_whole_analysis_is_not_replaced_by_its_classes(self):
        self.analyze("few", "--classes")
        self.analyze("few", "--classes")
        self.analyze("whole")
        self.assertIn("another set of openings",
                      self.analyze("whole", "--classes", status=2).stderr)

    def test_compare_reads_them(self):
        self.analyze("few", "--classes")
        compared = rows(self.hitblow("compare", "few/first_guesses.csv").stdout)
        self.assertEqual([(row["first"], row["total"]) for row in compared],
                         [(row["guess"], row["total"])
                          for row in table(self.folder / "few", "first_guesses.csv")])

    def test_a_bad_class_size_is_named(self):
        text = self.hitblow("rank", *SMALL, "--classes").stdout
        for size in "0", "many":
            self.write("bad.csv", text.replace(",4\n", f",{size}\n"))
            self.assertIn("class_size", self.hitblow("compare", "bad.csv", status=2).stderr)


class Report(PageTest):
    def shown(self, folder):
        self.open(folder)
        ranks = {row[0]: row[1] for row in self.page.table(OPENING_ROWS)}
        summary = self.page.text("#openings-summary").partition("The weakest")[0]
        return ranks, (self.page.text("#headline"), summary, self.chart("openings-chart"))

    def test_the_page_counts_every_member_of_a_class(self):
        _, whole = self.shown(self.analyze("whole", *SMALL, "--heuristics"))
        ranks, few = self.shown(self.analyze("few", *SMALL, "--heuristics", "--classes"))
        self.assertEqual(few, whole)
        sizes = [int(row["class_size"]) for row in table(self.folder / "few", "first_guesses.csv")]
        self.assertEqual(list(ranks.values())[-1], str(sum(sizes[:-1]) + 1))
        self.page.type("#search", "321")
        self.assertIn("only the lowest of each class", self.page.text("#no-match"))
