"""The report's page in a reader's hands: typing, going back, a phone and a printer."""

import itertools
import re

import plain
from reports import GUESSES, OPENING_ROWS, PageTest, table
from support import BIRTHDAY

SPELLINGS = ["1970-08-23", "1970/08/23", "8/23", "08/23/70", "23.08.1970", "23-Aug", "August 23",
             "23 August 1970", "8月23日", "1970年8月23日", "23rd august", "Aug 23, 1970", "23/8",
             "1970-08-23 00:00:00"]
SHOWN = """[location.hash, ...[...document.querySelectorAll('input, select')].map(
    it => [it.value, it.checked]), document.querySelector('main').innerText]"""


def luminance(colour):
    red, green, blue = ((int(part, 16) / 255) ** 2.2 for part in re.findall(r"\w\w", colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


class Use(PageTest):
    def test_a_date_is_read_as_the_program_reads_it(self):
        def game_of(date):
            listed = self.write("one.txt", f'"{date}"\n')
            return self.hitblow("policy", "--secrets", listed, "--guesses", "secrets").stdout

        self.open(self.listed(["0823", "0824"], "--guesses", "secrets"))
        plain = game_of("0823")
        for spelling in SPELLINGS:
            with self.subTest(spelling):
                self.assertEqual(game_of(spelling), plain)
                self.assertRegex(self.trace(spelling), r"^If the \w+ were 0823")
        for spelling in ("823", " 0823 ", "０８２３"):
            self.assertRegex(self.trace(spelling), r"^If the \w+ were 0823")
        self.assertIn("1225 is not a secret: it is not on this game's list", self.trace("12/25"))

    def test_what_is_no_secret_is_told_why(self):
        self.open(BIRTHDAY)
        self.assertRegex(self.trace("23 August"), r"^If the \w+ were 23 August \(0823\)")
        for text, reason in [("1225", "25 December .* repeats a digit.*--game dates"),
                             ("Dec 25", "25 December .* repeats a digit.*--game dates"),
                             ("1345", "no day of the year .* MMDD"),
                             ("30 February", "not a day of the year"),
                             ("3/4", "read with the month first. 4 March"),
                             ("08233", "type 4 digits, or a date"),
                             ("<b>", "“<b>” is not a code")]:
            self.assertRegex(self.trace(text), reason)

    def test_the_list_of_secrets_says_how_many_it_shows_and_can_show_all(self):
        self.open(BIRTHDAY)
        secrets = [row["secret"] for row in table(BIRTHDAY, "policy.csv")]
        self.assertEqual(self.page.texts("#remaining code"), secrets[:24])
        self.assertEqual(self.page.text("#listed"),
                         "Still possible: 130 dates. The first 24 are shown")
        self.page.click("#more")
        self.assertEqual(self.page.texts("#remaining code"), secrets)
        self.assertEqual(self.page.each("#remaining", "it.scrollHeight - it.clientHeight"), [0])
        self.assertEqual(self.page.texts("#more"), [])
        for start in ("08", "aug"):
            self.trace(start)
            self.assertEqual(self.page.texts("#suggestions code"),
                             [secret for secret in secrets if secret.startswith("08")])

    def test_back_forward_and_a_link_each_restore_the_view(self):
        self.open(BIRTHDAY)
        actions = [lambda: self.page.click("#one-per-class"), lambda: self.sort_by("Parts"),
                   lambda: self.page.click("#next"),
                   lambda: self.page.click(f"{OPENING_ROWS}:first-child button"),
                   lambda: self.page.type("#search", "3"),
                   lambda: self.page.choose("#loser", "entropy"),
                   lambda: self.choose_policy("minimax"),
                   lambda: self.page.click("[data-reply='1H1B']"),
                   lambda: self.page.click("nav [href='#openings']"),
                   lambda: [self.trace(text) for text in ("2", "23 A", "23 August")]]
        views = [self.page.evaluate(SHOWN)]
        for action in actions:
            action()
            self.assertNotIn(self.page.evaluate(SHOWN), views)
            views.append(self.page.evaluate(SHOWN))
        for view in views[-2::-1]:
            self.page.step(-1)
            self.assertEqual(self.page.evaluate(SHOWN), view)
        self.page.step(len(actions))
        self.assertEqual(self.page.evaluate(SHOWN), views[-1])

        self.page.leave()
        self.page.come_back()
        self.assertEqual(self.page.evaluate(SHOWN), views[-1])
        self.open(BIRTHDAY, views[-1][0])
        self.assertEqual(self.page.evaluate(SHOWN), views[-1])
        self.assertTrue(self.page.is_on_screen("#policy h2"))

    def test_a_link_that_fits_nothing_still_opens(self):
        self.open(BIRTHDAY, "#%zz?strategy=x&at=3517.0H1B+%3Cb%3E&sort=-x&page=1e9&open=.&loser=x")
        self.assertEqual(len(self.page.texts("#history li")), 1)
        self.assertEqual(len(self.page.texts(GUESSES)), 15)

    def test_two_policies_are_marked_where_they_part_and_share_the_path_up_to_there(self):
        folder = self.single_policy("--first", "3517")
        self.hitblow("policy", "--first", "3517", "--strategy", "entropy",
                     "--out", folder / "policy_average.csv")
        pairs = list(zip(table(folder, "policy.csv"), table(folder, "policy_average.csv")))
        queries = range(1, 5)
        parted = [(next(k for k in queries if one[f"guess_{k}"] != other[f"guess_{k}"]), one, other)
                  for one, other in pairs
                  if any(one[f"guess_{k}"] != other[f"guess_{k}"] for k in queries)]
        query, safe, greedy = next(found for found in parted if int(found[1]["depth"]) > found[0])
        self.assertGreater(query, 1)
        self.open(folder)
        self.assertEqual(set(self.page.each(".reply:has([title*=differs])", "it.dataset.reply")),
                         {one["reply_1"] for _, one, _ in parted})
        for k in range(1, query):
            self.page.click(f"#reply-{safe[f'reply_{k}']}")
        self.assertEqual(self.page.texts(".note.differs"),
                         [f"≠ entropy plays {greedy[f'guess_{query}']} here."])
        self.page.click(f"#reply-{safe[f'reply_{query}']}")
        before = self.page.text("#board")

        self.choose_policy("entropy")
        self.assertEqual(self.page.texts("#history .tiles") + self.page.texts("#guess"),
                         [greedy[f"guess_{k}"] for k in range(1, query + 1)])
        self.assertIn(f"leaves your path at query {query}", self.page.text("#left-path"))
        self.choose_policy("optimal-worst")
        self.assertEqual(self.page.text("#board"), before)

    def test_sorting_by_worst_orders_ties_by_total(self):
        self.open(BIRTHDAY)
        totals = sorted(row["total"] for row in table(BIRTHDAY, "first_guesses.csv"))
        for expected in (totals[:15], totals[:-16:-1]):
            self.sort_by("Worst")
            self.assertEqual([row[3] for row in self.page.table(OPENING_ROWS)], expected)

    def test_a_keyboard_is_enough(self):
        self.open(self.small())
        self.page.act("#trace", "it.focus()")
        for key in ("Tab", "Enter"):
            self.page.press(key)
        self.assertEqual(self.page.texts("#history .said code"), ["0H0B"])
        self.page.act("#one-per-class", "it.focus()")
        for key in ("Tab", "Tab", "Tab", "Enter"):
            self.page.press(key)
        self.assertEqual(self.page.texts(GUESSES)[:3], ["000", "001", "002"])

    def test_the_narrowest_phone_loses_nothing(self):
        self.open(BIRTHDAY, "#policy?strategy=first-possible", width=320, height=568)
        self.assertIn("the usual contest shortcut", self.page.texts("#strategy-rows small"))
        self.page.click(f"{OPENING_ROWS}:first-child button")
        for text in ("1225", "0823", "w" * 5000):
            self.page.act("#trace", "it.scrollIntoView({block: 'center'})")
            self.trace(text)
            self.assertTrue(self.page.is_on_screen("#trace-result"), text)
            self.assert_nothing_is_clipped()
        self.assertEqual(self.page.texts("#strategies thead th")[-1], "Extra")
        sorts = self.page.evaluate("[...document.querySelectorAll('#sort option')]"
                                   ".map(it => [it.value, it.text])")
        self.assertEqual(len(sorts), 18)
        for value, title in sorts[::2]:
            self.page.choose("#sort", value)
            self.assertEqual(self.page.texts("th[aria-sort]"), [title[:-2]])
            self.assert_nothing_is_clipped()

    def test_controls_stay_under_the_finger(self):
        self.open(BIRTHDAY, "#board", width=390, height=700)
        self.page.tap("#reply-0H1B", 2)
        self.assertEqual(len(self.page.texts("#history li")), 1)
        for reply in ("1H0B", "4H0B"):
            self.page.click(f"#reply-{reply}")
        self.page.tap("#back", 2)
        self.assertEqual(len(self.page.texts("#history li")), 1)
        self.page.click(f"{OPENING_ROWS}:first-child button")
        self.page.act("#next", "it.scrollIntoView({block: 'center'})")
        self.page.tap("#next", 2)
        self.assertEqual(self.page.text("#shown"), "31–45 of 5,040")
        self.assertTrue(self.page.is_on_screen(f"{OPENING_ROWS}:first-child"))

    def test_a_lone_date_is_asked_about_and_any_reply_can_be_given(self):
        self.open(BIRTHDAY)
        while self.page.texts(".reply"):
            self.page.click(f"#reply-{plain.score(self.page.text('#guess'), '0704')}")
        self.assertEqual(self.page.text("#position"), "Is it 24 July (0724)?")
        self.page.click("#no")
        self.assertIn("all dates", self.page.text("#help"))
        self.page.click("#restart")
        self.page.click("#reply-4H0B")
        self.assertIn("No date that I know fits", self.page.text("#position"))

    def test_a_search_reads_dates_and_says_why_it_finds_nothing(self):
        self.open(BIRTHDAY)
        self.page.type("#search", "23 August")
        self.assertEqual(self.page.texts(GUESSES), ["0823"])
        for text, reason in [("11", "repeats a symbol"), ("25 December", "“1225” repeats"),
                             ("12345", "too long"), ("1x", "“1x” is no symbol"),
                             ("30 February", "not a day of the year")]:
            self.page.type("#search", text)
            self.assertIn(reason, self.page.text("#no-match"))

    def test_a_question_mark_makes_a_pattern_and_never_a_date(self):
        self.open(BIRTHDAY)
        guesses = [row["guess"] for row in table(BIRTHDAY, "first_guesses.csv")]
        for text in ("3?1?", "3?17", "?3?1", "12?3", "1?2", "8?23", "3？17", "3 ? 1 7", "??12"):
            pattern = re.sub("[?？]", ".", text.replace(" ", ""))
            matches = [guess for guess in guesses if re.search(pattern, guess)]
            self.page.type("#search", text)
            self.assertEqual(self.page.texts(GUESSES), matches[:15], text)
            self.assertRegex(self.page.text("#shown"), f" of {len(matches)}$")
        for text in ("3*17", "3_17", "3x17", "8/23?"):
            self.page.type("#search", text)
            self.assertIn("is no symbol", self.page.text("#no-match"), text)
            self.assertIn("is not a code", self.trace(text), text)

    def test_neighbouring_depths_differ_in_lightness(self):
        self.open(self.listed([str(number) for number in range(10)], "--goal", "hit"))
        colours = self.page.evaluate(
            "Chart.getChart('depth-chart').data.datasets.map(series => series.backgroundColor)")
        self.assertEqual(len(set(colours)), 10)
        for pair in itertools.pairwise(map(luminance, colours)):
            self.assertGreater((max(pair) + 0.05) / (min(pair) + 0.05), 3)

    def test_colours_follow_the_scheme(self):
        self.open(BIRTHDAY, scheme="dark")
        colours = "[getComputedStyle(document.body).color, " \
                  "Chart.getChart('depth-chart').legend.legendItems[0].fontColor]"
        dark = self.page.evaluate(colours)
        self.page.evaluate("void (window.changed = new Promise(done => "
                           "matchMedia('(prefers-color-scheme: dark)').onchange = () => done()))")
        self.page.set_scheme("light")
        self.page.evaluate("changed")
        for before, after in zip(dark, self.page.evaluate(colours)):
            self.assertNotEqual(before, after)

    def test_paper_gets_dark_ink_whole_charts_and_no_controls(self):
        self.open(BIRTHDAY, scheme="dark")
        self.page.evaluate("""matchMedia('print').addEventListener('change', ({matches}) => {
            const chart = Chart.getChart('depth-chart');
            const shown = [...document.querySelectorAll('nav, #next, #back, #trace, #search')];
            if (matches)
                window.printed = {ink: getComputedStyle(document.body).color,
                                  legend: chart.legend.legendItems[0].fontColor,
                                  spill: chart.width > chart.canvas.parentElement.clientWidth,
                                  controls: shown.filter(it => it.getClientRects().length).length};
        })""")
        self.assertLessEqual(len(re.findall(rb"/Type /Page\b", self.page.print())), 4)
        self.assertEqual(self.page.evaluate("printed"), {
            "ink": "rgb(27, 36, 48)", "legend": "#59636f", "spill": False, "controls": 0})
