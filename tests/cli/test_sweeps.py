"""`compare` and `report` on tables of several games."""

from reports import PageTest
from support import ROOT, CommandTest, rows

LARGER = ROOT / "results" / "larger_games.csv"
SWEEP = ["batch", "--game", "mastermind", "--length", "2,3", "--symbols", "3,4", "--out", "sweep",
         "--strategy", "random-possible,entropy,optimal-average", "--seed", "1,2"]
LINES = """[...document.querySelectorAll('canvas')].map(canvas => Object.fromEntries(
    Chart.getChart(canvas).data.datasets.map(line => [line.label, line.data.map(
        ({x, y}, i) => [x, y, line.pointBackgroundColor[i] !== 'transparent'])])))"""


class Compare(CommandTest):
    def test_each_game_by_itself(self):
        self.hitblow(*SWEEP)
        shown = rows(self.hitblow("compare", "sweep", "--by", "total").stdout)
        self.assertEqual([row["game"][-3:] for row in shown],
                         [size for size in ("2x3", "2x4", "3x3", "3x4") for _ in range(4)])
        self.assertEqual([(row["name"], row["total"], row["extra_queries"], row["average"])
                          for row in shown[12:14]],
                         [("optimal-average", "206", "0", "3.2188"),
                          ("entropy", "208", "2", "3.2500")])
        self.assertEqual({row["seed"] for row in shown[14:]}, {"1", "2"})
        aligned = self.hitblow("compare", "sweep/batch.csv", "--format", "table").stdout
        self.assertEqual(aligned.count("game mastermind-"), 4)
        self.assertIn("one game", self.hitblow("compare", "sweep", "--limit", 3, status=2).stderr)

    def test_a_policy_joins_its_game(self):
        self.hitblow(*SWEEP)
        self.hitblow("policy", "--game=mastermind", "--length=3", "--symbols=3",
                     "--strategy=minimax", "--out=mine.csv")
        for paths in ("sweep", "mine.csv"), ("mine.csv", "sweep"):
            names = [row["name"] for row in rows(self.hitblow("compare", *paths).stdout)
                     if row["game"] == "mastermind-3x3"]
            self.assertEqual((len(names), names.count("minimax")), (5, 1))

    def test_jobs_without_a_policy_are_left_out_with_a_note(self):
        self.write("jobs.csv", "game,max_depth,alphabet\nchess,,\nmastermind,1,\n"
                               "mastermind,,rgb\nbulls-cows,,wxyz\n")
        self.hitblow("batch", "--jobs=jobs.csv", "--length=2", "--out=sweep", status=2)
        done = self.hitblow("compare", "sweep")
        self.assertEqual([row["game"] for row in rows(done.stdout)],
                         ["mastermind-2x3", "bulls-cows-2x4"])
        self.assertIn("left out 2 jobs", done.stderr)

    def test_our_own_table(self):
        self.assertEqual([(row["game"], row["average"])
                          for row in rows(self.hitblow("compare", LARGER).stdout)],
                         [(row["game"], row["average"]) for row in rows(LARGER.read_text())])


class Report(PageTest):
    def test_the_charts_have_the_tables_figures(self):
        table = [row for row in rows(self.hitblow(*SWEEP).stdout) if row["length"] == "3"]
        self.open(self.folder / "sweep", width=320)
        self.assertEqual(self.page.texts("h2"), ["mastermind, length 2", "mastermind, length 3"])
        averages, worsts = self.page.evaluate(LINES)[2:]
        self.assertEqual(averages["optimal-average"], [[27, 73 / 27, True], [64, 206 / 64, True]])
        self.assertEqual(worsts["entropy"], [[27, 4, False], [64, 4, False]])
        seeds = [int(row["total"]) for row in table if row["seed"] and row["symbols"] == "4"]
        self.assertEqual(averages["random-possible"][1], [64, sum(seeds) / 128, False])
        self.assert_nothing_is_clipped()

    def test_the_unproven_are_marked(self):
        self.open(LARGER)
        points = [point for chart in self.page.evaluate(LINES)[::2]
                  for point in chart["optimal-average"]]
        self.assertCountEqual([(secrets, filled) for secrets, _, filled in points],
                              [(int(row["secrets"]), row["proven"] == "yes")
                               for row in rows(LARGER.read_text())])
        self.assertIn("unproven, at least", "".join(self.page.texts(".badge")))

    def test_a_name_stays_text(self):
        name = "</script><img src=x>"
        self.open(self.write("t.csv", LARGER.read_text().replace("optimal-average", name)))
        self.assertEqual(set(self.page.texts(".legend li")), {name})
