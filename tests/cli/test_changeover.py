"""A folder's tables change together, or every reader says that they have not."""

import os
import signal
import subprocess

from support import HITBLOW, CommandTest

OLD = ["analyze", "--game", "mastermind", "--length", "2", "--symbols", "4", "--out", "out"]
NEW = [*OLD, "--first", "00", "--force"]
RENAMES = "?rename,?renameat,renameat2"
READERS = [["compare", "out"], ["compare", "out/first_guesses.csv"], ["verify", "out/policy.csv"]]


class Changeover(CommandTest):
    def contents(self):
        return {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}

    def test_a_kill_between_two_tables_is_noticed_and_then_mended(self):
        self.hitblow(*NEW)
        expected = self.contents()
        for rename in 1, 3, 5:
            self.hitblow(*OLD, "--force", "--all-follow-ups")
            killed = self.traced(["-e", f"inject={RENAMES}:signal=KILL:when={rename}"], NEW)
            self.assertEqual(killed.returncode, -signal.SIGKILL)
            self.hitblow(*NEW, "--memory", "1", status=2)
            for reader in READERS:
                self.assertIn("may be mixed", self.hitblow(*reader, status=2).stderr)
            self.hitblow(*NEW)
            self.assertEqual(self.contents(), expected)

    def test_a_failure_between_two_tables_is_noticed(self):
        self.hitblow(*OLD)
        mine = self.write("out/mine.csv", self.contents()["policy.csv"])
        failed = self.traced(["-e", f"inject={RENAMES}:error=EIO:when=2"], NEW)
        self.assertEqual(failed.returncode, 2)
        self.assertIn("may be mixed", self.hitblow("compare", "out", status=2).stderr)
        self.hitblow("verify", mine)

    def test_the_folder_is_synced_after_its_renames(self):
        for command in OLD, ["policy", "--strategy", "minimax", "--out", "out/one.csv"]:
            calls = self.traced(["-y", "-e", f"trace={RENAMES},fsync"], command).stderr
            self.assertRegex(calls[calls.rindex("rename"):], r"\nfsync\(\d+<.*/out>")

    def test_a_folder_takes_one_run_at_a_time(self):
        with subprocess.Popen([HITBLOW, "analyze", "--game", "mastermind", "--symbols", "9",
                               "--threads=1", "--progress", "--out=out"], cwd=self.folder,
                              stderr=subprocess.PIPE) as first:
            try:
                first.stderr.readline()
                self.assertIn("another run is writing to out", self.hitblow(*NEW, status=2).stderr)
            finally:
                first.kill()
        self.hitblow(*NEW)

    def test_a_file_system_without_locks_still_gets_its_tables(self):
        self.assertEqual(self.traced(["-e", "inject=flock:error=ENOSYS"], OLD).returncode, 0)
        self.hitblow("compare", "out")

    def test_a_reader_notices_tables_that_change_under_it(self):
        self.hitblow(*OLD)
        policy = self.contents()["policy.csv"]
        os.mkfifo(self.folder / "slow")
        with subprocess.Popen([HITBLOW, "compare", "out", "slow", "out/first_guesses.csv"],
                              cwd=self.folder, stderr=subprocess.PIPE, text=True) as reader:
            with open(self.folder / "slow", "wb") as slow:
                self.hitblow(*NEW)
                slow.write(policy)
            self.assertIn("was replaced while it was being read", reader.stderr.read())
        self.assertEqual(reader.returncode, 2)
