"""A search cut short says what it has, and claims no more."""

import re
import subprocess

from long_runs import ENDLESS
from support import HITBLOW, SANITIZED, CommandTest, rows

KNOWN = ["policy", "--game", "bulls-cows", "--strategy", "optimal-average"]
KNOWN_TOTAL = 26274


class TimeLimitTest(CommandTest):
    def cut_short(self, command, seconds):
        """Returns the row of the policy so far, and the bound on the total."""
        done = self.hitblow(*command, "--time-limit", seconds, "--threads", 1, "--out", "p.csv",
                            status=3, env={"HITBLOW_KERNEL": "portable"})
        [row] = rows(done.stdout)
        self.assertEqual(row["proven"], "no")
        [replayed] = rows(self.hitblow("verify", "p.csv").stdout)
        self.assertEqual((replayed["worst"], replayed["total"]), (row["worst"], row["total"]))
        self.assertIn(f"total at least {row['lower_bound']}", done.stderr)
        return row, int(row["lower_bound"])

    def test_the_optimum_lies_between_the_bound_and_the_policy(self):
        for seconds in 0.001, 0.3:
            row, bound = self.cut_short(KNOWN, seconds)
            self.assertLessEqual(bound, KNOWN_TOTAL)
            self.assertGreaterEqual(int(row["total"]), KNOWN_TOTAL)

    def test_a_large_game_does_no_worse_than_a_heuristic(self):
        large = ["policy", "--game", "bulls-cows", "--symbols", 12, "--guesses", "possible"]
        [quickest] = rows(self.hitblow(*large, "--strategy", "first-possible").stdout)
        row, bound = self.cut_short([*large, "--strategy", "optimal-average"], 0.5)
        self.assertLessEqual(bound, int(row["total"]))
        self.assertLessEqual(int(row["total"]), int(quickest["total"]))

    def test_a_resumed_run_never_gives_back_less(self):
        saving = [*ENDLESS, "--strategy", "optimal-average", "--checkpoint", "saved"]
        totals = [int(self.cut_short(saving, seconds)[0]["total"]) for seconds in (1, 0.001, 0.3)]
        self.assertEqual(totals, sorted(totals, reverse=True))
        (self.folder / "saved" / "facts").unlink()
        self.assertLessEqual(int(self.cut_short(saving, 0.001)[0]["total"]), totals[-1])

    def test_progress_shows_the_gap_and_no_time_left(self):
        with subprocess.Popen([HITBLOW, *ENDLESS, "--progress", "--time-limit", "200"], text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            line = next(line for line in process.stderr if "gap" in line)
            process.kill()
        best, bound, gap = re.search(r"best (\d+), bound (\d+), gap (.*)%$", line).groups()
        self.assertEqual(gap, f"{100 * (int(best) - int(bound)) / int(best):.2f}")

    def test_more_time_never_gives_less_in_little_memory(self):
        game = ["policy", "--game", "mastermind", "--symbols", 11, "--strategy", "optimal-average",
                "--memory", "16M"]
        [sooner], [later] = (rows(self.hitblow(*game, "--time-limit", seconds, status=3).stdout)
                             for seconds in (0.01, 12 if SANITIZED else 3))
        self.assertLessEqual(int(later["total"]), int(sooner["total"]))
        # Here the search cannot start at all, so the heuristics' best must stand.
        done = self.hitblow(*game[:-1], "1K", "--time-limit", 200, status=3)
        self.assertLessEqual(int(rows(done.stdout)[0]["total"]), int(sooner["total"]))
        self.assertIn("does not fit the memory allowed", done.stderr)

    def test_a_forced_opening_is_kept(self):
        row, _ = self.cut_short([*ENDLESS, "--first", "00001"], 0.2)
        self.assertEqual(row["first_guess"], "00001")

    def test_a_policy_past_the_depth_is_not_offered(self):
        done = self.hitblow(*ENDLESS, "--max-depth", 5, "--time-limit", 0.001, status=3)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, "no policy within 5 was found, nor ruled out: the shallowest "
                                      "has worst .*\n.*worst at least [45]")

    def test_analyze_writes_nothing(self):
        self.hitblow("analyze", "--game", "dates", "--time-limit", 0.2, "--out", "out", status=3)
        self.assertFalse((self.folder / "out").exists())

    def test_a_limit_that_is_not_reached_changes_nothing(self):
        small = ["policy", "--game", "mastermind", "--symbols", 4]
        self.assertEqual(self.hitblow(*small, "--time-limit", 200).stdout,
                         self.hitblow(*small).stdout)
