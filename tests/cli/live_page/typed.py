"""The terminal, the page and a report with no engine read typed text alike."""

import json
import re

from pages import WORD_GAME, LiveTest
from support import BIRTHDAY

COMMON_DATES = ["23rd of August", "2/29/2023", "2/29/2024", "3월4일", "3月4日", "3/4", "13/4", "4/13",
                "3?1?", "3?17", "30 February", "1970-08-23T10:00", "Aug 23, 1970", "23.08.1970",
                "23.8.", "23.8", "８／２３", "0812", "1 8/23", "8,23", "23 Augustus"]
RARE_DATES = ["Sunday, August 23rd, 1970", "--08-23", "70年8月23日"]
COLOURS = ["--game=mastermind", "--length=2", "--alphabet=red,rose,blue"]


class Typed(LiveTest):
    def in_terminal(self, text, *game):
        """The code that it is read as, or None."""
        said = self.hitblow("play", *game, f"--secret={text}", input="", status=None).stdout
        found = re.search(r"secret was (?:.*\()?([^)\n]+)\)?\.", said)
        return found and found[1]

    def on_page(self, text):
        self.put(text)
        refused = self.page.text("#guess-fault")
        guess = None if refused else self.page.text("#guess .tiles").replace(" ", "-")
        self.page.click("#back" if refused else "#restart")
        return guess

    def assert_read_alike(self, texts, *game):
        self.open_page(*game)
        read = [self.in_terminal(text, *game) for text in texts]
        self.assertEqual(dict(zip(texts, map(self.on_page, texts))), dict(zip(texts, read)))
        self.assertTrue(any(read) and not all(read))

    def test_dates(self):
        for order in [], ["--day-first"]:
            self.assert_read_alike(COMMON_DATES + RARE_DATES, "--game=dates", *order)

    def test_names_of_symbols(self):
        self.assert_read_alike(["RED blue", "re,ro", "r b", "bb", "-red-blue", "ｒｅｄ b", "red"],
                               *COLOURS)

    def test_a_conjunct_is_two_letters_in_every_browser(self):
        words = self.write("words", "नमस्ते\nनमकीन\nकसरत\n")
        self.open_page()
        self.page.click("[name=kind][value=words]")
        self.page.type("#answers", words.read_text())
        self.start("words")
        self.put("नमस्ते")
        self.assertEqual(self.page.texts("#guess .tiles span"), ["न", "म", "स्", "ते"])
        self.assertIn("न-म-स्-ते", self.hitblow("play", "--secrets", words, *WORD_GAME,
                                                "--secret=नमस्ते", input="").stdout)

    def test_a_report_without_the_engine_reads_as_one_with_it(self):
        def readings(reader, order, texts):
            return self.page.evaluate(
                f"{json.dumps(texts)}.map(text => readTyped({reader}, '{order}', text))")

        for folder, orders, texts in [
                (BIRTHDAY, ["MMDD", "DDMM"], COMMON_DATES),
                (self.analyze("colours", *COLOURS), [""], ["RED b", "re,ro", "r b", "bb", "red"])]:
            self.open(folder)
            for order in orders:
                self.assertEqual(readings("new TableReader(analysis.game)", order, texts),
                                 readings("analysis.referee", order, texts))
