"""hitblow report: the command, and its page in headless Chromium."""

import csv
import itertools
import os
import pty
import shutil
import subprocess

from browser import Browser
from support import BIRTHDAY, BUILD, HITBLOW, CommandTest, require, rows, skip_without

NEEDED = ["strategies.csv", "policy.csv"]
TABLES = [*NEEDED, "policy_average.csv", "first_guesses.csv", "follow_ups.csv"]
OPENING_ROWS = "#guess-rows > .opening"
GUESSES = f"{OPENING_ROWS} > th"
# The least worst is 3, with total 59; allowing a fourth query gives 58.
PULLS_APART = ("abe bad bbc bbd bcd bdc cde cea ceb daa dca dda ddb ddc dec dee eab ebd eca eea "
               "eeb eed".split(), "--goal", "hit", "--guesses", "secrets")


def built_with_charts():
    done = subprocess.run([HITBLOW, "report", BUILD / "nowhere"], capture_output=True, check=False)
    return b"without Chart.js" not in done.stderr


def table(folder, name):
    return rows((folder / name).read_text())


class ReportTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        if not built_with_charts():
            skip_without("Chart.js")

    def analyze(self, name, *options):
        self.hitblow("analyze", *options, "--out", name)
        return self.folder / name

    def small(self, name="small", *options):
        return self.analyze(name, "--game", "mastermind", "--length", 3, "--symbols", 3, *options)

    def listed(self, secrets, *options):
        return self.analyze("listed", "--secrets", self.write("list.txt", "\n".join(secrets)),
                            *options)

    def edit(self, path, change, **dialect):
        """Saves a table again, with `change` applied to its list of rows."""
        edited = change(list(csv.reader(path.read_text().splitlines())))
        with path.open("w", newline="") as file:
            csv.writer(file, **dialect).writerows(edited)


class Command(ReportTest):
    def assert_refused(self, folder, *causes):
        earlier = self.write("page.html", "earlier")
        done = self.hitblow("report", folder, "--out", earlier, status=2)
        for cause in causes:
            self.assertIn(cause, done.stderr)
        self.assertEqual(earlier.read_text(), "earlier")

    def at_terminal(self, folder, status=0):
        ours, terminal = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, terminal)
        done = subprocess.run([HITBLOW, "report", folder], stdout=terminal, stderr=subprocess.PIPE,
                              text=True, check=False, timeout=60)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_the_page_goes_to_a_pipe_or_a_file_or_beside_the_tables(self):
        folder = self.small()
        page = self.hitblow("report", folder).stdout
        self.assertTrue(page.startswith("<!DOCTYPE html>"))
        self.assertRegex(page, r"Chart\.js Contributors\s+\* Released under the MIT License")
        self.assertEqual(self.hitblow("report", folder, "--out", "page.html").stdout, "")
        self.assertEqual((self.folder / "page.html").read_text(), page)

        done = self.at_terminal(folder)
        self.assertIn(f"wrote {folder}/report.html", done.stderr)
        self.assertEqual((folder / "report.html").read_text(), page)

    def test_a_dash_is_standard_output_and_a_fifo_is_written_to(self):
        folder = self.small()
        page = self.hitblow("report", folder).stdout
        self.assertEqual(self.hitblow("report", folder, "--out", "-").stdout, page)
        self.assertFalse((self.folder / "-").exists())
        fifo = self.folder / "fifo"
        os.mkfifo(fifo)
        with subprocess.Popen([HITBLOW, "report", folder, "--out", fifo]) as writer:
            self.assertEqual(fifo.read_text(), page)
        self.assertEqual((writer.returncode, fifo.is_fifo()), (0, True))

    def test_the_page_never_replaces_a_table(self):
        folder = self.small()
        before = [(folder / name).read_bytes() for name in TABLES]
        (self.folder / "soft.html").symlink_to(folder / "policy.csv")
        os.link(folder / "follow_ups.csv", self.folder / "hard.html")
        for out in ["soft.html", "hard.html", *(f"small/../small/{name}" for name in TABLES)]:
            self.assertIn("would replace",
                          self.hitblow("report", folder, "--out", out, status=2).stderr)
        (folder / "report.html").symlink_to("strategies.csv")
        self.assertIn("would replace", self.at_terminal(folder, status=2).stderr)
        self.assertEqual([(folder / name).read_bytes() for name in TABLES], before)

    def test_a_folder_that_a_killed_analysis_left_mixed_is_refused(self):
        folder = self.small()
        self.write("small/hitblow-unfinished.txt",
                   "hitblow-unfinished 1: mixed\nfollow_ups.csv .hitblow-draft\n")
        self.assert_refused(folder, "follow_ups.csv")

    def test_tables_that_a_spreadsheet_saved_give_the_same_page(self):
        def as_a_spreadsheet(lines):
            body = [[str(int(cell)) if cell.isdigit() else cell.replace(".", ",") for cell in line]
                    for line in lines[1:]]
            return [["\ufeffMy results"], [], [name.upper() for name in lines[0]], *body]

        folder = self.small()
        page = self.hitblow("report", folder).stdout
        for name in TABLES:
            self.edit(folder / name, lambda lines: lines[:1] + lines[:0:-1])
            self.edit(folder / name, as_a_spreadsheet, delimiter=";")
        done = self.hitblow("report", folder)
        self.assertEqual(done.stdout, page)
        self.assertIn("zeros", done.stderr)

    def test_a_missing_table_is_named_and_only_two_are_needed(self):
        folder = self.small()
        for name in TABLES:
            with self.subTest(name):
                (folder / name).rename(folder / "aside")
                if name in NEEDED:
                    self.assert_refused(folder, f"{name} is missing")
                else:
                    self.assertIn(f"{name} is missing", self.hitblow("report", folder).stderr)
                (folder / "aside").rename(folder / name)
        self.assert_refused("nowhere", "nowhere", "No such file")
        self.assert_refused(folder / "policy.csv", "is not a folder")

    def test_tables_of_different_analyses_are_refused(self):
        whole = self.small()
        others = [(self.small("identify", "--goal", "identify"), "goal identify"),
                  (self.small("possible", "--guesses", "possible"), "guesses possible"),
                  (self.small("forced", "--first", "000"), "not from one analysis")]
        for (other, cause), name in itertools.product(others, TABLES):
            with self.subTest(other=other.name, table=name):
                mixed = shutil.copytree(whole, self.folder / "mixed", dirs_exist_ok=True)
                shutil.copy(other / name, mixed)
                self.assert_refused(mixed, name, cause)

    def test_an_opening_may_not_beat_the_optimum(self):
        folder = self.small("forced", "--first", "000")
        whole = self.small()
        for name in ("first_guesses.csv", "follow_ups.csv"):
            shutil.copy(whole / name, folder)
        self.assert_refused(folder, "beats the optimal-worst of strategies.csv")

    def test_a_false_policy_is_refused(self):
        folder = self.small()
        path = folder / "policy_average.csv"
        path.write_text(path.read_text().replace('"1H1B"', '"0H2B"', 1))
        self.assert_refused(folder, "policy_average.csv", "line", "0H2B")

    def test_a_policy_must_hold_every_listed_secret(self):
        folder = self.listed(["12", "21", "34", "56"])
        self.edit(folder / "policy.csv", lambda lines: lines[:-1])
        self.assert_refused(folder, "policy.csv", "secrets are not the list custom-")

    def test_follow_ups_past_the_size_limit_are_left_out(self):
        folder = self.small()
        os.truncate(folder / "follow_ups.csv", (64 << 20) + 1)
        done = self.hitblow("report", folder)
        self.assertIn("follow_ups.csv is past the limit", done.stderr)
        self.assertTrue(done.stdout.endswith("</html>\n"))

    def test_bad_usage_and_failed_writes(self):
        folder = self.small()
        self.assertIn("the folder of an analysis", self.hitblow("report", status=2).stderr)
        self.assertIn("too many", self.hitblow("report", folder, folder, status=2).stderr)
        done = self.hitblow("report", folder, "--out", "/dev/full", status=2)
        self.assertIn("No space left", done.stderr)


class Page(ReportTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.page = Browser(require("chromium"))
        cls.addClassCleanup(cls.page.close)
        cls.page.start()

    def open(self, folder, **view):
        self.path = self.folder / "page.html"
        self.hitblow("report", folder, "--out", self.path)
        self.page.open(self.path, **view)

    def tearDown(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.assertEqual(self.page.complaints, [])
        self.assertEqual([url for url in self.page.requests if not url.startswith("data:")],
                         [self.path.as_uri()])
        self.assertNotRegex(self.page.evaluate("document.body.innerText"), "undefined|NaN|null")

    def chart(self, canvas):
        return self.page.evaluate(f"Object.fromEntries(Chart.getChart('{canvas}').data.datasets"
                                  ".map(series => [series.name, series.data]))")

    def sort_by(self, title):
        place = self.page.texts("#guess-columns th").index(title) + 1
        self.page.click(f"#guess-columns th:nth-child({place}) button")

    def walk(self, play):
        """Clicks a policy row's replies, checking that each guess is the one shown."""
        for query in range(1, int(play["depth"]) + 1):
            column = f".query:nth-child({query})"
            self.assertEqual(self.page.text(f"{column} .tiles"), play[f"guess_{query}"])
            self.page.click(f"{column} [data-reply='{play[f'reply_{query}']}']")
        self.assertRegex(self.page.text("#position"),
                         rf"^It is .*{play['secret']}\)?, after {play['depth']} quer")
        self.page.click(".query:first-child [aria-expanded=true]")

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
        self.assertEqual(self.page.text("#shown"), "No first guess matches.")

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
        self.assertIn("A probe", self.page.text(".query > small"))
        for play in table(BIRTHDAY, "policy.csv")[::13]:
            self.walk(play)
        self.page.type("#trace", "0823")
        self.assertIn("It is 23 August (0823)", self.page.text("#position"))
        self.page.type("#trace", "1111")
        self.assertIn("1111 is not a secret", self.page.text("#position"))
        self.page.click("#remaining button:first-child")
        self.assertIn("It is 23 January (0123)", self.page.text("#position"))

    def test_a_keyboard_is_enough(self):
        self.open(self.small())
        self.page.act("#trace", "it.focus()")
        for key in ("Tab", "Tab", "Enter"):
            self.page.press(key)
        self.assertEqual(len(self.page.texts(".query")), 2)
        self.assertEqual(self.page.each(":focus", "it.ariaExpanded"), ["true"])
        self.page.act("#one-per-class", "it.focus()")
        for key in ("Tab", "Enter"):
            self.page.press(key)
        self.assertEqual(self.page.texts(GUESSES)[:3], ["000", "001", "002"])

    def test_a_phone_needs_no_sideways_scrolling_and_colours_follow_the_scheme(self):
        self.open(BIRTHDAY, width=360, scheme="dark")
        self.page.type("#trace", "0823")
        self.page.click(f"{OPENING_ROWS}:first-child button")
        self.assertEqual(self.page.each("html, .scroll", "it.scrollWidth - it.clientWidth"),
                         [0, 0, 0])
        colours = "[getComputedStyle(document.body).color, " \
                  "Chart.getChart('depth-chart').legend.legendItems[0].fontColor]"
        dark = self.page.evaluate(colours)
        self.page.set_scheme("light")
        self.page.evaluate("new Promise(requestAnimationFrame)")
        for before, after in zip(dark, self.page.evaluate(colours)):
            self.assertNotEqual(before, after)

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
            for play in table(folder, name):
                self.walk(play)

    def test_a_restricted_analysis_claims_no_proof(self):
        self.open(self.analyze("forced", "--day-first", "--first", "0123", "--first", "1735"))
        self.assertEqual(set(self.page.texts(".badge")), {"not proven"})
        self.assertIn("covers 2 first guesses", self.page.text("#proof"))
        self.assertNotRegex(self.page.evaluate("document.body.innerText"),
                            r"(?i)optim(?!al-worst|al-average)|(?<!not )proven|no strategy")
        self.page.type("#trace", "2308")
        self.assertIn("It is 23 August (2308)", self.page.text("#position"))

    def single_policy(self, *options):
        """A folder made by `hitblow policy`, as for a game too large to analyse."""
        (self.folder / "single").mkdir()
        done = self.hitblow("policy", *options, "--out", "single/policy.csv")
        return self.write("single/strategies.csv", done.stdout).parent

    def test_one_heuristic_policy_is_enough_and_proves_nothing(self):
        folder = self.single_policy("--game", "mastermind", "--strategy", "minimax")
        self.open(folder, width=360)
        self.assertEqual(self.page.texts("#headline dd"), ["5", "4.4761", "5,801"])
        self.assertEqual(self.page.texts(".badge"), ["not proven"])
        self.assertEqual(self.page.texts("nav a"), ["Strategies", "Policy"])
        self.assertEqual(len(self.page.texts("h2")), 2)
        self.walk(table(folder, "policy.csv")[-1])

    def test_a_proof_within_a_depth_claims_no_more(self):
        self.open(self.single_policy("--strategy", "optimal-average", "--max-depth", 4))
        self.assertEqual(self.page.text("#proof"),
                         "proven No strategy that keeps to 4 queries has a lower total.")

    def test_a_total_proven_within_a_depth_is_not_called_the_least(self):
        folder = self.listed(*PULLS_APART)
        (folder / "first_guesses.csv").unlink()
        self.open(folder)
        self.assertIn("lowers the total", self.page.text("#trade-off"))
        self.assertNotIn("any depth", self.page.text("#headline"))

    def test_a_lone_secret_to_identify(self):
        self.open(self.listed(["42"]))
        self.assertEqual(self.page.texts("#headline dd"), ["0", "0.0000", "0"])
        self.assertEqual(self.page.text("#position"), "It is 42, after 0 queries.")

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
        self.open(self.listed(["beef", "cafe"], "--guesses", pool))
        self.assertEqual(self.page.text("#shown"), "1–15 of 65,536")
        self.sort_by("Guess")
        self.sort_by("Guess")
        self.assertEqual(self.page.texts(GUESSES)[:2], ["ffff", "fffe"])
        self.page.type("#search", "C0DE")
        self.assertEqual(self.page.texts(GUESSES), ["c0de"])
