"""What the tests of batches share."""

from support import CommandTest, rows

SMALL = ["--game", "mastermind", "--length", 3]
# Jobs that share a cache, in each of the search's scopes, and jobs that have no use for one.
MIXED = """\
strategy,first,max_depth,within,width,seed
optimal-average,,,,,
optimal-average,,,,2,
optimal-worst,001,,,,
optimal-worst,,3,,,
least-worst,,,,,
most-within,,,3,,
optimal-worst,,,,1,
entropy,,,,,
minimax,012,,,,
random-possible,,,,,7
"""


def timeless(table):
    return [{name: cell for name, cell in row.items() if name != "seconds"} for row in table]


class BatchTest(CommandTest):
    def batch(self, *arguments, out="out", **options):
        """The rows of its table."""
        self.done = self.hitblow("batch", *arguments, "--out", out, **options)
        return self.table(out)

    def table(self, out="out"):
        return rows((self.folder / out / "batch.csv").read_text())

    def jobs(self, text):
        return ["--jobs", self.write("jobs.csv", text)]

    def results(self, out="out"):
        """All that must not depend on how the work was done."""
        table = timeless(self.table(out))
        return table, [(self.folder / out / row["policy"]).read_bytes()
                       for row in table if row["policy"]]
