"""assist and play under a cap, beyond the list of secrets, and while the person thinks."""

import itertools
import math
import random
import re

from plain import PlainGame, score, split
from support import HITBLOW, CommandTest, rows, stepped_clock
from terminal import Terminal

CODES = ["".join(code) for code in itertools.product("012", repeat=3)]
LOOK_ALIKES = "batch catch hatch latch match patch".split()


class AdviceTest(CommandTest):
    def talk(self, command, lines, *options, status=0):
        return self.hitblow(command, *options, status=status, env=stepped_clock(),
                            input="".join(f"{line}\n" for line in lines)).stdout

    def listed(self, secrets, guesses, *options):
        return ["--secrets", self.write("secrets.txt", "\n".join(secrets)),
                "--guesses", self.write("guesses.txt", "\n".join(guesses)), *options]

    def words(self, *others):
        return self.listed(LOOK_ALIKES, [*LOOK_ALIKES, *others], "--replies=places", "--goal=hit")


class Cap(AdviceTest):
    def test_assist_and_play_agree_with_the_definition(self):
        risks = hopeless = 0
        for seed in range(24):
            draw = random.Random(seed)
            game = PlainGame(draw.sample(CODES, 10), CODES, ["hit", "identify"][seed % 2])
            cap = min(game.least_worst(game.secrets, guess) for guess in game.useful(game.secrets))
            cap -= seed % 3 == 0 and cap > 2
            (least, worst), best = game.best(game.secrets, cap)
            keeps_cap = least < math.inf
            if not keeps_cap:
                (least, _), best = game.best(game.secrets, game.no_cap)
            mine = draw.choice(game.useful(game.secrets))
            total = game.value(game.secrets, mine, cap)[0]
            risky = keeps_cap and total == math.inf
            if total == math.inf:
                total = game.value(game.secrets, mine, game.no_cap)[0]
            options = self.listed(game.secrets, CODES, "--goal", game.goal, "--max-depth", cap)
            with self.subTest(seed):
                promise = (f", at most {worst} more queries." if keeps_cap else
                           f".\nI know no way to be sure of finishing within {cap}.")
                self.assertIn(f"secrets left{promise}\nGuess 1: {best}",
                              self.talk("assist", [], *options))
                said = self.talk("play", ["hint", mine], *options, "--time-limit=200",
                                 "--secret", game.secrets[0])
                self.assertIn(f"Try {best}", said)
                loss = max(total - least, 0)
                self.assertRegex(said, f"{best if loss or risky else mine} +{loss / 10:.4f}"
                                 + ("  .risked" if risky else "\n"))
            risks += risky
            hopeless += not keeps_cap
        self.assertTrue(risks and hopeless)

    def test_the_cap_counts_the_queries_already_made(self):
        game = [*self.words("climb", "zzzzz"), "--max-depth=4"]
        self.assertNotIn("no way", self.talk("assist", ["zzzzz=bbbbb"], *game))
        self.assertIn("no way", self.talk("assist", 2 * ["zzzzz=bbbbb"], *game))

    def test_the_last_query_is_no_probe(self):
        said = self.talk("assist", [], *self.words("climb"), "--max-depth=1")
        self.assertIn("Guess 1: batch\n", said)

    def test_play_ends_at_the_cap(self):
        said = self.talk("play", LOOK_ALIKES, *self.words(), "--max-depth=2", "--secret=hatch")
        self.assertIn("no queries left.\nThe secret was hatch.\n\nGrading", said)

    def test_naming_the_secret_is_still_free(self):
        game = PlainGame(["000", "111"], CODES, "identify")
        self.assertEqual(split(game.secrets, "001")[score("001", "111")], ("111",))
        said = self.talk("play", ["001", "111"], *self.listed(game.secrets, CODES), "--max-depth=1",
                         "--secret=111")
        self.assertIn("Found in 1 query", said)

    def test_a_policy_past_the_cap_is_refused(self):
        self.hitblow("policy", "--strategy=first-possible", "--out=poor.csv")
        self.talk("assist", [], "--policy=poor.csv", "--max-depth=5", status=1)


class OwnGuesses(AdviceTest):
    def test_a_date_is_typed_as_in_play_and_on_the_page(self):
        self.assertIn("1. 0823  1H0B", self.talk("assist", ["23rd of August = 1 0", "list"]))


class OtherGuesses(AdviceTest):
    def setUp(self):
        super().setUp()
        self.game = self.words("climb", "natch", "ratch", "watch", "zzzzz")

    def test_the_game_goes_on_among_them(self):
        said = self.talk("assist", ["climb=ybbbb", "patch=bgggg", "no", "more", "list",
                                    "natch=bgggg", "ratch=bgggg", "yes"], *self.game)
        self.assertIn("more  ->  natch  ratch  watch\n", said)
        self.assertIn("Still possible:\n  natch  ratch  watch\n", said)
        self.assertRegex(said, "Is it watch.\nyes or no> Found in 5 queries")

    def test_neither_denied_secret_comes_back(self):
        lines = ["climb=ybbbb", "patch=bgggg", "no", "more", "natch=bgggg", "ratch=bgggg", "no"]
        said = self.talk("assist", [*lines, "more", *5 * ["undo"]], *self.game)
        self.assertEqual(re.findall(r"Is it (\w+)", said), ["hatch", "watch", "watch", "hatch"])
        self.assertIn("fix, undo or quit> Nothing fits", said)

    def test_a_fix_leads_back_to_the_list(self):
        said = self.talk("assist", ["zzzzz=ggggb", "more", "fix 1 gbbbb", "undo", "undo",
                                    "nnnnn=gbbbb", "more", "fix 1 bbbbb"],
                         *self.game)
        self.assertEqual(said.count("more  ->"), 1)
        self.assertRegex(said, "(?s)Is it natch.*6 secrets left")


class Thinking(AdviceTest):
    # It is not in the book, no heuristic finds its best opening, and it is soon proven.
    GAME = ["--guesses=all"]

    def test_a_better_guess_is_announced_and_taken_only_on_request(self):
        [best] = rows(self.hitblow("policy", *self.GAME).stdout)
        # The slowest clock on which the wait ends before the best opening is found. The thinking
        # behind the prompt lasts fifty times as long.
        for step in (1e-4 * 2 ** power for power in range(12)):
            terminal = Terminal([HITBLOW, "assist", *self.GAME], OMP_NUM_THREADS="1",
                                **stepped_clock(step))
            self.addCleanup(terminal.close)
            if terminal.guess() != best["first_guess"]:
                break
        first = terminal.guess()
        self.assertNotEqual(first, best["first_guess"])
        terminal.wait_for("found a better guess")
        terminal.type("0 0")
        self.assertIn(f"1. {first}  0H0B", terminal.type("list"))
        self.assertIn(f"Guess 1: {first}", terminal.type("undo"))
        while "(heuristic)" in terminal.type(""):
            terminal.wait_for("found a better guess|proven best")
        self.assertIn("at most {worst} more queries.\nGuess 1: {first_guess}".format(**best),
                      terminal.screen)
        self.assertIn(f"type {first}=REPLY", terminal.raw)

    def test_quitting_does_not_wait_for_the_search(self):
        terminal = Terminal([HITBLOW, "assist", "--game=mastermind", "--symbols=12"])
        self.addCleanup(terminal.close)
        self.assertIn("looking for a better guess", terminal.screen)
        terminal.type("quit")
        self.assertEqual(terminal.process.wait(40), 0)
