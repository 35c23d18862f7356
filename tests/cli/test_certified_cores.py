"""The steps of format 3: when they are written, and each way of misusing one."""

import subprocess

from support import CHECKER, DATA, ROOT, CommandTest

# A guess can only hit one secret or leave the rest together, so n secrets need n guesses.
FOUR = ("hitblow certificate 3\ngoal hit\nreplies counts\n"
        + "".join(f"{line} {code}\n" for line in ("secret", "guess") for code in range(4)))
PAIRS = "only 0 1,core 1 1 0,only 2 3,core 2 1 2,"
# `xy` tells ax, ay and az apart. Hard mode bars it after `ab`, and they then need three guesses.
HARD = ("hitblow certificate 3\ngoal hit\nreplies places\n"
        + "".join(f"secret {code}\n" for code in ("00", "ax", "ay", "az"))
        + "".join(f"guess {code}\n" for code in ("00", "ab", "ax", "ay", "az", "xy"))
        + "restriction hard\n")


def check(text):
    return subprocess.run([CHECKER, "-"], input=text, text=True, capture_output=True, check=False)


class Steps(CommandTest):
    def assert_follow(self, game, steps):
        self.assertIn("the file ends before", check(game + steps.replace(",", "\n")).stderr)

    def assert_refused(self, game, *cases):
        for steps, status, cause in cases:
            with self.subTest(steps=steps):
                done = check(game + steps.replace(",", "\n") + "\ntherefore within 1 no-policy\n")
                self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
                self.assertIn(cause, done.stderr)

    def test_the_example_in_the_docs(self):
        steps = PAIRS + "use 1 2,core 3 2 0,room 1 2,core 4 3 0,therefore within 3 no-policy,"
        text = FOUR + steps.replace(",", "\n")
        self.assertIn(text, (ROOT / "docs" / "certificate-format.md").read_text())
        self.assertIn("proved: no policy within 3", check(text).stdout)

    def test_members(self):
        self.assert_follow(FOUR, "only 2,only 1 0,room 1,core 1 2 3")
        self.assert_refused(
            FOUR,
            ("only 0 1,core 1 2 0", 1, "not shown for the guess 0"),
            ("only 0 1 1,core 1 2 0", 2, "1 is named twice"),
            ("only 0,core 1 1 0", 1, "two secrets or more"),
            ("only 0 7,core 1 1 0", 1, "7 is not a secret"),
            ("only 0 1,core 1 1 1 0", 1, "0 is not in the set"),
            ("only,core 1 1 0", 2, "a code is missing"),
            ("only 0 1,play 2 0 0,therefore least-worst worst 2", 1, "no policy as good"),
            ("bound 1 none 1 0,only 0 1", 2, "belong to no step"))

    def test_a_list_serves_one_step(self):
        self.assert_refused(
            FOUR,
            ("room 1 2,core 1 3 0,only 0 1 2,core 2 3 0", 1, "line 15: the bound is not shown"),
            ("only 0 1 2,room 1,core 1 2 0,superset 1 3 0", 1, "0 is not in the set"),
            ("room 1 2,bound 3 none 1 0", 2, "are for a core"),
            (PAIRS + "use 1 2,bound 2 none 1 0", 2, "are for a core"),
            (PAIRS + "use 1", 2, "belong to no step"),
            ("room 1", 2, "belong to no step"))

    def test_rooms(self):
        self.assert_follow(FOUR, "room 1,room 2,core 1 3 0")
        self.assert_refused(
            FOUR,
            ("core 1 3 0", 1, "not shown for the guess 0"),
            ("room 1 3,core 1 3 0", 1, "not shown for the guess 0"),
            ("room 1 2 3,core 1 4 0", 1, "not shown for the guess 0"),
            ("room 1 2 2,core 1 4 0", 1, "the room within 3 is not shown"),
            ("room 1 1 2,core 1 4 0", 1, "the room within 2 is not shown"),
            ("room 1 2,core 1 4 0", 2, "a room for each cap below 4"),
            ("room 0 1 2,core 1 4 0", 2, "a room must be a number from 1"),
            # Every guess keeps one of the pairs together, and must still keep to the rooms.
            ("only 0 1 2,room 1,core 1 2 0,use 1,room 1 1,core 2 3 0", 1, "room within 2"))
        self.assert_refused(FOUR.replace("hit\n", "identify\n"),
                            ("room 1 2,core 1 3 0", 1, "the room within 1 is not shown"))

    def test_cores_in_use(self):
        game = FOUR.replace("hit\n", "identify\n")
        triples = "".join(f"only {members},core {number} 1 0,"
                          for number, members in enumerate(("1 2 3", "0 2 3", "0 1 3", "0 1 2"), 1))
        self.assert_follow(game, triples + "use 1 2,use 3 4,core 5 2 0")
        self.assert_refused(
            game,
            (triples + "use 1 2 3 4,core 5 3 0", 1, "core 1 is for too low a cap"),
            (triples + "only 0 1 2,use 1 2 3 4,core 5 2 0", 1, "3 is not in the set"),
            (triples + "only 0 1 2,use 4,core 5 2 0", 1, "not shown for the guess 0"),
            ("use 1,core 1 2 0", 1, "core 1 has not been proved"),
            ("use 0,core 1 2 0", 2, "a core must be a number"),
            ("core 2 1 0", 1, "must be number 1"),
            ("core 1 1 0,core 1 1 0", 1, "must be number 2"),
            ("core 1 any 0", 2, "a cap must be a number"))

    def test_supersets(self):
        text = FOUR + "only 0 1 2\nroom 1\ncore 1 2 0\nsuperset 1 0\ntherefore within 2 no-policy\n"
        self.assertEqual(check(text).returncode, 0)
        self.assertIn("not ruled out", check(text.replace("within 2", "within 3")).stderr)
        self.assertIn("not ruled out", check(text.replace("superset 1 0\n", "")).stderr)
        self.assert_refused(
            FOUR,
            ("room 1 2,core 1 3 0,only 0 1 2,superset 1 0", 1, "3 is not in the set"),
            ("superset 1 0", 1, "core 1 has not been proved"))

    def test_no_subset_counts_where_only_its_members_may_be_guessed(self):
        game = FOUR[:FOUR.index("guess")] + "guesses possible\n"
        self.assert_follow(game, "room 1 2,core 1 3 0")
        self.assert_refused(game, (PAIRS + "superset 1 0", 1, "guesses possible"),
                            (PAIRS + "use 1 2,core 3 2 0", 1, "guesses possible"))

    def test_a_core_needs_its_clues(self):
        self.assert_follow(HARD, "core 1 2 ax ab,superset 1 ax ab 00")
        for game in HARD, HARD.replace("hard", "consistent"):
            self.assert_refused(
                game,
                ("only ax ay az,core 1 2 ax", 1, "not shown for the guess xy"),
                ("core 1 2 ax ab,superset 1 ax", 1, "may allow a guess that core 1 does not"),
                ("core 1 2 ax ab,superset 1 ax 00", 1, "may allow a guess that core 1 does not"),
                ("core 1 2 ax ab,use 1,core 2 3 ax", 1, "not shown for the guess 00"))

    def test_older_formats_lack_them(self):
        for step in "only 0 1", "use 1", "room 1", "core 1 1 0", "superset 1 0":
            self.assert_refused(FOUR.replace("certificate 3", "certificate 2"),
                                (step, 2, "needs format 3"))

    def test_stored_certificates_prove_what_they_did(self):
        for name in "look-alikes", "hard":
            proof = DATA / "certificates-3" / f"{name}.proof"
            self.assertTrue(proof.read_text().startswith("hitblow certificate 3\n"))
            self.assertEqual(check(proof.read_text()).stdout, proof.with_suffix(".txt").read_text())


class Writing(CommandTest):
    def written(self, *arguments, status=0):
        text = self.hitblow("policy", *arguments, "--certificate", "-", status=status).stdout
        return text.splitlines()[0], check(text).stdout.splitlines()[-1]

    def test_look_alikes_need_format_3(self):
        arguments = "--replies", "hits", "--strategy", "least-worst"
        self.assertEqual(self.written(*arguments), ("hitblow certificate 3", "proved: worst 7"))
        self.assertEqual(self.written(*arguments, "--max-depth", 6, "--threads", 3, status=1),
                         ("hitblow certificate 3", "proved: no policy within 6"))

    def test_other_games_keep_format_1(self):
        for game, worst in ("birthday", 4), ("mastermind", 5):
            self.assertEqual(self.written("--game", game, "--strategy", "least-worst"),
                             ("hitblow certificate 1", f"proved: worst {worst}"))
