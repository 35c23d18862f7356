"""A search cut short says what it has, and claims no more."""

import re
import signal

from long_runs import ENDLESS, statistics
from support import REAL_CLOCK, CommandTest, rows, stepped_clock

KNOWN = ["policy", "--game", "bulls-cows", "--strategy", "optimal-average"]
KNOWN_TOTAL = 26274
# Its heuristics read the clock some 10,000 times, and its search several times as often.
DATES = ["policy", "--game", "dates", "--strategy", "optimal-average"]
# By this clock the quickest heuristic of a large game ends within its grace after the limit.
FAST_MACHINE = stepped_clock(1e-5)


class TimeLimitTest(CommandTest):
    def cut_short(self, command, seconds):
        """Returns the row of the policy so far, and the bound on the total."""
        done = self.hitblow(*command, "--time-limit", seconds, "--threads", 1, "--out", "p.csv",
                            status=3, env=FAST_MACHINE)
        [row] = rows(done.stdout)
        self.assertEqual(row["proven"], "no")
        [replayed] = rows(self.hitblow("verify", "p.csv").stdout)
        self.assertEqual((replayed["worst"], replayed["total"]), (row["worst"], row["total"]))
        self.assertIn(f"total at least {row['lower_bound']}", done.stderr)
        return row, int(row["lower_bound"])

    def test_the_optimum_lies_between_the_bound_and_the_policy(self):
        bounds = set()
        for seconds in (3 * 1.1 ** power for power in range(40)):
            done = self.hitblow(*KNOWN, "--time-limit", seconds, "--threads", 1, status=None)
            if done.returncode == 0:
                break
            [row] = rows(done.stdout)
            self.assertEqual((done.returncode, row["proven"]), (3, "no"))
            self.assertLessEqual(int(row["lower_bound"]), KNOWN_TOTAL)
            self.assertGreaterEqual(int(row["total"]), KNOWN_TOTAL)
            bounds.add(row["lower_bound"])
        self.assertGreater(len(bounds), 1, "no limit fell within the proof")

    def test_a_limit_falls_at_the_same_work_each_time(self):
        command = ["analyze", "--game", "dates", "--threads", 1, "--time-limit", 0.05, "--stats"]
        nodes = {statistics(self.hitblow(*command, *saving, status=3))["nodes"]
                 for saving in (["--checkpoint", "one"], ["--checkpoint", "other"])}
        self.assertEqual(len(nodes), 1)
        self.assertNotEqual(nodes, {"0"})

    def test_the_real_clock_ends_an_endless_search(self):
        self.hitblow(*ENDLESS, "--time-limit", 0.1, status=3, env=REAL_CLOCK)

    def test_the_shortest_run_bounds_the_optimum_too(self):
        row, bound = self.cut_short(KNOWN, 1e-6)
        self.assertLessEqual(bound, KNOWN_TOTAL)
        self.assertGreaterEqual(int(row["total"]), KNOWN_TOTAL)

    def test_even_the_first_policy_of_a_large_game_is_near_that_of_entropy(self):
        for game in (["--game", "bulls-cows", "--symbols", 11],
                     ["--game", "mastermind", "--symbols", 8, "--replies", "places", "--hard"]):
            [full] = rows(self.hitblow("policy", *game, "--strategy", "entropy").stdout)
            row, bound = self.cut_short(["policy", *game], 1e-6)
            self.assertLessEqual(bound, int(row["total"]))
            self.assertLessEqual(int(row["total"]), 1.03 * int(full["total"]))
            self.assertLessEqual(int(row["worst"]), int(full["worst"]) + 1)

    def test_a_resumed_run_never_gives_back_less(self):
        saving = [*DATES, "--checkpoint", "saved"]
        totals = [int(self.cut_short(saving, seconds)[0]["total"])
                  for seconds in (0.14, 1e-4, 0.01)]
        self.assertEqual(totals, sorted(totals, reverse=True))
        (self.folder / "saved" / "facts").unlink()
        self.assertLessEqual(int(self.cut_short(saving, 1e-5)[0]["total"]), totals[-1])

    def test_progress_shows_the_gap_and_no_time_left(self):
        done = self.hitblow("policy", "--game", "dates", "--threads", 1, "--progress",
                            "--time-limit", 1e6, status=-signal.SIGKILL,
                            env=stepped_clock(0.01, signal.SIGKILL, at=150))
        line = [line for line in done.stderr.splitlines() if "gap" in line][-1]
        best, bound, gap = re.search(r"best (\d+), bound (\d+), gap (.*)%$", line).groups()
        self.assertEqual(gap, f"{100 * (int(best) - int(bound)) / int(best):.2f}")

    def test_more_time_never_gives_less_in_little_memory(self):
        game = [*DATES, "--memory", "1M"]
        sooner, later = (self.cut_short(game, seconds)[0] for seconds in (0.001, 0.14))
        self.assertLessEqual(int(later["total"]), int(sooner["total"]))
        # Here the search cannot start at all, so the heuristics' best must stand.
        done = self.hitblow(*game[:-1], "1K", "--time-limit", 1e6, status=3)
        self.assertLessEqual(int(rows(done.stdout)[0]["total"]), int(sooner["total"]))
        self.assertIn("does not fit the memory allowed", done.stderr)

    def test_a_forced_opening_is_kept(self):
        row, _ = self.cut_short([*ENDLESS, "--first", "00001"], 0.05)
        self.assertEqual(row["first_guess"], "00001")

    def test_a_policy_past_the_depth_is_not_offered(self):
        done = self.hitblow(*ENDLESS, "--max-depth", 5, "--time-limit", 0.001, status=3,
                            env=FAST_MACHINE)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, "no policy within 5 was found, nor ruled out: the shallowest "
                                      "has worst .*\n.*worst at least [45]")

    def test_analyze_writes_nothing(self):
        self.hitblow("analyze", "--game", "dates", "--time-limit", 0.02, "--out", "out", status=3)
        self.assertFalse((self.folder / "out").exists())

    def test_a_limit_that_is_not_reached_changes_nothing(self):
        small = ["policy", "--game", "mastermind", "--symbols", 4]
        self.assertEqual(self.hitblow(*small, "--time-limit", 1e6).stdout,
                         self.hitblow(*small).stdout)
