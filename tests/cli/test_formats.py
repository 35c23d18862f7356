"""What a release wrote must keep opening, and inputs have limits."""

import os
import resource
import shutil
import subprocess

from sheets import CLUB, TABLES
from support import CHECKER, DATA, SANITIZED, CommandTest, limited, rows, stepped_clock

NAMES = ["first_guesses.csv", "follow_ups.csv", "strategies.csv", "policy.csv",
         "policy_average.csv"]
MASTERMIND = ["--game", "mastermind", "--length", "3", "--symbols", "3"]
GAMES = {"club": ["--secrets", TABLES / "club.txt", "--guesses", "secrets"],
         "mastermind": MASTERMIND,
         "restricted/hard": [*MASTERMIND, "--replies", "places", "--hard"],
         "restricted/consistent": [*MASTERMIND, "--consistent"]}


class StoredTables(CommandTest):
    def test_every_stored_column_is_still_written(self):
        for folder, game in GAMES.items():
            self.hitblow("analyze", *game, "--out", folder)
            for name in NAMES:
                stored = rows((TABLES / folder / name).read_text())
                fresh = rows((self.folder / folder / name).read_text())
                self.assertEqual([{key: row[key] for key in stored[0]} for row in fresh], stored)

    def test_stored_policies_give_their_stored_figures(self):
        for folder in GAMES:
            stored = rows((TABLES / folder / "strategies.csv").read_text())
            for name, expected in zip(["policy.csv", "policy_average.csv"], stored):
                row = rows(self.hitblow("verify", TABLES / folder / name).stdout)[0]
                self.assertEqual(row.pop("lower_bound"), "")
                shared = row.keys() & expected.keys()
                self.assertEqual({key: row[key] for key in shared},
                                 {key: expected[key] for key in shared} | {"proven": "no"})

    def test_a_stored_policy_with_weights_and_names_still_fits_its_hashes(self):
        row = rows(self.hitblow("verify", TABLES / "weighted_colours.csv").stdout)[0]
        self.assertEqual([row["first_guess"], row["total"]], ["red-red", "1350275"])

    def test_alphabets_that_the_command_line_now_reads_otherwise(self):
        for name, symbols in [("dash", "а,-,е"), ("selector", "🔴,❤,\ufe0f"), ("one", "6"),
                              ("cases", "ä,Ä,b"), ("emoji", "🔴,❤️"), ("range", "1–6,x"),
                              ("accent", "n,n\u0303"), ("marks", "क,ि,त")]:
            with self.subTest(name):
                path = TABLES / "alphabets" / f"{name}.csv"
                plays = rows(path.read_text(encoding="utf-8"))
                row = rows(self.hitblow("verify", path).stdout)[0]
                self.assertEqual([row["game"], row["alphabet"], int(row["total"])],
                                 [plays[0]["game"], symbols, sum(int(p["depth"]) for p in plays)])

    def test_an_alphabet_that_is_not_utf_8(self):
        done = self.hitblow("verify", TABLES / "alphabets" / "latin1.csv", errors="replace")
        self.assertEqual(rows(done.stdout)[0]["secrets"], "3")

    def test_stored_words_keep_the_hashes_of_their_lists(self):
        guesses = ["--guesses", TABLES / "words" / "guesses.txt"]
        stored = rows((TABLES / "words" / "policy.csv").read_text(encoding="utf-8"))[0]
        for done in [self.hitblow("verify", TABLES / "words" / "policy.csv", *guesses),
                     self.hitblow("policy", "--secrets", TABLES / "words" / "secrets.txt",
                                  *guesses, "--goal", "hit")]:
            row = rows(done.stdout)[0]
            self.assertEqual([row["game"], row["guesses"]], [stored["game"], stored["guesses"]])

    def test_stored_follow_ups_still_open(self):
        self.hitblow("report", CLUB, "--out", "page.html")
        self.assertIn("optimal-worst", (self.folder / "page.html").read_text())

    def test_a_stored_restriction_is_still_read(self):
        for name in "hard", "consistent":
            folder = TABLES / "restricted" / name
            self.hitblow("report", folder, "--out", f"{name}.html", env=stepped_clock(0))
            [row] = rows(self.hitblow("verify", folder / "policy.csv").stdout)
            self.assertEqual(row["guesses"], f"all-{name}")


class StoredCertificates(CommandTest):
    def test_format_2_proves_what_it_did(self):
        for name in "hard", "consistent", "then", "most-within", "long":
            proof = DATA / "certificates-2" / f"{name}.proof"
            self.assertTrue(proof.read_text().startswith("hitblow certificate 2\n"))
            self.assertEqual(subprocess.check_output([CHECKER, proof], text=True),
                             proof.with_suffix(".txt").read_text())


class StoredCheckpoints(CommandTest):
    def test_each_policy_of_format_2_answers_its_own_request(self):
        hasty = ["policy", "--game=mastermind", "--symbols=4", "--time-limit=1e-6"]
        for request, column, stored in [("--strategy=optimal-average", "total", "905"),
                                        ("--strategy=most-within --within=3", "found", "111"),
                                        ("--first=0011 --then=1223", "total", "949")]:
            saved = self.folder / stored
            shutil.copytree(DATA / "policies-2", saved)
            # By this clock no heuristic ends in time, so any policy is a stored one.
            fresh, resumed = (self.hitblow(*hasty, *request.split(), *more, status=3,
                                           env=stepped_clock(1)).stdout
                              for more in ([], ["--checkpoint", saved]))
            self.assertEqual(rows(resumed)[0][column], stored)
            self.assertEqual(fresh, "")


class Limits(CommandTest):
    READERS = [["policy", "--secrets"], ["policy", "--guesses"], ["verify"], ["compare"]]

    def refusal(self, *arguments, memory=2_000_000_000, **options):
        cap = None if SANITIZED else limited(resource.RLIMIT_AS, memory)
        return self.hitblow(*arguments, status=2, preexec_fn=cap, **options).stderr

    def test_a_file_past_the_limit(self):
        os.truncate(self.write("big.csv", (CLUB / "policy.csv").read_text()), (64 << 20) + 1)
        for command in self.READERS:
            self.assertIn("big.csv is too large: the limit is 64 MiB",
                          self.refusal(*command, "big.csv"))

    def test_endless_streams(self):
        for command in self.READERS:
            self.assertIn("64 MiB", self.refusal(*command, "/dev/zero"))
            with subprocess.Popen(["yes", "0123"], stdout=subprocess.PIPE) as endless:
                self.assertIn("64 MiB", self.refusal(*command, "/dev/stdin", stdin=endless.stdout))
                endless.kill()

    def test_a_field_past_the_limit(self):
        self.write("long.csv", "x" * 1025)
        for command in self.READERS:
            self.assertIn("long.csv: line 1: a field is too long: the limit is 1 KiB",
                          self.refusal(*command, "long.csv"))

    def test_running_out_of_memory_is_a_message(self):
        if SANITIZED:
            self.skipTest("sanitizers need more address space than any cap allows")
        for command in self.READERS:
            self.assertIn("out of memory", self.refusal(*command, "/dev/zero", memory=64 << 20))
