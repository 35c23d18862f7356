"""Replies as people give them."""

from pages import WORD_GAME, WORDS, LiveTest


class Replies(LiveTest):
    def open_words(self, *options):
        self.open_page("--secrets", self.write("words", "\n".join(WORDS)), *WORD_GAME, *options)

    def slips(self):
        self.assertIn("impossible", self.page.text("#doubt"))
        self.assertTrue(self.page.is_on_screen("[data-slip]:first-of-type"))
        return self.page.each("[data-slip]", "it.dataset.slip")

    def test_marks_that_no_word_gives_are_asked_again(self):
        self.open_words()
        self.put("catch")
        self.submit("#typed-reply", "ygggg")
        self.assertEqual((self.slips(), self.page.texts("#history li")), (["bgggg", "ggggg"], []))
        self.page.press("Escape")
        self.page.click("#marks button:nth-child(4)")
        self.page.click("#enter-marks")
        self.assertEqual(self.slips(), ["ybbbb"])
        self.page.click("#retry")
        self.assertEqual(self.page.texts("#marks small"), list("bbbyb"))
        self.submit("#typed-reply", "ygggg")
        self.page.press("Enter")
        self.page.click("#mend-1")
        self.submit("#typed-reply", "ggggy")
        self.assertIn("ggggg", self.slips())
        self.assertEqual(self.page.texts("#history .tiles"), ["catch", "bgggg"])

    def test_so_are_counts(self):
        self.open_page("--game", "mastermind")
        self.put("1111")
        self.answer("0H1B")
        self.assertEqual(self.slips(), ["0H0B", "1H0B"])
        self.page.click("[data-slip='1H0B']")
        self.assertEqual(self.page.texts("#history .said code"), ["1H0B"])

    def test_a_winning_reply_wins(self):
        self.open_words()
        self.put("adieu")
        self.submit("#typed-reply", "ggggg")
        self.assertEqual(self.position(), "It is adieu, after 1 query.")
        self.assertEqual(self.page.text("#remarks"), "It is not on my list.")

    def test_it_wins_even_once_nothing_fits(self):
        self.open_words()
        for guess, reply in ("blimp", "bbbbb"), ("crane", "bbbbb"), ("fudgy", "ggggg"):
            self.put(guess)
            self.submit("#typed-reply", reply)
        self.assertEqual(self.position(), "It is fudgy, after 3 queries.")
        self.page.click("#back")
        self.page.click("#better")
        self.assertEqual(self.page.text("#turn"), "Nothing fits")

    def test_notations(self):
        self.open_page("--game", "bulls-cows", "--length", 3, "--alphabet", "1-9")
        self.guess()
        self.submit("#typed-reply", "2B")
        self.assertIn("0H2B", self.page.each("#typed-reply", "it.validationMessage")[0])
        for guess, reply in ("147", "１Ｓ"), ("258", "아웃"), ("369", "2B"):
            self.put(guess)
            self.submit("#typed-reply", reply)
        self.assertEqual(self.page.texts("#remaining code"),
                         "136 193 196 637 643 697 937 943 946".split())

    def test_a_dead_end_has_few_corrections(self):
        self.open_words()
        self.put("crane")
        self.submit("#typed-reply", "yyyyy")
        self.assertEqual(len(self.page.texts("[data-mend]")), 4)
        self.assertIn("less likely", self.page.text("#help"))
