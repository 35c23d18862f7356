"""How `analyze` treats its folder, and what it shows."""

import os
import pty
import resource
import signal
import subprocess
from collections import Counter
from operator import itemgetter

from support import CHECKER, HITBLOW, CommandTest, limited, rows

SMALL = ["--game", "mastermind", "--length", "3", "--symbols", "4"]
ENDLESS = ["--game", "mastermind", "--symbols", "9"]


class Analyze(CommandTest):
    def contents(self):
        return {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}

    def table(self, name):
        return rows((self.folder / "out" / name).read_text())

    def earlier_results(self):
        self.hitblow("analyze", *SMALL, "--out", "out")
        return self.contents()

    def test_the_default_folder_is_named_after_the_game(self):
        done = self.hitblow("analyze", *SMALL)
        self.assertIn("Written to results/mastermind-3x4", done.stdout)
        self.assertRegex(done.stdout, r"Best average: .* \(total 206\)\nBoth are proven")
        self.hitblow("verify", "results/mastermind-3x4/policy_average.csv")

    def test_the_same_analysis_replaces_itself(self):
        self.assertEqual(self.earlier_results(), self.earlier_results())

    def test_replacing_other_results_needs_force(self):
        for change, cause in [([*SMALL[:-1], "3"], "another game"),
                              ([*SMALL, "--guesses", "possible"], "another game"),
                              ([*SMALL, "--goal", "identify"], "another game"),
                              ([*SMALL, "--first", "012"], "another set of openings")]:
            self.hitblow("analyze", *SMALL, "--out", "out", "--force")
            before = self.contents()
            done = self.hitblow("analyze", *change, "--out", "out", status=2)
            self.assertRegex(done.stderr, f"{cause}.*--force")
            self.assertEqual(self.contents(), before)
            self.hitblow("analyze", *change, "--out", "out", "--force")
            self.assertNotEqual(self.contents(), before)

    def test_a_file_of_the_users_own_is_not_replaced(self):
        self.write("policy.csv", "number,holder\n7,x\n")
        self.assertIn("--force", self.hitblow("analyze", *SMALL, "--out", ".", status=2).stderr)
        self.assertEqual(os.listdir(self.folder), ["policy.csv"])

    def test_no_table_of_replaced_results_is_left(self):
        extras = {"all_follow_ups.csv", "heuristics.csv"}
        self.hitblow("analyze", *SMALL, "--out", "out", "--all-follow-ups", "--heuristics")
        self.assertLess(extras, set(self.earlier_results()))
        self.hitblow("analyze", *SMALL, "--goal", "identify", "--out", "out", "--force")
        self.assertEqual(extras & set(self.contents()), set())

    def test_a_users_file_with_the_name_of_an_extra_table_stays(self):
        self.earlier_results()
        self.write("out/heuristics.csv", "my,notes\n")
        self.hitblow("analyze", *SMALL, "--out", "out", "--heuristics", status=2)
        self.hitblow("analyze", *SMALL, "--goal", "identify", "--out", "out", "--force")
        self.assertEqual(self.contents()["heuristics.csv"], b"my,notes\n")

    def test_heuristics_after_each_opening(self):
        self.hitblow("analyze", "--first", "3517", "--first", "1435", "--heuristics", "--out=out")
        table = self.table("heuristics.csv")
        self.assertEqual(len(table), 4 * 2)
        self.assertEqual({row["guess"]: row["total"] for row in table
                          if row["strategy"] == "entropy"}, {"3517": "386", "1435": "379"})
        self.assertIn("skipped", self.hitblow("compare", "out", "out/heuristics.csv").stderr)

    def test_ties_are_the_second_guesses_with_the_same_figures(self):
        self.hitblow("analyze", *SMALL, "--ties", "--all-follow-ups", "--out", "out")
        figures = itemgetter("guess", "reply", "worst", "total")
        counts = Counter(map(figures, self.table("all_follow_ups.csv")))
        going_on = [row for row in self.table("follow_ups.csv") if row["follow_up"]]
        self.assertGreater(len(going_on), 300)
        for row in going_on:
            self.assertEqual(int(row["ties"]), counts[figures(row)] or 1, row)

    def test_only_the_optima_have_a_lower_bound(self):
        self.earlier_results()
        self.assertEqual([row["lower_bound"] for row in self.table("strategies.csv")],
                         ["206", "206", "", "", "", "", ""])

    def test_weights_names_and_a_reply_rule_together(self):
        self.write("w.csv", "code,weight\nred,1\ngreen,2\nblue,7000000000\n")
        shown = self.hitblow("analyze", "--game", "mastermind", "--length", 1, "--weights", "w.csv",
                             "--alphabet", "red,green,blue", "--replies", "hits", "--out", "out")
        self.assertRegex(shown.stdout, r"Best average: +open with blue; at most 3 queries, "
                                       r"1.0000 on average \(total 7000000007\)")
        [row] = rows(self.hitblow("verify", "out/policy.csv").stdout)
        self.assertEqual((row["first_guess"], row["total"]), ("blue", "7000000007"))
        self.assertIn("first guess blue,3,7000000007,1.0000,0", self.hitblow(
            "compare", "out", "out/first_guesses.csv").stdout.replace('"', ""))

    def test_first_restricts_the_openings(self):
        done = self.hitblow("analyze", "--first", "0123", "--first", "3517", "--first", "0123",
                            "--out", "out")
        self.assertEqual([(row["guess"], row["total"]) for row in self.table("first_guesses.csv")],
                         [("3517", "370"), ("0123", "401")])
        strategies = self.table("strategies.csv")
        self.assertEqual(strategies[0]["total"], "370")
        self.assertEqual({row["proven"] for row in strategies}, {"no"})
        self.assertLessEqual({row["first_guess"] for row in strategies}, {"3517", "0123"})
        self.assertNotIn("proven", done.stdout)

    def test_a_certificate_goes_into_the_new_folder_or_down_a_pipe(self):
        self.hitblow("analyze", *SMALL, "--out", "out", "--certificate", "out/proof")
        piped = self.hitblow("analyze", *SMALL, "--out", "out", "--certificate", "-")
        self.assertIn("Written to out", piped.stderr)
        for proof in piped.stdout.encode(), self.contents()["proof"]:
            checked = subprocess.run([CHECKER, "-"], input=proof, capture_output=True, check=True)
            self.assertTrue(checked.stdout.endswith(b"proved: 64 openings\n"))
        self.assertIn("write over each other", self.hitblow(
            "analyze", *SMALL, "--out", "new", "--certificate", "new/policy.csv", status=2).stderr)

    def test_a_huge_table_tells_its_size_and_needs_force(self):
        done = self.hitblow("analyze", "--all-follow-ups", status=2)
        self.assertRegex(done.stderr, r"(?s)159 million.* GB.*--force")
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_lone_secret_needs_no_query(self):
        done = self.hitblow("analyze", "--secrets", self.write("one.txt", "12\n"), "--out", "out")
        self.assertIn("no query is needed", done.stdout)
        self.assertEqual({row["total"] for row in self.table("strategies.csv")}, {"0"})

    def test_a_folder_that_cannot_be_made_is_refused_before_the_search(self):
        self.write("file", "text")
        self.assertIn("file/out",
                      self.hitblow("analyze", *ENDLESS, "--out", "file/out", status=2).stderr)

    def test_a_failed_write_leaves_earlier_results(self):
        before = self.earlier_results()
        # Only follow_ups.csv, which is written last, is larger than this.
        room = limited(resource.RLIMIT_FSIZE, len(before["follow_ups.csv"]) // 2)
        done = self.hitblow("analyze", *SMALL, "--goal", "identify", "--out", "out", "--force",
                            preexec_fn=room, status=2)
        self.assertIn("cannot write out/follow_ups.csv", done.stderr)
        self.assertEqual((done.stdout, self.contents()), ("", before))

    def test_running_out_of_time_leaves_earlier_results(self):
        before = self.earlier_results()
        done = self.hitblow("analyze", *ENDLESS, "--out", "out", "--force", "--time-limit", "0.2",
                            status=3)
        self.assertRegex(done.stderr, "(?s)--checkpoint.*out of time")
        self.assertEqual(self.contents(), before)

    def test_a_signal_leaves_earlier_results(self):
        before = self.earlier_results()
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGKILL:
            with subprocess.Popen([HITBLOW, "analyze", *ENDLESS, "--out=out", "--force",
                                   "--progress"], cwd=self.folder, stderr=subprocess.PIPE) as run:
                first_line = run.stderr.readline()
                run.send_signal(number)
                run.communicate()
            self.assertRegex(first_line, rb"^hitblow: .*\d%")
            self.assertEqual((run.returncode, self.contents()), (-number, before))

    def test_a_terminal_gets_a_bar_with_the_time_left(self):
        ours, theirs = pty.openpty()
        with subprocess.Popen([HITBLOW, "analyze", "--game", "dates", "--threads", "1"],
                              cwd=self.folder, stderr=theirs,
                              env={**os.environ, "TERM": "xterm"}) as run:
            os.close(theirs)
            try:
                shown = b""
                while b" left" not in shown:
                    shown += os.read(ours, 4096)
            finally:
                run.kill()
                os.close(ours)
        self.assertRegex(shown, rb"\r[^\r]+ \[[#-]{24}\] +\d+%, \d+ (s|min|h) ")
