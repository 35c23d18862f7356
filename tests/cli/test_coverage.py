"""verify --certificate: a proof covers its own results, and none that are one step away."""

import csv
import itertools
import random
import shutil
import subprocess

from guides import GuideTest
from support import BIRTHDAY, HITBLOW, ROOT, CommandTest, rows

SMALL = ["--game", "mastermind", "--length", 2, "--symbols", 4]
CODES = ["".join(code) for code in itertools.product("0123", repeat=3)]


class CoverageTest(CommandTest):
    def analyze(self, *options, name="own"):
        self.hitblow("analyze", *options, "--out", name, "--certificate", f"{name}.proof",
                     "--force")

    def policy(self, *options, name="own"):
        """Leaves a folder with the policy and its row."""
        shutil.rmtree(self.folder / name, ignore_errors=True)
        (self.folder / name).mkdir()
        done = self.hitblow("policy", *options, "--out", f"{name}/policy.csv", "--certificate",
                            f"{name}.proof", "--force")
        self.write(f"{name}/strategies.csv", done.stdout)

    def accepted(self, path="own", proof="own.proof", *options, **running):
        printed = self.hitblow("verify", path, "--certificate", proof, *options, **running).stdout
        self.assertNotIn("MISMATCH", printed)
        return printed

    def refused(self, cause, path="own", proof="own.proof", *options):
        done = self.hitblow("verify", path, "--certificate", proof, *options, status=1)
        self.assertRegex(done.stderr, cause)
        return done.stdout

    def edit(self, name, change):
        table = rows((self.folder / name).read_text())
        change(table)
        with open(self.folder / name, "w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, table[0].keys())
            writer.writeheader()
            writer.writerows(table)


class Games(CoverageTest):
    def listed(self, name, weights, guesses):
        self.write(f"{name}-secrets.txt", "".join(f"{code}\n" for code in weights))
        self.write(f"{name}-weights.csv", "secret,weight\n" + "".join(
            f"{code},{weight}\n" for code, weight in weights.items()))
        self.write(f"{name}-guesses.txt", "".join(f"{code}\n" for code in guesses))
        return [word for option, ending in [("secrets", "txt"), ("weights", "csv"),
                                            ("guesses", "txt")]
                for word in (f"--{option}", f"{name}-{option}.{ending}")]

    def test_one_other_secret_weight_guess_or_rule(self):
        for seed in range(4):
            draw = random.Random(seed)
            *guesses, spare = draw.sample(CODES, 16)
            weights = {code: draw.randint(1, 9) for code in guesses[:9]}
            one, *others = weights
            rules = {"--goal": draw.choice(["hit", "identify"]), "--replies": "places"}
            game = self.listed("own", weights, guesses) + [*itertools.chain(*rules.items())]
            make = self.analyze if seed % 2 else self.policy
            make(*game)
            self.assertIn("known only by its hash", self.accepted())
            self.assertNotIn("hash", self.accepted("own", "own.proof", *game))
            swapped = {guesses[10]: weights[one], **{code: weights[code] for code in others}}
            other_goal = "hit" if rules["--goal"] == "identify" else "identify"
            for cause, near_weights, near_guesses, near_rules, more in [
                    (f"({one}|{guesses[10]}) is a secret", swapped, guesses, {}, []),
                    (f"{one} has the weight", {**weights, one: weights[one] + 1}, guesses, {}, []),
                    ("guess", weights, [*guesses[:-1], spare], {}, []),
                    ("guess", weights, guesses[:-1], {}, []),
                    ("the goal is", weights, guesses, {"--goal": other_goal}, []),
                    ("the replies are", weights, guesses, {"--replies": "counts"}, []),
                    ("hard mode", weights, guesses, {}, ["--hard"]),
                    ("fit every reply", weights, guesses, {}, ["--consistent"])]:
                with self.subTest(seed=seed, cause=cause):
                    near = [*self.listed("near", near_weights, near_guesses), *more,
                            *itertools.chain(*{**rules, **near_rules}.items())]
                    make(*near, name="near")
                    self.accepted("near", "near.proof")
                    self.assertNotRegex(self.refused("certificate", "own", "near.proof"),
                                        "(?m)^(proved|in part)")
                    self.refused(cause, "own/policy.csv", "near.proof")
                    self.refused("the game of your options", "own", "own.proof", *near)

    def test_a_preset_under_other_names(self):
        self.analyze(*SMALL)
        for names in "1-4", "red,green,blue,black", "3,2,1,0", "=,<,+,é":
            self.analyze(*SMALL, "--alphabet", names, name="named")
            self.accepted("named", "named.proof")
            for path, proof in ("own", "named.proof"), ("named", "own.proof"):
                self.assertEqual("other names" in self.accepted(path, proof), names != "3,2,1,0")
        self.analyze(*SMALL[:-1], 3, name="smaller")
        self.refused("is a secret here, but not in the certificate", "own", "smaller.proof")

    def test_a_list_of_letters_that_only_look_the_same(self):
        for name, words in ("own", "cop\npoc\nocp\n"), ("other", "сор\nрос\nоср\n"):
            self.write(f"{name}.txt", words)
            self.policy("--secrets", f"{name}.txt", name=name)
            self.accepted(name, f"{name}.proof")
        self.refused("which this game lacks", "own", "other.proof")

    def test_other_kinds_of_game(self):
        self.write("gone.txt", "01\n23\n")
        for options in (["--guesses", "possible"], ["--consistent"], ["--no-leading-zero"],
                        ["--exclude", "gone.txt"], ["--replies", "hits"]):
            with self.subTest(options):
                self.analyze(*SMALL, *options)
                self.assertRegex(self.accepted(), "proved +first_guesses.csv")


class Statements(CoverageTest):
    def test_each_certificate_covers_its_own_row_and_no_other(self):
        questions = [[], ["--strategy", "optimal-average"], ["--strategy", "least-worst"],
                     ["--first", "01"], ["--first", "10"], ["--first", "01", "--then", "23"],
                     ["--first", "01", "--then", "32"], ["--max-depth", 4], ["--max-depth", 5],
                     ["--first", "01", "--then", "23", "--then", "02"],
                     *[["--strategy", "most-within", "--within", n] for n in (2, 3)],
                     ["--strategy", "most-within", "--within", 2, "--max-depth", 5]]
        for number, question in enumerate(questions):
            self.policy(*SMALL, *question, name=f"q{number}")
        for one, other in itertools.product(range(len(questions)), repeat=2):
            with self.subTest(results=questions[one], proof=questions[other]):
                if one == other:
                    self.assertEqual(self.accepted(f"q{one}", f"q{one}.proof").count("\nproved"), 2)
                    self.accepted(f"q{one}/policy.csv", f"q{one}.proof")
                else:
                    self.refused("covers nothing", f"q{one}", f"q{other}.proof")

    def test_a_lone_policy_is_held_to_the_conditions_and_they_are_shown(self):
        self.policy(*SMALL)
        self.policy(*SMALL, "--first", "00", name="forced")
        self.assertIn("policy.csv: optimal-worst, opening with 00:",
                      self.accepted("forced/policy.csv", "forced.proof"))
        self.assertIn("does not keep the conditions",
                      self.refused("opening with 00", "own/policy.csv", "forced.proof"))
        self.refused("but the certificate proves worst", "forced/policy.csv")
        shutil.copy(self.folder / "forced/policy.csv", self.folder / "own/further.csv")
        self.assertRegex(self.accepted(), "not covered +further.csv")
        shutil.copy(self.folder / "forced/policy.csv", self.folder / "own/policy.csv")
        self.refused("policy.csv: it has worst")

    def test_no_policy_covers_nothing(self):
        self.policy(*SMALL)
        self.hitblow("policy", *SMALL, "--max-depth", 2, "--certificate", "none.proof", status=1)
        self.assertIn("there is no policy", self.refused("covers nothing", "own", "none.proof"))

    def test_one_other_figure_in_a_row(self):
        self.policy(*SMALL, "--strategy", "most-within", "--within", 2)
        self.edit("own/strategies.csv", lambda table: table[0].update(found=15))
        self.refused("it has found 15")

        def improve(table):
            row = table[0]
            row.update(depth_2=int(row["depth_2"]) + 1, depth_3=int(row["depth_3"]) - 1,
                       total=int(row["total"]) - 1, lower_bound="", average="")
        for make in self.policy, self.analyze:
            make(*SMALL)
            self.edit("own/strategies.csv", improve)
            self.refused("strategies.csv, row 1: it has worst")

    def test_one_other_figure_or_opening_in_the_table(self):
        draw = random.Random(1)
        for classes in [], ["--classes"]:
            self.analyze(*SMALL, *classes)
            self.accepted()
            table = (self.folder / "own/first_guesses.csv").read_text()
            for column in ["worst", "total", "min_total", *["class_size"] * len(classes)]:
                def change(table):
                    row = draw.choice(table)
                    row[column] = int(row[column]) + draw.choice([-1, 1])
                    row["average"] = f"{int(row['total']) / 16:.4f}"
                    row["min_average"] = f"{int(row['min_total']) / 16:.4f}"
                self.edit("own/first_guesses.csv", change)
                self.refused("first_guesses.csv: .* the certificate")
                self.write("own/first_guesses.csv", table)
            self.edit("own/first_guesses.csv", lambda table: table.pop(0))
            self.refused("fewer openings" if classes else "lacks 01")

    def test_one_other_average(self):
        for name, column in ("strategies", "average"), ("first_guesses", "min_average"):
            self.analyze(*SMALL)
            self.edit(f"own/{name}.csv", lambda table: table[1].update(
                {column: f"{float(table[1][column]) - 0.0002:.4f}"}))
            self.refused(f"{name}.csv: line 3 has an average")

    def test_the_best_average_from_the_openings(self):
        """With steep weights it is deeper than the least worst, which is all that they tell."""
        in_part = 0
        for seed in range(12):
            draw = random.Random(seed)
            self.write("weights.csv", "secret,weight\n" + "".join(
                f"{code},{4 ** n}\n" for n, code in enumerate(draw.sample(CODES, 14))))
            self.analyze("--secrets", "weights.csv", "--weights", "weights.csv", "--goal", "hit",
                         "--replies", "hits", "--guesses", "secrets")
            in_part += "in part      strategies.csv, row 2: optimal-average" in self.accepted()

            def deepen(table):
                row = table[1]
                worst = int(row["worst"])
                for other in table:
                    other.setdefault(f"depth_{worst + 1}", 0)
                row.update({"worst": worst + 1, f"depth_{worst + 1}": row[f"depth_{worst}"],
                            f"depth_{worst}": 0})
            self.edit("own/strategies.csv", deepen)
            done = self.hitblow("verify", "own", "--certificate", "own.proof", status=None)
            self.assertRegex(done.stdout, "(MISMATCH|in part) +strategies.csv, row 2")
        self.assertTrue(0 < in_part < 12, in_part)

    def test_some_openings(self):
        self.analyze(*SMALL, name="all")
        self.analyze(*SMALL, "--first", "10", name="other")
        for classes in [], ["--classes"]:
            self.analyze(*SMALL, "--first", "01", *classes)
            self.assertIn("nothing of the other 15", self.accepted())
            self.refused("the opening 01, which the certificate lacks", "own", "other.proof")
            self.refused("first_guesses.csv", "own", "all.proof")
            self.assertRegex(self.refused("lacks", "all"), "not covered +strategies.csv, row 1")


class Files(CoverageTest):
    def test_the_birthday_results(self):
        self.hitblow("policy", "--certificate", "own.proof")
        printed = self.accepted(BIRTHDAY)
        self.assertRegex(printed, "proved +policy.csv: optimal-worst: worst 4, total 370")
        for name in "first_guesses.csv", "follow_ups.csv", "policy_average.csv", "submission.c":
            self.assertRegex(printed, f"not covered +{name}")

    def test_a_false_proof_and_a_false_policy(self):
        self.policy(*SMALL)
        proof = (self.folder / "own.proof").read_text()
        self.write("cut.proof", proof[:proof.index("bound")] + proof[proof.index("therefore"):])
        self.assertEqual(self.refused("(?s)line .* does not hold", "own", "cut.proof"), "")
        self.hitblow("verify", "own", "--certificate", "own/policy.csv", status=2)
        self.edit("own/policy.csv", lambda table: table[5].update(reply_1="0H2B"))
        self.refused("policy.csv: line 7")
        self.write("own/policy.csv", "worst 1\n")
        self.refused("policy.csv")

    def test_pipes_and_odd_names(self):
        self.policy(*SMALL)
        proof = (self.folder / "own.proof").read_text()
        self.accepted("own", "-", input=proof)
        self.accepted("own", "/dev/stdin", input=proof)
        self.accepted("/dev/stdin", input=(self.folder / "own/policy.csv").read_text())
        self.write("--table", proof)
        self.write("own/x\nproved everything", "")
        printed = self.hitblow("verify", "own", "--certificate=--table").stdout
        self.assertEqual(printed.count("\nproved"), 2)

    def test_another_programs_policy(self):
        self.policy(*SMALL)
        self.write("theirs.txt", self.hitblow("export", "own/policy.csv", "--to", "lines").stdout)
        self.accepted("theirs.txt", "own.proof", *SMALL)
        self.policy(*SMALL, "--consistent", name="other")
        self.refused("fit every reply", "theirs.txt", "other.proof", *SMALL)

    def test_only_the_checker_beside_the_program_is_believed(self):
        self.policy(*SMALL)
        shutil.copy(HITBLOW, self.folder)
        done = subprocess.run(["./hitblow", "verify", "own", "--certificate", "own.proof"],
                              cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("hitblow-check, which checks the proof", done.stderr)


class Guide(GuideTest):
    def test_its_commands(self):
        self.follow((ROOT / "docs" / "checking.md").read_text(), 5)
