"""What must hold in every browser, on the narrowest phone and on a desktop."""

import rules
from pages import WORDS, LiveTest, serving, shared_firefox, shared_webkit
from support import BIRTHDAY

PLACES = "[...document.querySelectorAll('#tools button, #reply-0H1B, #typed-reply')]" \
         ".map(it => JSON.stringify(it.getBoundingClientRect()))"


class InChromium(LiveTest):
    PHONE = {"width": 320, "height": 600}

    def test_a_birthday_is_found_by_proven_guesses(self):
        for size in self.PHONE, {"width": 1200, "height": 800}:
            self.open_page(**size)
            self.assertEqual(self.page.evaluate("innerWidth"), size["width"])
            self.assert_nothing_is_clipped()
            self.page.choose("[name=dates]", "birthday")
            self.start("birthday")
            self.assertEqual(self.guess(), "3517")
            self.assertEqual(self.page.text("#standing"), "proven best")
            self.assertEqual(self.position(), "130 dates left, and at most 4 more queries.")
            self.assertTrue(self.page.is_on_screen(".desk"))
            self.assert_nothing_is_clipped()
            self.answer_for("0823")
            self.assertEqual(self.position(), "It is 23 August (0823), after 3 queries.")

    def test_two_taps_at_one_spot(self):
        self.open_page("--game", "birthday")
        self.guess()
        places = self.page.evaluate(PLACES)
        self.page.tap("#reply-0H1B", 2)
        self.assertEqual(len(self.page.texts("#history li")), 1)
        for reply in ("1H0B", "0H0B"):
            self.answer(reply)
            self.assertEqual(self.page.evaluate(PLACES), places)
        self.page.tap("#back", 2)
        self.assertEqual(len(self.page.texts("#history li")), 1)
        self.assertEqual(self.page.evaluate(PLACES), places)

    def test_a_guess_of_ones_own_outlasts_a_reload(self):
        self.open_page("--game", "birthday")
        self.put("23 August")
        self.assertEqual(self.guess(), "0823")
        self.assertEqual(self.page.text("#standing"), "not proven")
        self.page.wait_for("document.querySelector('#better')")
        self.assertEqual(self.page.text("#better"), "Proven best: use 3517")
        self.answer("1H1B")
        before = self.best_guess(), self.page.text(".side")
        self.page.reload()
        self.assertEqual((self.guess(), self.page.text(".side")), before)
        self.page.wait_for("document.querySelector('#standing .proven')")
        self.page.click("#back")
        self.assertEqual(self.guess(), "0823")

    def test_pasted_words_are_played_by_tapping_marks(self):
        self.open_page()
        self.page.click("[name=kind][value=words]")
        self.page.type("#answers", "\n".join(WORDS))
        self.start("words")
        self.put("CRANE")
        self.page.tap("#marks button:nth-child(1)")
        self.page.tap("#marks button:nth-child(3)")
        self.page.tap("#enter-marks", 2)
        self.assertEqual(self.page.texts("#history .tiles"), ["crane", "ybybb"])
        self.page.reload()
        self.assertEqual(self.page.texts("#remaining code"), WORDS[:1] + WORDS[2:7])
        self.assert_nothing_is_clipped()
        self.assertEqual(self.answer_for("watch", rules.marks)[-1], "watch")

    def test_the_report_plays_on_from_any_opening(self):
        self.open(BIRTHDAY, "#board?at=0123.1H1B&own=1", width=320, height=600)
        self.assertTrue(self.page.is_on_screen("#guess"))
        self.best_guess()
        self.assertEqual(self.page.text("#standing"), "proven best")

    def test_a_new_tab_has_the_lists_and_the_game(self):
        self.open_page()
        self.paste_words(WORDS)
        self.put("crane")
        self.submit("#typed-reply", "ybybb")
        self.open_again()
        self.assertEqual(self.page.texts("#history .tiles"), ["crane", "ybybb"])
        self.page.click("#mend-1")
        self.page.press("Escape")
        self.assertEqual(self.page.text("#turn"), "Guess 2")
        self.page.click("#back")
        self.assertEqual(self.guess(), "crane")
        self.page.click("#games")
        self.assertEqual(self.page.each("#answers", "it.value"), ["\n".join(WORDS)])

    def test_a_hosted_page_works_once_the_server_has_stopped(self):
        self.hitblow("page", "--game", "birthday", "--out", "site/app/")
        with serving(self.folder / "site") as address:
            self.page.open(f"{address}/app/")
            self.page.wait_for("document.querySelector('#credit').innerText.match(/offline/)")
            self.assertIn("It now works offline", self.page.text("#credit"))
            self.assert_it_can_be_installed()
            self.hitblow("page", "--game", "dates", "--out", "site/app")
            self.page.reload()
            self.assertIn("366 dates left", self.position())
        for path in "app/", "app/index.html":
            self.page.open(f"{address}/{path}")
            self.put("0123")
            self.answer("1H1B")
            self.best_guess()
            self.assertEqual(self.page.text("#standing"), "proven best")
            self.page.click("#restart")
        self.host = address

    def assert_it_can_be_installed(self):
        self.assertEqual(self.page.call("Page.getAppManifest")["errors"], [])
        self.assertEqual(self.page.call("Page.getInstallabilityErrors"),
                         {"installabilityErrors": []})


class InFirefox(InChromium):
    browser = staticmethod(shared_firefox)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.page = cls.browser()

    def tearDown(self):
        self.assert_no_value_is_missing()

    def assert_it_can_be_installed(self):
        """Only Chromium can be asked."""


class InWebKit(InFirefox):
    browser = staticmethod(shared_webkit)
    PHONE = {"width": 480, "height": 700}  # its toolbar allows little less
