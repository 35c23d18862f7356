"""What the page keeps on the device, and what it does where it may keep nothing."""

import json
import time

from browser import PATIENCE
from pages import WORDS, LiveTest
from support import ROOT

FORM = "[...document.querySelectorAll('#chooser [name], #limit')].map(it => [it.value, it.checked])"
STORED = "Object.fromEntries(Object.entries(localStorage))"
REFUSALS = {
    "full": "Storage.prototype.setItem = "
            "() => { throw new DOMException('', 'QuotaExceededError') }",
    "forbidden": "Object.defineProperty(window, 'localStorage', "
                 "{get() { throw new DOMException('', 'SecurityError') }})"}


class Keeping(LiveTest):
    def setUp(self):
        super().setUp()
        self.open_page()

    def play_a_turn(self):
        self.paste_words(WORDS)
        self.put("crane")
        self.submit("#typed-reply", "ybybb")

    def assert_the_turn_is_there(self):
        self.assertEqual(self.page.texts("#history .tiles"), ["crane", "ybybb"])

    def open_with(self, stored):
        self.page.evaluate(f"void Object.assign(localStorage, {json.dumps(stored)})")
        self.open_again()

    def test_the_form_outlasts_a_reload_and_the_tab(self):
        self.page.choose("[name=order]", "DDMM")
        self.page.click("[name=kind][value=words]")
        self.page.type("#guesses", "adieu")
        self.page.click("[name=hard]")
        self.page.type("#limit", "9")
        form = self.page.evaluate(FORM)
        for again in self.page.reload, self.open_again:
            again()
            self.assertEqual(self.page.evaluate(FORM), form)

    def test_all_can_be_forgotten_and_that_undone(self):
        blank = self.page.evaluate(FORM)
        self.play_a_turn()
        self.page.click("#games")
        self.page.click("#forget")
        self.assertEqual(self.page.evaluate(STORED), {})
        self.page.click("#undo-choice")
        self.open_again()
        self.assert_the_turn_is_there()
        self.page.click("#games")
        self.assertEqual(self.page.each("#answers", "it.value"), ["\n".join(WORDS)])
        self.page.click("#forget")
        self.page.reload()
        self.assertEqual((self.page.evaluate(FORM), self.page.texts("#modes")), (blank, []))

    def test_a_reload_has_the_game_of_its_own_tab(self):
        self.paste_words(WORDS)
        self.guess()
        other_tab = self.page.evaluate(STORED)
        self.put("crane")
        self.submit("#typed-reply", "ybybb")
        self.guess()
        self.page.evaluate(f"void Object.assign(localStorage, {json.dumps(other_tab)})")
        self.page.reload()
        self.assert_the_turn_is_there()

    def test_a_saved_copy_has_the_lists(self):
        self.play_a_turn()
        self.page.click("#games")
        self.page.type("#guesses", "</script><!-- <script>")
        form = self.page.evaluate(FORM)
        self.page.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        self.page.click("#save-copy")
        copy = self.folder / "my-hitblow.html"
        deadline = time.monotonic() + PATIENCE
        while not (copy.exists() and copy.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.02)
        self.page.forget()
        self.page.open(copy)
        self.assertIn(self.guess(), WORDS)
        self.assertEqual(self.page.texts("#remaining code"), sorted(WORDS))
        self.page.click("#games")
        self.assertEqual(self.page.evaluate(FORM), form)

    def test_storage_that_is_full_or_forbidden_stops_nothing(self):
        for name, source in REFUSALS.items():
            added = self.page.call("Page.addScriptToEvaluateOnNewDocument", source=source)
            try:
                self.open_again()
                self.play_a_turn()
                self.assertIn("no room", self.page.text("#unkept"), name)
                self.page.reload()
                self.assert_the_turn_is_there()
                self.page.click("#games")
                self.assertEqual(self.page.each("#answers", "it.value"), ["\n".join(WORDS)])
                self.page.click("#forget")
            finally:
                self.page.call("Page.removeScriptToEvaluateOnNewDocument", **added)

    def test_what_version_2_stored_opens(self):
        sample = json.loads((ROOT / "tests/data/page/version-2.json").read_text())
        self.open_with({key: json.dumps(value) for key, value in sample.items()})
        self.assertEqual(self.page.texts("#history .tiles"), ["cat", "bbg"])
        self.assertEqual(self.guess(), "dog")
        self.assertRegex(self.page.text("#rules"), "keeps every hit.*allows 4 queries")
        self.page.click("#back")
        self.assertEqual(self.page.texts("#remaining code"), ["hot", "pot"])
        self.page.click("#games")
        self.assertEqual(self.page.each("#answers, #guesses, #limit", "it.value"),
                         ["cat cot hot pot", "dog", "4"])

    def test_what_a_later_version_stored_is_left_alone(self):
        later = {f"hitblow {part} []": '{"version": 99}' for part in ("form", "games")}
        self.open_with(later)
        self.play_a_turn()
        self.assertEqual(self.page.evaluate(STORED), later)

    def test_what_is_damaged_is_passed_over(self):
        for value in "{", "null", '{"version": 2, "value": {"now": {"setup": "x"}, "past": []}}':
            self.open_with({f"hitblow {part} []": value for part in ("form", "games")})
            self.start("bulls-cows")
            self.assertIn("5,040 secrets left", self.position())
