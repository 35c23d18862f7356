"""The jobs of a batch, and its table."""

import csv
import io

from batches import MIXED, SMALL, BatchTest, timeless
from support import BIRTHS, rows, stepped_clock


def column(table, *names):
    return [" ".join(row[name] for name in names) for row in table]


class Grid(BatchTest):
    def test_a_job_for_each_combination_in_order(self):
        table = self.batch("--game", "mastermind", "--length", "2,3", "--symbols", "3-4",
                           "--strategy", "optimal-average, entropy")
        self.assertEqual(column(table, "game", "strategy"),
                         [f"mastermind-{size} {strategy}" for size in ("2x3", "2x4", "3x3", "3x4")
                          for strategy in ("optimal-average", "entropy")])
        self.assertEqual(column(table, "total")[::2], ["21", "45", "73", "206"])
        self.assertEqual(self.done.stdout, (self.folder / "out/batch.csv").read_text())

    def test_each_row_and_policy_is_that_of_the_command(self):
        table = self.batch(*SMALL, "--symbols", 5, *self.jobs(MIXED))
        self.assertEqual(column(table, "status").count("done"), 9)
        for job, row in zip(rows(MIXED), table):
            options = [f"--{name.replace('_', '-')}={cell}" for name, cell in job.items() if cell]
            done = self.hitblow("policy", *SMALL, "--symbols", 5, *options, "--out", "p.csv",
                                status=1 if row["status"] == "impossible" else 0)
            if row["status"] == "impossible":
                self.assertIn(row["message"], done.stderr)
                continue
            [alone] = rows(done.stdout)
            self.assertEqual({name: row[name] for name in alone}, alone)
            self.assertEqual((self.folder / "out" / row["policy"]).read_text(),
                             (self.folder / "p.csv").read_text())

    def test_rows_depend_on_neither_threads_nor_memory_nor_order(self):
        sweep = [*SMALL, "--symbols", "3-7", "--goal", "hit,identify"]
        self.batch(*sweep, *self.jobs(MIXED), "--threads", 1, out="one")
        self.batch(*sweep, *self.jobs(MIXED), "--threads", 5, out="five")
        self.batch(*sweep, *self.jobs(MIXED), "--threads", 3, "--memory", "64K", out="tight")
        self.assertEqual(self.results("five"), self.results("one"))
        self.assertEqual(self.results("tight"), self.results("one"))
        header, *jobs = MIXED.splitlines()
        backwards = self.batch(*sweep, *self.jobs("\n".join([header, *jobs[::-1]])), out="back")
        self.assertCountEqual(timeless(backwards), timeless(self.table("one")))

    def test_a_long_search_gains_threads_and_a_checkpoint_and_keeps_its_answer(self):
        sweep = ["--game", "mastermind", "--symbols", "2,7", "--strategy", "optimal-average"]
        self.batch(*sweep, "--threads", 1, out="plain", env=stepped_clock(0))
        self.batch(*sweep, "--threads", 4, env=stepped_clock(0.1))
        self.assertEqual(self.results(), self.results("plain"))
        self.assertFalse((self.folder / "plain/checkpoints").exists())
        self.assertTrue(list(self.folder.glob("out/checkpoints/mastermind-4x7-*/facts")))

    def test_an_option_goes_to_the_strategies_that_take_it(self):
        table = self.batch(*SMALL, "--strategy", "entropy,random-possible,most-within",
                           "--seed", "0-1", "--within", 3)
        self.assertEqual(column(table, "strategy", "seed", "within"),
                         ["entropy  ", "random-possible 0 ", "random-possible 1 ",
                          "most-within  3"])

    def test_games_of_any_kind_make_one_rectangle(self):
        self.write("words.txt", "cat\ndog\ncow\n")
        table = self.batch("--strategy", "entropy", *self.jobs(
            f"game,length,secrets,weights,alphabet\n,,words.txt,,\n,,,{BIRTHS},\n"
            "mastermind,2,,,rgb\nchess,,,,\n"), status=2)
        lines = list(csv.reader(io.StringIO(self.done.stdout)))
        self.assertEqual({len(line) for line in lines}, {len(lines[0])})
        self.assertEqual(column(table, "secrets"), ["3", "130", "9", ""])
        self.assertEqual(table[2]["alphabet"], "r,g,b")
        for row in table[:3]:
            self.assertAlmostEqual(float(row["average"]), int(row["total"]) / int(row["weight"]), 3)

    def test_a_slip_is_refused_before_any_work(self):
        for slip, cause in [(["--strategy", "entropy,entorpy"], "unknown strategy"),
                            (["--game", "mastermind,chess"], "chess"),
                            (["--symbols", "7-3"], "goes up"), (["--symbols", "3-x"], "'x'"),
                            (["--length", "3,,4"], "whole number"), (["--goal", "win"], "win"),
                            (["--secrets", "nowhere.txt"], "nowhere.txt"),
                            (["--guesses", "all,al"], "al"), (["--threads", "1,2"], "1,2"),
                            (["--seed", "1-3"], "takes --seed"), (["--after", "0=1"], "--after"),
                            (["--strategy=random-possible", "--seed=1-2000000000"], "too many")]:
            self.assertIn(cause, self.hitblow("batch", *slip, "--out", "out", status=2).stderr)
            self.assertFalse((self.folder / "out").exists())
        self.assertIn("--out", self.hitblow("batch", status=2).stderr)

    def test_progress_tells_the_jobs_done_and_in_hand(self):
        self.batch(*SMALL, "--symbols", "3-4", "--progress", env=stepped_clock())
        self.assertRegex(self.done.stderr, r"hitblow: [012] of 2 jobs done")


class FileOfJobs(BatchTest):
    CLEAN = ("game,length,symbols,strategy,first,max_depth,consistent,note\n"
             "mastermind,3,4,optimal-average,001,5,no,a\n"
             "mastermind,3,3,entropy,,,yes,b\n")

    def test_a_bad_job_gets_its_row_and_stops_no_other(self):
        jobs = "symbols,strategy,max_depth,first\nmany,,,\n3,best,,\n3,,2,\n3,,,999\n3,,,\n"
        table = self.batch(*SMALL, *self.jobs(jobs), status=2)
        self.assertEqual(column(table, "status"), ["error", "error", "impossible", "error", "done"])
        self.assertIn("'many'", table[0]["message"])
        self.assertEqual(column(table, "game", "strategy", "max_depth", "total")[1:3],
                         ["mastermind-3x3 best  ", "mastermind-3x3 optimal-worst 2 "])
        self.assertIn("3 of 5 jobs failed, the first being job 1", self.done.stderr)

    def test_an_empty_cell_takes_the_command_lines_values(self):
        table = self.batch(*SMALL, "--symbols", "2,3", *self.jobs("symbols,note\n4,own\n,open\n"))
        self.assertEqual(column(table, "symbols", "note"), ["4 own", "2 open", "3 open"])

    def test_notes_stay_text(self):
        [row] = self.batch(*SMALL, *self.jobs('goal,Note 1,notes\nhit,=1+1,"a,""b"""\n'))
        self.assertEqual((row["Note 1"], row["notes"]), ("'=1+1", 'a,"b"'))

    def test_jobs_that_ask_the_same_share_an_answer(self):
        table = self.batch(*SMALL, *self.jobs("symbols,goal\n6,hit\n,hit\n6,\n"))
        self.assertEqual(table, [table[0]] * 3)

    def test_as_spreadsheets_and_pandas_save_it(self):
        clean = timeless(self.batch(*self.jobs(self.CLEAN)))
        for saved in ["\ufeff" + self.CLEAN.replace(",", ";").replace("\n", "\r\n"),
                      self.CLEAN.replace(",", ";").replace("note", "note;time_limit")
                          .replace(";a\n", ";a;99,5\n"),
                      "My sweep\n\n" + self.CLEAN.replace("\n", ",,\n\n"),
                      self.CLEAN.replace("max_depth", "Max Depth").replace("mas", " Mas"),
                      self.CLEAN.replace("001,5,no", "1.0,5.0,False").replace("yes", "TRUE")]:
            table = self.batch(*self.jobs(saved), env=stepped_clock())
            self.assertEqual(timeless(table), clean, saved)

    def test_a_slip_in_the_headings_is_refused(self):
        for text, cause in [("game,max_dept\nbirthday,4\n", "line 1: unknown heading 'max_dept'"),
                            ("gam\nbirthday\n", "unknown heading 'gam'"),
                            ("game,threads\nbirthday,4\n", "--threads cannot"),
                            ("max-depth,max_depth\n4,5\n", "two columns"),
                            (",game\n0,birthday\n", "index=False"),
                            ("game\nbirthday,4\n", "line 2: 2 cells"),
                            ("game\n", "no jobs"), ("", "is empty")]:
            done = self.hitblow("batch", *self.jobs(text), "--out", "out", status=2)
            self.assertIn(cause, done.stderr)
            self.assertFalse((self.folder / "out").exists())
