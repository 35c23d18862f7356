"""hitblow-verified gives the verdicts of hitblow-check. scripts/test leaves this out, since it
needs Lean. After scripts/test and scripts/verified:

    PYTHONPATH=tests/cli python3 tests/verified/test_verified.py
"""

import itertools
import os
import random
import re
import subprocess
import unittest
from unittest import mock

import test_certificates
import test_certified_cores
from support import BUILD, CHECKER, DATA, CommandTest
from test_certificates import CHAIN, CORPUS

VERIFIED = BUILD / "hitblow-verified"
# Of the unit tests' mutants, one in this many is judged. HITBLOW_MUTANT_STRIDE=1 judges them all.
STRIDE = int(os.environ.get("HITBLOW_MUTANT_STRIDE", 5))


def run(checker, text, *options):
    return subprocess.run([checker, *options, "-"], input=text, text=True, capture_output=True,
                          timeout=300, check=False)


def compare(test, text):
    """Returns whether both checkers accept the text, having seen that they say the same."""
    options = ["--table"] if text.endswith("-openings\n") else []
    plain, verified = run(CHECKER, text, *options), run(VERIFIED, text, *options)
    context = f"{text[-3000:]}\n{plain.stderr}{verified.stderr}"
    # A forgery can be both malformed and false. Each checker names the fault that it meets first.
    test.assertIn(verified.returncode, (1, 2) if plain.returncode else (0,), context)
    said = verified.stdout
    if "most-within" in said and ", within" not in plain.stdout:
        said = re.sub(r", within \d+", "", said)  # the theorem keeps a cap that cannot bind
    test.assertEqual(said, plain.stdout, context)
    return plain.returncode == 0


def forge(text, draw):
    """Drops a line, repeats one elsewhere, or changes one word."""
    lines = text.splitlines()
    steps = [i for i, line in enumerate(lines) if not line.startswith(("secret", "guess "))][3:]
    at = draw.choice(draw.choice([steps, steps, steps[-2:], range(3, len(lines))]))
    words = lines[at].split()
    place = draw.randrange(1, len(words))
    kind = draw.randrange(6)
    if kind == 0:
        del lines[at]
    elif kind == 1:
        lines.insert(draw.choice(steps), lines[at])
    else:
        if kind < 4 and words[place].isdigit():
            words[place] = str(int(words[place]) + draw.choice([-1, 1])).zfill(len(words[place]))
        elif kind == 4:
            words[place] = draw.choice(["any", "none", "2", "optimal-average", "optimal-worst"])
        else:
            words[place] = draw.choice(draw.choice(lines[3:]).split()[1:])
        lines[at] = " ".join(words)
    return "\n".join(lines) + "\n"


class SameVerdicts(CommandTest):
    def certificate(self, *arguments):
        self.hitblow(*arguments, "--certificate", "proof", status=None)
        text = (self.folder / "proof").read_text()
        (self.folder / "proof").unlink()
        return text

    def random_certificate(self, draw):
        length, symbols = draw.choice([(1, 5), (2, 3), (2, 4), (2, 5), (3, 3), (3, 4), (4, 2)])
        codes = ["".join(code) for code in itertools.product("01234"[:symbols], repeat=length)]
        secrets = draw.sample(codes, draw.choice([len(codes), draw.randint(2, len(codes))]))
        weights = draw.choice([[1], [1], [0, 1, 2], range(1, 100)])
        self.write("secrets.csv", "code,weight\n" + "".join(
            f"{code},{draw.choice(weights) if i else 1}\n" for i, code in enumerate(secrets)))
        rule = draw.choice(["counts", "hits", "places"])
        guesses = draw.choice(["all", "all", "secrets", "possible"])
        game = ["--secrets", "secrets.csv", "--weights", "secrets.csv", "--guesses", guesses,
                "--alphabet", "01234"[:symbols], "--replies", rule,
                "--goal", draw.choice(["hit", "identify"])]
        barred = guesses != "possible" and draw.random() < 0.5
        if barred:
            game.append("--hard" if rule == "places" and draw.random() < 0.7 else "--consistent")
        if draw.random() < 0.2:
            return self.certificate("analyze", *game, "--out", "out", "--force")
        strategy = draw.choice(["optimal-worst", "optimal-average", "least-worst", "most-within"])
        if strategy == "most-within":
            game += ["--within", draw.randint(1, 3)]
        if draw.random() < 0.4:
            game += ["--first", draw.choice(secrets)]
            if not barred and guesses != "possible" and draw.random() < 0.4:
                game += ["--then", draw.choice(secrets)]
        if draw.random() < 0.4:
            game += ["--max-depth", draw.randint(1, 5)]
        return self.certificate("policy", *game, "--strategy", strategy)

    def assert_agreement_on_forgeries(self, text, draw, count):
        return sum(not compare(self, forge(text, draw)) for _ in range(count))

    def test_random_games_and_their_forgeries(self):
        refused = 0
        for seed in range(100):
            with self.subTest(seed=seed):
                draw = random.Random(seed)
                text = self.random_certificate(draw)
                self.assertTrue(compare(self, text))
                refused += self.assert_agreement_on_forgeries(text, draw, 4)
        self.assertGreater(refused, 100)

    def test_stored_certificates_and_their_forgeries(self):
        for path in sorted([*CORPUS.iterdir(), *DATA.glob("*/*.proof")]):
            with self.subTest(path=path):
                text = path.read_text()
                self.assertTrue(compare(self, text))
                self.assert_agreement_on_forgeries(text, random.Random(path.name), 15)

    def test_the_unit_tests_certificates_and_mutants(self):
        """Only there does the writer take to cores in small games."""
        subprocess.run([BUILD / "tests" / "test_certificate", self.folder / "texts"], check=True,
                       capture_output=True)
        texts = list(dict.fromkeys((self.folder / "texts").read_text().split("\0")))
        chosen = texts[::STRIDE]
        for kind in itertools.product(("hard", "consistent"), ("image", "symmetry", "room", "use",
                                                               "superset")):
            having = [text for text in texts if all(word in text for word in kind)]
            self.assertTrue(having, kind)
            chosen += having[:3]
        verdicts = [compare(self, text) for text in chosen]
        self.assertGreater(min(verdicts.count(True), verdicts.count(False)), len(chosen) // 5)

    def test_birthday_and_mastermind(self):
        for game, figures in (([], "worst 4, total 370"),
                              (["--game", "mastermind"], "worst 5, total 5626"),
                              (["--game", "mastermind", "--strategy", "optimal-average"],
                               "worst 6, total 5625")):
            done = run(VERIFIED, self.certificate("policy", *game))
            self.assertEqual(done.stdout.splitlines()[-1:], [f"proved: {figures}"], done.stderr)

    def test_a_fault_is_named_by_line(self):
        for old, new, status, cause in (("any 6", "any 7", 1, "line 10: .* for the guess 0"),
                                        ("total 6", "total 5", 1, "line 12: no policy"),
                                        ("play 3", "trust 3", 2, "line 9: this is not a step")):
            done = run(VERIFIED, CHAIN.replace(old, new))
            self.assertEqual((done.returncode, done.stdout), (status, ""))
            self.assertRegex(done.stderr, cause)


class Forgeries(test_certificates.Checking):
    """Whatever the other checker's own tests have it refuse, this one must refuse too."""

    def refusal(self, text, status):
        words = super().refusal(text, status)
        done = subprocess.run([VERIFIED, self.folder / "proof"], capture_output=True, check=False)
        self.assertEqual((done.returncode, done.stdout), (status, b""), done.stderr)
        return words


class ForgedCores(test_certified_cores.Steps):
    """Most of these lack a true conclusion, so it also counts whether a checker gets that far."""

    def setUp(self):
        def check(text):
            plain, verified = run(CHECKER, text), run(VERIFIED, text)
            self.assertEqual(*((done.returncode, done.stdout, "ends before" in done.stderr,
                                "not ruled out" in done.stderr)
                               for done in (plain, verified)), text + verified.stderr)
            return plain

        self.enterContext(mock.patch.object(test_certified_cores, "check", check))


class SameWords(test_certificates.TellingGamesApart):
    def check(self, *arguments, status=0, **options):
        plain = super().check(*arguments, status=status, **options)
        if "\\x{" in plain.stdout + plain.stderr:
            self.assertIn("UTF-8", super().check(*arguments, status=2, checker=VERIFIED).stderr)
            return plain
        return super().check(*arguments, status=status, checker=VERIFIED, **options)


if __name__ == "__main__":
    unittest.main()
