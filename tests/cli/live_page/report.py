"""What the engine adds to the report."""

from pages import LiveTest
from reports import GUESSES, PULLS_APART, table
from support import BIRTHDAY


class Report(LiveTest):
    def test_an_opening_or_a_follow_up_is_played_on_from_its_row(self):
        row = next(row for row in table(BIRTHDAY, "follow_ups.csv") if row["guess"] == "0123")
        self.open(BIRTHDAY, "#first-guesses?search=0123", width=390, height=700)
        self.page.click(f"{GUESSES} button")
        self.page.click(".follow-ups caption a")
        self.assertEqual(self.guess(), "0123")
        self.assertTrue(self.page.is_on_screen(".desk"))
        self.assertEqual(self.page.texts("#standing .proven"), [])
        self.page.click(".follow-ups tbody tr:first-child a")
        self.assertEqual(self.guess(), row["follow_up"])
        self.page.wait_for("document.querySelector('#standing .proven')")
        self.assertEqual(self.position(), f"{row['secrets']} dates left, and at most "
                                          f"{int(row['worst']) - 1} more queries.")
        self.page.step(-1)
        self.assertEqual(self.guess(), "0123")

    def test_a_date_that_repeats_a_digit_is_found_among_all_dates(self):
        self.open(BIRTHDAY)
        self.answer_for("0704")
        self.page.click("#no")
        self.page.click("[data-wider=MMDD]")
        self.page.reload()
        self.answer_for("0704")
        self.assertRegex(self.position(), r"(Is it|It is) 4 July \(0704\)")

    def test_a_date_of_the_other_order_keeps_its_meaning(self):
        self.open(BIRTHDAY, "#board?own=1&at=0123.0H1B+wider:DDMM")
        code = self.page.texts("#remaining code")[0]
        self.page.click("#remaining button:first-child")
        self.assertEqual((self.guess(), self.page.texts("#trace-path")), (code, []))
        self.put("23 August")
        self.assertEqual(self.guess(), "2308")

    def test_a_link_that_fits_nothing_still_opens(self):
        self.open(BIRTHDAY, "#board?own=1&at=0123.1H1B+zzzz.9H9B&guess=%3Cb%3E")
        self.assertEqual(len(self.page.texts("#history li")), 1)
        self.assertRegex(self.guess(), r"^\d{4}$")

    def test_guesses_that_are_not_known_in_full_get_no_search(self):
        pool = self.write("pool.txt", "\n".join([*PULLS_APART[0], "aaa", "abc", "cdd"]))
        self.open(self.single_policy("--secrets", self.write("list", "\n".join(PULLS_APART[0])),
                                     "--guesses", pool))
        self.assertIn("not known in full", self.page.text("#unplayable"))
        self.assertEqual(self.page.texts("#own"), [])
