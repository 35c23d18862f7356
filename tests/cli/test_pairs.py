"""rank --pairs, and the tables that many threads write."""

import signal
import subprocess

from support import HITBLOW, CommandTest, rows

SMALL = ("--game", "bulls-cows", "--length", 3, "--symbols", 5)


class Pairs(CommandTest):
    def rank(self, *options):
        return rows(self.hitblow("rank", *options).stdout)

    def test_the_rows_are_those_of_each_first_guess(self):
        pairs = self.rank(*SMALL, "--pairs")
        self.assertEqual(list(pairs[0])[3:5], ["first", "guess"])
        self.assertEqual(len(pairs), 60 * 60)
        self.assertEqual(pairs, sorted(pairs, key=lambda row: (
            int(row["worst"]), int(row["total"]), row["first"], row["guess"])))
        for first in "012", "431":
            self.assertEqual([row for row in pairs if row["first"] == first],
                             [{"first": first, **row}
                              for row in self.rank(*SMALL, "--first", first)])

    def test_the_best_pair_of_the_birthday_game_is_what_policy_plays(self):
        best, second = self.rank("--pairs", "--classes", "--top", 2)
        self.assertEqual([best[key] for key in ("first", "guess", "total", "class_size")],
                         ["3415", "1783", "387", "18"])
        self.assertEqual(second["total"], "388")
        played, = rows(self.hitblow("policy", "--first", "3415", "--then", "1783").stdout)
        self.assertEqual((played["worst"], played["total"]), (best["worst"], best["total"]))

    def test_pairs_may_follow_some_queries(self):
        after = (*SMALL, "--after", "012=0H2B")
        best = self.rank(*after, "--pairs", "--top", 1)[0]
        self.assertEqual(best, self.rank(*after, "--pairs")[0])
        self.assertEqual(best, {"first": best["first"],
                                **self.rank(*after, "--first", best["first"])[0]})

    def test_a_run_that_is_cut_short_gives_exact_rows(self):
        done = self.hitblow("rank", "--pairs", "--top", 3, "--threads", 1, "--time-limit", 0.2,
                            status=3)
        self.assertIn("a pair that was not reached", done.stderr)
        last = rows(done.stdout)[2]
        self.assertEqual(last, {"first": last["first"], **self.rank(
            "--first", last["first"], "--guess", last["guess"])[0]})

    def test_what_cannot_be_ranked_is_refused(self):
        for options, words in ((("--first", "0123"), "takes no --first"),
                               (("--guess", "0123"), "takes no --first"),
                               (("--consistent",), "whatever the reply"),
                               (("--game", "mastermind", "--length", 8, "--symbols", 4,
                                 "--memory", "64M"), "--top")):
            self.assertIn(words, self.hitblow("rank", "--pairs", *options, status=2).stderr)

    def test_compare_names_both_guesses(self):
        text = self.hitblow("rank", *SMALL, "--pairs", "--top", 2).stdout
        compared = rows(self.hitblow("compare", self.write("pairs.csv", text)).stdout)
        self.assertEqual([(row["name"], row["total"]) for row in compared],
                         [(f"first guess {row['first']} then {row['guess']}", row["total"])
                          for row in rows(text)])
        self.write("twice.csv", text + text.splitlines()[-1])
        self.assertIn("two rows", self.hitblow("compare", "twice.csv", status=2).stderr)


class Threads(CommandTest):
    def test_all_follow_ups_have_the_same_bytes_on_any_threads_and_memory(self):
        tables = set()
        for name, options in enumerate((("--threads", 1), ("--threads", 5, "--memory", "32K"))):
            self.hitblow("analyze", "--game", "mastermind", "--length", 3, "--symbols", 5,
                         "--all-follow-ups", "--out", name, *options)
            tables.add((self.folder / str(name) / "all_follow_ups.csv").read_bytes())
        self.assertEqual(len(tables), 1)

    def test_a_reader_that_stops_early_ends_the_run_quietly(self):
        for _ in range(4):
            with subprocess.Popen([HITBLOW, "rank", *map(str, SMALL), "--pairs", "--threads=4"],
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
                run.stdout.read(40000)
                run.stdout.close()
                self.assertEqual((run.stderr.read(), run.wait()), (b"", -signal.SIGPIPE))
