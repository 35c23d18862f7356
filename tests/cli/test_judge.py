"""hitblow judge, against a sound program and one with each fault."""

import os
import re
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

from rules import BIRTHDAYS, reply
from support import HITBLOW, CommandTest, rows, stepped_clock

CONTESTANT = [sys.executable, "-E", "-B", Path(__file__).with_name("contestant.py")]
# A limit that is meant to run out, and one that no busy machine may reach.
SHORT = ["--timeout", 0.4]
AMPLE = ["--timeout", 50]
# Bulls and Cows with two symbols, in which the secret is 01 or 10.
TINY = ["--game", "bulls-cows", "--length", 2, "--symbols", 2]


class JudgeTest(CommandTest):
    def judge(self, fault, *options, status=1):
        return self.hitblow("judge", *(options or AMPLE), "--", *CONTESTANT, fault, status=status)

    def assert_verdict(self, done, verdict, *phrases):
        self.assertRegex(done.stderr, f"^hitblow: {verdict}: ")
        self.assertRegex(done.stderr, r"Time used: \d+\.\d+ s")
        self.assertEqual(done.stdout, "")
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)


class Accepted(JudgeTest):
    def test_records_the_queries_really_sent(self):
        done = self.judge("none", *AMPLE, "--name", "first-possible", "--out", "sent.csv", status=0)
        self.assertIn("accepted: 130 of 130 secrets", done.stderr)
        built = self.hitblow("policy", "--strategy", "first-possible", "--out", "built.csv")
        self.assertEqual(done.stdout, built.stdout)
        self.assertEqual((self.folder / "sent.csv").read_text(),
                         (self.folder / "built.csv").read_text())

    def test_the_record_compares_with_other_policies(self):
        name = '=my, "own" one'
        self.judge("none", *AMPLE, "--name", name, "--out", "mine.csv", status=0)
        self.hitblow("policy", "--strategy", "entropy", "--out", "entropy.csv")
        best, mine = rows(self.hitblow("compare", "mine.csv", "entropy.csv").stdout)
        self.assertIn(name, mine["name"])
        self.assertEqual(int(mine["extra_queries"]), int(mine["total"]) - int(best["total"]))

    def test_carriage_returns_and_blank_lines_do_no_harm(self):
        self.judge("untidy", status=0)

    def test_no_shell_sees_the_command(self):
        self.judge("$(touch ran); touch ran", status=0)
        self.assertFalse((self.folder / "ran").exists())


class Rejected(JudgeTest):
    def test_wrong_answer(self):
        self.assert_verdict(self.judge("wrong"), "wrong answer", "(case 3 of 200)",
                            "program: ! 1111\n  judge:   -1\n", "told -1\n")

    def test_too_many_queries_shows_the_dialogue(self):
        done = self.judge("seventh")
        secret = re.search(r"The secret was (\d{4})", done.stderr)[1]
        exchange = f"  program: ? 0123\n  judge:   {reply('0123', secret)}\n"
        self.assert_verdict(done, "too many queries", "told -1 -1\n",
                            f":\n{6 * exchange}  program: ? 0123\n  judge:   -1 -1\n")

    def test_the_query_limit_is_exact(self):
        worst = int(rows(self.judge("none", status=0).stdout)[0]["worst"])
        self.judge("none", *AMPLE, "--max-queries", worst, status=0)
        self.assert_verdict(self.judge("none", *AMPLE, "--max-queries", worst - 1),
                            "too many queries")

    def test_invalid_query(self):
        for fault, phrase in [("repeat", "0012 repeats"), ("short", "'123' has 3"),
                              ("chatter", "not 'thinking.[2J'"), ("postscript", "'done' after")]:
            with self.subTest(fault):
                self.assert_verdict(self.judge(fault), "invalid query", phrase)

    def test_a_guess_must_be_possible_where_the_game_says_so(self):
        self.assert_verdict(self.judge("seventh", *AMPLE, "--guesses", "possible"),
                            "invalid query", "0123 can no longer be the secret")

    def test_time_limit(self):
        for fault in ["hang", "close-and-hang", "no-flush", "no-newline", "linger"]:
            with self.subTest(fault):
                self.assert_verdict(self.judge(fault, *SHORT), "time limit", "0.4 s")

    def test_an_unfinished_line_is_shown(self):
        done = self.hitblow("judge", *SHORT, "--", "sh", "-c",
                            "printf '? 0123'; touch stuck; sleep 60", status=1,
                            env=stepped_clock(stuck="stuck"))
        self.assert_verdict(done, "time limit", "newline", "program: ? 0123")

    def test_crash(self):
        for fault, phrase in [("crash", "signal 9"), ("crash", "last words"),
                              ("exit-7", "status 7"), ("exit-0", "in the middle of the game"),
                              ("fail-at-exit", "status 5")]:
            with self.subTest(fault):
                self.assert_verdict(self.judge(fault), "crash", phrase)

    def test_floods_take_no_memory(self):
        self.judge("none", status=0)
        calm = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        for fault, limit, verdict in [("flood-line", AMPLE, "invalid query"),
                                      ("flood-queries", AMPLE, "too many queries"),
                                      ("flood-blanks", SHORT, "time limit"),
                                      ("flood-errors", SHORT, "time limit")]:
            with self.subTest(fault):
                done = self.judge(fault, *limit)
                self.assert_verdict(done, verdict)
                self.assertLess(len(done.stderr), 4000)
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, calm + 8192)

    def test_an_earlier_record_is_kept(self):
        record = self.write("mine.csv", "earlier")
        self.judge("wrong", *AMPLE, "--out", record, "--force")
        self.assertEqual(record.read_text(), "earlier")
        self.assertEqual(list(self.folder.iterdir()), [record])


class Debugging(JudgeTest):
    def depths(self):
        self.judge("none", *AMPLE, "--out", "all.csv", status=0)
        return {row["secret"]: int(row["depth"])
                for row in rows((self.folder / "all.csv").read_text())}

    def test_one_secret_is_replayed_and_shown(self):
        depth = self.depths()["0823"]
        done = self.judge("none", *AMPLE, "--secret", "0823", status=0)
        self.assertIn("accepted: 1 of 130", done.stderr)
        self.assertIn("The secret was 0823:\n  program: ? 0123\n  judge:   3 0\n", done.stderr)
        self.assertTrue(done.stderr.endswith("program: ! 0823\n  judge:   0\n"), done.stderr)
        self.assertEqual((done.stderr.count("program: ?"), done.stdout), (depth, ""))
        self.assert_verdict(self.judge("none", *AMPLE, "--secret=0823", "--max-queries", depth - 1),
                            "too many queries", "The secret was 0823:")

    def test_every_failure_is_listed_once(self):
        depths = self.depths()
        limit = max(depths.values()) - 1
        deepest = [secret for secret, depth in depths.items() if depth > limit]
        done = self.judge("none", *AMPLE, "--keep-going", "--max-queries", limit, "--out=no.csv")
        self.assert_verdict(done, "too many queries", f"{len(deepest)} failures in 130 secrets")
        self.assertEqual(re.findall(r"^  (\d{4})  too many", done.stderr, re.M), deepest)
        self.assertFalse((self.folder / "no.csv").exists())

    def test_failures_of_different_kinds(self):
        script = "echo 01; read h b; [ $h = 2 ] && exit 3; echo what; read r"
        done = self.hitblow("judge", *TINY, *AMPLE, "--keep-going", "--", "sh", "-c", script,
                            status=1)
        self.assertRegex(done.stderr, r"  01  crash: .*status 3\n  10  invalid query: .*\n$")

    def test_a_fault_after_the_last_case_blames_no_secret(self):
        self.assertIn("1 failure in 130 secrets:\n  at the end  crash",
                      self.judge("fail-at-exit", *AMPLE, "--keep-going").stderr)

    def test_keeping_going_changes_nothing_for_a_sound_program(self):
        self.assertEqual(self.judge("none", *AMPLE, "--keep-going", status=0).stdout,
                         self.judge("none", status=0).stdout)

    def test_sleep_is_not_cpu_time(self):
        script = "sleep 0.3; for g in 01 10; do echo $g; read h b; [ $h = 2 ] && exit 0; done"
        done = self.hitblow("judge", *TINY, *AMPLE, "--secret=10", "--", "sh", "-c", script)
        wall, cpu = map(float, re.search(r"used: (\S+) s \(CPU (\S+) s\)", done.stderr).groups())
        self.assertGreater(wall - cpu, 0.25)
        self.assertRegex(self.judge("none", status=0).stderr, r"CPU (?!0.000)")

    def test_progress(self):
        self.assertRegex(self.judge("none", *AMPLE, "--progress", status=0).stderr,
                         r"judging: \d+%")


class NothingIsLeftRunning(JudgeTest):
    def children(self):
        pids = self.folder / "pids"
        return pids.read_text().split() if pids.exists() else []

    def assert_children_are_gone(self):
        self.assertEqual(len(self.children()), 3)
        for pid in self.children():
            self.assertFalse(Path("/proc", pid).exists())

    def test_after_acceptance(self):
        self.judge("children", status=0)
        self.assert_children_are_gone()

    def test_after_a_crash(self):
        self.assert_verdict(self.judge("children-and-crash"), "crash")
        self.assert_children_are_gone()

    def test_after_the_time_limit(self):
        done = self.hitblow("judge", *SHORT, "--", *CONTESTANT, "children-and-hang", status=1,
                            env=stepped_clock(stuck="stuck"))
        self.assert_verdict(done, "time limit")
        self.assert_children_are_gone()

    def test_after_an_interruption(self):
        command = [HITBLOW, "judge", "--timeout=50", "--out=mine.csv", "--", *CONTESTANT,
                   "children-and-hang"]
        with subprocess.Popen(command, cwd=self.folder) as judge:
            while len(self.children()) < 3 and judge.poll() is None:
                time.sleep(0.01)
            judge.terminate()
        self.assertEqual(judge.returncode, -signal.SIGTERM)
        self.assert_children_are_gone()
        self.assertLessEqual(set(os.listdir(self.folder)), {"pids", "stuck"})


class Codeforces(JudgeTest):
    def script(self, text, *options, status):
        return self.hitblow("judge", *TINY, *AMPLE, *options, "--", "sh", "-c", text, status=status)

    def test_each_secret_has_a_process_and_guesses_may_repeat(self):
        done = self.script('for g in 00 01 10; do echo $g; read h b; [ $h = 2 ] && exit 0; done',
                           status=0)
        self.assertIn("slowest of 2 processes", done.stderr)
        row = rows(done.stdout)[0]
        self.assertEqual((row["goal"], row["worst"], row["total"]), ("hit", "3", "5"))

    def test_guesses_may_repeat_with_a_list_too(self):
        script = "for g in 00 01 10; do echo $g; read h b; [ $h = 2 ] && exit 0; done"
        game = ["--protocol=codeforces", "--secrets", self.write("two.txt", "01\n10\n"), *AMPLE]
        done = self.hitblow("judge", *game, "--", "sh", "-c", script)
        self.assertEqual(rows(done.stdout)[0]["guesses"], "all")
        done = self.hitblow("judge", *game, "--guesses=distinct", "--", "sh", "-c", script,
                            status=1)
        self.assertIn("00 repeats", done.stderr)

    def test_what_follows_the_hit_is_not_judged(self):
        play = "for g in 01 10; do echo $g; read h b; [ $h = 2 ] && break; done; "
        for ending in ["echo $g", "echo I win; seq 30000", "printf %5000s x"]:
            with self.subTest(ending):
                self.assertEqual(rows(self.script(play + ending, status=0).stdout)[0]["total"], "3")
        self.assert_verdict(self.script(play + "echo $g; exit 4", status=1), "crash", "status 4")

    def test_the_seventh_guess_must_hit(self):
        done = self.script("while echo 00; do read r; done", status=1)
        self.assert_verdict(done, "too many queries")
        self.assertEqual(done.stderr.count("program: 00\n"), 7)

    def test_a_query_has_no_mark(self):
        self.assert_verdict(self.script("echo '? 01'; read r", status=1), "invalid query")


class WithoutCommand(JudgeTest):
    def wire(self, program, *options):
        """As `oj test-reactive` does, which holds every end open until both have exited."""
        to_judge, to_program = os.pipe(), os.pipe()
        for end in (*to_judge, *to_program):
            self.addCleanup(os.close, end)
        with subprocess.Popen(["timeout", "30", *program], stdin=to_program[0],
                              stdout=to_judge[1], stderr=subprocess.DEVNULL) as running:
            judge = subprocess.run([HITBLOW, "judge", *map(str, options)],
                                   stdin=to_judge[0], stdout=to_program[1], stderr=subprocess.PIPE,
                                   cwd=self.folder, text=True, timeout=40, check=False)
        self.assertNotEqual(running.returncode, 124, "the program did not leave by itself")
        return judge

    def test_accepts_without_waiting_for_the_end_of_its_input(self):
        judge = self.wire([*CONTESTANT, "none"], *AMPLE, "--out=mine.csv")
        self.assertEqual(judge.returncode, 0, judge.stderr)
        self.assertEqual(rows(judge.stderr[judge.stderr.index('"game"'):])[0]["secrets"], "130")
        record = rows((self.folder / "mine.csv").read_text())
        self.assertEqual([row["secret"] for row in record], BIRTHDAYS)

    def test_rejects(self):
        judge = self.wire([*CONTESTANT, "wrong"], *AMPLE)
        self.assertEqual(judge.returncode, 1)
        self.assertIn("wrong answer", judge.stderr)

    def test_every_ending_lets_the_program_leave(self):
        def until_hit(query):
            return ["sh", "-c", f'until {query}; read h b; [ "$h" = 2 ]; do :; done']

        heedless = ["sh", "-c", "read n; for i in $(seq 1200); do echo '? 0012'; read r; done"]
        encore = ["sh", "-c", "for g in 01 10 01; do echo $g; read r; done"]
        for program, options, status, phrase in [
                ([*CONTESTANT, "no-flush"], SHORT, 1, "time limit"),
                (heedless, AMPLE, 1, "invalid query"),
                ([*CONTESTANT, "none"], ["--secrets", "absent.txt"], 2, "absent.txt"),
                (until_hit("true"), TINY + SHORT, 1, "time limit"),
                (until_hit("echo 00"), TINY + AMPLE, 1, "too many queries"),
                (until_hit("echo 012"), TINY + AMPLE, 1, "invalid query"),
                (encore, TINY + AMPLE, 0, "accepted")]:
            with self.subTest(program[-1]):
                judge = self.wire(program, *options)
                self.assertEqual(judge.returncode, status, judge.stderr)
                self.assertIn(phrase, judge.stderr)

    def test_a_program_that_has_left_is_told_only_once(self):
        self.assertEqual(self.hitblow("judge", input="? 0012\n", status=1).stdout, "200\n-1 -1\n")

    def test_an_early_end_is_a_crash(self):
        done = self.hitblow("judge", input="? 0123\n", status=1)
        self.assertRegex(done.stdout, r"^200\n\d \d\n$")
        self.assertIn("crash", done.stderr)

    def test_one_codeforces_game_is_no_policy(self):
        done = self.hitblow("judge", *TINY, input="01\n10\n")
        self.assertIn("accepted: 1 of 2 secrets", done.stderr)
        self.assertNotIn("total", done.stderr)
        self.assertIn("--out needs a COMMAND",
                      self.hitblow("judge", *TINY, "--out=x.csv", input="", status=2).stderr)


class Usage(JudgeTest):
    def test_mistakes_are_errors_and_not_verdicts(self):
        self.write("a.out", "#!/bin/sh\n").chmod(0o755)
        for arguments, phrase in [(["--", "./absent"], "cannot run './absent'"),
                                  (["--", "a.out"], "put ./ before"),
                                  (["--protocol", "atcoder"], "yukicoder or codeforces"),
                                  (["--secret", "1225"], "not a secret of birthday"),
                                  (["--secret=0823", "--out=x.csv"], "cannot go with --secret"),
                                  (["--keep-going"], "needs a COMMAND"),
                                  (["--timeout", "0"], "--timeout"),
                                  (["--protocol", "yukicoder", "--goal", "hit"], "goal identify"),
                                  (["--out", "absent/mine.csv", "true"], "absent/mine.csv")]:
            with self.subTest(arguments):
                self.assertIn(phrase, self.hitblow("judge", *arguments, input="", status=2).stderr)
