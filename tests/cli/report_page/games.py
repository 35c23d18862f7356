"""The report's page for games with weights, alphabets and other rules."""

import itertools
import re

from reports import GUESSES, OPENING_ROWS, PageTest, table
from support import BIRTHDAY

COLOURS = ["--alphabet", "red,green,white"]


class Games(PageTest):
    def board(self, *options):
        return self.analyze("board", "--game", "mastermind", "--length", 3, *options)

    def weighted(self, weights, *options):
        lines = [f"{code},{weight}" for code, weight in weights.items()]
        listed = self.write("weights.csv", "\n".join(["code,weight", *lines]))
        return self.analyze("weighted", "--secrets", listed, "--weights", listed, *options)

    def example(self):
        """The secret, the guess, the reply and the explanation."""
        return re.fullmatch(r"If the secret is (.*), the guess (.*) gets (\w+): (.*)\.",
                            self.page.text("#example")).groups()

    def test_hits_and_blows_are_explained_by_a_true_example(self):
        self.open(BIRTHDAY)
        self.assertRegex(self.page.text("#reply-rule"), "A hit .* right place; a blow .* wrong")
        secret, guess, reply, explanation = self.example()
        hits = [ours for ours, theirs in zip(guess, secret) if ours == theirs]
        blows = [symbol for symbol in guess if symbol in secret and symbol not in hits]
        self.assertEqual(reply, f"{len(hits)}H{len(blows)}B")
        self.assertEqual([re.findall(r"\d", clause) for clause in explanation.split(";")],
                         [hits, blows])

    def test_a_lone_policy_in_other_names(self):
        game = ["--game", "mastermind", "--length", 1, "--symbols", 3]
        self.open(self.write("theirs", "2\n2,0\n2,0,1\n"), limit=game, width=320)
        self.assert_nothing_is_clipped()
        self.assertEqual(self.page.texts("#headline dd"), ["3", "2.0000", "6"])
        self.assertIn("a better strategy may exist", self.page.text("#proof"))
        listed = ["--secrets", self.write("list", "ab\nbc\nca\n"), "--alphabet", "abc"]
        for options, opening in (game, "red"), ([*listed, "--first", "ca"], "white red"):
            self.hitblow("policy", *options, "--out", "mine.csv")
            self.open(self.folder / "mine.csv", limit=COLOURS)
            self.assertEqual(self.page.text("#advice"), f"Open with {opening}")

    def test_hits_alone(self):
        folder = self.board("--symbols", 3, "--replies", "hits")
        self.open(folder)
        self.assertNotIn("blow", self.page.text("header p"))
        secret, guess, reply, _ = self.example()
        self.assertEqual(reply, f"{sum(ours == theirs for ours, theirs in zip(guess, secret))}H")
        self.assertEqual(self.page.each(".reply .pegs", "it.children.length"), [0, 1, 2, 3])
        self.walk(table(folder, "policy.csv")[-1])

    def test_places_are_tiles_with_letters(self):
        folder = self.board("--symbols", 4, "--replies", "places")
        self.open(folder, width=320)
        self.assertIn("g (green)", self.page.text("#reply-rule"))
        self.assertEqual(sorted(self.example()[2]), ["b", "g", "y"])
        tiles = self.page.each(".reply .tiles span",
                               "`${it.textContent} ${getComputedStyle(it).backgroundColor}`")
        self.assertEqual(set(tiles),
                         {"g rgb(46, 125, 50)", "y rgb(242, 210, 75)", "b rgb(75, 83, 92)"})
        self.page.click(f"{OPENING_ROWS}:first-child button")
        best = self.page.texts(GUESSES)[0]
        replies = [row["reply"] for row in table(folder, "follow_ups.csv") if row["guess"] == best]
        self.assertEqual(self.page.texts(".follow-ups .tiles"), replies)
        self.assertCountEqual(self.page.texts(".reply .tiles"), replies)
        self.assert_nothing_is_clipped()
        self.walk(table(folder, "policy.csv")[-1])

    def test_words_have_letters_and_many_replies(self):
        words = ["".join(letters) for letters in itertools.product("abcdef", repeat=5)][::97]
        folder = self.listed(words, "--replies", "places", "--goal", "hit")
        self.open(folder, width=320)
        self.page.click(f"{OPENING_ROWS}:first-child button")
        self.assertGreater(len(self.page.texts(".reply")), 28)
        self.assert_nothing_is_clipped()
        self.assertIn("type 5 letters", self.trace("?"))

    def test_colours_stand_behind_their_names_and_are_typed_by_prefix(self):
        folder = self.board(*COLOURS, "--heuristics")
        self.open(folder, "#losses?loser=first-possible", width=320)
        self.assertIn("red, green and white", self.page.text("#rules"))
        self.assertEqual(self.page.texts(GUESSES),
                         [row["guess"] for row in table(folder, "first_guesses.csv")[:15]])
        painted = self.page.each(".painted", "[it.textContent, getComputedStyle(it).background"
                                             "Color, getComputedStyle(it).color].join(' ')")
        self.assertEqual(len(set(painted)), 3)
        self.assertIn("white rgb(255, 255, 255) rgb(17, 22, 28)", painted)
        self.sort_by("Guess")
        self.assertEqual(self.page.texts(GUESSES)[:2], ["red-red-red", "red-red-green"])
        self.page.type("#search", "wh ? gr")
        self.assertEqual(self.page.texts(GUESSES),
                         [f"white-{name}-green" for name in ("red", "green", "white")])
        for text in ("white-red-green", "W r gre", "wrg"):
            self.assertIn("were white-red-green", self.trace(text))
        self.assertRegex(self.trace("white, white"), "^3 secrets to choose from")
        self.assertEqual(set(self.page.each("td code", "it.getClientRects().length")), {1})
        self.assert_nothing_is_clipped()
        self.trace(" ")
        self.walk(table(folder, "policy.csv")[-1])

    def test_markup_in_an_alphabet_stays_text(self):
        names = ["</script>", "<img/src=x>", '"&amp;\\']
        folder = self.board("--alphabet", ",".join(names))
        self.open(folder)
        self.assertEqual(self.page.texts(GUESSES)[0],
                         table(folder, "first_guesses.csv")[0]["guess"])
        self.page.click("#remaining button:nth-child(6)")
        self.assertIn(f"were {'-'.join(names)}", self.page.text("#supposing"))
        self.assertEqual(self.page.evaluate("document.images.length"), 0)

    def test_symbols_that_look_alike_are_told_apart(self):
        self.open(self.board("--alphabet", "1①⑩"))
        for code in ("⑩①1", "11①"):
            self.assertIn(f"were {code},", self.trace(code))

    def test_no_leading_zero_is_stated_and_explains_a_miss(self):
        self.open(self.analyze("bulls", "--game", "bulls-cows", "--length", 2, "--symbols", 4,
                               "--no-leading-zero"))
        self.assertIn("9 codes of length 2", self.page.text("#rules"))
        self.assertIn("No secret or guess starts with 0", self.page.text("#rules"))
        self.assertIn("none starts with 0", self.trace("01"))
        self.assertIn("repeats a symbol", self.trace("11"))

    def test_weights_give_averages_and_shares(self):
        weights = {"12": 1, "13": 0, "21": 50, "23": 4, "31": 25, "45": 20}
        folder = self.weighted(weights, "--goal", "hit", "--heuristics")
        self.open(folder, width=320)
        self.assert_nothing_is_clipped()
        best = table(folder, "strategies.csv")[0]
        self.assertEqual(self.page.texts("#headline dd"),
                         [best["worst"], best["average"], best["total"]])
        self.assertEqual(self.page.texts("#remaining button"),
                         [f"{code} {weights[code]}.0%"
                          for code in sorted(weights, key=weights.get, reverse=True)])
        plays = table(folder, "policy.csv")
        shares = self.page.each(".reply", "[it.dataset.reply, it.querySelector('small').innerText]")
        for reply, share in shares:
            part = [weights[row["secret"]] for row in plays if row["reply_1"] == reply]
            self.assertEqual(share, f"{len(part)}\n{sum(part)}.0%" if part else "0")
        self.assertIn("the chance", self.page.text(".caption"))
        self.assertIn("from 0 for 13 to 50 for 21", self.page.text("#weights"))
        self.assertEqual(self.chart("depth-chart")["2 queries"][0],
                         sum(weights[row["secret"]] for row in plays if row["depth"] == "2"))

    def test_totals_past_the_doubles_keep_every_digit(self):
        # One symbol a guess, so the depths run to 36 with nearly all of the 2^48 on the deepest.
        symbols = "0123456789abcdefghijklmnopqrstuvwxyz"
        lines = [f"{symbol},{2 ** 48 - 1 if symbol == 'y' else 0}" for symbol in symbols]
        listed = self.write("weights.csv", "\n".join(["code,weight", *lines]))
        folder = self.single_policy("--secrets", listed, "--weights", listed, "--goal", "hit",
                                    "--symbols", "36", "--strategy", "first-possible")
        self.open(folder, width=320)
        total = 35 * (2 ** 48 - 1)
        self.assertNotEqual(int(float(total)), total)
        self.assertEqual(self.page.texts("#headline dd"), ["36", "35.0000", f"{total:,}"])
        self.assert_nothing_is_clipped()
