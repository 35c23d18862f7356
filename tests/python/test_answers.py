"""Python gives the games, the figures and the tables that the command does."""

import datetime
from pathlib import Path

import numpy
import pandas

import hitblow
from support import RESULTS, FolderTest, lowest, small


class Games(FolderTest):
    def test_each_keyword_reaches_the_game(self):
        cases = [({}, "birthday: 130 secrets, guesses distinct (5040), goal identify"),
                 ({"game": "dates", "day_first": True, "goal": "hit"}, "dates-day-first: 366"),
                 ({"game": "bulls-cows", "no_leading_zero": True}, "zero: 4536 secrets"),
                 ({"game": "mastermind", "replies": "places", "hard": True}, "all-hard (1296)"),
                 ({"game": "mastermind", "consistent": True}, "all-consistent"),
                 ({"game": "mastermind", "alphabet": "rgb", "length": numpy.int64(2)}, "2x3: 9"),
                 ({"guesses": "possible"}, "guesses possible (130)"),
                 ({"secrets": iter(["ab", "ba"]), "guesses": {"ab"}}, "(1), goal identify")]
        for keywords, words in cases:
            self.assertIn(words, repr(hitblow.Game(**keywords)))

    def test_blank_cells_of_pandas_are_all_alike(self):
        for blank in None, pandas.NA, pandas.NaT, float("nan"):
            with self.assertRaisesRegex(hitblow.Error, "entry 2: the code is missing"):
                hitblow.Game(secrets=["0823", blank, "0105"])
        with self.assertRaises(hitblow.Error):
            hitblow.Game(secrets=["0823", "0105"], weights={"0823": 1, "0105": pandas.NA})

    def test_dates_as_keys_of_weights(self):
        counts = {datetime.date(1990, 8, 23): 3, pandas.Timestamp("1987-01-05"): 1}
        with self.assertLogs("hitblow"):
            game = hitblow.Game(secrets=list(counts), weights=counts)
        self.assertEqual(game.start().weights, {"0105": 1, "0823": 3})

    def test_a_row_says_what_was_asked(self):
        position = small().start().after("001", "1H0B")
        row = position.policy(first="022", then=["013", "333"], max_depth=6, width=2).row()
        self.assertEqual([row[name] for name in ("replies", "first", "then", "max_depth", "width",
                                                 "after")],
                         ["counts", "022", "013 333", 6, 2, "001=1H0B"])
        self.assertIsNone(small().policy().row()["max_depth"])

    def test_lists_of_any_script_and_of_dates(self):
        words = pandas.Series(["КОТ", "ток"])
        self.assertEqual(hitblow.Game(secrets=words).secrets, ["кот", "ток"])
        days = [datetime.date(1990, 8, 23), pandas.Timestamp("1987-01-05 10:00")]
        with self.assertLogs("hitblow"):
            self.assertEqual(hitblow.Game(secrets=days).secrets, ["0105", "0823"])

    def test_files_are_read_as_the_command_does(self):
        Path("club.csv").write_text("Name,Born,Cakes\nAnn,3/4/1990,2\nBen,,1\nCy,5/6/1987,7\n")
        with self.assertLogs("hitblow") as logged:
            game = hitblow.Game(secrets=Path("club.csv"), weights="club.csv", column="Born",
                                weight_column=3, date_order="dmy", skip_unfit=True)
        self.assertEqual(game.start().weights, {"0403": 2, "0605": 7})
        self.assertEqual([record.getMessage() for record in logged.records], game.notes)
        self.assertIn("skipped 1 row", game.notes[0])

    def test_weights_may_have_decimals(self):
        with self.assertLogs("hitblow"):
            game = hitblow.Game(secrets=["1", "2", "3"],
                                weights=pandas.Series({"1": 0.5, "2": 0.125, "3": 1e-5}))
        self.assertEqual(game.start().weights, {"1": 50000, "2": 12500, "3": 1})

    def test_a_plain_list_needs_no_note(self):
        with self.assertNoLogs("hitblow"):
            game = hitblow.Game(secrets=["cat", "dog"], weights={"cat": 10**12, "dog": 1})
        self.assertEqual(game.start().weight, 10**12 + 1)

    def test_the_table_of_replies_agrees_with_split(self):
        game = hitblow.Game(secrets=["aabbcc", "abcabc", "ccbbaa"], guesses=["abcccc", "bbbaaa"],
                            replies="places", goal="identify")
        table = numpy.asarray(game.replies())
        self.assertEqual(table.shape, (3, 2))
        for column, guess in enumerate(game.guesses):
            replies = {secret: reply for reply, part in game.start().split(guess).items()
                       for secret in part}
            self.assertEqual([game.reply_names[number] for number in table[:, column]],
                             [replies[secret] for secret in game.secrets])


class Positions(FolderTest):
    def test_after_and_split_agree(self):
        start = hitblow.Game().start()
        position = start.after("3517", "0 1")
        self.assertEqual(position, start.split("3517")["0H1B"])
        self.assertEqual(len({position, start.split("3517")["0H1B"], start}), 2)
        self.assertEqual((len(position), position.history), (32, [("3517", "0H1B")]))
        self.assertIn("after 3517=0H1B: 32 left", repr(position))
        self.assertEqual({part.over == (len(part) == 1) for part in start.split("3517").values()},
                         {True})
        position.secrets.clear()
        self.assertIn("0823", position)

    def test_restricted_guesses_shrink(self):
        position = small(consistent=True).start().after("001", "1H1B")
        self.assertEqual(position.guesses, position.secrets)
        self.assertRaisesRegex(hitblow.Error, "no longer|fit", position.split, "333")

    def test_rank_agrees_with_a_policy_from_there(self):
        position = hitblow.Game().start().after("3517", "0H1B")
        rows = position.rank(top=3)
        self.assertEqual(rows, position.rank()[:3])
        self.assertEqual(position.rank(guess=rows[2]["guess"])[0]["total"], rows[2]["total"])
        policy = position.policy("optimal-average")
        self.assertEqual(rows[0]["min_total"], policy.total)
        self.assertEqual(sum(policy.depths().values()), policy.total)
        self.assertEqual(policy.guess(position), policy.first_guess)
        self.assertRaisesRegex(hitblow.Error, "from the start", policy.save, "part.csv")


class Policies(FolderTest):
    def test_the_analysis_is_the_commands(self):
        analysis = hitblow.Game().analyze()
        for table in ("first_guesses", "follow_ups", "strategies"):
            self.assert_rows_are(getattr(analysis, table), RESULTS / "birthday" / f"{table}.csv")
        frame = pandas.DataFrame(analysis.first_guesses).set_index("guess")
        self.assertEqual(frame.loc["0123", "total"], 401)
        self.assertIn("best 3517, worst 4, total 370", repr(analysis))

    def test_ties_and_heuristics(self):
        game = small()
        self.assertIsNone(game.analyze().heuristics)
        analysis = game.analyze(first="001", ties=True, heuristics=True)
        self.assertEqual({row["strategy"]: row["total"] for row in analysis.heuristics},
                         {name: game.policy(name, first="001").total
                          for name in ("minimax", "expected-size", "entropy", "most-parts")})
        for row in analysis.follow_ups:
            ranking = game.start().after("001", row["reply"]).rank()
            best = [other for other in ranking if (other["worst"], other["total"])
                    == (row["worst"] - 1, row["total"] - row["secrets"])]
            self.assertEqual(row["ties"], len(best))

    def test_certificates(self):
        game = small()
        game.policy("optimal-average", certificate=Path("proof"))
        self.assertRegex(Path("proof").read_text(), "^hitblow certificate")
        game.analyze(certificate="proof")
        self.assertRaises(hitblow.Impossible, game.policy, max_depth=2, certificate="none")
        self.assertRegex(Path("none").read_text(), "^hitblow certificate")
        Path("notes").write_text("mine")
        self.assertRaisesRegex(hitblow.Error, "not a certificate", game.policy, certificate="notes")
        game.policy(certificate="notes", force=True)
        self.assertRaises(hitblow.Unfinished, game.analyze, certificate="cut", time_limit=1e-9)
        self.assertEqual({path.name for path in Path().iterdir()}, {"proof", "none", "notes"})

    def test_codes_stay_text_whatever_they_spell(self):
        game = hitblow.Game(secrets=["no", "on"], goal="hit")
        row = game.policy(lowest, name='"a\\b"\n').row()
        self.assertEqual((row["first_guess"], row["strategy"]), ("no", '"a\\b"\n'))
        self.assertEqual(small().policy().average, 206 / 64)

    def test_an_analysis_of_some_openings(self):
        analysis = small().analyze(first=["012", "000"])
        self.assertEqual([row["guess"] for row in analysis.first_guesses], ["012", "000"])
        self.assertEqual(analysis.strategies[1]["total"], analysis.first_guesses[0]["min_total"])

    def test_a_function_plays_as_the_strategy_that_it_copies(self):
        game = small()
        mine, own = game.policy(lowest), game.policy("first-possible")
        self.assertEqual((mine.depths(), mine.strategy), (own.depths(), "lowest"))
        self.assertEqual(game.policy(own.guess, name="again").rows(),
                         [row | {"strategy": "again"} for row in own.rows()])
        losses = mine.review()
        self.assertEqual(sum(row["loss"] for row in losses), mine.total - 206)
        self.assertEqual(list(losses[0]), ["history", "secrets", "guess", "best_guess", "loss"])
        self.assertEqual(mine.review(top=1), losses[:1])

    def test_the_other_questions(self):
        game = small()
        forced = game.policy(lowest, first="012", then="123")
        self.assertEqual({row["guess_2"] for row in forced.rows() if row["depth"] > 2}, {"123"})
        self.assertGreater(game.policy(first="000", then=["111", "222"]).total, 206)
        [row] = game.start().rank(first="000", then="111", guess="222")
        self.assertEqual(row["total"], game.policy(first="000", then=["111", "222"]).total)
        quick = game.policy("most-within", within=2)
        self.assertEqual(quick.found, sum(depth <= 2 for depth in quick.depths().values()))
        self.assertEqual((quick.row()["within"], quick.row()["found"]), (2, quick.found))
        self.assertTrue(game.policy("fixed").proven)
        self.assertFalse(hitblow.Game("mastermind").policy("optimal-average", width=1).proven)
        self.assertRaises(hitblow.Impossible, game.policy, max_depth=2)

    def test_saving_and_loading(self):
        weights = {"red-red": 5, "red-green": 1, "green-red": 0, "green-green": 2}
        game = hitblow.Game("mastermind", length=2, alphabet="red,green", weights=weights)
        policy = game.policy(lowest, name="=mine")
        policy.save("mine.csv")
        loaded = hitblow.load(Path("mine.csv"))
        self.assertEqual((loaded.game, loaded.rows()), (game, policy.rows()))
        game.policy().save("mine.csv")
        self.assert_rows_are(game.policy().rows(), "mine.csv")

    def test_a_policy_is_valued_under_a_games_weights(self):
        with self.assertLogs("hitblow"):
            game = hitblow.Game(weights=RESULTS / "births.csv")
            policy = hitblow.load(RESULTS / "birthday" / "policy.csv", game)
        self.assertEqual(f"{policy.average:.4f}", "2.8510")

    def test_another_programs_policy(self):
        Path("lines.txt").write_text("cat\ncat,hat\ncat,dog\n")
        rules = {"secrets": ["cat", "dog", "hat"], "goal": "hit"}
        self.assertEqual(hitblow.load("lines.txt", **rules).total, 5)
        self.assertEqual(hitblow.load("lines.txt", hitblow.Game(**rules)).total, 5)
        with self.assertRaises(hitblow.Impossible):
            hitblow.load("lines.txt", secrets=["cat", "dog", "hat", "rat"], goal="hit")

    def test_saving_spares_other_files(self):
        Path("notes.csv").write_text("mine\n")
        policy = small().policy()
        self.assertRaisesRegex(hitblow.Error, "not a policy", policy.save, "notes.csv")
        self.assertEqual(Path("notes.csv").read_text(), "mine\n")
        self.assertRaisesRegex(hitblow.Error, "not JSON", policy.save, "tree.json")
        policy.save("notes.csv", force=True)
        self.assertEqual(hitblow.load("notes.csv").total, 206)
