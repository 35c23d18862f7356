"""compare --limit, and what analyze says of other openings."""

import re

from support import BIRTHDAY, BIRTHS, CommandTest, rows

BOARD = ["--game=mastermind", "--length=3", "--alphabet=red,green,blue,white,black"]


class Limit(CommandTest):
    def depths(self, strategy, *game):
        self.hitblow("policy", *game, "--strategy", strategy, "--out", f"{strategy}.csv")
        return {row["secret"]: int(row["depth"])
                for row in rows((self.folder / f"{strategy}.csv").read_text())}

    def check(self, paths, limit, depths):
        table = rows(self.hitblow("compare", *paths, "--limit", limit, "--out=tests.txt",
                                  "--force").stdout)
        over = {name: {secret for secret, depth in plays.items() if depth > limit}
                for name, plays in depths.items()}
        self.assertEqual({row["name"]: int(row["over_limit"]) for row in table},
                         {name: len(secrets) for name, secrets in over.items()})
        chosen = set((self.folder / "tests.txt").read_text().split())
        for row in table:
            late = over[row["name"]]
            self.assertIn(row["fails_on"], late & chosen if late else {""})
        for secret in chosen:
            self.assertIn({secret}, [secrets & chosen for secrets in over.values()], "it is spare")

    def test_a_folder_and_its_policies_at_every_limit(self):
        self.write("list.csv", "code,count\n" + "".join(f"{n * n:03},{n}\n" for n in range(1, 32)))
        for game in BOARD, ["--secrets=list.csv", "--weights=list.csv", "--guesses=secrets"]:
            self.hitblow("analyze", *game, "--out=folder", "--force")
            names = [row["strategy"]
                     for row in rows((self.folder / "folder/strategies.csv").read_text())]
            depths = {name: self.depths(name, *game) for name in names}
            for limit in range(8):
                for paths in ["folder"], [f"{name}.csv" for name in names]:
                    with self.subTest(game=game, limit=limit, paths=paths):
                        self.check(paths, limit, depths)

    def test_weights_do_not_count(self):
        self.check([BIRTHDAY / "policy.csv", "--weights", BIRTHS], 3,
                   {"optimal-worst": self.depths("optimal-worst")})

    def test_rows_with_only_figures(self):
        table = self.write("s.csv", (BIRTHDAY / "strategies.csv").read_text())
        done = self.hitblow("compare", table, BIRTHDAY / "first_guesses.csv", "--top=1",
                            "--limit=3")
        self.assertEqual({row["name"] for row in rows(done.stdout) if row["fails_on"] == "unknown"},
                         {"optimal-worst", "optimal-average", "first guess 3517"})
        self.assertIn("for 3 of the others only figures are known", done.stderr)

    def test_a_row_that_its_strategy_does_not_give(self):
        table = self.hitblow("policy", "--strategy=minimax").stdout.replace("minimax", "entropy")
        done = self.hitblow("compare", self.write("s.csv", table), "--limit=3")
        self.assertEqual(rows(done.stdout)[0]["fails_on"], "unknown")

    def test_usage(self):
        self.assertNotIn("over_limit", self.hitblow("compare", BIRTHDAY).stdout)
        self.assertIn("--out needs --limit",
                      self.hitblow("compare", BIRTHDAY, "--out=a.txt", status=2).stderr)
        mine = self.write("mine.txt", "0823\n")
        self.hitblow("compare", BIRTHDAY, "--limit=4", "--out", mine, status=2)
        self.assertEqual(mine.read_text(), "0823\n")


class OtherOpenings(CommandTest):
    def test_the_summary_follows_the_table(self):
        game = ["--game=bulls-cows", "--length=3", "--no-leading-zero", "--goal=identify",
                "--out=a"]
        self.assertNotIn("other opening", self.hitblow("analyze", *game).stdout)
        said = self.hitblow("analyze", *game, "--heuristics").stdout
        table = rows((self.folder / "a/heuristics.csv").read_text())
        due = []
        for own in rows((self.folder / "a/strategies.csv").read_text()):
            worsts = [row["worst"] for row in table if row["strategy"] == own["strategy"]]
            if worsts and min(worsts) < own["worst"]:
                due.append((str(worsts.count(min(worsts))), own["strategy"], min(worsts)))
        self.assertTrue(due)
        self.assertEqual(re.findall(r"After (\d+) other .*, (\S+) keeps to (\d+)", said), due)
