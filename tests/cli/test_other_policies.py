"""Policies in other programs' forms, and in our JSON: each is the same tree, or a fault by line."""

import json
import random

from support import BIRTHDAY, DATA, CommandTest, rows

WORDS = "bake cake lake make bike like mile".split()
SLOW = ["bake", "bake,cake", "bake,cake,lake", "bake,cake,lake,make", "bake,bike", "bake,like",
        "bake,mile"]
TREE = """\
bake BBBG1 mile GGGG2
     BBGG1 like GGGG2
     BGGG1 cake BGGG2 lake BGGG3 make GGGG4
                           GGGG3
                GGGG2
     GBGG1 bike GGGG2
     GGGG1
"""
BARE = "secret,guess_1,guess_2,guess_3,guess_4\n" + "".join(
    f"{game[-4:]},{game}\n" for game in SLOW)


def lines(items):
    return "".join(f"{item}\n" for item in items)


def queries(play):
    return [(play[f"guess_{n}"], play[f"reply_{n}"]) for n in range(1, int(play["depth"]) + 1)]


def indented(plays):
    """Each line leaves blank what it shares with the line above."""
    above = []
    for play in sorted(plays, key=queries):
        words = [word for n, (guess, reply) in enumerate(queries(play), 1)
                 for word in (guess, f"{reply.upper()}{n}")]
        shared = next(n for n, pair in enumerate(zip(words, [*above, ""])) if len(set(pair)) > 1)
        yield " ".join([" " * len(word) for word in words[:shared]] + words[shared:])
        above = words


class Words(CommandTest):
    def setUp(self):
        super().setUp()
        self.game = ["--secrets", self.write("words", lines(WORDS)), "--replies", "places",
                     "--guesses", self.write("guesses", "calm\nzoom\n"), "--goal", "hit"]

    def verify(self, text, *options, status=0):
        return self.hitblow("verify", *self.game, *options, self.write("theirs", text).name,
                            status=status)

    def test_every_form_is_one_policy(self):
        for text in [lines(SLOW), TREE, BARE, "\ufeff" + "\r\n".join(SLOW).upper(),
                     lines(game.replace(",", "  ") for game in SLOW),
                     lines(["Mine, 2024", "", *(f"{game};;".replace(",", ";") for game in SLOW)]),
                     lines(line.strip().lower() for line in TREE.splitlines()),
                     TREE.replace("     ", "\t"), TREE.replace(" ", "\u00a0"),
                     BARE.replace("_", "").replace(",", ";")]:
            with self.subTest(text):
                row = rows(self.verify(text).stdout)[0]
                self.assertEqual([row[key] for key in ("strategy", "worst", "total", "proven")],
                                 ["theirs", "4", "16", "no"])

    def test_a_fault_is_named_by_line(self):
        for text, status, message in [
            (lines(SLOW).replace("bake,like", "bake,lime,like"), 1, "line 6: guess_2, lime, is"),
            (lines(SLOW).replace("bake,cake,lake\n", "bake,lake\n"), 1, "line 3: guess_2 is lake"),
            (lines(SLOW[:-1]), 1, "the secret mile is missing"),
            (lines(SLOW[1:]).replace("bake", "bake!", 1), 1, "the secret bake is missing"),
            (lines([*SLOW, SLOW[1]]), 1, "line 8: the secret cake (line 2) comes a second time"),
            (lines(SLOW).replace("bike", "bik"), 2, "line 5: 'bik' has length 3"),
            (lines(SLOW).replace("bake,bike", "bake,,bike"), 2, "line 5: the code is missing"),
            (TREE.replace("BBGG1", "BYGG1"), 1, "line 2: reply_1 is bygg"),
            (TREE.replace("GBGG1", "GBGG4"), 2, "line 6: 'GBGG4' answers no guess"),
            (TREE.replace("like GGGG2", "like GGGG3"), 2, "line 2: like needs 4 marks"),
            (TREE.replace(" like GGGG2", ""), 2, "line 2: the line ends before a secret is hit"),
            (BARE.replace("like,bake,like", "like,bake"), 1, "line 7: the goal is hit"),
            ("secret,guess_1\n", 2, "a header but no rows"),
            (lines(WORDS), 2, "a list of codes, not a policy"),
            ('{"bake": {"BBBG": "mile"}}', 2, "no tree from 'hitblow export'"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.verify(text, status=status).stderr)

    def test_hard_mode_is_checked(self):
        self.verify(TREE, "--hard")
        probe = ["bake", *(f"bake,calm,{word}" for word in ("cake", "lake", "make")), *SLOW[4:]]
        self.verify(lines(probe))
        self.assertIn("line 2: guess_2: calm breaks hard mode",
                      self.verify(lines(probe), "--hard", status=1).stderr)

    def test_what_the_options_lack_is_named(self):
        path = self.write("theirs", TREE)
        self.assertIn("give --game or --secrets", self.hitblow("verify", path, status=2).stderr)
        self.assertIn("give --replies places",
                      self.hitblow("verify", "--secrets", "words", path, status=2).stderr)

    def test_every_command_takes_them(self):
        self.write("tree", TREE)
        losses = rows(self.hitblow("review", *self.game, "tree").stdout)
        best = rows(self.hitblow("policy", *self.game, "--strategy", "optimal-average", "--out",
                                 "best.csv").stdout)[0]
        self.assertEqual(sum(int(row["loss"]) for row in losses), 16 - int(best["total"]))
        self.assertGreater(len(losses), 0)
        for options in [*self.game, "tree", "best.csv"], ["best.csv", "tree", "--guesses=guesses"]:
            self.assertEqual([[row["name"], row["total"]]
                              for row in rows(self.hitblow("compare", *options).stdout)],
                             [["optimal-average", best["total"]], ["tree", "16"]])
        self.assertIn("--guesses FILE",
                      self.hitblow("compare", "best.csv", "tree", status=2).stderr)
        said = self.hitblow("assist", *self.game, "--policy", "tree", input="bggg\nbggg\n",
                            status=None).stdout
        self.assertRegex(said, r"(?s)Guess 1: bake.*Guess 2: cake.*Guess 3: lake")
        done = self.hitblow("verify", *self.game, "/dev/stdin", input=TREE)
        self.assertEqual(rows(done.stdout)[0]["total"], "16")

    def test_lines_replace_only_lines(self):
        export = ["export", *self.game, self.write("tree", TREE), "--to", "lines"]
        for _ in range(2):
            self.hitblow(*export, "--out", "games.txt")
        self.assertCountEqual((self.folder / "games.txt").read_text().split(), SLOW)
        for text in lines(WORDS), "2024,1234\n2024,5678\n", "to do\nto do, now\n", BARE:
            self.assertIn("--force", self.hitblow(*export, "--out", self.write("mine", text),
                                                  status=2).stderr)
        self.assertIn("--depth", self.hitblow(*export, "--depth", 1, status=2).stderr)


class RoundTrips(CommandTest):
    def tree(self, path, *options):
        tree = json.loads(self.hitblow("export", path, *options, "--to", "json").stdout)
        return {**tree, "strategy": None}

    def test_seeded_games_in_every_form(self):
        for seed in range(24):
            draw = random.Random(seed)
            names, joint = draw.choice([("0123", ""), ("abcd", ""), ("абвг", ""), ('=";{', ""),
                                        (["red", "green", "blue", "black"], "-")])
            codes = sorted({joint.join(draw.choices(names, k=3)) for _ in range(seed + 1)})
            goal, replies = draw.choice(["hit", "identify"]), draw.choice(["places", "counts"])
            game = ["--secrets", self.write("list", json.dumps(codes)), "--goal", goal,
                    "--replies", replies, "--guesses", "secrets"]
            game += [] if names in ("0123", "abcd") else ["--alphabet", ",".join(names)]
            if draw.random() < 0.3:
                weights = {code: draw.randint(1, 9) for code in codes}
                game += ["--weights", self.write("weights", json.dumps(weights))]
            with self.subTest(seed=seed):
                self.hitblow("policy", *game, "--strategy", "first-possible", "--out", "p.csv")
                expected = self.tree("p.csv")
                table = (self.folder / "p.csv").read_text()
                forms = [self.hitblow("export", "p.csv", "--to", "lines").stdout]
                if "guess_1" in table:
                    forms.append(table.replace('"game"', "x").replace('"goal"', "y")
                                 .replace("reply_", "z"))
                if (goal, replies) == ("hit", "places") and '"' not in names:
                    forms.append(lines(indented(rows(table))))
                for text in forms:
                    self.assertEqual(self.tree(self.write("theirs", text), *game), expected, text)
                self.hitblow("export", "p.csv", "--out", "tree.json")
                self.assertEqual(self.tree("tree.json"), expected)

    def test_a_secret_that_is_known_is_named_for_free(self):
        game = ["--game", "mastermind", "--length", 1, "--symbols", 3, "--goal", "identify"]
        for text, total in ("0\n0,1\n0,1,2\n", 5), ("0,0\n0,1,1\n0,1,2\n", 5), \
                           ("0\n0,1\n0,1,2,2\n", 6):
            path = self.write("theirs", text)
            self.assertEqual(self.tree(path, *game)["total"], total)
            again = self.hitblow("export", path, *game, "--to", "lines").stdout
            self.assertEqual(self.tree(self.write("again", again), *game)["total"], total)

    def test_the_birthday_game_needs_no_options_nor_zeros(self):
        text = self.hitblow("export", BIRTHDAY / "policy.csv", "--to", "lines").stdout
        stripped = lines(",".join(str(int(code)) for code in line.split(","))
                         for line in text.split())
        done = self.hitblow("verify", self.write("theirs", stripped))
        self.assertEqual(rows(done.stdout)[0]["total"], "370")
        self.assertIn("padded", done.stderr)
        self.hitblow("verify", self.write("theirs", text.partition("\n")[2]), status=1)

    def test_the_json_of_the_first_release(self):
        self.assertEqual(self.tree(DATA / "outputs" / "tree.json"),
                         self.tree(DATA / "tables" / "club" / "policy.csv"))
        text = (DATA / "outputs" / "tree.json").read_text()
        for changed, status, message in [
            ((DATA / "outputs" / "weighted-tree.json").read_text(), 2, "without --depth"),
            (text.replace('"version": 1', '"version": 2'), 2, "only version 1"),
            (text.replace('"1031"', '"1?31"'), 2, "after query 1, 0612=0H2B: '?'"),
            (text.replace('"1031"', '"1301"'), 1, "secrets are not the list"),
            (text.replace('"0H4B"', '"4H0B"', 1).replace('"4H0B": {"secret": "0612"',
                                                         '"0H4B": {"secret": "0612"'), 1, "reply"),
            (text[:-9], 2, "not valid JSON"),
        ]:
            with self.subTest(message):
                done = self.hitblow("verify", self.write("t.json", changed), status=status)
                self.assertIn(message, done.stderr)
