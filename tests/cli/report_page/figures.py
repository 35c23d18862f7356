"""The report's page says what the tables do, in any game, and claims no more."""

from reports import GUESSES, OPENING_ROWS, PULLS_APART, PageTest, table
from support import BIRTHDAY, ROOT, rows


class Figures(PageTest):
    def test_the_headline_and_charts_say_what_the_tables_do(self):
        self.open(BIRTHDAY)
        self.assertEqual(self.page.text("#advice"), "Open with 3517")
        self.assertEqual(self.page.texts("#headline dd"), ["4", "2.8462", "370"])
        self.assertEqual(self.page.texts("#headline .badge"), ["proven"])
        strategies = sorted(table(BIRTHDAY, "strategies.csv"),
                            key=lambda row: (int(row["worst"]), int(row["total"])))
        self.assertEqual([row[1:5] for row in self.page.table("#strategy-rows tr")],
                         [[row[key] for key in ("first_guess", "worst", "total", "average")]
                          for row in strategies])
        self.assertEqual(self.page.texts("#strategy-rows .badge"), ["proven"] * 2)
        self.assertEqual(self.chart("depth-chart")["4 queries"],
                         [int(row["depth_4"]) for row in strategies])
        totals = [int(row["total"]) for row in table(BIRTHDAY, "first_guesses.csv")]
        bars = self.chart("openings-chart")["worst 4"]
        self.assertEqual((sum(filter(None, bars)), bars[0]), (5040, totals.count(370)))
        self.assertIn(f"one of {totals.count(370)} openings that tie", self.page.text("#headline"))
        self.assertIn(f"{totals.count(370)} share the lead", self.page.text("#openings-summary"))

    def test_first_guesses_sort_search_and_unfold(self):
        self.open(BIRTHDAY)
        openings = table(BIRTHDAY, "first_guesses.csv")
        guesses = [row["guess"] for row in openings]
        columns = ["guess", "worst", "total", "average", "min_total", "parts", "largest_part",
                   "class"]
        self.assertEqual([row[:1] + row[2:] for row in self.page.table(OPENING_ROWS)],
                         [[row[key] for key in columns] for row in openings[:15]])
        self.page.click("#next")
        self.assertEqual(self.page.texts(GUESSES), guesses[15:30])

        for descending in (False, True):
            self.sort_by("Largest part")
            order = sorted(openings, key=lambda row: int(row["largest_part"]), reverse=descending)
            self.assertEqual(self.page.texts(GUESSES), [row["guess"] for row in order[:15]])

        self.sort_by("Guess")
        self.page.click("#one-per-class")
        self.assertEqual(self.page.text("#shown"), "1–15 of 646")
        self.page.click("#one-per-class")
        self.page.type("#search", "0?23")
        self.assertEqual(self.page.texts(GUESSES), [f"0{digit}23" for digit in "1456789"])
        self.page.type("#search", "(.")
        self.assertEqual(self.page.text("#shown"), "No match")

        self.page.type("#search", "0123")
        self.page.click(f"{GUESSES} button")
        self.assertEqual(self.page.table(".follow-ups table > tbody > tr"),
                         [[row["reply"], row["secrets"], row["follow_up"] or "done", row["worst"],
                           row["total"]]
                          for row in table(BIRTHDAY, "follow_ups.csv") if row["guess"] == "0123"])
        self.page.click(f"{GUESSES} button")
        self.assertEqual(self.page.texts(".follow-ups"), [])

    def test_the_tree_plays_the_policy(self):
        self.open(BIRTHDAY)
        self.assertEqual(self.page.text("#position"), "130 dates left, and at most 4 more queries.")
        self.assertIn("A probe", self.page.text("#remarks"))
        self.walk(*table(BIRTHDAY, "policy.csv")[::13])
        self.page.click("#remaining button:first-child")
        self.assertIn("were 23 January (0123)", self.page.text("#supposing"))

    def test_losses_are_those_of_review_and_lead_into_the_tree(self):
        self.hitblow("policy", "--strategy", "sampled-minimax", "--out", "sampled.csv")
        reviewed = rows(self.hitblow("review", "sampled.csv").stdout)
        self.open(BIRTHDAY, width=800)
        extras = sorted((int(row["worst"]), int(row["total"]) - 370)
                        for row in table(BIRTHDAY, "strategies.csv")[2:])
        self.assertEqual([sum(bar) for bar in zip(*self.chart("loss-chart").values())],
                         [extra for _, extra in extras])
        self.assertEqual(self.page.text("#flawless"),
                         "optimal-worst and optimal-average lose nothing.")
        self.assertEqual(self.page.text("#unreviewed"), "")

        self.page.choose("#loser", "sampled-minimax")
        self.assertIn(f"128 queries at {len(reviewed)} positions", self.page.text("#loss-summary"))
        self.assertEqual(self.page.table("#loss-rows tr"),
                         [[row["history"] or "the opening", row["secrets"], row["guess"],
                           row["best_guess"], row["loss"]] for row in reviewed[:8]])
        place, row = next((i, row) for i, row in enumerate(reviewed, 1) if " " in row["history"])
        self.page.click(f"#loss-rows tr:nth-child({place}) a")
        self.assertTrue(self.page.is_on_screen(".note.loses"))
        self.assertEqual(self.page.text("#guess"), row["guess"])
        self.assertEqual(self.page.text(".note.loses"),
                         f"Loses {row['loss']} queries: {row['best_guess']} is best.")
        self.page.click("#restart")
        marks = self.page.texts(".mark.loses")
        self.assertEqual(sum(map(int, marks)), 128 - int(reviewed[0]["loss"]))

    def test_a_large_game_says_that_it_leaves_the_losses_out(self):
        self.open(ROOT / "results" / "dates", limit=())
        self.assertRegex(self.page.text("#unreviewed"), "^The losses are left out.*--time-limit")
        self.assertEqual(self.page.texts("#loss-card"), [])
        self.assertIn("were 25 December (1225)", self.trace("Dec 25"))

    def test_a_row_that_the_heuristic_does_not_give_gets_no_losses(self):
        folder = self.small()
        self.edit(folder / "strategies.csv", lambda lines: [
            [cell.replace("first-possible", "entropy") for cell in line]
            for line in lines if "entropy" not in line])
        self.open(folder)
        self.assertIn("The losses of entropy are left out", self.page.text("#unreviewed"))

    def test_a_list_of_guesses_is_reviewed_only_if_the_tables_hold_all_of_it(self):
        pool = self.write("pool.txt", "\n".join([*PULLS_APART[0], "aaa", "abc", "cdd"]))
        folder = self.listed(PULLS_APART[0], "--guesses", pool)
        self.open(folder)
        self.assertEqual(self.page.text("#unreviewed"), "")
        self.assertIn("loses", self.page.text("#loss-summary"))
        (folder / "follow_ups.csv").unlink()
        self.edit(folder / "first_guesses.csv", lambda lines: lines[:-1])
        self.open(folder)
        self.assertIn("not known in full", self.page.text("#unreviewed"))

    def test_heuristics_are_set_against_the_optimum(self):
        folder = self.listed(PULLS_APART[0], "--guesses", "secrets", "--heuristics")
        least = {row["guess"]: int(row["min_total"]) for row in table(folder, "first_guesses.csv")}
        self.open(folder, width=320)
        self.assert_nothing_is_clipped()
        for place, name in enumerate(("minimax", "expected-size", "entropy", "most-parts")):
            totals = {row["guess"]: int(row["total"]) for row in table(folder, "heuristics.csv")
                      if row["strategy"] == name}
            self.page.click(f"#heuristic-rows [value='{name}']")
            points = self.page.evaluate("Chart.getChart('heuristics-chart').data.datasets[0].data")
            self.assertEqual({(point["x"], point["y"]) for point in points},
                             {(least[guess], total) for guess, total in totals.items()})
            _, leader, lowest, _, extra = self.page.table("#heuristic-rows tr")[place]
            self.assertEqual((leader[:3], int(lowest)),
                             min(totals.items(), key=lambda item: item[::-1]))
            self.assertAlmostEqual(float(extra), (sum(totals.values()) - sum(least.values())) / 22,
                                   delta=0.051)

    def test_a_least_worst_claims_nothing_of_its_total(self):
        self.open(self.single_policy("--strategy", "least-worst"))
        self.assertRegex(self.page.text("#proof"), "^least worst case No strategy has a worst case "
                                                   r"under 4 queries. With no .* saves \d+ quer")

    def test_a_policy_with_losses_is_never_called_proven_outright(self):
        listed = self.write("list.txt", "\n".join(PULLS_APART[0]))
        capped = self.single_policy("--secrets", listed, *PULLS_APART[1:], "--max-depth", 3,
                                    "--strategy", "optimal-average")
        for folder in capped, self.listed(*PULLS_APART):
            self.open(folder, "#losses?loser=optimal-worst")
            self.assertIn("loses 1 query", self.page.text("#loss-summary"))
            self.assertRegex(self.page.text("#proof"), "^best within 3 queries .* saves 1 query.$")
            self.assertEqual(self.page.texts("#strategy-rows .badge")[0], "best within 3 queries")
            self.assertNotIn("proven", self.page.text("#proof") + self.page.text("#standing"))

    def test_what_was_asked_is_shown(self):
        asked = "--first 0123 --then 4567 --max-depth 6 --width 3"
        self.open(self.single_policy(*asked.split()), width=320)
        self.assertEqual(self.page.text("#asked"), f"Found with {asked}.")
        self.assertEqual(self.page.texts("#strategy-rows .asked"), [asked])
        self.assert_nothing_is_clipped()

    def test_a_capped_proof_is_qualified_even_without_a_review(self):
        listed = self.write("list.txt", "\n".join(PULLS_APART[0]))
        pool = self.write("pool.txt", "\n".join([*PULLS_APART[0], "aaa", "ccc"]))
        self.open(self.single_policy("--secrets", listed, "--guesses", pool, "--max-depth", 3,
                                     "--strategy", "optimal-average"))
        self.assertIn("not known in full", self.page.text("#unreviewed"))
        self.assertRegex(self.page.text("#proof"), "^best within 3 queries")

    def test_a_claim_that_the_review_refutes_is_not_repeated(self):
        folder = self.single_policy("--strategy", "optimal-average", "--first", "0123")
        row = table(folder, "strategies.csv")[0] | {"proven": "yes", "first": ""}
        self.edit(folder / "strategies.csv", lambda _: [row.keys(), row.values()])
        self.open(folder)
        self.assertRegex(self.page.text("#proof"), "^not proven")
        self.assertEqual(self.page.texts(".badge.proven"), [])

    def test_an_unfinished_search_shows_its_bound(self):
        folder = self.single_policy("--strategy", "optimal-average")
        row = table(folder, "strategies.csv")[0] | {"proven": "no", "lower_bound": 360}
        self.edit(folder / "strategies.csv", lambda _: [row.keys(), row.values()])
        self.open(folder)
        self.assertRegex(self.page.text("#proof"), "^not proven .* has a total under 360")

    def test_both_optima_are_shown_where_they_differ(self):
        folder = self.listed(*PULLS_APART)
        safe, thrifty = table(folder, "strategies.csv")[:2]
        self.assertLess(int(thrifty["total"]), int(safe["total"]))
        self.open(folder)
        self.assertIn(f"none that keeps to {safe['worst']} has", self.page.text("#proof"))
        self.assertIn(f"lowers the total to {thrifty['total']} ({thrifty['average']}",
                      self.page.text("#trade-off"))
        for place, name in enumerate(("policy.csv", "policy_average.csv"), 1):
            self.page.click(f"#policy-choice label:nth-child({place}) input")
            self.walk(*table(folder, name)[::2])

    def test_a_restricted_analysis_claims_no_proof(self):
        self.open(self.analyze("forced", "--day-first", "--first", "0123", "--first", "1735"))
        self.assertEqual(set(self.page.texts(".badge")), {"not proven", "optimal-worst"})
        self.assertIn("covers 2 first guesses", self.page.text("#proof"))
        self.assertNotRegex(self.page.evaluate("document.body.innerText"),
                            r"(?i)optim(?!al-worst|al-average)|(?<!not )proven|no strategy")
        for text in ("2308", "23 August", "8/23"):
            self.assertIn("were 23 August (2308)", self.trace(text))
        self.assertIn("day first. 3 April (0304)", self.trace("3/4"))

    def test_one_heuristic_policy_is_enough_and_proves_nothing(self):
        folder = self.single_policy("--game", "mastermind", "--strategy", "minimax")
        self.open(folder, width=360)
        self.assertEqual(self.page.texts("#headline dd"), ["5", "4.4761", "5,801"])
        self.assertEqual(self.page.texts(".badge"), ["not proven", "minimax"])
        self.assertEqual(self.page.texts("nav a"), ["Strategies", "Losses", "Policy"])
        self.assertEqual(len(self.page.texts("h2")), 3)
        self.walk(table(folder, "policy.csv")[-1])

    def test_a_proof_within_a_depth_claims_no_more(self):
        self.open(self.single_policy("--strategy", "optimal-average", "--max-depth", 4))
        self.assertEqual(self.page.text("#proof"),
                         "proven No strategy that keeps to 4 queries has a lower total.")

    def test_a_total_proven_within_a_depth_is_not_called_the_least(self):
        folder = self.listed(*PULLS_APART)
        (folder / "first_guesses.csv").unlink()
        capped = [row | {"max_depth": 4} for row in table(folder, "strategies.csv")]
        self.edit(folder / "strategies.csv",
                  lambda lines: lines[:1] + [row.values() for row in capped])
        self.open(folder)
        self.assertIn("lowers the total", self.page.text("#trade-off"))
        self.assertNotIn("any depth", self.page.text("#headline"))

    def test_a_lone_secret_to_identify(self):
        self.open(self.listed(["42"]))
        self.assertEqual(self.page.texts("#headline dd"), ["0", "0.0000", "0"])
        self.assertEqual(self.page.text("#position"), "Is it 42?")

    def test_a_lone_secret_to_hit(self):
        folder = self.listed(["planet"], "--goal", "hit")
        self.open(folder)
        self.assertEqual(self.page.text("#advice"), "Open with planet")
        self.walk(table(folder, "policy.csv")[0])

    def test_markup_in_a_label_stays_text(self):
        label = '</script><img src=x onerror="document.title=1"><!-- \\ &amp; é {{script}}'
        folder = self.small()
        for name in ("strategies.csv", "policy.csv"):
            self.edit(folder / name, lambda lines: [
                [label if cell == "optimal-worst" else cell for cell in line] for line in lines])
        self.open(folder)
        self.assertIn(label, self.page.text("#strategy-rows th"))
        self.assertEqual(self.page.texts("#policy-choice b")[0], label)
        self.assertEqual(self.page.evaluate("document.images.length"), 0)

    def test_the_largest_table_shows_one_page_at_a_time(self):
        pool = self.write("pool.txt", "\n".join(f"{number:04x}" for number in range(65536)))
        self.open(self.listed(["beef", "cafe"], "--guesses", pool, "--symbols", 16))
        self.assertEqual(self.page.text("#shown"), "1–15 of 65,536")
        self.sort_by("Guess")
        self.sort_by("Guess")
        self.assertEqual(self.page.texts(GUESSES)[:2], ["ffff", "fffe"])
        self.page.type("#search", "C0DE")
        self.assertEqual(self.page.texts(GUESSES), ["c0de"])
