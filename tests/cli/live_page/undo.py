"""Each action can be undone, and Undo undoes the last one."""

from pages import WORD_GAME, WORDS, LiveTest
from support import BIRTHDAY

SEEN = "[document.title, ...['#guess', '#turn', '#history', '#listed'].map(" \
       "it => document.querySelector(it).textContent)]"


class Undo(LiveTest):
    def seen(self):
        self.guess()
        return self.page.evaluate(SEEN)

    def assert_undone_in_order(self, *actions):
        before = []
        for action in actions:
            before.append(self.seen())
            action()
            self.assertNotEqual(self.seen(), before[-1])
        self.page.reload()
        for seen in reversed(before):
            self.page.click("#back")
            self.assertEqual(self.seen(), seen)
        self.assertEqual(self.page.each("#back", "it.ariaDisabled"), ["true"])

    def tap(self, *selectors):
        return lambda: [self.page.click(selector) for selector in selectors]

    def test_on_the_page(self):
        self.open_page("--game", "birthday")
        self.assert_undone_in_order(
            self.tap("#reply-0H2B"), lambda: self.put("0704"), self.tap("#mend-1", "#reply-0H1B"),
            self.tap("#reply-3H0B"), self.tap("#no"), self.tap("[data-wider=MMDD]"),
            self.tap("#restart"), lambda: self.put("0123"), self.tap("#better"),
            self.tap("#reply-1H1B"),
            self.tap("#games", "[name=kind][value=mastermind]", "#start-assist"),
            self.tap("#to-play"), lambda: self.submit("#own-guess", "red red red green"))

    def test_giving_up_and_a_new_game(self):
        self.open_page("--game", "birthday")
        self.assert_undone_in_order(self.tap("#to-play"), lambda: self.submit("#own-guess", "9876"),
                                    self.tap("#give-up"), self.tap("#again"))

    def test_in_the_report(self):
        self.open(BIRTHDAY)
        self.assert_undone_in_order(
            lambda: self.choose_policy("first-possible"), self.tap("#reply-1H1B"),
            lambda: self.put("0704"), self.tap("#mend-1", "#reply-1H2B"), self.tap("#reply-1H1B"),
            self.tap("#restart"))

    def test_a_game_from_a_link_is_taken_back_move_by_move(self):
        self.open(BIRTHDAY, "#board?at=3517.0H1B&guess=0704&own=guess")
        self.page.click("#back")
        self.assertEqual(len(self.page.texts("#history li")), 1)
        self.assertNotEqual(self.guess(), "0704")
        self.page.click("#back")
        self.assertEqual((self.guess(), self.page.texts("#history li")), ("3517", []))

    def test_a_mend_or_another_policy_keeps_a_guess_of_ones_own(self):
        for begin in lambda: self.open_page("--game", "birthday"), lambda: self.open(BIRTHDAY):
            begin()
            self.answer("0H2B")
            self.put("0704")
            self.tap("#mend-1", "#reply-0H1B")()
            self.assertEqual(self.guess(), "0704")
        for name in "first-possible", "optimal-worst":
            self.choose_policy(name)
            self.assertEqual(self.guess(), "0704")
        self.answer("1H1B")
        for name in "first-possible", "optimal-worst":
            self.choose_policy(name)
            self.assertEqual(self.page.texts("#history .tiles"), ["3517", "0704"])

    def test_help_me_goes_on_with_the_same_game(self):
        self.open_page()
        self.start("bulls-cows")
        self.answer("0H2B")
        seen = self.seen()
        self.tap("#games", "#start-assist")()
        self.assertEqual(self.seen(), seen)

    def test_a_page_keeps_its_own_lists_and_takes_hard_mode(self):
        self.open_page("--secrets", self.write("words", "\n".join(WORDS)), *WORD_GAME)
        self.put("batch")
        self.submit("#typed-reply", "bgggg")
        self.tap("#games", "#own-hard", "#start-assist")()
        self.put("chump")
        self.assertIn("breaks hard mode", self.page.text("#remarks"))
        self.page.click("#games")
        self.start("mastermind")
        self.page.reload()
        self.page.click("#games")
        self.start("own")
        self.assertEqual(self.page.texts("#remaining code"), sorted(WORDS))

    def test_a_reply_given_while_the_page_thinks_is_kept(self):
        self.open_page()
        self.page.evaluate("window.holding = true")
        self.paste_words(WORDS)
        self.page.click("#marks button:first-child")
        self.submit("#typed-reply", "bgbbb")
        self.assertIn("no guess to answer yet", self.page.text(".caption"))
        self.release_findings()
        guess = self.guess()
        self.assertEqual(self.page.texts("#marks small"), list("ybbbb"))
        self.page.press("Enter")
        self.assertEqual(self.page.texts("#history .tiles"), [guess, "bgbbb"])
