"""Where --out leads, and that no command writes over what it needs."""

import os
import shutil
import stat
import subprocess
import tempfile
from pathlib import Path

from support import BIRTHDAY, HITBLOW, SOLVER, CommandTest, rows, skip_without

SMALL = ["--game", "mastermind", "--length", "2", "--symbols", "3"]


class OutputTest(CommandTest):
    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def refused(self, *arguments, **options):
        before = self.contents()
        done = self.hitblow(*arguments, status=2, **options)
        self.assertRegex(done.stderr, "which this command needs|write over each other")
        self.assertEqual((done.stdout, self.contents()), ("", before))


class Overwriting(OutputTest):
    def spellings(self, name):
        """Paths that all lead to one file."""
        path = self.folder / name
        others = Path(tempfile.mkdtemp(dir=self.folder))
        (others / "soft").symlink_to(path)
        (others / "folder").symlink_to(path.parent)
        os.link(path, others / "hard")
        return [name, f"./{name}", path, f"{others}/..//{name}", others / "soft", others / "hard",
                others / "folder" / path.name]

    def test_a_list_that_is_read(self):
        self.write("club.csv", "code,weight\n0123,2\n0456,1\n")
        for out in self.spellings("club.csv"):
            self.refused("policy", "--secrets", "club.csv", "--out", out)
        self.write("other.txt", "0123\n0456\n")
        for option in "--guesses", "--weights":
            for command in ["policy"], ["judge", "--", SOLVER]:
                self.refused(command[0], "--secrets", "other.txt", option, "club.csv",
                             "--out", "club.csv", *command[1:])
        self.refused("analyze", "--secrets", "club.csv", "--certificate", "club.csv")
        with open(self.folder / "club.csv") as club:
            self.refused("policy", "--secrets", "/dev/stdin", "--out", "club.csv", stdin=club)

    def test_a_list_with_the_name_of_a_table_or_of_a_checkpoint(self):
        for name in "policy.csv", "follow_ups.csv", "heuristics.csv":
            self.write(name, "0123\n0456\n")
            for out in ".", "missing/..":
                self.refused("analyze", "--secrets", name, "--out", out, "--force", "--heuristics")
        self.refused("rank", "--secrets", self.write("lock", "12\n34\n"), "--checkpoint", ".")

    def test_a_policy_that_is_read(self):
        shutil.copy(BIRTHDAY / "policy.csv", self.folder)
        for out in self.spellings("policy.csv"):
            self.refused("embed", "policy.csv", "--out", out)
            self.refused("export", out, "--to", "json", "--out", "policy.csv")

    def test_the_tables_of_a_report(self):
        if "Chart.js" in self.hitblow("report", "nowhere", status=2).stderr:
            skip_without("Chart.js")
        self.hitblow("analyze", *SMALL, "--out", "out")
        for table in os.listdir(self.folder / "out"):
            self.refused("report", "out", "--out", f"out/{table}")

    def test_what_the_judge_runs(self):
        shutil.copy(SOLVER, self.folder / "solver")
        for out in self.spellings("solver"):
            self.refused("judge", "--out", out, "--", "./solver")
        self.refused("judge", "--out", "solver", "--", "solver", env={"PATH": f":{self.folder}"})
        self.write("main.py", "pass\n")
        for command in (["python3", "main.py"], ["python3", "-u", self.folder / "main.py"],
                        ["python3", "-m", "main"], ["sh", "-c", "exec python3 main.py;"],
                        ["runner", "--script=main.py"]):
            self.refused("judge", "--out", "main.py", "--", *command)
        with open(self.write("my main.py", "pass\n")) as typed:
            self.refused("judge", "--out", "my main.py", "--", "sh", "-c", "python3 'my main.py'")
            self.refused("judge", "--out", "my main.py", stdin=typed)

    def test_the_judge_replaces_its_own_record(self):
        shutil.copy(SOLVER, self.folder / "mine")
        for _ in range(2):
            self.hitblow("judge", "--timeout", 60, "--out", "mine.csv", "--", "./mine")

    def test_the_files_of_a_checkpoint(self):
        (self.folder / "ahead").symlink_to("saved")
        (self.folder / "facts-ahead").symlink_to("saved/facts")
        for _ in "before the folder exists", "and after":
            for out in "saved/facts", "./saved//lock", "ahead/facts", "facts-ahead":
                self.refused("policy", *SMALL, "--checkpoint", "saved", "--out", out)
            self.hitblow("policy", *SMALL, "--checkpoint", "saved", "--out", "/dev/null")
        for file in (self.folder / "saved").iterdir():
            self.refused("policy", *SMALL, "--checkpoint", "ahead", "--out", file)
        self.refused("policy", *SMALL, "--checkpoint", "both", "--out", "both")

    def test_tables_and_a_checkpoint_can_share_a_folder(self):
        self.hitblow("analyze", *SMALL, "--checkpoint", "both", "--out", "both")
        self.hitblow("verify", "both/policy.csv")

    def test_two_tables_that_are_one_file(self):
        (self.folder / "policy.csv").symlink_to("strategies.csv")
        self.refused("analyze", *SMALL, "--out", ".")

    def test_standard_output_that_goes_to_an_input(self):
        self.hitblow("policy", *SMALL, "--out", "p.csv")
        before = self.contents()
        for command in "verify", "compare":
            with open(self.folder / "p.csv", "a") as appended:
                done = subprocess.run([HITBLOW, command, "p.csv"], cwd=self.folder, check=False,
                                      stdout=appended, stderr=subprocess.DEVNULL)
            self.assertEqual((done.returncode, self.contents()), (2, before))

    def test_the_program_itself(self):
        copy = shutil.copy(HITBLOW, self.folder)
        before = self.contents()
        done = subprocess.run([copy, "policy", *SMALL, "--out", copy], capture_output=True,
                              text=True, check=False)
        self.assertIn("this program", done.stderr)
        self.assertEqual((done.returncode, self.contents()), (2, before))


class Destinations(OutputTest):
    def setUp(self):
        super().setUp()
        self.row = self.hitblow("policy", *SMALL, "--out", "p.csv").stdout
        self.policy = (self.folder / "p.csv").read_text()

    def test_a_dash_is_standard_output_and_gets_one_table(self):
        done = self.hitblow("policy", *SMALL, "--out", "-")
        self.assertEqual((done.stdout, done.stderr), (self.policy, self.row))
        self.assertEqual(os.listdir(self.folder), ["p.csv"])

    def test_a_pipe_or_a_device_is_written_and_stays(self):
        os.mkfifo(self.folder / "pipe")
        (self.folder / "link").symlink_to("pipe")
        for out in "pipe", "link":
            with subprocess.Popen(["cat", "pipe"], cwd=self.folder, stdout=subprocess.PIPE) as cat:
                self.hitblow("policy", *SMALL, "--out", out)
                self.assertEqual(cat.stdout.read().decode(), self.policy)
            self.assertTrue(stat.S_ISFIFO((self.folder / out).stat().st_mode))
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.hitblow("policy", *SMALL, "--out", os.ttyname(theirs))
        self.assertTrue(os.read(ours, 64).startswith(b'"game"'))

    def test_a_name_that_promises_another_format_gets_a_warning(self):
        self.assertIn("warning: x.JSON will hold CSV, not JSON",
                      self.hitblow("policy", *SMALL, "--out", "x.JSON").stderr)
        self.assertEqual(len(rows((self.folder / "x.JSON").read_text())), 9)
        for name in "x.csv", "x.txt", "x", "x.1":
            self.assertEqual(self.hitblow("policy", *SMALL, "--out", name).stderr, "")
