"""hitblow-solver over pipes, with this test as the judge."""

import os
import random
import re
import subprocess

from rules import BIRTHDAYS, reply
from support import BIRTHDAY, BUILD, ROOT, SANITIZED, SOLVER, CommandTest, build_setting, require
from support import rows

POLICY = ROOT / (build_setting("HITBLOW_POLICY") or BIRTHDAY / "policy.csv")
PLAYS = {row["secret"]: [row[f"guess_{turn + 1}"] for turn in range(int(row["depth"]))]
         for row in rows(POLICY.read_text())}


def replies(secret):
    return "".join(reply(guess, secret) + "\n" for guess in PLAYS[secret])


def moves(secret):
    return "".join(f"? {guess}\n" for guess in PLAYS[secret]) + f"! {secret}\n"


class SolverTest(CommandTest):
    def solve(self, text, *arguments, status=0):
        done = subprocess.run([SOLVER, *arguments], input=text, text=True, capture_output=True,
                              cwd=self.folder, timeout=60, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done


class Protocol(SolverTest):
    def test_200_cases_line_by_line(self):
        """Each line is answered only once it has come, so the solver must flush every one."""
        chance = random.Random(2848)
        secrets = BIRTHDAYS + chance.choices(BIRTHDAYS, k=70)
        chance.shuffle(secrets)
        with subprocess.Popen(["timeout", "60", SOLVER], stdin=subprocess.PIPE, bufsize=1,
                              stdout=subprocess.PIPE, text=True, cwd=self.folder) as solver:
            print(len(secrets), file=solver.stdin)
            for secret in secrets:
                guesses = []
                while query := re.fullmatch(r"\? (\d{4})\n", line := solver.stdout.readline()):
                    guesses.append(query[1])
                    self.assertEqual(len(set(query[1])), 4)
                    self.assertLessEqual(len(guesses), 6)
                    print(reply(query[1], secret), file=solver.stdin)
                self.assertEqual((guesses, line), (PLAYS[secret], f"! {secret}\n"))
                print(0, file=solver.stdin)
            self.assertEqual(solver.stdout.read(), "")
            self.assertEqual(solver.wait(), 0)

    def test_our_own_judge_accepts_it(self):
        row = rows(self.hitblow("judge", "--timeout", 50, "--", SOLVER).stdout)[0]
        self.assertEqual(int(row["total"]), sum(map(len, PLAYS.values())))

    def test_it_can_go_on_to_the_hit(self):
        self.hitblow("judge", "--game=birthday", "--protocol=codeforces", "--timeout=50", "--",
                     SOLVER, "--protocol=codeforces")

    def test_carriage_returns(self):
        text = f"1\n{replies('0823')}0\n".replace("\n", "\r\n")
        self.assertEqual(self.solve(text).stdout, moves("0823"))

    def test_leaves_quietly_on_minus_one(self):
        opening = f"? {PLAYS['0823'][0]}\n"
        for text, sent in [("2\n-1 -1\n0 0\n", opening), ("2\n-1\n0 0\n", opening),
                           (f"2\n{replies('0823')}-1\n0 0\n", moves("0823"))]:
            with self.subTest(text):
                done = self.solve(text)
                self.assertEqual((done.stdout, done.stderr), (sent, ""))


class Errors(SolverTest):
    def assert_refused(self, cases):
        for text, phrase in cases:
            with self.subTest(text[:40]):
                self.assertIn(phrase, self.solve(text, status=2).stderr)

    def test_garbage(self):
        self.assert_refused([("many\n", "line 1: expected the number of cases"),
                             ("0\n", "1 to 200"), ("201\n", "1 to 200"), ("1 2\n", "1 to 200"),
                             ("1\nhello\n", "line 2: expected a reply"), ("1\n1\n", "not '1'"),
                             ("1\n0 1 2\n", "not '0 1 2'"), ("1\n0 1\0\n", "not '0 1.'"),
                             (f"1\n{replies('0823')}1\n", "expected the verdict"),
                             ("1\n" + 5000 * "0", "longer than")])

    def test_impossible_replies(self):
        self.assert_refused((f"1\n{text}\n", f"line 2: the reply '{text}' to")
                            for text in ["3 1", "5 0", "0 5", "-2 3", "-1 0", "4294967296 1",
                                         "0 99999999999999999999"])

    def test_a_reply_that_no_date_gives(self):
        first, second = PLAYS["0823"][:2]
        fitting = [date for date in BIRTHDAYS if reply(first, date) == reply(first, "0823")]
        unseen = {"0 0", "0 4", "1 3", "2 2", "4 0"} - {reply(second, date) for date in fitting}
        self.assert_refused([(f"1\n{reply(first, '0823')}\n{min(unseen)}\n", "line 3: the reply")])

    def test_early_end(self):
        self.assert_refused((text, "the input ended early") for text in
                            ["", "1\n", f"1\n{replies('0823')}", f"2\n{replies('0823')}0\n"])

    def test_a_judge_that_has_hung_up(self):
        theirs, ours = os.pipe()
        os.close(theirs)
        self.addCleanup(os.close, ours)
        done = subprocess.run([SOLVER], input="1\n", stdout=ours, stderr=subprocess.PIPE,
                              text=True, check=False)
        self.assertEqual((done.returncode, done.stderr),
                         (2, "hitblow-solver: cannot write to the judge: Broken pipe\n"))

    def test_usage(self):
        self.assertIn("yukicoder or human", self.solve("", "--protocol=x", status=2).stderr)
        self.assertIn("Examples:", self.solve("", "--help").stdout)
        self.assertEqual(self.solve("", "--version").stdout.split()[1],
                         self.hitblow("--version").stdout.split()[1])


class Build(SolverTest):
    def generate(self, policy):
        return subprocess.run([BUILD / "src" / "solver" / "generate_table", policy, "table.c"],
                              cwd=self.folder, text=True, capture_output=True, check=False)

    def test_needs_only_libc_and_utf8proc(self):
        if SANITIZED:
            self.skipTest("a sanitizer brings libraries of its own")
        dynamic = subprocess.check_output([require("readelf"), "-d", SOLVER], text=True)
        needed = re.findall(r"\(NEEDED\).*\[(lib\w+)", dynamic)
        self.assertEqual(sorted(needed), ["libc", "libutf8proc"])

    def solver_for(self, *game):
        """Compiles another table, and links it with the build's other objects."""
        self.hitblow("policy", "--strategy=minimax", *game, "--out=other.csv")
        self.assertEqual(self.generate("other.csv").returncode, 0)
        listed = (BUILD / "src" / "solver" / "solver_objects.txt").read_text().split(";")
        objects = [path for path in listed if not path.endswith("/table.c.o")]
        subprocess.run([build_setting("CMAKE_C_COMPILER"), *build_setting("CMAKE_C_FLAGS").split(),
                        "-Wall", "-Wextra", "-I", ROOT / "src", "table.c", *objects,
                        build_setting("UTF8PROC_LIBRARY"), "-o", "solver"], cwd=self.folder,
                       check=True)
        return self.folder / "solver"

    def test_the_policy_of_any_game(self):
        self.write("words.csv", "word,count\ncat,5\ncot,1\nact,2\ntot,0\noat,1\n")
        for game in [["--game=dates", "--day-first"],
                     ["--game=mastermind", "--length=2", '--alphabet=a"b,??/,red',
                      "--replies=hits"],
                     ["--secrets=words.csv", "--weights=words.csv", "--replies=places", "--hard",
                      "--guesses=secrets", "--goal=hit"]]:
            with self.subTest(game):
                solver = self.solver_for(*game)
                self.hitblow("judge", *game, "--timeout=50", "--name=minimax", "--out=sent.csv",
                             "--", solver)
                self.assertEqual((self.folder / "sent.csv").read_text(),
                                 (self.folder / "other.csv").read_text())

    def test_it_talks_of_any_game(self):
        solver = self.solver_for("--game=mastermind", "--length=2", "--alphabet=赤青緑")
        plays = rows((self.folder / "other.csv").read_text())
        play = max(plays, key=lambda row: int(row["depth"]))
        typed = "".join(f"{play[f'reply_{turn}']}\n" for turn in range(1, int(play["depth"])))
        said = subprocess.check_output([solver, "--protocol=human"], input=typed + "yes\n",
                                       encoding="utf-8")
        self.assertIn(f"9 secrets left, at most {play['depth']} more queries", said)
        self.assertIn(f"Is it {play['secret']}?", said)
        refusal = subprocess.run([solver], input="", capture_output=True, encoding="utf-8",
                                 check=False)
        self.assertEqual(refusal.returncode, 2)
        self.assertIn("only ASCII", refusal.stderr)

    def test_after_a_correction_it_keeps_to_a_restriction(self):
        solver = self.solver_for("--game=mastermind", "--consistent")
        said = subprocess.check_output([solver, "--protocol=human"], text=True,
                                       input="0 1\n0 1\nfix 1 1 0\n")
        first, second, _, third = re.findall(r"Guess \d: (\d+)", said)
        self.assertEqual((reply(first, third), reply(second, third)), ("1 0", "0 1"))

    def test_a_false_policy_stops_the_build(self):
        self.write("short.csv", "".join(POLICY.read_text().splitlines(True)[:-1]))
        done = self.generate("short.csv")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(BIRTHDAYS[-1], done.stderr)
        self.assertFalse((self.folder / "table.c").exists())
