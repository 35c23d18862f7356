"""A signal ends `policy --time-limit` as the limit would."""

import re
import signal

from support import CommandTest, rows, stepped_clock


class InterruptedPolicy(CommandTest):
    def test_the_best_policy_so_far_is_written(self):
        for number in signal.SIGINT, signal.SIGTERM:
            out = f"{number.name}.csv"
            done = self.hitblow("policy", "--game=dates", "--strategy=optimal-average",
                                "--threads=1", "--time-limit=1e6", "--progress", "--out", out,
                                "--certificate=proof", status=-number,
                                env=stepped_clock(0.01, number, at=150))
            [row] = rows(done.stdout)
            self.assertRegex(done.stderr, "(?s)best policy so far.*interrupted")
            self.assertEqual(row["proven"], "no")
            shown = re.findall(r"best (\d+), bound", done.stderr)[-1]
            self.assertLessEqual(int(row["total"]), int(shown))
            self.assertEqual(rows(self.hitblow("verify", out).stdout)[0]["total"], row["total"])
            self.assertFalse((self.folder / "proof").exists())
