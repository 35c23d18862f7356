"""hitblow embed: what it writes is compiled, and played by the judge."""

import subprocess

from problems import DIALECTS, PYTHON, ProblemTest
from support import BIRTHDAY, ROOT, rows

SIZE_LIMIT = 64 * 1024


class EmbedTest(ProblemTest):
    def assert_plays(self, source, policy, *game):
        """The queries that it really sends are the policy's. Returns the judge's row."""
        command = self.program(source)
        done = self.hitblow("judge", *game, "--timeout", 50, "--out", "sent.csv", "--", *command)
        sent, meant = ([list(row.values())[4:] for row in rows(path.read_text())]
                       for path in (self.folder / "sent.csv", policy))
        self.assertEqual(sent, meant)
        return rows(done.stdout)[0]

    def embed_and_play(self, policy, *game, source="a.c"):
        self.hitblow("embed", *game, policy, "--out", source)
        return self.assert_plays(source, policy, *game)


class Birthday(EmbedTest):
    SUBMISSION = BIRTHDAY / "submission.c"

    def test_the_committed_submission_is_fresh(self):
        self.assertEqual(self.hitblow("embed", BIRTHDAY / "policy.csv").stdout,
                         self.SUBMISSION.read_text(),
                         "run: hitblow embed results/birthday/policy.csv"
                         " --out results/birthday/submission.c")

    def test_it_is_accepted_with_the_optimum(self):
        row = self.assert_plays(self.SUBMISSION, BIRTHDAY / "policy.csv")
        self.assertEqual((row["worst"], row["total"]), ("4", "370"))
        self.assertLess(self.SUBMISSION.stat().st_size, SIZE_LIMIT)

    def test_it_leaves_quietly_on_minus_one(self):
        program = self.program(self.SUBMISSION)
        self.assertEqual(subprocess.check_output(program, input=b"2\r\n-1 -1\r\n"), b"? 3517\n")


class OtherPolicies(EmbedTest):
    def test_bulls_and_cows(self):
        policy = self.policy("--game", "bulls-cows")
        row = self.embed_and_play(policy, "--game", "bulls-cows")
        self.assertEqual(row["secrets"], "5040")
        self.assertLessEqual(int(row["worst"]), 7)
        self.assertLess((self.folder / "a.c").stat().st_size, SIZE_LIMIT)

    def test_all_dates_under_both_protocols(self):
        policy = ROOT / "results" / "dates" / "policy.csv"
        self.hitblow("embed", policy, "--out", "a.c")
        self.assert_plays("a.c", policy, "--game=dates")
        to_the_hit = self.embed("b.c", policy, "--protocol=codeforces")
        done = self.hitblow("judge", "--game=dates", "--protocol=codeforces", "--timeout=50", "--",
                            *to_the_hit)
        total = sum(int(row["depth"]) + (row[f"guess_{row['depth']}"] != row["secret"])
                    for row in rows(policy.read_text()))
        self.assertEqual(rows(done.stdout)[0]["total"], str(total))
        self.assertIn(f"total {total},", (self.folder / "b.c").read_text())

    def test_a_limit_of_two_digits(self):
        game = ["--game=mastermind", "--length=1", "--symbols=40", "--goal=identify"]
        policy = self.policy(*game)
        self.assertIn("give --max-queries 39", self.hitblow("embed", policy, status=2).stderr)
        for source in "a.c", "a.py":
            self.embed_and_play(policy, *game, "--max-queries=39", source=source)

    def test_more_secrets_than_one_process_plays(self):
        game = ["--game", "bulls-cows", "--symbols", 6, "--goal", "identify"]
        self.assertEqual(self.embed_and_play(self.policy(*game), *game)["secrets"], "360")

    def test_a_lone_secret(self):
        for goal in ["identify", "hit"]:
            with self.subTest(goal):
                game = ["--secrets", self.write("one.txt", "0823\n"), "--goal", goal]
                self.embed_and_play(self.policy(*game), *game)

    def test_the_answer_is_due_even_after_a_hit(self):
        policy = self.policy("--goal", "hit")
        self.hitblow("embed", policy, "--protocol", "yukicoder", "--out", "a.c")
        self.assert_plays("a.c", policy)

    def test_both_protocols_compile_as_c_and_as_cpp(self):
        policy = self.policy("--goal", "hit")
        for protocol in ["yukicoder", "codeforces"]:
            self.hitblow("embed", policy, "--protocol", protocol, "--out", "a.c")
            for dialect in DIALECTS:
                with self.subTest(protocol=protocol, dialect=dialect):
                    self.program("a.c", "-O2", dialect=dialect)

    def test_a_label_stays_text(self):
        policy = self.policy()
        policy.write_text(policy.read_text().replace("minimax", "mine */ oops /* ??/ \\"))
        self.embed_and_play(policy)
        self.assertIn("oops", (self.folder / "a.c").read_text())


class Python(EmbedTest):
    def test_yukicoder(self):
        row = self.embed_and_play(BIRTHDAY / "policy.csv", source="a.py")
        self.assertEqual(row["total"], "370")
        sent = subprocess.check_output([*PYTHON, self.folder / "a.py"], input=b"2\r\n-1 -1\r\n")
        self.assertEqual(sent, b"? 3517\n")

    def test_codeforces(self):
        game = ["--game", "bulls-cows", "--symbols", 4]
        self.embed_and_play(self.policy(*game), *game, source="a.py")

    def test_the_whole_of_bulls_and_cows_fits(self):
        self.hitblow("embed", self.policy("--game", "bulls-cows"), "--out", "a.py")
        self.assertLess((self.folder / "a.py").stat().st_size, SIZE_LIMIT)
        self.hitblow("judge", "--protocol=codeforces", "--timeout=50", "--secret=9876", "--",
                     *PYTHON, "a.py")

    def test_a_lone_secret(self):
        for goal in ["identify", "hit"]:
            game = ["--secrets", self.write("one.txt", "0823\n"), "--goal", goal]
            self.embed_and_play(self.policy(*game), *game, source="a.py")

    def test_a_label_stays_text(self):
        policy = self.policy()
        policy.write_text(policy.read_text().replace("minimax", "coding: oops\nexit(1) \u00fc"))
        self.embed_and_play(policy, source="a.py")

    def test_the_flag_may_not_contradict_the_extension(self):
        policy = BIRTHDAY / "policy.csv"
        self.assertIn("import sys", self.hitblow("embed", policy, "--language=python").stdout)
        done = self.hitblow("embed", policy, "--language=c", "--out=a.py", status=2)
        self.assertIn("would hold C, not Python", done.stderr)


class Refusals(EmbedTest):
    def assert_refused(self, phrase, *arguments, status=2):
        earlier = self.write("a.c", "earlier")
        self.assertIn(phrase, self.hitblow("embed", "--out=a.c", *arguments, status=status).stderr)
        self.assertEqual(earlier.read_text(), "earlier")

    def test_the_contests_own_rules_hold_until_a_game_is_given(self):
        policy = self.policy("--guesses=all", "--first=0011")
        self.assert_refused("0011 repeats a digit", policy)
        self.hitblow("embed", policy, "--guesses=all")
        self.assert_refused("its goal is identify", policy, "--protocol=codeforces")
        self.hitblow("embed", policy, "--protocol=codeforces", "--goal=identify")

    def test_a_lower_limit(self):
        self.assert_refused("the limit is 3", BIRTHDAY / "policy.csv", "--max-queries=3")

    def test_a_policy_that_is_too_deep(self):
        self.assert_refused("the limit is 7",
                            self.policy("--game", "bulls-cows", strategy="first-possible"))

    def test_a_false_policy(self):
        policy = self.policy()
        policy.write_text(policy.read_text().replace("0H1B", "0H2B", 1))
        self.assert_refused("policy.csv", policy, status=1)

    def test_usage(self):
        self.assert_refused("give a policy FILE")
        self.assert_refused("give one FILE", "policy.csv", "b.c")
        self.assert_refused("absent.csv", "absent.csv")

    def test_the_policy_is_not_replaced_by_its_source(self):
        policy = self.policy()
        self.assertIn("policy.csv",
                      self.hitblow("embed", policy, "--out", "./policy.csv", status=2).stderr)
        self.hitblow("verify", policy)
