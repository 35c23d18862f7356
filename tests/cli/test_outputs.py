"""Where --out leads, and that no command writes over what it needs."""

import os
import shutil
import stat
import subprocess
import tempfile
from pathlib import Path

from support import BIRTHDAY, DATA, HITBLOW, SOLVER, CommandTest, skip_without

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
            self.refused("policy", "--secrets", "club.csv", "--out", out, "--force")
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
        self.write("main.py", "pass\n")
        for script in "main.py", self.folder / "main.py":
            self.refused("judge", "--force", "--out", "main.py", "--", "python3", script)
        with open(self.write("typed", "? 0123\n")) as typed:
            self.refused("judge", "--force", "--out", "typed", stdin=typed)

    def test_what_the_judge_runs_unseen_is_kept_by_its_kind(self):
        script = self.write("main", "pass\n")
        self.assertIn("is not a policy", self.hitblow("judge", "--out", "main", "--", "sh", "-c",
                                                      "python3 main;", status=2).stderr)
        self.assertEqual(script.read_text(), "pass\n")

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


class Kinds(OutputTest):
    POLICY = BIRTHDAY / "policy.csv"
    # For each kind: a file that the first release wrote, and a command that ends in its name.
    WRITERS = [("tables/club/policy.csv", ["policy", *SMALL, "--out"]),
               ("outputs/weighted.proof", ["policy", *SMALL, "--certificate"]),
               ("outputs/submission-c", ["embed", POLICY, "--out"]),
               ("outputs/submission-python", ["embed", POLICY, "--language=python", "--out"]),
               ("outputs/tree.json", ["export", POLICY, "--to=json", "--out"]),
               ("outputs/tree.dot", ["export", POLICY, "--to=dot", "--out"])]
    STRANGERS = [b'{"name": "app", "format": "hitblow-policy"}\n', b"game,guesses,goal\n1,2,3\n",
                 b"<!DOCTYPE html>\n<title>mine</title>\n", b"digraph policy { a -> b }\n",
                 b"/* Plays Hit and Blow, my way. */\n", b"\0\xff"]

    def assert_kept_unless_forced(self, command, name, content):
        """Returns what the command writes."""
        file = self.write(name, content)
        before = self.contents()
        self.assertRegex(self.hitblow(*command, status=2).stderr, f"{name} exists.*--force")
        self.assertEqual(self.contents(), before)
        self.hitblow(command[0], "--force", *command[1:])
        self.assertNotEqual(file.read_bytes(), content)
        return file.read_bytes()

    def assert_one_rule(self, command, released):
        for other in [*self.STRANGERS, *((DATA / name).read_bytes() for name, _ in self.WRITERS
                                         if name != released)]:
            written = self.assert_kept_unless_forced(command, "file", other)
        for replaceable in b"", written, (DATA / released).read_bytes():
            file = self.write("file", replaceable)
            inode = file.stat().st_ino
            self.hitblow(*command)
            self.assertNotEqual(file.stat().st_ino, inode)

    def test_each_output_replaces_only_its_own_kind(self):
        for released, command in self.WRITERS:
            with self.subTest(command=command):
                self.assert_one_rule([*command, "file"], released)

    def test_the_record_of_the_judge(self):
        command = ["judge", "--timeout", 60, "--out", "file", "--", SOLVER]
        self.assert_kept_unless_forced(command, "file", b"notes\n")

    def test_a_report(self):
        if "Chart.js" in self.hitblow("report", "nowhere", status=2).stderr:
            skip_without("Chart.js")
        self.hitblow("analyze", *SMALL, "--out", "out")
        self.assert_one_rule(["report", "out", "--out", "file"], "outputs/report-start.html")

    def test_each_file_of_an_analysis(self):
        command = ["analyze", *SMALL, "--out", ".", "--heuristics", "--all-follow-ups",
                   "--certificate", "proof"]
        self.hitblow(*command)
        names = os.listdir(self.folder)
        self.assertEqual(len(names), 8)
        for name in names:
            other = "policy.csv" if name == "strategies.csv" else "strategies.csv"
            for content in b"who,when\nAda,May\n", (self.folder / other).read_bytes():
                self.assert_kept_unless_forced(command, name, content)
        self.hitblow(*command)
        self.write("hitblow-unfinished.txt", "my notes\n")
        self.assertIn("--force", self.hitblow(*command, status=2).stderr)

    def test_the_tables_of_the_first_release(self):
        shutil.copytree(DATA / "tables" / "club", self.folder / "out")
        self.hitblow("analyze", "--secrets", DATA / "tables" / "club.txt", "--guesses", "secrets",
                     "--out", "out")

    def test_the_files_of_a_checkpoint(self):
        saving = [*SMALL, "--checkpoint", ".", "--time-limit", 200]
        self.assert_kept_unless_forced(["rank", *saving], "facts", b"water is wet\n")
        self.assert_kept_unless_forced(["policy", *saving], "policies", b"be kind\n")
        before = (self.folder / "facts").read_bytes()
        self.hitblow("policy", *saving, "--force")
        self.assertTrue((self.folder / "facts").read_bytes().startswith(before))

    def test_a_file_behind_a_link_or_a_missing_folder(self):
        (self.folder / "link").symlink_to("file")
        self.write("file", "notes\n")
        self.write("follow_ups.csv", "notes\n")
        before = self.contents()
        for command, out in ("policy", "link"), ("analyze", "missing/.."):
            self.assertIn("--force", self.hitblow(command, *SMALL, "--out", out, status=2).stderr)
        self.assertEqual(self.contents(), before)

    def test_standard_output_is_added_to_and_needs_no_force(self):
        log = self.write("log", "notes\n")
        with open(log, "a") as appended:
            subprocess.run([HITBLOW, "policy", *SMALL, "--out", "/dev/stdout"], check=True,
                           stdout=appended)
        self.assertTrue(log.read_text().startswith('notes\n"game"'))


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

    def test_a_name_that_promises_another_format_is_refused(self):
        for command in ["policy", *SMALL], ["policy", *SMALL, "--force"], ["judge"]:
            done = self.hitblow(*command, "--out", "x.JSON", status=2, input="")
            self.assertRegex(done.stderr, "x.JSON would hold CSV, not JSON.*hitblow export")
        self.assertEqual(os.listdir(self.folder), ["p.csv"])
        for name in "x.csv", "x.txt", "x", "x.1":
            self.assertEqual(self.hitblow("policy", *SMALL, "--out", name).stderr, "")
