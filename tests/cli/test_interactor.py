"""Generated solvers, generated interactors and the judge, each against the others."""

import itertools
import os
import random
import re
import subprocess
import sys

from problems import DIALECTS, ProblemTest
from support import BIRTHDAY, SOLVER, rows

STATUSES = {"accepted": 0, "wrong answer": 1, "too many queries": 1, "invalid query": 2, "crash": 2}
WORDS = "cat cot cut act tac tot oat out".split()

# The options of a game, and the names of its symbols.
VARIANTS = [
    (["--game=bulls-cows", "--length=3", "--symbols=5", "--guesses=distinct", "--no-leading-zero",
      "--goal=identify"], "01234"),
    (["--game=mastermind", "--length=2", "--replies=hits", "--alphabet=red,reddish,Blue",
      "--goal=identify"], ["red", "reddish", "Blue"]),
    (["--secrets=words.txt", "--guesses=secrets", "--replies=places", "--hard", "--goal=hit"],
     "acotu"),
    (["--game=mastermind", "--length=3", '--alphabet=",\\,?,/,.,-', "--consistent"], '"\\?/.-'),
    (["--game=mastermind", "--length=2", '--alphabet=*/,??/,%s\\,"""', "--guesses=possible",
      "--goal=identify"], ["*/", "??/", "%s\\", '"""']),
    (["--secrets=long.txt", "--weights=long.txt", "--guesses=secrets", "--goal=hit"], "01")]


def random_variant(chance):
    names = chance.choice(["01234", "wxyz", ["ab", "a", "b7"]])
    codes = ["-".join(code) for code in itertools.product(names, repeat=chance.randint(2, 3))]
    replies = chance.choice(["counts", "hits", "places"])
    rule = chance.choice([[], ["--consistent"], ["--hard"] * (replies == "places")])
    return (["--secrets=random.txt", f"--alphabet={','.join(names)}", f"--replies={replies}",
             f"--guesses={chance.choice(['all', 'secrets'])}", *rule,
             f"--goal={chance.choice(['hit', 'identify'])}"], names,
            chance.sample(codes, min(len(codes), 12)))


class Variants(ProblemTest):
    def setUp(self):
        super().setUp()
        self.write("words.txt", "\n".join(WORDS))
        self.write("long.txt", "code,count\n" + "".join(
            f"{(2047 ^ 1 << bit):011b},{bit + 1}\n" for bit in range(11)) + "11111111111,3\n")

    def check(self, game, names, chance):
        plays = {row["secret"]: [row[f"guess_{turn + 1}"] for turn in range(int(row["depth"]))]
                 for row in rows(self.policy(*game).read_text())}
        plays = {secret.lstrip("'"): [guess.lstrip("'") for guess in guesses]
                 for secret, guesses in plays.items()}
        answers = "--goal=identify" in game
        problem = [*game, "--max-queries", max(map(len, plays.values()))]
        solvers = [self.embed(f"solver.{end}", "policy.csv", *problem) for end in ["c", "py"]]
        judges = [self.embed(f"judge.{end}", "--interactor", *problem) for end in ["c", "py"]]

        cases = list(plays) * 2 if answers else [max(plays, key=lambda secret: len(plays[secret]))]
        self.write("cases.txt", "\n".join(cases))
        for solver, judge in itertools.product(solvers, judges):
            self.assertEqual(self.interact(judge, solver), (0, "ok every secret was found\n"))
            self.assertEqual((self.folder / "queries.txt").read_text().split(),
                             [str(len(plays[secret])) for secret in cases])
        self.hitblow("judge", *problem, "--timeout=50", "--name=minimax", "--out=sent.csv", "--",
                     *solvers[0])
        self.assertEqual((self.folder / "sent.csv").read_text(),
                         (self.folder / "policy.csv").read_text())
        self.hitblow("judge", *problem, "--timeout=50", "--cases=cases.txt", "--", *solvers[1])

        verdicts = set()
        for _ in range(16):
            cases = chance.choices(list(plays), k=2 if answers else 1)
            lines = [line for secret in cases
                     for line in self.lines_for(secret, plays, names, answers, chance)]
            verdicts.add(self.assert_agree(problem, judges, cases, lines))
        return verdicts

    @staticmethod
    def lines_for(secret, plays, names, answers, chance):
        """What the policy sends, with one change that may or may not be a fault."""
        dashed = max(map(len, names)) > 1
        moves = [("? " * answers, guess) for guess in plays[secret]] + [("! ", secret)] * answers
        at = chance.randrange(len(moves))
        mark, code = moves[at]
        symbols = code.split("-") if dashed else list(code)
        other = ("-" * dashed).join(chance.choices(names, k=len(symbols)))
        moves[at:at + 1] = chance.choice([
            [(mark, "  ".join(symbols))], [("\t" + mark, code.upper() + " \r\n")],
            [(mark, code)] * 9, [(mark, other)], [(mark, chance.choice(list(plays)))],
            [(moves[0][0], other), (mark, code)], [(moves[0][0], chance.choice(list(plays)))] * 2,
            [(mark, code[:-1])], [(mark, code + "-")], [(mark, code[:-1] + "\0")],
            [(mark.strip(), code)], [(mark, code + " " * 4096)], []])
        return [mark + code for mark, code in moves]

    def assert_agree(self, problem, judges, cases, lines):
        self.write("cases.txt", "\n".join(cases))
        said = "\n".join(lines)
        ours = self.hitblow("judge", *problem, "--timeout=50", "--cases=cases.txt", input=said,
                            status=None)
        verdict = re.search(f"^hitblow: ({'|'.join(STATUSES)}): ", ours.stderr, re.MULTILINE)[1]
        for judge in judges:
            theirs = subprocess.run([*judge, "cases.txt", "queries.txt"], cwd=self.folder,
                                    input=said, text=True, capture_output=True, timeout=120,
                                    check=False)
            # Without a command of its own, the judge does not hear what follows the game.
            late = verdict == "accepted" and "after the game" in theirs.stderr
            self.assertEqual((theirs.returncode, theirs.stdout),
                             (2 if late else STATUSES[verdict], ours.stdout),
                             (judge, cases, lines, ours.stderr, theirs.stderr))
        return verdict

    def test_chosen_games(self):
        verdicts = set()
        for seed, (game, names) in enumerate(VARIANTS):
            with self.subTest(game):
                verdicts |= self.check(game, names, random.Random(seed))
        self.assertEqual(verdicts, set(STATUSES))

    def test_random_games(self):
        for seed in range(int(os.environ.get("HITBLOW_RANDOM_GAMES", 4))):
            chance = random.Random(seed)
            game, names, secrets = random_variant(chance)
            self.write("random.txt", "\n".join(secrets))
            with self.subTest(game=game, secrets=secrets):
                self.check(game, names, chance)


class OwnRules(ProblemTest):
    """yukicoder 2848, since no game is given."""

    def judges(self, *options):
        return [self.embed(f"judge.{end}", "--interactor", *options) for end in ["c", "py"]]

    def test_each_program_gets_one_verdict(self):
        judges = self.judges()
        self.write("cases.txt", b"\xef\xbb\xbf0823\r\n\r\n 1 0 2 3\r\n")
        for script, verdict in [
                ("echo '! 0823'; echo '! 1023'; cat", "invalid query"),
                ("echo '! 0823'; echo '! 1023'; cat >/dev/null", "accepted"),
                ("echo '! 0823'; echo '! 0823'", "wrong answer"),
                ("yes '? 0123' | head -6; echo '! 0823'; echo '! 1023'", "accepted"),
                ("yes '? 0123'", "too many queries"),
                ("echo '? 0012'", "invalid query"), ("echo '? 0 1 2 3'", "invalid query"),
                ("yes | tr -d '\\n'", "invalid query"), ("exit 0", "crash"),
                ("exec <&-; echo '? 0123'; echo '? 0124'; kill -9 $$", "crash")]:
            with self.subTest(script):
                program = ["sh", "-c", script]
                done = self.hitblow("judge", "--timeout=50", "--cases=cases.txt", "--", *program,
                                    status=None)
                self.assertRegex(done.stderr, f"^hitblow: {verdict}: ")
                for judge in judges:
                    self.assertEqual(self.interact(judge, program)[0], STATUSES[verdict])

    def test_a_program_that_never_speaks(self):
        self.write("cases.txt", "0823\n")
        self.assertIn("time limit", self.hitblow("judge", "--timeout=0.1", "--cases=cases.txt",
                                                 "--", "sleep", 600, status=1).stderr)
        for judge in self.judges("--timeout=1"):
            self.assertEqual(self.interact(judge, ["sleep", "600"]),
                             (1, "wrong answer out of time\n"))

    def test_pipes_that_are_closed_or_held_open(self):
        self.write("cases.txt", "0823\n")
        running = []
        for judge in self.judges():
            closed, deaf = os.pipe()
            os.close(closed)
            running.append(subprocess.Popen([*judge, "cases.txt", "queries.txt"], cwd=self.folder,
                                            stdin=subprocess.PIPE, stdout=deaf, bufsize=0,
                                            stderr=subprocess.DEVNULL))
            os.close(deaf)
            running[-1].stdin.write(b"? 0123\n! 0823\n")
        for judge in running:
            with judge:
                self.assertEqual(judge.wait(timeout=120), 0)

    def test_a_bad_test_is_the_fault_of_the_judge(self):
        judges = self.judges()
        for text, phrase in [("0823\n1225\n", "cases.txt:2: '1225' is not a secret"),
                             ("\n", "has no secret"), ("823\n", "written like 0123"),
                             ("0823\n".encode("utf-16"), "not plain ASCII"), (None, "cannot read")]:
            cases = self.write("cases.txt", text or "")
            if text is None:
                cases.unlink()
            self.assertIn(phrase, self.hitblow("judge", "--cases=cases.txt", "--", SOLVER,
                                               status=2).stderr)
            for judge in judges:
                status, words = self.interact(judge, ["true"])
                self.assertEqual((status, words[:5]), (3, "FAIL "))

    def test_a_run_has_200_cases_at_most(self):
        solver = self.program(BIRTHDAY / "submission.c")
        for judge, (count, status) in itertools.product(self.judges(), [(200, 0), (201, 3)]):
            self.write("cases.txt", "0823\n" * count)
            self.assertEqual(self.interact(judge, solver)[0], status)
        done = self.hitblow("judge", "--timeout=50", "--cases=cases.txt", "--", *solver)
        self.assertIn("accepted: 1 of 130 secrets", done.stderr)
        self.assertIn("2 processes", done.stderr)

    def test_it_compiles_as_c_and_as_cpp(self):
        self.hitblow("embed", "--interactor", "--protocol=codeforces", "--out=judge.c")
        self.write("cases.txt", "0823\n")
        for dialect in DIALECTS:
            judge = self.program("judge.c", "-O2", dialect=dialect)
            self.assertEqual(self.interact(judge, ["printf", "0011\\n0823\\n"])[0], 0)


class Usage(ProblemTest):
    def test_spaces_between_symbols(self):
        self.write("player.py", "import itertools, sys\n"
                   "for code in itertools.permutations('012', 2):\n"
                   "    print(*code, flush=True)\n"
                   "    if input() == '2 0':\n"
                   "        sys.exit()\n")
        done = self.hitblow("judge", "--game=bulls-cows", "--length=2", "--symbols=3",
                            "--timeout=50", "--", sys.executable, "player.py")
        self.assertEqual(rows(done.stdout)[0]["total"], "21")

    def test_cases_are_played_in_their_order(self):
        self.write("cases.txt", "1023\n0823\n1023\n")
        done = self.hitblow("judge", "--cases=cases.txt", input="! 1023\n! 0823\n! 1023\n")
        self.assertEqual(done.stdout, "3\n0\n0\n0\n")

    def test_what_cannot_combine(self):
        self.write("cases.txt", "0823\n1023\n")
        for arguments, phrase in [
                (["embed", "--interactor", BIRTHDAY / "policy.csv"], "takes no policy"),
                (["embed", "--timeout=2", BIRTHDAY / "policy.csv"], "--timeout needs --interactor"),
                (["embed", "--interactor", "--game=mastermind", "--alphabet=赤青"], "only ASCII"),
                (["judge", "--cases=cases.txt", "--secret=0823"], "cannot go with --secret"),
                (["judge", "--cases=cases.txt", "--out=a.csv", "true"], "lacks some"),
                (["judge", "--cases=cases.txt", "--protocol=codeforces"], "needs a COMMAND")]:
            with self.subTest(arguments):
                self.assertIn(phrase, self.hitblow(*arguments, input="", status=2).stderr)

    def test_an_interactor_does_not_replace_a_solver(self):
        self.hitblow("embed", BIRTHDAY / "policy.csv", "--out=a.c")
        self.assertIn("--force",
                      self.hitblow("embed", "--interactor", "--out=a.c", status=2).stderr)

    def test_the_size_is_told(self):
        small = self.hitblow("embed", "--interactor")
        self.assertIn(f"{len(small.stdout)} bytes", small.stderr)
        self.assertNotIn("warning", small.stderr)
        self.write("many.txt", "".join(f"{number}\n" for number in range(100000, 110000)))
        large = self.hitblow("embed", "--interactor", "--secrets=many.txt")
        self.assertRegex(large.stderr, f"warning: .*{len(large.stdout)} bytes.*64 KiB")
