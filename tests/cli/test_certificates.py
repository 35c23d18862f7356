"""policy --certificate, analyze --certificate and hitblow-check, as a user runs them."""

import os
import random
import shutil
import signal
import subprocess

from support import CHECKER, DATA, HITBLOW, ROOT, SANITIZED, CommandTest, few_tasks, require, rows

SMALL = ["--game", "mastermind", "--length", 3, "--symbols", 4]
CORPUS = ROOT / "tests" / "fuzz" / "corpus" / "certificate"
IDENTIFY = "hitblow certificate 1\ngoal identify\nreplies counts\n"
CHAIN = """\
hitblow certificate 1
goal hit
replies counts
secret 0
secret 1
secret 2
guesses possible
play 2 1 1 0
play 3 0 0
bound any 6 1 0
bound 2 none 1 0
therefore optimal-worst worst 3 total 6
"""


class CertificateTest(CommandTest):
    def check(self, *arguments, status=0, checker=CHECKER, **options):
        done = subprocess.run([checker, *arguments], cwd=self.folder, text=True, timeout=300,
                              capture_output=True, check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def proved(self):
        return self.check("proof").stdout.splitlines()[-1]

    def certify(self, *arguments, **options):
        """Checks that the certificate proves the row's figures, and returns the checker's words."""
        [row] = rows(self.hitblow("policy", *arguments, "--certificate", "proof", **options).stdout)
        words = self.check("proof").stdout
        self.assertEqual(words.splitlines()[-1],
                         f"proved: worst {row['worst']}, total {row['total']}")
        return words


class Writing(CertificateTest):
    def test_birthday(self):
        words = self.certify()
        self.assertIn("proved: worst 4, total 370", words)
        self.assertIn("secrets: a list of 130 codes of length 4", words)
        self.assertIn("guesses: all 5040 codes of length 4 without a repeated symbol", words)
        self.assertLess((self.folder / "proof").stat().st_size, 5_000_000)

    def test_mastermind(self):
        self.assertIn("worst 5, total 5626", self.certify("--game", "mastermind"))
        self.assertIn("worst 6, total 5625",
                      self.certify("--game", "mastermind", "--strategy", "optimal-average"))
        self.assertLess((self.folder / "proof").stat().st_size, 2_000_000)

    def test_the_statement_names_opening_and_cap(self):
        words = self.certify(*SMALL, "--strategy", "optimal-average", "--first", "000",
                             "--max-depth", 5)
        self.assertRegex(words, "statement: optimal-average .*, opening with 000, within 5\n")

    def test_least_worst(self):
        self.hitblow("policy", "--game", "mastermind", "--strategy", "least-worst",
                     "--certificate", "proof")
        self.assertEqual(self.proved(), "proved: worst 5")

    def test_a_depth_that_cannot_be_kept(self):
        self.hitblow("policy", "--max-depth", 3, "--certificate", "proof", "--out", "p.csv",
                     status=1)
        self.assertEqual(self.proved(), "proved: no policy within 3")
        self.assertFalse((self.folder / "p.csv").exists())

    def test_games_too_large_for_the_brute_force(self):
        draw = random.Random(1)
        self.write("flat.csv", "code,weight\n" + "".join(
            f"{a}{b}{c},{draw.randint(900, 1000) << 30}\n"
            for a in range(5) for b in range(5) for c in range(5)))
        game = ["--game", "mastermind", "--length", 3, "--symbols", 5]
        for options in (["--weights", "flat.csv"], ["--weights", "flat.csv", "--goal", "identify"],
                        ["--replies", "places"], ["--guesses", "possible"],
                        ["--game", "mastermind", "--length", 3, "--symbols", 3,
                         "--replies", "hits"],
                        ["--game", "mastermind", "--length", 6, "--symbols", 2,
                         "--replies", "places"]):
            with self.subTest(options=options):
                self.certify(*([] if "--game" in options else game), *options)

    def test_each_kernel_writes_the_same(self):
        self.write("w.csv", "code,weight\n" + "".join(
            f"{a}{b}{c},{1 + a * b + 5 ** c}\n"
            for a in range(4) for b in range(4) for c in range(4)))
        for options in ([], ["--goal", "identify"], ["--goal", "identify", "--weights", "w.csv"]):
            texts = set()
            for kernel in self.kernels():
                self.certify(*SMALL, *options, "--threads", 1, env={"HITBLOW_KERNEL": kernel})
                texts.add((self.folder / "proof").read_text())
            self.assertEqual(len(texts), 1)

    def test_codes_are_in_the_games_alphabet(self):
        for alphabet, code in (("1-4", "112"), ("red,re,green,blue", "red-red-re"),
                               ('é,ü,",-', "ééü")):
            with self.subTest(alphabet=alphabet):
                game = ["--game", "mastermind", "--length", 3, "--alphabet", alphabet]
                self.assertIn(f"opening with {code}", self.certify(*game, "--first", code))
                self.assertIn(f"guess {code}\n", (self.folder / "proof").read_text())
                self.assert_table_is_proved(*game, "--force")

    def test_long_steps_stay_whole_among_threads(self):
        names = ",".join(letter * 40 for letter in "abcdef")
        words = self.certify("--game", "mastermind", "--alphabet", names, "--threads", 4)
        self.assertIn("worst 5, total 5626", words)

    def assert_table_is_proved(self, *arguments):
        self.hitblow("analyze", *arguments, "--out", "out", "--certificate", "proof")
        table = rows((self.folder / "out" / "first_guesses.csv").read_text())
        done = self.check("--table", "proof")
        columns = ("guess", "worst", "total", "min_total")
        self.assertEqual(rows(done.stdout), [{key: row[key] for key in columns} for row in table])
        self.assertEqual(done.stderr.splitlines()[-1], f"proved: {len(table)} openings")
        return done.stderr

    def test_analysis(self):
        self.assertIn("every opening", self.assert_table_is_proved("--game", "mastermind",
                                                                   "--symbols", 5))
        self.assertEqual(self.proved(), "proved: 625 openings")

    def test_some_openings(self):
        self.assertIn("some openings",
                      self.assert_table_is_proved("--first", "3517", "--first", "0123"))

    def test_through_a_pipe(self):
        text = self.hitblow("policy", *SMALL, "--certificate", "-").stdout
        self.assertIn("proved: worst 4, total 206", self.check("-", input=text).stdout)

    def test_the_least_memory(self):
        game = ["--game", "mastermind", "--symbols", 5]
        refusal = self.hitblow("policy", *game, "--memory", "100K", "--certificate", "proof",
                               status=2).stderr
        self.assertIn("certificate", refusal)
        self.certify(*game, "--memory", refusal.split()[-1])

    def test_none_without_an_optimum(self):
        for options, status in ((["--strategy", "entropy"], 2),
                                (["--width", 2], 2),
                                (["--game", "dates", "--time-limit", 0.02], 3)):
            with self.subTest(options=options):
                done = self.hitblow("policy", *options, "--certificate", "proof", status=status)
                self.assertIn("certificate", done.stderr)
                self.assertEqual(list(self.folder.iterdir()), [])

    def test_an_interrupt_while_writing_leaves_nothing(self):
        if SANITIZED:
            self.skipTest("the search before the writing takes too long")
        with subprocess.Popen([HITBLOW, "policy", "--game", "bulls-cows", "--symbols", "9",
                               "--strategy", "optimal-average", "--certificate", "-"],
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as writer:
            self.assertEqual(writer.stdout.readline(), "hitblow certificate 1\n")
            writer.send_signal(signal.SIGINT)
            self.assertNotIn("therefore", writer.stdout.read())
            self.assertNotEqual(writer.wait(), 0)


class Checking(CertificateTest):
    def refusal(self, text, status):
        self.write("proof", text)
        done = self.check("proof", status=status)
        self.assertEqual(done.stdout, "")
        return done.stderr

    def test_a_false_step_is_found_whichever_thread_has_the_guess(self):
        # Guessing one of the two secrets costs 3, and any other guess 4 or more.
        guesses = "".join(f"guess {number:04}\n" for number in range(10000))
        for front in "0134689":
            text = ("hitblow certificate 1\ngoal hit\nreplies places\n"
                    + f"secret {front}000\nsecret {front}001\n{guesses}"
                    + f"bound any 4 2 {front}000\n")
            self.write("proof", text)
            for threads in "1234":
                done = self.check("proof", status=1, env={**os.environ, "OMP_NUM_THREADS": threads})
                self.assertIn(f"the bound is not shown for the guess {front}000", done.stderr)

    def test_sigchld_may_be_ignored(self):
        self.certify("--game", "mastermind")
        self.check("proof", preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))

    def test_no_thread_need_start(self):
        if SANITIZED:
            self.skipTest("sanitizers start threads of their own")
        self.certify("--game", "mastermind")
        self.folder.chmod(0o755)
        checker = shutil.copy(CHECKER, self.folder)
        for tasks in 1, 2, 3:
            self.check("proof", checker=checker, env={"OMP_NUM_THREADS": "4"},
                       preexec_fn=few_tasks(tasks))

    def test_a_file_that_is_cut_off_proves_nothing(self):
        for size in range(len(CHAIN) - 1):
            self.write("proof", CHAIN[:size])
            done = subprocess.run([CHECKER, self.folder / "proof"], capture_output=True)
            self.assertIn((done.returncode, done.stdout), [(1, b""), (2, b"")])
        self.refusal(CHAIN[:CHAIN.index("therefore")], 1)
        self.refusal(CHAIN[:CHAIN.index("secret")], 2)

    def test_it_builds_alone_and_reads_the_example_in_the_docs(self):
        self.write("check.c", (ROOT / "src" / "check" / "check.c").read_bytes())
        subprocess.run([require("cc"), "-O2", "check.c"], cwd=self.folder, check=True)
        self.assertIn(CHAIN, (ROOT / "docs" / "certificate-format.md").read_text())
        self.assertIn("proved: worst 3, total 6",
                      self.check("-", checker=self.folder / "a.out", input=CHAIN).stdout)

    def test_released_format(self):
        for name, last in (("chain", "worst 3, total 6"), ("analysis", "9 openings"),
                           ("weights", "worst 3, total 562949953467"), ("alphabet", "worst 4"),
                           ("image", "worst 8, total 36"), ("no-policy", "no policy within 2")):
            done = self.check(CORPUS / name)
            self.assertEqual(done.stdout.splitlines()[-1], f"proved: {last}")

    def test_certificates_of_the_first_release(self):
        for name, last in (("mastermind", "worst 4, total 73"), ("weighted", "worst 2, total 19"),
                           ("openings", "2 openings")):
            done = self.check(DATA / "outputs" / f"{name}.proof")
            self.assertEqual(done.stdout.splitlines()[-1], f"proved: {last}")

    def test_some_openings_are_at_least_one(self):
        text = CHAIN[:CHAIN.index("therefore")] + "therefore some-openings\n"
        self.assertIn("line 12: no opening", self.refusal(text, 1))

    def test_the_rules_that_a_second_checker_needs(self):
        lone = "hitblow certificate 1\ngoal hit\nreplies counts\nsecret 0 0\nguess 1\n"
        self.check("-", input=lone + "therefore within 9 no-policy\n")
        pair = IDENTIFY + "secret 0\nsecret 1\nguess 0\nguess 0\nplay 1 0 0\n"
        self.check("-", input=pair + "therefore first 0 optimal-worst worst 1 total 2\n")
        for text, status, cause in (
                (pair + "therefore optimal-worst worst 1 total 2\n", 1, "not ruled out"),
                (pair + "bound 1 2 2 0 1\n", 1, "1 is not a guess"),
                (pair + "bound 1 2 1 0\n", 2, "from 2 to 59049"),
                (CHAIN.replace("any 6 1", "any 6 59050"), 2, "from 1 to 59049"),
                (CHAIN.replace("secret 0", "alphabet 0 1 2 1\nsecret 0"), 2, "'1' twice"),
                (IDENTIFY + "guess 0\nsecret 0\n", 2, "a secret line must come here")):
            with self.subTest(cause=cause):
                self.assertIn(cause, self.refusal(text, status))

    def test_as_an_editor_saves_it(self):
        self.write("proof", "\ufeff" + CHAIN.replace(" ", " \t").replace("\n", " \r\n\r\n"))
        self.assertEqual(self.proved(), "proved: worst 3, total 6")

    def test_a_false_step_is_named_by_line(self):
        for old, new, line in (("any 6", "any 7", 10), ("play 3", "play 2", 9),
                               ("total 6", "total 5", 12), ("total 6", "total 7", 12),
                               ("worst 3", "worst 4", 12), ("bound 2 none 1 0\n", "", 11),
                               ("play 2 1 1 0", "play 2 0 1 0", 8), ("play 3 0", "play 3 7", 9),
                               ("therefore optimal-worst worst 3 total 6\n", "", 12)):
            with self.subTest(old=old, new=new):
                self.assertIn(f"line {line}: ", self.refusal(CHAIN.replace(old, new), 1))

    def test_each_demand_on_a_symmetry(self):
        """Random mutants seldom break just one."""
        three = "secret 0,secret 1,secret 2,guess 0,guess 1,"
        for lines, cause in (
                ("secret 0 1,secret 1 1,secret 2 9,guesses possible,bound any 10 2 1 0,"
                 "symmetry 0 210,image 0 2", "line 10: .* of the same weight"),
                (three + "guess 2,symmetry 0 120,bound 5 none 2 1 0", "line 11: .* keep the set"),
                (three + "guess 2,symmetry 0 121,bound 5 none 2 1 0", "line 10: .* permutation"),
                ("secret 01,secret 10,guesses possible,symmetry 00 0", "line 7: .* permutation"),
                (three + "symmetry 0 021", "line 9: .* 1 to a guess"),
                ("secret 01,secret 10,guess 00,guess 01,symmetry 01 10", "line 8: .* to a guess")):
            with self.subTest(lines=lines):
                self.assertRegex(self.refusal(IDENTIFY + lines.replace(",", "\n"), 1), cause)

    def test_the_size_formula_is_met_by_a_full_tree(self):
        """Each of three guesses cuts 27 secrets in three, so each secret has depth 3."""
        game = IDENTIFY + "".join(
            f"secret {a}{b}{c}\n" for a in ("0z", "z0", "zz") for b in ("1z", "z1", "zz")
            for c in ("2z", "z2", "zz")) + "guess 0xxxxx\nguess xx1xxx\nguess xxxx2x\n"
        self.assertIn("ends before", self.refusal(game + "bound any 81 3 zzzzzz\n", 1))
        self.assertIn("not shown", self.refusal(game + "bound any 82 3 zzzzzz\n", 1))

    def test_an_analysis_needs_every_opening(self):
        lines = (CORPUS / "analysis").read_text().splitlines(keepends=True)
        text = "".join(line for line in lines if line != lines[-2])
        self.assertIn("is not valued", self.refusal(text, 1))

    def test_guesses_in_any_order_but_no_better_one(self):
        self.write("codes.txt", "".join(f"{code}\n" for code in range(1990, 2000)))
        self.certify("--secrets", "codes.txt", "--guesses", "secrets")
        lines = (self.folder / "proof").read_text().splitlines(keepends=True)
        start = lines.index("guess 1990\n")
        lines[start:start + 10] = reversed(lines[start:start + 10])
        self.write("proof", "".join(lines))
        self.check("proof")
        lines.insert(start, "guess 2345\n")
        self.assertRegex(self.refusal("".join(lines), 1), r"line \d+: .*2345")

    def test_malformed_files(self):
        head = CHAIN[:CHAIN.index("secret")]
        for text, cause in (
                ("", "not a hitblow certificate"), (b"\x1f\x8b\x08\x00", "not text"),
                (CHAIN.replace("certificate 1", "certificate 4"), "reads formats 1 to 3"),
                (CHAIN.replace("secret 2", "secret 1"), "listed twice"),
                (CHAIN.replace("secret 2", "secret 22"), "must have 1 symbols"),
                (CHAIN.replace("secret 2", "secret ?"), "alphabet"),
                (CHAIN.replace("secret 2", f"secret 2 {2 ** 48}"), "more than 2^48"),
                (CHAIN.replace("any 6", f"any {2 ** 64 + 6}"), "a total must be a number"),
                (CHAIN.replace("play 3", "trust 3"), "not a step"),
                (CHAIN + "play 3 0 0\n", "nothing may follow"),
                (head + "secret " + "0" * 10 ** 6, "longer than"),
                (head + "\n" * 10 ** 6, "blank lines"),
                (head + "secret " + "0" * 17, "more than 16 symbols"),
                (head.replace("counts", "places") + "secret " + "0" * 11, "at most 10")):
            with self.subTest(cause=cause):
                self.assertIn(cause, self.refusal(text, 2))

    def test_usage(self):
        self.write("proof", CHAIN)
        self.assertIn("--table", self.check("--help").stdout)
        self.assertIn("analysis", self.check("--table", "proof", status=2).stderr)
        self.assertIn("No such file", self.check("absent", status=2).stderr)
        self.assertIn("directory", self.check(".", status=2).stderr)
        for arguments in ([], ["proof", "proof"], ["--tabel", "proof"], ["--list", "proof"],
                          ["proof", "--list"], ["--list", "weights", "proof"],
                          ["--table", "--list", "secrets", "proof"]):
            self.assertIn("Usage", self.check(*arguments, status=2).stderr)


def about(alphabet, secrets, guesses=None):
    """A true certificate, that one guess is too few, for any game of two secrets or more."""
    lines = ["hitblow certificate 1", "goal hit", "replies counts", f"alphabet {alphabet}",
             *(f"secret {code}" for code in secrets.split(";")),
             *(f"guess {code}" for code in (guesses or secrets).split(";")),
             f"bound 1 none 729 {secrets.split(';')[0].split()[0]}", "therefore within 1 no-policy"]
    return "\n".join(lines).encode(errors="surrogateescape")


class TellingGamesApart(CertificateTest):
    def words(self, *game):
        self.write("proof", about(*game))
        return self.check("proof").stdout

    def listed(self, *game, which="secrets"):
        self.write("proof", about(*game))
        return self.check("--list", which, "proof").stdout.splitlines()

    def test_the_list_is_the_users_own(self):
        secrets = "ybb 1\nbry 20\nrrb 3\nryb 0\n"
        self.write("secrets.csv", "code,weight\n" + secrets.replace(" ", ","))
        guesses = self.write("guesses.txt", "yyy\nybb\nbry\nrrb\nryb\n").read_text()
        words = self.certify("--secrets", "secrets.csv", "--weights", "secrets.csv", "--guesses",
                             "guesses.txt", "--alphabet", "ryb")
        self.assertRegex(words, "(?s)secrets: .*--list secrets\nweights: .*--list secrets\n"
                                "guesses: .*--list guesses\n")
        for arguments, own in ((["--list", "secrets", "proof"], secrets),
                               (["proof", "--list=guesses"], guesses)):
            done = self.check(*arguments)
            self.assertEqual(done.stdout.splitlines(), sorted(own.splitlines()))
            self.assertEqual(done.stderr, words)

    def test_a_false_proof_gives_no_list(self):
        false = CHAIN.replace("total 6", "total 5")
        self.assertEqual(self.check("--list", "secrets", "-", input=false, status=1).stdout, "")

    def test_words_that_tell_all_point_nowhere(self):
        self.assertNotIn("--list", self.words("0 1", "00;01;10;11"))
        self.assertIn("--list secrets", self.words("0 1", "00 0;01 2;10;11", "00;01;10;11"))
        self.assertIn("--table", self.check(CORPUS / "analysis").stdout)

    def test_what_cannot_be_seen_is_spelt_out(self):
        for hidden, shown in (("\x7f", r"\u{7f}"), ("\u200b", r"\u{200b}"), ("\xa0", r"\u{a0}"),
                              ("\ufe0f", r"\u{fe0f}"), ("\u202e", r"\u{202e}"),
                              ("\U000e0020", r"\u{e0020}"), ("\udce9", r"\x{e9}"),
                              ("\udcc0\udcb0", r"\x{c0}\x{b0}")):
            game = "0 1 0~ 1~", "00;01;10;11", "0~0~;0~1~;1~0~;1~1~"
            game = [text.replace("~", hidden) for text in game]
            self.assertIn(f"guesses: all 4 codes of length 2, over 0{shown} 1{shown}\n",
                          self.words(*game))
            self.assertEqual(self.listed(*game, which="guesses")[1], f"0{shown}-1{shown}")

    def test_letters_that_look_alike_are_numbered_but_listed_as_they_are(self):
        game = "o \u043e x", "ox;xo", "\u043ex;x\u043e"
        self.assertIn("over o x\nguesses: all 2 codes of length 2 without a repeated symbol, "
                      "over \u043e (\\u{43e}) x\n", self.words(*game))
        self.assertEqual(self.listed(*game, which="guesses"), ["x\u043e", "\u043ex"])
        self.assertEqual(self.listed("❤\ufe0f 🔴", "❤\ufe0f🔴;🔴🔴"), ["❤\ufe0f🔴", "🔴🔴"])

    def test_names_do_not_run_together(self):
        for alphabet, secrets, expected in (
                ("a b c", "a-b-c;cba-", ["abc", "cba"]),
                ("ab c cb a", "abc;cba", ["ab-c", "cb-a"]),
                ("abc cba", "abc;cba", ["abc-", "cba-"]),
                ("a-b c", "a-bc;ca-b", [r"a\u{2d}b-c", r"c-a\u{2d}b"]),
                ("\\u{7f} \x7f", "\\u{7f}\x7f;\x7f\x7f", [r"\u{5c}u{7f}-\u{7f}", r"\u{7f}-\u{7f}"]),
                ("e \u0301", "e\u0301;ee", [r"e-\u{301}", "e-e"])):
            self.assertEqual(self.listed(alphabet, secrets), expected)
