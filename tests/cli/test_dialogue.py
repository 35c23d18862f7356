"""The dialogue of hitblow assist and hitblow-solver, through a real pseudo-terminal."""

import contextlib
import os
import pty
import re
import subprocess

from rules import BIRTHDAYS, DATES, reply, score
from support import BIRTHS, HITBLOW, ROOT, SOLVER, CommandTest, rows, stepped_clock
from terminal import COLOUR, Terminal


class DialogueTest(CommandTest):
    COMMAND = []

    def start(self, *arguments, **environment):
        terminal = Terminal([*self.COMMAND, *arguments], **environment)
        self.addCleanup(terminal.close)
        return terminal

    def assert_promises_kept(self, terminal, queries):
        for played, (_, _, screen) in enumerate(terminal.steps):
            if promise := re.search(r"at most (\d+) more", screen):
                self.assertLessEqual(queries - played, int(promise[1]))


class Shared:
    """What both programs must do alike."""

    def test_a_whole_game(self):
        terminal = self.start()
        self.assertIn("I assume that it is one of the 130 dates", terminal.screen)
        self.assertIn("Is it 23 August (0823)?", terminal.answer("0823"))
        left = BIRTHDAYS
        for guess, counts, screen in terminal.steps:
            self.assertIn(f"{len(left)} dates left, at most ", screen)
            self.assertEqual("a probe" in screen, guess not in left)
            left = [date for date in left if score(guess, date) == counts]
        self.assert_promises_kept(terminal, len(terminal.steps))
        self.assertIn(f"Found in {len(terminal.steps)} quer", terminal.type("yes"))
        self.assertEqual(terminal.process.wait(), 0)

    def test_what_cannot_be_a_reply_is_asked_again(self):
        terminal = self.start()
        opening = terminal.guess()
        for typed, phrase in [("3 1", "3H1B is impossible"), ("2 3", "2H3B is impossible"),
                              ("what", "not a reply"), ("undo", "nothing to undo"),
                              ("fix 1 0 0", "no reply 1"), ("fix", "as in fix 1"),
                              ("help", "fix N REPLY"), ("", "")]:
            self.assertIn(phrase, terminal.type(typed))
            self.assertIsNone(terminal.guess())
        self.assertIn("Guess 2", terminal.type("{}h{}B".format(*score(opening, "0823"))))

    def test_undo(self):
        terminal = self.start()
        opening = terminal.guess()
        terminal.type("1 0")
        self.assertIn("130 dates left", terminal.type("undo"))
        self.assertEqual(terminal.guess(), opening)
        self.assertIn("(0823)?", terminal.answer("0823"))

    def test_list(self):
        terminal = self.start()
        opening = terminal.guess()
        terminal.type("0 1")
        listed = re.findall(r"\d{4}", terminal.type("list").partition("Still possible")[2])
        self.assertEqual(listed, [date for date in BIRTHDAYS if score(opening, date) == (0, 1)])

    def test_a_mistyped_reply_is_named_and_can_be_fixed(self):
        terminal = self.start()
        opening = terminal.guess()
        hits, blows = score(opening, "0823")
        terminal.type(f"{hits} {blows + 1}")
        if "Is it" in terminal.answer("0823"):
            terminal.type("no")
        self.assertIn("fits all the replies", terminal.screen)
        self.assertIn(f"reply 1 ({hits}H{blows + 1}B to {opening})", terminal.screen)
        correction = f"fix 1 {hits}H{blows}B"
        self.assertIn(f"{correction}  ->", terminal.screen)
        terminal.type(correction)
        self.assertIn("(0823)?", terminal.answer("0823"))

    def test_no_reply_is_blamed_where_several_could_be_wrong(self):
        terminal = self.start()
        terminal.answer("0124")
        screen = terminal.type("no")
        steps = [(guess, counts) for guess, counts, _ in terminal.steps]
        fixes = set()
        for date in BIRTHDAYS:
            wrong = [(number, "{}H{}B".format(*score(guess, date)))
                     for number, (guess, counts) in enumerate(steps, 1)
                     if score(guess, date) != counts]
            fixes.update(wrong if len(wrong) == 1 else [])
        *others, last = sorted({str(number) for number, _ in fixes})
        self.assertIn(f"Any one of replies {', '.join(others)} and {last} could be wrong", screen)
        self.assertEqual({(int(number), fixed) for number, fixed
                          in re.findall(r"fix (\d) (\w+)", screen)}, fixes)

    def test_a_date_outside_the_assumption(self):
        for secret, advice in [("1225", "--game dates  [^:]*1225"),
                               ("2308", "--day-first  [^:]*2308")]:
            terminal = self.start()
            if "Is it" in terminal.answer(secret):
                terminal.type("no")
            self.assertRegex(terminal.screen, "hitblow assist " + advice)

    def test_no_can_be_taken_back(self):
        terminal = self.start()
        terminal.answer("0823")
        self.assertIn("answer yes or no", terminal.type("perhaps"))
        self.assertIn("No other date", terminal.type("n"))
        self.assertIn("Is it 23 August", terminal.type("back"))

    def test_quit(self):
        terminal = self.start()
        terminal.type("quit")
        self.assertEqual(terminal.process.wait(60), 0)

    def test_control_d(self):
        terminal = self.start()
        # libedit prompts just before it changes the terminal's mode, which turns a pending Ctrl-D
        # into a zero byte. Ctrl-U clears that for the next try.
        for _ in range(60):
            with contextlib.suppress(subprocess.TimeoutExpired):
                os.write(terminal.ours, b"\x15\x04")
                terminal.process.wait(0.5)
                break
        self.assertEqual(terminal.process.poll(), 0)

    def test_colour_only_where_it_is_wanted(self):
        self.assertRegex(self.start().raw, COLOUR)
        self.assertNotRegex(self.start(NO_COLOR="1").raw, COLOUR)
        self.assertNotRegex(self.start(TERM="dumb").raw, COLOUR)
        piped = subprocess.check_output([*self.COMMAND, *self.PIPED], input="1 1\n", text=True)
        self.assertIn("Guess 2", piped)
        self.assertNotIn("\x1b", piped)


class Solver(Shared, DialogueTest):
    COMMAND = [SOLVER]
    PIPED = ["--protocol", "human"]

    def test_every_date(self):
        for secret in BIRTHDAYS:
            terminal = self.start()
            self.assertIn(f"({secret})?", terminal.answer(secret))
            self.assert_promises_kept(terminal, len(terminal.steps))
            self.doCleanups()

    def test_own_guesses_are_for_assist(self):
        self.assertIn("hitblow assist", self.start().type("0123=1H2B"))

    def test_the_contest_protocol_at_a_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        os.write(ours, b"1\n-1 -1\n")
        sent = subprocess.check_output([SOLVER, "--protocol", "yukicoder"], stdin=theirs)
        self.assertRegex(sent, rb"^\? \d{4}\n$")


class Assist(Shared, DialogueTest):
    COMMAND = [HITBLOW, "assist"]
    PIPED = []

    def test_a_guess_of_ones_own(self):
        terminal = self.start("--game", "dates")
        self.assertIn("the 366 dates", terminal.screen)
        self.assertIn("has 3 symbols", terminal.type("123=0 0"))
        left = [date for date in DATES if score("0123", date) == score("0123", "1225")]
        self.assertIn(f"{len(left)} dates left", terminal.type(f"0123 = {reply('0123', '1225')}"))
        self.assertIn("Is it 25 December (1225)?", terminal.answer("1225"))

    def assert_follows(self, policy, mark, *options):
        plays = rows(policy.read_text())
        for play in plays[::len(plays) // 3 + 1] + [max(plays, key=lambda row: row["depth"])]:
            # The closing question takes the place of a last guess at the only secret left.
            steps = range(1, int(play["depth"]) + 1)
            said = self.hitblow("assist", *options, env=stepped_clock(),
                                input="".join(play[f"reply_{n}"] + "\n" for n in steps)).stdout
            proposed = re.findall(r"Guess \d+: (\w+)(  \((?:heuristic|your policy)\))?", said)
            self.assertGreaterEqual(len(proposed), len(steps) - (play["goal"] == "hit"))
            self.assertEqual(proposed, [(play[f"guess_{n}"], mark) for n in steps][:len(proposed)])

    def test_presets_follow_their_proven_policies(self):
        for game in ["birthday", "dates", "bulls-cows", "mastermind"]:
            with self.subTest(game):
                self.assert_follows(ROOT / "results" / game / "policy.csv", "", "--game", game)

    def test_so_does_the_weighted_game(self):
        self.assert_follows(ROOT / "results" / "birthday-weighted" / "policy.csv", "",
                            "--weights", BIRTHS)

    def test_a_cap_chooses_among_the_kept_policies(self):
        for cap, name in (5, "policy.csv"), (6, "policy_average.csv"):
            self.assert_follows(ROOT / "results" / "mastermind" / name, "", "--game=mastermind",
                                "--max-depth", cap)

    def test_a_kept_policy_without_a_proof_is_played_and_marked(self):
        plays = rows((ROOT / "results" / "mastermind-5x8" / "policy.csv").read_text())
        worst = max(int(play["depth"]) for play in plays)
        screen = self.start("--game=mastermind", "--length=5", "--symbols=8").screen
        self.assertIn(f"at most {worst} more queries.\n"
                      f"Guess 1: {plays[0]['guess_1']}  (heuristic)", screen)

    def test_the_day_may_come_first(self):
        terminal = self.start("--game=dates", "--day-first")
        self.assertIn("25 December (2512)?", terminal.answer("2512"))
        [play] = [row for row in rows((ROOT / "results" / "dates" / "policy.csv").read_text())
                  if row["secret"] == "1225"]
        self.assertEqual([guess[2:] + guess[:2] for guess, _, _ in terminal.steps],
                         [play[f"guess_{n + 1}"] for n in range(int(play["depth"]))])
        self.assertNotIn("heuristic", terminal.raw)

    def test_a_changed_preset_does_not(self):
        terminal = self.start("--guesses", "possible")
        self.assertIn(terminal.guess(), BIRTHDAYS)

    def test_a_given_policy_is_followed_for_as_long_as_the_player_does(self):
        policy = self.folder / "poor.csv"
        self.hitblow("policy", "--game=dates", "--strategy=first-possible", "--out", policy)
        self.assert_follows(policy, "  (your policy)", "--policy", policy)
        terminal = self.start("--policy", policy)
        self.assertNotIn("your policy", terminal.type(f"0234={reply('0234', '1225')}"))
        self.assertIn("(1225)?", terminal.answer("1225"))
        policy.write_text(policy.read_text().replace("3H0B", "2H0B", 1))
        self.hitblow("assist", "--policy", policy, input="", status=1)

    def test_a_small_position_is_played_exactly(self):
        game = ["--game", "mastermind", "--length", 2, "--symbols", 4]
        best = rows(self.hitblow("policy", *game).stdout)[0]
        screen = self.start(*game).screen
        self.assertIn("at most {worst} more queries.\nGuess 1: {first_guess}".format(**best),
                      screen)
        self.assertNotIn("heuristic", screen)

    def test_the_largest_game_is_played_by_heuristics(self):
        terminal = self.start("--game", "mastermind", "--symbols", 16)
        self.assertIn("(heuristic)", terminal.screen)
        self.assertIn("Is it f00d?", terminal.answer("f00d"))
        queries = len(terminal.steps) + (terminal.steps[-1][0] != "f00d")
        self.assert_promises_kept(terminal, queries)
        self.assertIn(f"Found in {queries} queries", terminal.type("4 0"))

    def test_a_huge_game_whose_secrets_cannot_all_be_guessed(self):
        terminal = self.start("--game=mastermind", "--symbols=16", "--guesses=distinct",
                              "--goal=identify")
        self.assertIn("(heuristic)", terminal.screen)
        self.assertEqual(len(set(terminal.guess())), 4)

    def test_a_list_of_words(self):
        terminal = self.start("--secrets", self.write("words.txt", "cat\ncot\ndog\ngod\nact\n"))
        self.assertIn("one of the 5 in your list", terminal.screen)
        self.assertIn("Is it god?", terminal.answer("god"))
        self.assertIn("not among my 5", terminal.type("no"))

    def test_line_editing(self):
        if b"libedit" not in HITBLOW.read_bytes():
            self.assertFalse(os.environ.get("HITBLOW_REQUIRE_ALL"), "built without libedit")
            self.skipTest("built without libedit")
        terminal = self.start("--game", "mastermind", "--symbols", 3)
        left, up = "\x1b[D", "\x1b[A"
        self.assertIn("3H1B is impossible", terminal.type(f" 1{2 * left}3"))
        self.assertIn("3H1B is impossible", terminal.type(up))
