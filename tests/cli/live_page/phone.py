"""The page and the report on a narrow phone and by keyboard, and the words that they use."""

import itertools

from pages import WORD_GAME, WORDS, LiveTest
from support import BIRTHDAY, BIRTHS

PHONES = ({"width": 320, "height": 600}, {"width": 390, "height": 700})


class Phone(LiveTest):
    def boxes(self, selector):
        return self.page.each(selector, "it.getBoundingClientRect().toJSON()")

    def test_no_warning_hides_the_better_guess(self):
        self.open_page("--secrets", self.write("words", "\n".join(WORDS)), *WORD_GAME, "--hard",
                       "--max-depth", 2)
        self.put("crane")
        self.submit("#typed-reply", "ybybb")
        self.put("blimp")
        self.page.wait_for("document.querySelector('#better')")
        self.assertIn("breaks hard mode", self.page.text("#remarks .note"))
        for scroll in 0, 99:
            self.page.act("#remarks", f"it.scrollTop = {scroll}")
            [frame], [button] = self.boxes("#remarks"), self.boxes("#better")
            self.assertTrue(frame["top"] <= button["top"] and button["bottom"] <= frame["bottom"])

    def test_the_policy_buttons_stay_put_and_a_trace_is_beside_its_field(self):
        for phone in PHONES:
            self.open(BIRTHDAY, "#policy", **phone)
            places = self.boxes("#policy-choice label")
            for name in self.page.texts("#policy-choice b")[::-1]:
                self.choose_policy(name)
                self.assertEqual(self.boxes("#policy-choice label"), places, name)
            self.trace("0823")
            self.assertLess(self.boxes("#trace-path")[0]["top"] - self.boxes("#trace")[0]["bottom"],
                            100)

    def test_no_badge_covers_a_chance(self):
        folder = self.single_policy("--weights", BIRTHS, "--strategy", "first-possible")
        for phone in PHONES:
            self.open(folder, "#board", **phone)
            pairs = list(zip(self.boxes(".reply:has(.loses) small"), self.boxes(".reply .loses"),
                             self.boxes(".reply:has(.loses)"), strict=True))
            self.assertTrue(pairs)
            for chance, badge, button in pairs:
                self.assertLessEqual(chance["bottom"], badge["top"])
                self.assertLessEqual(badge["width"], button["width"])

    def test_own_guess_is_a_few_tabs_away_and_escape_leaves_it(self):
        words = map("".join, itertools.permutations("abcde", 4))
        self.open_page("--secrets", self.write("words", "\n".join(words)), *WORD_GAME)
        self.put("abcd")
        self.assertGreater(len(self.page.texts(".reply")), 30)
        self.page.act("#stage", "it.focus()")
        visited = []
        while "own" not in visited and len(visited) < 20:
            self.page.press("Tab")
            visited += self.page.each(":focus", "it.id")
        self.assertLessEqual(len(visited), 12)
        for key in "Enter", "Escape":
            self.page.press(key)
        self.assertEqual((self.page.text("#turn"), self.page.text(":focus")),
                         ("Guess 1", "Own guess"))
        self.page.act(".reply:first-child", "it.focus()")
        second = self.page.each(".reply", "it.dataset.reply")[1]
        for key in "ArrowRight", "Enter":
            self.page.press(key)
        self.assertEqual(self.page.texts("#history .tiles"), ["abcd", second])

    def test_words_are_explained_where_they_stand(self):
        for game, key in (["birthday"], "B (blow): right digit, wrong place"), (
                ["mastermind", "--alphabet", "red,green,blue"], "W (white peg): right colour"):
            self.open_page("--game", *game)
            self.guess()
            self.assertIn(key, self.page.text(".caption"))
            self.assertEqual(self.page.each(".caption", "it.scrollHeight - it.clientHeight"), [0])
        self.open_page("--game", "birthday")
        self.assertIn("A probe: not the date, but its reply helps", self.page.text("#remarks"))
        self.page.click("#to-play")
        self.submit("#own-guess", "3517")
        self.assertIn("H (hit): right digit, right place", self.page.text("#remarks"))
        self.page.click("#give-up")
        self.guess()
        self.assertEqual(self.page.text("#score"), "Until you gave up, each guess was a best one.")
        for _ in range(2):
            self.page.click("#back")
        self.submit("#own-guess", "9876")
        self.page.click("#give-up")
        self.guess()
        self.assertRegex(self.page.text(".grade"), r"^Cost [\d.]+ queries on average")
