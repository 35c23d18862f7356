"""Lists as users bring them: each is the game that they meant, or a refusal that says why."""

import itertools
import json
import os
import subprocess

from support import BUILD, CommandTest, require, rows

CLUB = ["0123", "0125", "0217", "0314", "0517", "0823", "1024", "1130"]
WORDS = "batch catch hatch latch match patch watch march porch lunch".split()
COUNTS = dict(zip(WORDS, [5, 42, 26, 10, 47, 31, 15, 52, 36, 20]))
WORDLE = ["--replies", "places", "--goal", "hit", "--strategy", "optimal-average"]
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def lines(items):
    return "".join(f"{item}\n" for item in items)


def club(header, form):
    return header + lines(form.format(n=n, month=int(code[:2]), day=int(code[2:]), code=code,
                                      name=MONTHS[int(code[:2]) - 1], number=int(code))
                          for n, code in enumerate(CLUB))


class ListTest(CommandTest):
    def game(self, text, *options, weighted=False):
        """The row of figures. Leaves the plays by secret, and what was said."""
        path = self.write("list", text).name
        done = self.hitblow("policy", "--secrets", path, *options, "--out", "p.csv",
                            *(["--weights", path] if weighted else []))
        self.said = done.stderr
        self.plays = {play["secret"]: play
                      for play in rows((self.folder / "p.csv").read_text(encoding="utf-8"))}
        return rows(done.stdout)[0]

    def refused(self, text, causes, *options):
        said = self.hitblow("policy", "--secrets", self.write("list", text).name, *options,
                            status=2).stderr
        for cause in causes:
            self.assertIn(cause, said)


class Club(ListTest):
    def test_every_form_is_one_game(self):
        expected = self.game(lines(CLUB))
        for text, said in [
            ("\ufeff" + club("Club birthdays;\r\n;\r\nMember;Date\r\n", '"M {n}; é";{number}\r'),
             "padded 123 to 0123"),
            (club("\n", " {code}  \n") + CLUB[0], "0123 is repeated"),
            (club("Name,Birthday\n", "M {n},197{n}-{month:02}-{day:02}"),
             "; column 'Birthday'; date order ymd\n"),
            (club("Name,DOB\n", "M {n},{month}/{day}"), "; column 'DOB'; date order mdy\n"),
            (club("Name,Date\n", "M {n},{day}-{name}"), "; column 'Date'; date order dmy\n"),
            (club("名前,誕生日\n", "会員{n},{month}月{day}日"), "; column '誕生日'"),
            (club("name,year,month,day\n", "M {n},197{n},{month},{day}"), "'month' with 'day'"),
            (club("Club birthdays\n", "{month:02}/{day:02}/7{n}"), "date order mdy"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.game(text), expected)
                self.assertIn(said, self.said)

    def test_one_slip_is_refused_by_line(self):
        for slip in ["O314", "none", "03143", "TBD", "", "03?4", '"0314']:
            with self.subTest(slip):
                self.refused(club("Name,Date\n", "M {n},{code}").replace("0314", slip),
                             ["line 5", "unclosed quote" if '"' in slip else "--skip-unfit"])
        self.refused("", ["no codes"])

    def test_an_alphabet_keeps_a_digit_out_of_the_guesses(self):
        self.game(lines(map("".join, itertools.permutations("123456789", 2))), "--alphabet", "1-9")
        self.assertIn("guesses distinct (72)", self.said)

    def test_contacts(self):
        text = "First Name,Birthday\nA,--08-23\nB,\nC,1987-01-05\nD,--1130\n"
        self.refused(text, ["line 3", "--skip-unfit"])
        self.game(text, "--skip-unfit")
        self.assertEqual(list(self.plays), ["0105", "0823", "1130"])
        self.assertIn("skipped 1 row", self.said)


class Doubts(ListTest):
    def test_each_is_refused_with_what_settles_it(self):
        for text, causes, option, secrets in [
            ("Name,Birthday,Date\nA,1990-08-23,2021-06-19\n", ["'Birthday' and 'Date'"],
             ["--column", "birthday"], "0823"),
            ("Date,Word\n2021-06-19,batch\n2021-06-20,catch\n", ["'Date' and 'Word'"],
             ["--column", "Word"], "batch catch"),
            ("Name,Code,Birthday\nA,4417,1990-08-23\n", ["'Code' and 'Birthday'"],
             ["--column", "2"], "4417"),
            ("Name,Date\nA,1/2\nB,3/4\n", ["mdy or dmy"], ["--date-order", "dmy"], "0201 0403"),
            ("15. 8. 23.\n07. 1. 15.\n12. 11. 30.\n", ["dmy or ymd"], ["--date-order", "ymd"],
             "0115 0823 1130"),
            ("Birthday\n25803\n31782\n", ["count of days"], ["--length", "5"], "25803 31782"),
            ("A,\nB,1987-01-05\nC,1988-02-06\n", ["line 1"], ["--skip-unfit"], "0105 0206"),
            ("Mai 1\nJuni 3\nApril 5\nAugust 6\n", ["line 1"], ["--skip-unfit"], "0405 0806"),
            ("pin\n1234\n5678\n12345\n", ["line 4"], ["--length", "5"], "01234 05678 12345"),
            ("0\n1234\n5678\n", ["line 1", "--no-header"], ["--column", "0"], "1234 5678"),
            ("words\nbatch\n", ["line 1", "--column"], ["--no-header"], "batch words"),
        ]:
            with self.subTest(text):
                self.refused(text, [*causes, option[0]])
                self.game(text, *option)
                self.assertEqual(" ".join(self.plays), secrets)

    def test_a_word_is_not_taken_for_a_heading(self):
        self.game("word,count,pos\nbatch,12,n\nguess,4,v\nporch,4,n\n")
        self.assertEqual(list(self.plays), ["batch", "guess", "porch"])
        row = self.game("people,12\nnumber,7\nschool,4\nfamily,9\n", weighted=True)
        self.assertEqual([row["secrets"], row["weight"]], ["4", "32"])

    def test_weights_are_the_right_numbers(self):
        for text, weights in [
            ("pin,count\n1234,1.070\n1111,600\n2222,190\n", ["600", "1070", "190"]),
            ("freq,password\n1070,1234\n600,1111\n190,2222\n", ["600", "1070", "190"]),
            ("pin;probability\n1234;50\u00a0%\n1111;30\u202f%\n2222;20 %\n", ["3", "5", "2"]),
        ]:
            self.game(text, weighted=True)
            self.assertEqual({secret: play["weight"] for secret, play in self.plays.items()},
                             dict(zip(["1111", "1234", "2222"], weights)))

    def test_a_rank_is_no_weight(self):
        text = "word,rank\nbatch,1\ncatch,2\nporch,3\n"
        self.refused(text, ["--weight-column"], "--weights", "list")
        self.assertEqual(self.game(text, "--weight-column", "rank", weighted=True)["weight"], "6")

    def test_a_hyphen_does_not_vanish(self):
        self.refused(lines([*WORDS, "mix-up"]), ["line 11: 'mix-up'"], "--alphabet", "a-zñ",
                     "--guesses", "secrets")


class Words(ListTest):
    def test_published_forms(self):
        expected = self.game(lines(WORDS), *WORDLE)
        self.assertEqual([expected["secrets"], expected["total"]], ["10", "34"])
        for text in [json.dumps(WORDS, indent=2), " ".join(WORDS).upper()]:
            self.assertEqual(self.game(text, *WORDLE), expected)
        row = self.game(",".join(f'"{word}"' for word in [*WORDS, "guess"]), *WORDLE)
        self.assertEqual([row["secrets"], row["total"]], ["11", "36"])
        dictionary = lines(sorted([*WORDS, "a", "be", "garden", "it's", "éclairs"]))
        self.refused(dictionary, ["--skip-unfit"])
        self.assertEqual(self.game(dictionary, "--length", 5, "--skip-unfit", *WORDLE), expected)
        self.assertIn("skipped 5 rows", self.said)

    def test_frequencies(self):
        for text in [lines(f"{word} {count}" for word, count in {"the": 99, **COUNTS}.items()),
                     json.dumps({word: float(f"{count}e-7") for word, count in COUNTS.items()})]:
            row = self.game(lines(WORDS), "--weights", self.write("counts", text), *WORDLE)
            self.assertEqual([row["weight"], row["average"]], ["284", "2.4965"])

    def test_the_secrets_join_the_guesses_only_to_be_hit(self):
        extra = "clamp blimp whelp climb chomp".split()
        guesses = ["--guesses", self.write("extra", lines(extra))]
        row = self.game(lines(WORDS), *guesses, *WORDLE)
        self.assertIn("lacks 10 of the secrets", self.said)
        self.assertEqual(row["total"], "24")
        self.assertEqual(rows(self.hitblow("verify", "p.csv", *guesses).stdout)[0]["guesses"],
                         row["guesses"])
        both = ["--guesses", self.write("both", lines(WORDS + extra))]
        self.assertEqual(self.game(lines(WORDS), *both, *WORDLE), row)
        self.assertNotIn("lacks", self.said)
        self.game(lines(WORDS[:3]), *guesses, "--replies", "places")
        self.assertIn("(5); goal identify", self.said)

    def test_other_scripts_need_no_alphabet(self):
        russian = lines("мост ПОРТ торт корт сорт борт рост пост".split())
        row, named = (self.game(russian, *WORDLE, *more) for more in ([], ["--alphabet", "а-я"]))
        self.assertEqual([row["total"], named["total"], row["game"]], ["19", "19", named["game"]])
        self.refused(russian, ["needs --alphabet"], "--guesses", "all")
        row = self.game("NIÑOS\nban\u0303os\nDaños\npaños\nlados\n", *WORDLE)
        self.assertEqual([row["secrets"], row["total"]], ["5", "10"])
        self.assertEqual(rows(self.hitblow("verify", "p.csv").stdout)[0]["game"], row["game"])

    def test_letters_in_the_guesses_do_not_rename_the_secrets(self):
        guesses = self.write("guesses", "café\nbaño\n")
        self.assertEqual(self.game("cold\nwarm\n", "--guesses", guesses, "--goal", "hit")["game"],
                         self.game("cold\nwarm\n", "--goal", "hit")["game"])

    def test_past_a_limit(self):
        many = lines(chr(0x4e00 + letter) for letter in range(300))
        self.refused(many, ["past the limit of", "symbols"])
        self.refused(lines(["a" * 17, "b" * 17]), ["line 1", "the limit is length"])


class Locale(ListTest):
    def test_turkish_changes_nothing(self):
        subprocess.run([require("localedef"), "-i", "tr_TR", "-f", "UTF-8", self.folder / "tr"],
                       check=True)
        turkish = {"LC_ALL": "tr", "LOCPATH": str(self.folder)}
        path = self.write("list", "NAME;PIN;WEIGHT\nA;0123;0,5\nB;4567;1,5\n")
        done = self.hitblow("policy", "--secrets", path, "--weights", path, env=turkish)
        self.assertEqual(rows(done.stdout)[0]["weight"], "20")
        # These set the locale, as a host of the library may.
        for name in "test_list_read", "test_notation":
            done = subprocess.run([BUILD / "tests" / name], env={**os.environ, **turkish},
                                  capture_output=True, check=False)
            self.assertEqual(done.returncode, 0, done.stderr)
