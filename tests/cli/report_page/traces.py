"""A trace supposes a secret. It never looks like the game in progress, and never changes it."""

import plain
from reports import PageTest, table
from support import BIRTHDAY

GAME = "[document.querySelector('#board').innerText, location.hash.match(/at=[^&]*/)?.[0]]"


class Traces(PageTest):
    def answer_for(self, secret):
        while self.page.texts(".reply"):
            self.page.click(f"#reply-{plain.score(self.page.text('#guess'), secret)}")

    def assert_nothing_is_called_found(self):
        self.assertNotRegex(self.page.evaluate("document.querySelector('#policy').innerText"),
                            "It is |Found")

    def test_it_shows_the_row_of_the_policy(self):
        self.open(BIRTHDAY, width=320, height=568)
        play = next(row for row in table(BIRTHDAY, "policy.csv") if row["secret"] == "0823")
        self.assertEqual(self.trace("23 August"), "If the date were 23 August (0823), "
                         f"optimal-worst would find it in {play['depth']} queries.")
        self.assertEqual(self.page.texts("#trace-path li"),
                         [f"{play[f'guess_{k + 1}']} would get {play[f'reply_{k + 1}']}"
                          for k in range(int(play["depth"]))])
        self.assert_nothing_is_clipped()

    def test_another_policy_does_not_answer_the_open_question(self):
        self.open(BIRTHDAY)
        self.answer_for("0704")
        self.assertEqual(self.page.text("#position"), "Is it 24 July (0724)?")
        asked = self.page.evaluate(GAME)
        for name in self.page.texts("#policy-choice b")[::-1]:
            self.choose_policy(name)
            self.assert_nothing_is_called_found()
            self.assertEqual(self.page.texts("#trace-path"), [])
        self.assertEqual(self.page.evaluate(GAME), asked)

    def test_after_a_finished_game_another_policy_is_traced_to_the_same_secret(self):
        self.open(BIRTHDAY)
        self.answer_for("0823")
        self.assertIn("It is 23 August", self.page.text("#position"))
        found = self.page.evaluate(GAME)
        self.choose_policy("first-possible")
        self.assertIn("(0823), first-possible would", self.page.text("#supposing"))
        self.assertEqual(self.page.texts("#trace-path code")[0], "0123")
        self.choose_policy("optimal-worst")
        self.assertEqual(self.page.evaluate(GAME), found)

    def test_no_way_into_a_trace_touches_the_game(self):
        ways = [lambda: self.page.click("#remaining button:last-child"),
                lambda: self.trace("23 May"),
                lambda: (self.trace("aug"), self.page.click("#suggestions button:first-child"))]
        for way in ways:
            self.open(BIRTHDAY, width=320, height=568)
            self.page.click("#reply-0H1B")
            game = self.page.evaluate(GAME)
            way()
            for _ in range(2):
                self.assertIn("If the date were", self.page.text("#supposing"))
                self.assert_nothing_is_called_found()
                self.assertEqual(self.page.evaluate(GAME), game)
                self.page.reload()
            self.page.click("#back")
            self.assertEqual(self.page.texts("#history li"), [])
            self.assertIn("130 dates left", self.page.text("#position"))

    def test_a_tap_brings_it_into_view_and_close_returns_to_the_game(self):
        self.open(BIRTHDAY, width=320, height=568)
        self.page.act("#remaining", "it.scrollIntoView()")
        self.page.tap("#remaining button:first-child")
        self.assertTrue(self.page.is_on_screen("#trace-path"))
        self.page.click("#close-trace")
        self.assertEqual(self.page.texts("#trace-path"), [])
        self.assertTrue(self.page.is_on_screen("#guess"))

    def test_a_date_is_never_read_as_another(self):
        self.open(self.analyze("day-first", "--day-first", "--first", "0123"))
        for text in ("3월4일", "3月4日", "4th of March", "2001-03-04", "March 4"):
            self.assertIn("4 March (0403)", self.trace(text), text)
        self.assertIn("not a day of the year", self.trace("29/2/2023"))
        self.assertNotIn("If the date", self.trace("10 2"))

    def test_a_list_that_fits_both_orders_is_not_read_as_dates(self):
        self.open(self.listed(["0304", "0403"], "--guesses", "secrets"))
        self.assertIn("is not a code", self.trace("3 April"))
