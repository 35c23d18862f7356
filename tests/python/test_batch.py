"""hitblow.batch."""

import pandas
from support import FolderTest

import hitblow

SMALL = {"game": "mastermind", "length": 3}


class Batch(FolderTest):
    def test_a_grid_gives_the_rows_of_its_table(self):
        rows = hitblow.batch("out", **SMALL, symbols=range(3, 5), max_depth=None,
                             strategy=["optimal-average", "random-possible"], seed="1-2")
        self.assertEqual([(row["symbols"], row["seed"], row["proven"]) for row in rows],
                         [(symbols, seed, seed is None) for symbols in (3, 4)
                          for seed in (None, 1, 2)])
        table = pandas.read_csv("out/batch.csv")
        self.assertEqual(list(table.columns), list(rows[0]))
        self.assertEqual(list(table.total), [row["total"] for row in rows])
        self.assertEqual(rows[3]["average"], 206 / 64)
        alone = hitblow.Game(**SMALL, symbols=4).policy("random-possible", seed=2)
        self.assertEqual(hitblow.load("out/" + rows[5]["policy"]).rows(), alone.rows())

    def test_jobs_as_dicts_a_frame_or_a_file(self):
        jobs = [{"symbols": 3, "max_depth": 2, "consistent": True, "note": "a"},
                {"symbols": 4, "first": "001"}, {"symbols": 999}]
        rows = hitblow.batch("out", jobs, **SMALL)
        self.assertEqual([(row["status"], row["note"]) for row in rows],
                         [("impossible", "a"), ("done", None), ("error", None)])
        self.assertEqual(hitblow.batch("out", pandas.DataFrame(jobs), **SMALL), rows)
        pandas.DataFrame(jobs).to_csv("jobs.csv", index=False)
        self.assertEqual(hitblow.batch("out", "jobs.csv", **SMALL), rows)

    def test_slips_raise(self):
        self.assertRaisesRegex(hitblow.Error, "unknown strategy", hitblow.batch, "out",
                               strategy="best")
        self.assertRaisesRegex(hitblow.Error, "unknown heading", hitblow.batch, "out", [{"x": 1}])
        self.assertRaisesRegex(hitblow.Error, "is empty", hitblow.batch, "out", [])
        self.assertRaises(TypeError, hitblow.batch, "out", colours=3)
        self.assertRaises(TypeError, hitblow.batch, "out", secrets=["012"])
        self.assertRaises(ValueError, hitblow.batch, "out", symbols=[])

    def test_progress_names_the_jobs_in_hand_and_can_end_it(self):
        endless = {"game": "mastermind", "length": 6, "strategy": "optimal-average"}
        [row] = hitblow.batch("out", **endless, memory="64M",
                              progress=lambda report: "in hand: mastermind-6x6" not in report.stage)
        self.assertEqual((row["status"], row["message"]), ("unfinished", "interrupted"))

        def interrupt(_):
            raise KeyboardInterrupt
        self.assertRaises(KeyboardInterrupt, hitblow.batch, "out", **endless, progress=interrupt)
