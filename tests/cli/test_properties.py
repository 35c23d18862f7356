"""What must hold of any game, on seeded lists too large for brute force."""

import itertools
import random

from support import CommandTest, rows

HEURISTICS = ["minimax", "expected-size", "entropy", "most-parts", "first-possible"]
VALUES = ("worst", "total", "min_total", "parts", "largest_part")
DIGITS = "0123456789"
GAMES = [(3, "distinct", "identify"), (3, "all", "hit"), (4, "secrets", "hit"),
         (5, "possible", "identify"), (6, "secrets", "identify"), (2, "all", "identify")]


def random_list(chance, length, pool):
    symbols = DIGITS[:{2: 7, 3: 6, 4: 5}.get(length, 3)]
    codes = (itertools.permutations(symbols, length) if pool == "distinct"
             else itertools.product(symbols, repeat=length))
    return chance.sample(["".join(code) for code in codes], 30)


class Properties(CommandTest):
    def analyze(self, secrets, pool, goal):
        """Returns the options of the game, and the text of each table."""
        game = ["--secrets", self.write("list.txt", "\n".join(secrets)), "--guesses", pool,
                "--goal", goal]
        self.hitblow("analyze", *game, "--out", "out", "--force")
        return game, {path.stem: path.read_text() for path in (self.folder / "out").iterdir()}

    def each_game(self):
        for seed, (length, pool, goal) in enumerate(GAMES):
            chance = random.Random(seed)
            yield chance, random_list(chance, length, pool), pool, goal

    def test_shuffling_a_list_changes_no_byte(self):
        for chance, secrets, pool, goal in self.each_game():
            _, before = self.analyze(secrets, pool, goal)
            chance.shuffle(secrets)
            self.assertEqual(self.analyze(secrets, pool, goal)[1], before)

    def test_relabelling_symbols_and_positions_changes_no_value(self):
        for chance, secrets, pool, goal in self.each_game():
            symbols = dict(zip(DIGITS, chance.sample(DIGITS, len(DIGITS))))
            places = chance.sample(range(len(secrets[0])), len(secrets[0]))

            def relabel(code):
                return "".join(symbols[code[place]] for place in places)

            def values(tables, rename):
                return {rename(row["guess"]): [row[name] for name in VALUES]
                        for row in rows(tables["first_guesses"])}

            _, before = self.analyze(secrets, pool, goal)
            _, after = self.analyze(map(relabel, secrets), pool, goal)
            self.assertEqual(values(after, str), values(before, relabel))

    def test_every_policy_is_true_and_none_beats_the_optima(self):
        for _, secrets, pool, goal in self.each_game():
            game, tables = self.analyze(secrets, pool, goal)
            strategies = rows(tables["strategies"])
            self.assertEqual([row["strategy"] for row in strategies],
                             ["optimal-worst", "optimal-average", *HEURISTICS])
            figures = [(int(row["worst"]), int(row["total"])) for row in strategies]
            self.assertEqual(min(figures), figures[0])
            self.assertEqual(min(figures, key=lambda pair: pair[::-1]), figures[1])
            written = {}
            for row in strategies:
                self.hitblow("policy", *game, "--strategy", row["strategy"], "--out", "one.csv")
                written[row["strategy"]] = (self.folder / "one.csv").read_text()
                [replayed] = rows(self.hitblow("verify", *game, "one.csv").stdout)
                expected = {name: row[name] for name in replayed}
                self.assertEqual(replayed, {**expected, "proven": "no", "lower_bound": ""})
            self.assertEqual(tables["policy"], written["optimal-worst"])
            self.assertEqual(tables["policy_average"], written["optimal-average"])
