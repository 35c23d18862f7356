"""A signal ends `policy --time-limit` as the limit would."""

import signal
import subprocess

from support import HITBLOW, CommandTest, rows


class InterruptedPolicy(CommandTest):
    def test_the_best_policy_so_far_is_written(self):
        for number in signal.SIGINT, signal.SIGTERM:
            out = f"{number.name}.csv"
            with subprocess.Popen([HITBLOW, "policy", "--game=dates", "--strategy=optimal-average",
                                   "--threads=1", "--time-limit=300", "--progress", "--out", out,
                                   "--certificate=proof"], cwd=self.folder, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
                shown = next(line for line in process.stderr if "gap" in line)
                process.send_signal(number)
                [row] = rows(process.stdout.read())
                self.assertRegex(process.stderr.read(), "(?s)best policy so far.*interrupted")
            self.assertEqual((process.returncode, row["proven"]), (-number, "no"))
            self.assertLessEqual(int(row["total"]), int(shown.split("best ")[1].split(",")[0]))
            self.assertEqual(rows(self.hitblow("verify", out).stdout)[0]["total"], row["total"])
            self.assertFalse((self.folder / "proof").exists())
