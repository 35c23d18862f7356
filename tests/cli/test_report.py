"""hitblow report: what the command reads, refuses and writes."""

import itertools
import os
import pty
import shutil
import subprocess

from reports import ReportTest
from support import HITBLOW, ROOT, build_setting

NEEDED = ["strategies.csv", "policy.csv"]
TABLES = [*NEEDED, "policy_average.csv", "first_guesses.csv", "follow_ups.csv"]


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

    def test_a_build_without_the_engine_says_how_to_get_it(self):
        has_engine = build_setting("HITBLOW_PAGE") == "ON"
        done = self.hitblow("page", status=0 if has_engine else 2)
        self.assertEqual("run scripts/page" in done.stderr, not has_engine)
        report = self.hitblow("report", self.small()).stdout
        self.assertEqual("run scripts/page" in report, not has_engine)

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
        self.assert_refused(folder / "strategies.csv", "is a table of strategies, not a policy")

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

    def test_two_alphabets_are_told_apart(self):
        many = [chr(0x4e00 + n) for n in range(60)]
        for one, other, causes in [
            ("rgb", "123", ["has the alphabet 1,2,3, but strategies.csv has the alphabet r,g,b"]),
            ("".join(many), "".join(many[:-1]) + "x", ["x in place 60", f"{many[-1]} in place 60"]),
        ]:
            game = ["--game", "mastermind", "--length", 1, "--strategy", "minimax", "--alphabet"]
            shutil.rmtree(self.folder / "single", ignore_errors=True)
            folder = self.single_policy(*game, one)
            self.hitblow("policy", *game, other, "--out", folder / "policy.csv")
            self.assert_refused(folder, *causes)

    def test_options_may_rename_a_folder_but_not_change_it(self):
        folder = self.small()
        self.assertEqual(self.hitblow("report", folder, "--alphabet", "rgb").stdout,
                         self.hitblow("report", self.small("named", "--alphabet", "rgb")).stdout)
        done = self.hitblow("report", folder, "--goal", "identify", status=2)
        self.assertIn("has the goal hit, but the options give the goal identify", done.stderr)

    def test_a_lone_policy_needs_its_guesses_only_for_the_losses(self):
        game = ["--secrets", self.write("list", "12\n21\n34\n"), "--guesses",
                self.write("guesses", "13\n12\n44\n")]
        self.hitblow("policy", *game, "--out", "mine.csv")
        self.assertIn("give it with --guesses", self.hitblow("report", "mine.csv").stderr)
        self.assertNotIn("leaves out", self.hitblow("report", "mine.csv", *game[2:]).stderr)
        self.assertIn(f"wrote {self.folder}/mine.html",
                      self.at_terminal(self.folder / "mine.csv").stderr)
        self.assertIn("would replace",
                      self.hitblow("report", "mine.csv", "--out", "mine.csv", status=2).stderr)

    def test_an_opening_may_not_beat_the_optimum(self):
        folder = self.small("forced", "--first", "000")
        whole = self.small()
        for name in ("first_guesses.csv", "follow_ups.csv"):
            shutil.copy(whole / name, folder)
        self.assert_refused(folder, "beats the optimal-worst of strategies.csv")

    def test_heuristics_must_fit_the_first_guesses(self):
        folder = self.small("small", "--heuristics")
        path = folder / "heuristics.csv"
        whole = path.read_text()
        self.edit(path, lambda lines: lines[:-1])
        self.assert_refused(folder, "heuristics.csv", "most-parts has no row after")
        path.write_text(whole)
        self.edit(path, lambda lines: [lines[0], [*lines[1][:-2], 54, "2.0000"], *lines[2:]])
        self.assert_refused(folder, "heuristics.csv", "minimax beats the least total")
        forced = self.small("forced", "--first", "000")
        self.write("forced/heuristics.csv", whole)
        self.assert_refused(forced, "heuristics.csv has openings that first_guesses.csv lacks")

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

    def test_a_large_game_gets_no_search_unless_it_is_given_time(self):
        done = self.hitblow("report", ROOT / "results" / "dates", "--stats")
        self.assertIn("leaves out where strategies lose", done.stderr)
        self.assertIn("--time-limit", done.stderr)
        self.assertNotIn("nodes", done.stderr)

    def test_a_search_that_runs_out_of_time_still_gives_a_page(self):
        done = self.hitblow("report", ROOT / "results" / "dates", "--time-limit", 0.1, status=3)
        self.assertIn("the search ran out of time", done.stdout)
        self.assertTrue(done.stdout.endswith("</html>\n"))

    def test_bad_usage_and_failed_writes(self):
        folder = self.small()
        self.assertIn("the folder of an analysis", self.hitblow("report", status=2).stderr)
        self.assertIn("too many", self.hitblow("report", folder, folder, status=2).stderr)
        done = self.hitblow("report", folder, "--out", "/dev/full", status=2)
        self.assertIn("No space left", done.stderr)
