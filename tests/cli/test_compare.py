"""hitblow compare, and through it the reading of strategies and first guesses."""

import os
import pty
import subprocess

from sheets import CLUB, TABLES, cells, changed, resaved, saved
from support import HITBLOW, CommandTest, rows

STRATEGIES = ("game,guesses,goal,strategy,length,symbols,secrets,first_guess,worst,total,proven,"
              "depth_0,depth_1,depth_2,depth_3,depth_4\n")
PULLED_APART = (STRATEGIES + "mastermind-1x8,all,hit,quick,1,8,8,0,4,18,no,0,1,5,1,1\n"
                "mastermind-1x8,secrets,hit,safe,1,8,8,0,3,20,no,0,1,2,5,\n")


def one_by_one(name, order):
    """The policy that tries the one-symbol codes in this order."""
    header = ["game", "guesses", "goal", "strategy", "secret", "depth"]
    header += [f"{series}_{n}" for n in (1, 2, 3, 4) for series in ("guess", "reply")]
    grid = [header]
    for depth, secret in enumerate(order, 1):
        grid.append(["mastermind-1x4", "all", "hit", name, secret, depth])
        for guess in order[:depth]:
            grid[-1] += [guess, "1H0B" if guess == secret else "0H0B"]
    return saved(grid)


class Compare(CommandTest):
    def compare(self, *arguments):
        return cells(self.hitblow("compare", *arguments).stdout)

    def assert_refused(self, message, *arguments):
        done = self.hitblow("compare", *arguments, status=2)
        self.assertIn(message, done.stderr)
        self.assertEqual(done.stdout, "")

    def test_weights_and_names_come_from_the_files(self):
        self.write("w.csv", "code,weight\nred,1\ngreen,2\nblue,7000000000\n")
        board = ["--game", "mastermind", "--length", 1, "--alphabet", "red,green,blue"]
        policy = ["policy", *board, "--strategy", "first-possible"]
        self.hitblow(*policy, "--weights", "w.csv", "--out", "low.csv")
        self.hitblow(*policy, "--weights", "w.csv", "--first", "b", "--out", "high.csv")
        self.assertEqual([row[1:] for row in self.compare("low.csv", "high.csv")[1:]],
                         [["3", "7000000008", "1.0000", "0", "no"],
                          ["3", "21000000005", "3.0000", "13999999997", "no"]])
        self.assertRegex(self.hitblow("compare", "low.csv", "high.csv", "--format=table").stdout,
                         "wins on 1 secret\n  by 2: blue\n")
        self.hitblow(*policy, "--out", "plain.csv")
        self.assert_refused("different weights", "low.csv", "plain.csv")
        self.write("rank.csv", self.hitblow("rank", *board).stdout)
        self.assertEqual(self.compare("rank.csv", "--top", 1)[1][:3], ["first guess red", "3", "6"])

    def test_weights_value_all_policies_alike(self):
        board = ["--game", "mastermind", "--length", 1, "--symbols", 4]
        self.write("w.csv", "code,weight\n0,1\n1,2\n2,3\n3,10\n")
        self.write("even.csv", "code,weight\n0,5\n1,5\n2,5\n3,5\n")
        self.hitblow("analyze", *board, "--out", "plain")
        self.hitblow("analyze", *board, "--weights", "w.csv", "--out", "weighted")
        self.assert_refused("has no weights; --weights FILE", "plain", "weighted")
        self.write("theirs", "2\n2,3\n2,3,0\n2,3,0,1\n")
        for weights, totals in ("w.csv", [26, 26, 34, 54, 54]), ("even.csv", [50] * 5):
            shown = self.compare("plain", "weighted", "theirs", "--weights", weights)[1:]
            self.assertEqual([int(row[2]) for row in shown], totals)
        self.assertEqual(shown[0][:4], ["optimal-worst (plain/policy.csv)", "4", "50", "2.5000"])
        self.assert_refused("figures --weights cannot change", "plain/strategies.csv",
                            "--weights", "w.csv")

    def test_a_refusal_names_what_differs(self):
        board = ["--game", "mastermind", "--length", 1]
        self.hitblow("policy", *board, "--out", "base.csv")
        for options, message in [
            (["--symbols", 5], "different secrets: p.csv has the secrets mastermind-1x5, but"),
            (["--replies", "hits"], "different replies: p.csv has the replies hits, but"),
            (["--goal", "identify"], "different goals: p.csv has the goal identify, but"),
        ]:
            self.hitblow("policy", *board, *options, "--out", "p.csv")
            self.assert_refused(message, "base.csv", "p.csv")
        self.assert_refused("but the chosen game has the goal identify", "base.csv", "--goal",
                            "identify")

    def test_orders_by_worst_or_total(self):
        path = self.write("s.csv", PULLED_APART)
        header = ["name", "worst", "total", "average", "extra_queries", "proven"]
        safe = ["safe", "3", "20", "2.5000", "2", "no"]
        quick = ["quick", "4", "18", "2.2500", "0", "no"]
        self.assertEqual(self.compare(path), [header, safe, quick])
        self.assertEqual(self.compare(path, "--by", "total"), [header, quick, safe])

    def test_a_folder_means_its_strategies(self):
        self.assertEqual(self.compare(CLUB), self.compare(CLUB / "strategies.csv"))
        self.assert_refused("./strategies.csv: No such file", ".")

    def test_a_glob_mixes_tables_and_skips_follow_ups(self):
        done = self.hitblow("compare", *sorted(CLUB.glob("*.csv")), "--top", "2")
        self.assertIn("skipped " + str(CLUB / "follow_ups.csv"), done.stderr)
        names = [row["name"] for row in rows(done.stdout)]
        strategies = rows((CLUB / "strategies.csv").read_text())
        self.assertEqual(len(set(names)), len(strategies) + 2 + 2)
        self.assertIn(f"optimal-worst ({CLUB / 'policy.csv'})", names)
        self.assertIn("minimax", names)
        self.assert_refused("nothing to compare", CLUB / "follow_ups.csv")

    def test_follow_ups_of_any_size_are_skipped(self):
        os.truncate(self.write("all.csv", (CLUB / "follow_ups.csv").read_text()), 1 << 30)
        self.assertIn("skipped all.csv", self.hitblow("compare", CLUB, "all.csv").stderr)

    def test_first_guesses_keep_their_figures(self):
        path = TABLES / "mastermind" / "first_guesses.csv"
        best = [[f"first guess {row['guess']}", row["worst"], row["total"], row["average"]]
                for row in rows(path.read_text())]
        self.assertEqual([row[:4] for row in self.compare(path)[1:]], best[:10])
        self.assertEqual([row[:4] for row in self.compare(path, "--top", "99")[1:]], best)

    def test_tables_saved_again_compare_as_before(self):
        for name in "first_guesses.csv", "strategies.csv", "policy.csv":
            before = sorted(self.compare(CLUB / name))
            for form, content in resaved((CLUB / name).read_text()).items():
                with self.subTest(name=name, form=form):
                    self.assertEqual(sorted(self.compare(self.write("t.csv", content))), before)

    def test_rounded_averages_still_compare(self):
        grid = cells((CLUB / "first_guesses.csv").read_text())
        column = grid[0].index("average")
        for row in grid[1:]:
            row[column] = f"{float(row[column]):.1f}"
        self.assertEqual(self.compare(CLUB, self.write("t.csv", saved(grid))),
                         self.compare(CLUB, CLUB / "first_guesses.csv"))

    def test_rows_may_be_appended_with_their_header(self):
        header, *lines = PULLED_APART.splitlines(keepends=True)
        self.assertEqual(self.compare(self.write("a.csv", "".join(header + x for x in lines))),
                         self.compare(self.write("b.csv", PULLED_APART)))

    def test_refuses_other_secrets_and_goals(self):
        self.assert_refused("different secrets", CLUB, TABLES / "mastermind")
        self.write("hit.csv", PULLED_APART)
        self.write("identify.csv", PULLED_APART.replace(",hit,", ",identify,"))
        self.assert_refused("different goals", "hit.csv", "identify.csv")
        later = self.hitblow("rank", "--game", "mastermind", "--length", "3", "--symbols", "3",
                             "--after", "001=1H1B").stdout
        self.assert_refused("different secrets", TABLES / "mastermind", self.write("r.csv", later))

    def test_refuses_damaged_tables(self):
        for name, values, message in [
            ("strategies.csv", {"total": "99"}, "line 3: the row has secrets"),
            ("strategies.csv", {"total": "1,024"}, "line 3: total: '1,024' is ambiguous"),
            ("strategies.csv", {"proven": "maybe"}, "line 3: proven"),
            ("first_guesses.csv", {"total": "99"}, "line 3: total 99 and average"),
            ("first_guesses.csv", {"guess": "1.00E+23"}, "line 3: guess: '.'"),
            ("policy.csv", {"reply_1": "0H4B"}, "line 3: reply_1 is 0H4B"),
            ("policy.csv", {"depth": "9"}, "line 3: depth is 9"),
        ]:
            with self.subTest(message):
                self.write("t.csv", changed(CLUB / name, 3, **values))
                self.assert_refused("t.csv: " + message, "t.csv")
        grid = cells((CLUB / "first_guesses.csv").read_text())
        self.assert_refused("two rows", self.write("t.csv", saved(grid + grid[-1:])))
        grid = cells((CLUB / "policy.csv").read_text())
        self.assert_refused("one is missing", self.write("t.csv", saved(grid[:-1])))

    def test_a_random_player_is_compared_with_a_warning(self):
        lucky = cells(one_by_one("lucky", "0123"))[:-1] + cells(one_by_one("lucky", "3210"))[1:2]
        done = self.hitblow("compare", self.write("p.csv", saved(lucky)))
        self.assertEqual(rows(done.stdout)[0]["total"], "7")
        self.assertIn("would not verify: line 5", done.stderr)

    def test_a_terminal_gets_histograms_and_wins(self):
        self.write("a.csv", one_by_one("up", "0123"))
        self.write("b.csv", one_by_one("odd\x1b", "3102"))
        ours, theirs = pty.openpty()
        subprocess.run([HITBLOW, "compare", "a.csv", "b.csv"], cwd=self.folder, stdout=theirs,
                       env={**os.environ, "LC_ALL": "C"}, check=True, timeout=60)
        os.write(theirs, b"end\n")
        with os.fdopen(ours) as terminal:
            shown = "".join(iter(terminal.readline, "end\n"))
        os.close(theirs)
        self.assertIn("They tie on 1 secret.", shown)
        self.assertIn("name     worst  total  average  extra_queries  proven\n"
                      "up           4     10", shown)
        self.assertEqual(shown.count("      1  " + "█" * 50 + "\n"), 8)
        self.assertIn("up wins on 2 secrets\n  by 2: 0\n  by 1: 2\n", shown)
        self.assertIn("odd\\x1b wins on 1 secret\n  by 3: 3\n", shown)

    def test_names_stay_text(self):
        self.write('a,"b.csv', one_by_one("=1+1", "0123"))
        self.assertEqual(self.compare('a,"b.csv', 'a,"b.csv')[1][0], """'=1+1 (a,"b.csv)""")

    def test_bad_usage(self):
        self.assert_refused("give the files")
        self.assert_refused("--by takes worst or total", CLUB, "--by", "name")
