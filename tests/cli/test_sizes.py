"""Long codes, large alphabets and millions of codes, through the commands."""

import random
import subprocess

from support import CHECKER, CommandTest, rows

EMOJI = [chr(0x1f400 + i) for i in range(255)]


class Sizes(CommandTest):
    def random_list(self, symbols, length):
        chance = random.Random(length)
        return self.write("list.txt", "".join("".join(chance.choices(symbols, k=length)) + "\n"
                                              for _ in range(40)))

    def proves_and_reads_back(self, *game):
        done = self.hitblow("policy", *game, "--out", "p.csv", "--certificate", "proof")
        [row] = rows(done.stdout)
        self.assertEqual(row["proven"], "yes")
        self.assertEqual((self.folder / "proof").read_text()[:22], "hitblow certificate 2\n")
        checked = subprocess.run([CHECKER, "proof"], cwd=self.folder, text=True, check=True,
                                 capture_output=True)
        self.assertIn(f"proved: worst {row['worst']}, total {row['total']}\n", checked.stdout)
        self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout)[0]["total"], row["total"])
        return row

    def test_the_longest_codes(self):
        self.proves_and_reads_back("--secrets", self.random_list("01", 16), "--goal", "hit")
        self.assertIn('"16H0B"', (self.folder / "p.csv").read_text())

    def test_the_most_marks_and_symbols(self):
        secrets = self.random_list(EMOJI[:1] + EMOJI[-2:], 10)
        row = self.proves_and_reads_back("--secrets", secrets, "--alphabet", "".join(EMOJI),
                                         "--replies", "places", "--goal", "hit")
        self.assertEqual(row["symbols"], "255")

    def test_symbols_without_names_are_numbered(self):
        row = self.proves_and_reads_back("--game", "mastermind", "--length", 1, "--symbols", 60)
        self.assertEqual(int(row["total"]), sum(range(61)))
        done = self.hitblow("policy", "--game", "mastermind", "--length", 2, "--symbols", 40,
                            "--first", "39-7", "--strategy", "first-possible")
        self.assertEqual(rows(done.stdout)[0]["first_guess"], "39-7")

    def test_a_guess_whose_index_needs_more_than_16_bits(self):
        secrets = self.write("few.txt", "99990\n99991\n")
        row = self.proves_and_reads_back("--secrets", secrets, "--guesses", "all", "--goal", "hit")
        self.assertEqual((row["first_guess"], row["total"]), ("99990", "3"))

    def test_a_policy_past_the_limit_on_other_files(self):
        alphabet = ",".join(f"{'colour' * 6}{n}" for n in range(60))
        done = self.hitblow("policy", "--game", "mastermind", "--length", 2, "--alphabet", alphabet,
                            "--strategy", "first-possible", "--out", "p.csv")
        header, *plays = (self.folder / "p.csv").read_text().splitlines(keepends=True)
        self.write("p.csv", "".join([header, *[" " * 999 + "\n"] * 67000, *plays]))
        self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout)[0]["total"],
                         rows(done.stdout)[0]["total"])

    def test_assist_samples_a_million_codes_and_says_so(self):
        secret = "907715"
        replies = ""
        for guess in "012345", "667788", "990011":
            hits = sum(one == other for one, other in zip(guess, secret))
            shared = sum(min(guess.count(digit), secret.count(digit)) for digit in set(guess))
            replies += f"{guess}={hits} {shared - hits}\n"
        done = self.hitblow("assist", "--game", "mastermind", "--length", 6, "--symbols", 10,
                            input=replies)
        self.assertRegex(done.stdout, r"1000000 secrets left.\nGuess 1: \d{6} .*from a sample")
        self.assertRegex(done.stdout, r"secrets left, at most \d more queries.\nGuess 4")
