"""The page's advice and grades, against the command line's and against a plain scorer."""

import re

import plain
import rules
from pages import WORD_GAME, WORDS, LiveTest
from support import rows

SMALL = ["--game", "mastermind", "--length", 3, "--symbols", 4]


class Games(LiveTest):
    def ranked(self, *options):
        return {row["guess"]: row for row in rows(self.hitblow("rank", *options).stdout)}

    def test_only_a_best_guess_is_called_proven(self):
        weights = self.write("counts", "".join(f"{word} {n * n}\n" for n, word in enumerate(WORDS)))
        words = ["--secrets", self.write("words", "\n".join(WORDS)), *WORD_GAME]
        for game in (SMALL, [*SMALL, "--consistent"], [*SMALL, "--replies", "hits"],
                     [*words, "--hard"], [*words, "--weights", weights]):
            with self.subTest(game):
                figures = {guess: (int(row["worst"]), int(row["total"]))
                           for guess, row in self.ranked(*game).items()}
                best = min(figures.values())
                self.open_page(*game)
                self.assertEqual(figures[self.best_guess()], best)
                self.assertIn(f"at most {best[0]} more", self.position())
                order = sorted(figures, key=figures.get)
                for guess in order[:2] + order[-1:]:
                    self.put(guess)
                    self.page.wait_for("document.querySelector('#position').innerText"
                                       ".includes('at most')")
                    if figures[guess] == best:
                        self.page.wait_for("document.querySelector('#standing .proven')")
                    else:
                        self.page.wait_for("document.querySelector('#position').innerText"
                                           f".includes('at most {figures[guess][0]}')")
                        self.assertEqual(self.page.texts("#standing .proven"), [])

    def test_a_date_that_repeats_a_digit_is_asked_about_and_found(self):
        self.open_page("--game", "birthday")
        self.answer_for("0704")
        self.assertEqual(self.position(), "Is it 24 July (0724)?")
        self.page.click("#no")
        self.assertEqual(self.position(), "No other date that I know fits all the replies.")
        self.page.click("[data-wider=MMDD]")
        self.assertNotIn("0724", self.page.texts("#remaining code"))
        self.answer_for("0704")
        self.assertRegex(self.position(), r"(Is it|It is) 4 July \(0704\)")

    def test_a_wrong_reply_is_found_and_mended(self):
        steps = [("3517", "0H2B"), ("5120", "1H2B"), ("0431", "0H1B")]
        self.open_page("--game", "birthday")
        for guess, reply in steps:
            self.put(guess)
            self.answer(reply)
        mends = set()
        for date in rules.BIRTHDAYS:
            misses = [f"{n} {plain.score(guess, date)}" for n, (guess, reply) in enumerate(steps, 1)
                      if plain.score(guess, date) != reply]
            mends |= set(misses) if len(misses) == 1 else set()
        offered = set(self.page.each("[data-mend]", "it.dataset.mend"))
        self.assertLess(offered, mends)
        self.assertIn(f"{len(mends - offered)} less likely", self.page.text("#help"))
        self.assertIn("25 December (1225)", self.page.text("[data-wider=MMDD]"))
        self.page.click("[data-mend='3 1H0B']")
        self.assertEqual(self.position(), "Is it 25 July (0725)?")
        self.page.click("#mend-1")
        self.answer("1H1B")
        self.assertEqual(self.page.texts("#history code"), ["1H1B", "1H2B", "1H0B"])
        self.page.click("#restart")
        self.page.click("#back")
        self.assertEqual(len(self.page.texts("#history li")), 3)

    def test_hard_mode_and_words_beyond_the_answers(self):
        self.open_page("--secrets", self.write("answers", "\n".join(WORDS[:7])), *WORD_GAME,
                       "--guesses", self.write("guesses", "\n".join(WORDS)), "--hard")
        self.put("batch")
        self.submit("#typed-reply", "bgggg")
        self.put("chump")
        self.assertIn("breaks hard mode", self.page.text("#remarks"))
        self.page.click("#restart")
        self.answer_for("slate", rules.marks)
        self.page.click("[data-wider=guesses]")
        self.assertEqual(self.answer_for("slate", rules.marks)[-1], "slate")

    def test_a_cap_that_cannot_be_kept_is_admitted(self):
        self.open_page("--secrets", self.write("answers", "\n".join(WORDS[:7])), *WORD_GAME,
                       "--max-depth", 3)
        self.guess()
        self.assertIn("no way to be sure of finishing within 3", self.page.text("#remarks"))
        self.assertEqual(self.page.text("#standing"), "not proven")
        self.assertEqual(self.position(), "7 words left.")

    def test_under_a_cap_a_slow_search_is_waited_for(self):
        self.open_page()
        self.page.evaluate("window.holding = true")
        self.paste_words(WORDS)
        self.page.wait_for("document.querySelector('#remarks').innerText.includes('No sure way')")
        self.assertEqual(self.page.evaluate("history.state.games.now.assist.guess"), "")
        self.assertEqual(self.page.text("#guess").strip(), "")
        self.assertEqual(self.page.each("#remarks", "it.scrollHeight - it.clientHeight"), [0])
        self.release_findings()
        self.assertIn(self.guess(), WORDS)
        self.assertEqual(self.page.text("#standing"), "proven best")

    def test_a_slow_device_gets_no_guess_that_loses(self):
        # In hard mode, a guess at one of the first seven can leave them to be tried one by one.
        self.page.call("Emulation.setCPUThrottlingRate", rate=6)
        self.addCleanup(self.page.call, "Emulation.setCPUThrottlingRate", rate=1)
        game = ["--secrets", self.write("words", "\n".join(WORDS)), *WORD_GAME, "--hard"]
        worsts = {guess: int(row["worst"]) for guess, row in self.ranked(*game).items()}
        cap = min(worsts.values())
        self.assertGreater(max(worsts.values()), cap)
        self.open_page(*game, "--max-depth", 99)
        self.page.click("#games")
        self.page.type("#limit", str(cap))
        self.page.evaluate("window.holding = true")
        self.page.click("#start-assist")
        self.page.wait_for("document.querySelector('#remarks').innerText.includes('No sure way')")
        self.assertEqual(self.page.text("#guess").strip(), "")
        self.release_findings()
        self.assertEqual(worsts[self.guess()], cap)
        for secret in WORDS[3], WORDS[6]:
            self.assertLessEqual(len(self.answer_for(secret, rules.marks)), cap)
            self.page.click("#restart")

    def test_it_says_when_the_guesses_are_spent(self):
        self.open_page("--secrets", self.write("words", "\n".join(WORDS[:4])), *WORD_GAME,
                       "--max-depth", 2)
        for made, guess in enumerate(WORDS[:3], 1):
            self.put(guess)
            self.submit("#typed-reply", "bgggg")
            self.guess()
            self.assertEqual("used the 2 queries allowed" in self.page.text("#remarks"), made > 1)

    def test_a_hint_is_graded_as_a_best_guess(self):
        self.open_page(*SMALL, "--max-depth", 4)
        self.page.click("#to-play")
        while self.page.texts("#own-guess"):
            self.page.click("#hint")
            self.page.wait_for("document.querySelector('#better')?.innerText.match(/^(Pro|The)/)")
            self.page.click("#better")
            self.page.click("#use-guess")
        self.assertEqual(self.page.text("#score"), "Every guess was a best one.")

    def test_a_given_policy_is_followed_and_never_called_proven(self):
        self.hitblow("policy", *SMALL, "--strategy", "first-possible", "--out", "mine.csv")
        play = rows((self.folder / "mine.csv").read_text())[-1]
        self.open_page("--policy", "mine.csv")
        self.assertEqual(self.page.text("#standing"), "your policy")
        self.assertEqual(self.answer_for(play["secret"]),
                         [play[f"guess_{k + 1}"] for k in range(int(play["depth"]))])

    def test_a_large_game_gets_a_guess_that_then_stays(self):
        self.open_page("--game", "mastermind", "--length", 5, "--symbols", 7)
        self.page.wait_for("document.querySelector('#standing').innerText")
        first = self.page.text("#guess")
        self.assertEqual(self.page.text("#standing"), "not proven")
        self.page.wait_for("document.querySelector('#position').innerText.includes('at most') || "
                           "document.querySelector('#better')")
        self.assertEqual(self.page.text("#guess"), first)
        self.answer("5H0B")
        self.assertEqual(self.position(), f"It is {first}, after 1 query.")

    def test_pegs_have_their_real_colours_in_both_schemes(self):
        for scheme in ("light", "dark"):
            self.open_page(scheme=scheme)
            self.start("mastermind")
            pegs = self.page.each("#reply-1H2B i", "getComputedStyle(it).backgroundColor")
            self.assertEqual(pegs, ["rgb(0, 0, 0)"] + ["rgb(255, 255, 255)"] * 2)
            self.assertRegex(self.page.each("#reply-1H2B", "it.ariaLabel")[0],
                             "^1 black peg, 2 white pegs")
            self.page.click("#own")
            for colour in ("black", "white", "yellow", "yellow"):
                self.page.click(f"[data-symbol={colour}]")
            self.page.click("#use-guess")
            self.assertEqual(self.guess(), "black-white-yellow-yellow")
            self.answer("0H0B")
            self.assertIn("81 secrets left", self.page.text("#spoken"))
            self.assert_nothing_is_clipped()

    def test_a_board_that_is_too_large_is_refused(self):
        self.open_page()
        self.page.click("[name=kind][value=mastermind]")
        for pegs in ("7", "8"):
            self.page.choose("[name=pegs]", pegs)
            self.start("mastermind")
            self.assertIn("up to 262,144", self.page.text("#choice-fault"))

    def test_a_keyboard_is_enough(self):
        self.open_page("--game", "birthday")
        self.guess()
        self.page.act("#reply-0H0B", "it.focus()")
        for key in ("Tab", "Enter"):
            self.page.press(key)
        self.assertEqual(self.page.each(":focus", "it.id"), ["reply-0H1B"])
        self.assertIn(f"Guess 2 {' '.join(self.guess())} proven best", self.page.text("#spoken"))
        self.submit("#typed-reply", "3 1")
        self.assertTrue(self.page.each("#typed-reply", "it.validationMessage")[0])
        self.submit("#typed-reply", "4 0")
        self.assertEqual(self.page.each(":focus", "it.id"), ["stage"])

    def test_grades_are_those_of_the_command_line(self):
        self.open_page(*SMALL)
        self.page.click("#to-play")
        secret = self.page.evaluate("history.state.games.now.play.secret")
        guesses = [guess for guess in ("000", "111", "012") if guess != secret] + [secret]
        for guess in guesses:
            self.page.reload()
            self.submit("#own-guess", guess)
        self.assertEqual(self.guess(), secret)
        self.assertEqual(self.page.texts("#history .said code"),
                         [plain.score(guess, secret) for guess in guesses])
        card = self.hitblow("play", *SMALL, "--secret", secret, input="\n".join(guesses)).stdout
        costs = [re.search(r"\d\.\d{4}|A best guess", text)[0].replace("A best guess", "0.0000")
                 for text in self.page.texts(".grade")]
        self.assertEqual(costs, re.findall(r"^ +\d\. .* (\d\.\d{4})$", card, re.M))
        self.assertIn(self.page.text("#score"), card)

    def test_a_hint_a_barred_guess_and_running_out(self):
        self.open_page("--game", "bulls-cows", "--max-depth", 7)
        self.page.click("#to-play")
        self.submit("#own-guess", "1123")
        self.assertIn("not among the guesses", self.page.text("#guess-fault"))
        self.page.click("#hint")
        self.guess()
        self.assertRegex(self.page.text("#better"), r"^Proven best: use \d{4}$")
        self.open_page(*SMALL, "--max-depth", 1)
        self.page.click("#to-play")
        secret = self.page.evaluate("history.state.games.now.play.secret")
        self.submit("#own-guess", "000" if secret != "000" else "111")
        self.assertEqual(self.position(), f"You have no queries left. It was {secret}.")

    def test_a_game_saved_by_the_first_version_opens(self):
        self.open_page()
        self.page.evaluate("""history.replaceState({
            version: 1, page: "[]", choosing: false, maxDepth: 0, mode: "assist",
            spec: {preset: "mastermind", pool: "all", goal: "hit", replies: "counts", length: 2,
                   alphabet: [{name: "red"}, {name: "blue"}], separator: "-"},
            assist: {moves: ["00.1H0B"], guess: "10"}}, "")""")
        self.page.reload()
        self.assertEqual(self.guess(), "blue-red")
        self.assertEqual(self.page.texts("#remaining code"), ["red-blue", "blue-red"])
