"""Odd surroundings: launchers, OpenMP's variables, signals, and pipes that never move."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

from support import HITBLOW, CommandTest, build_setting, rows

QUICK = ["policy", "--game", "mastermind", "--length", "3"]
ENDLESS = ["policy", "--game", "mastermind", "--length", "5", "--symbols", "6"]
LONG_POLICY = [*ENDLESS, "--strategy", "first-possible"]


class Settings(CommandTest):
    def test_an_absurd_number_of_threads(self):
        for strategy in "optimal-worst", "entropy":
            command = [*QUICK, "--strategy", strategy]
            self.assertEqual(self.hitblow(*command, env={"OMP_NUM_THREADS": "100000"}).stdout,
                             self.hitblow(*command).stdout)

    def test_progress_moves_when_openmp_gives_fewer_threads(self):
        for setting in {"OMP_THREAD_LIMIT": "1"}, {"OMP_DYNAMIC": "true", "OMP_NUM_THREADS": "1"}:
            ours, theirs = os.openpty()
            with subprocess.Popen([HITBLOW, "rank", "--threads=64"], stderr=theirs,
                                  env={**os.environ, **setting, "TERM": "xterm"}) as run:
                os.close(theirs)
                try:
                    shown = b""
                    while not re.search(rb" [1-9]\d?%", shown):
                        shown += os.read(ours, 4096)  # fails if the run ends first
                finally:
                    run.kill()
                    os.close(ours)

    def test_a_memory_bound_is_only_a_cap(self):
        self.assertEqual(self.hitblow(*QUICK, "--memory", "900G").stdout,
                         self.hitblow(*QUICK).stdout)

    def test_a_checkpoint_without_locks_names_the_cause(self):
        for cause in "ENOSYS", "ENOLCK":
            done = self.traced(["-o", "/dev/null", "-e", f"inject=flock:error={cause}"],
                               [*QUICK, "--checkpoint", "saved"])
            self.assertRegex(done.stderr, "hitblow: .*file system.*lock")

    def test_lone_copies_under_a_launcher_get_a_warning(self):
        if build_setting("HITBLOW_MPI") == "ON":
            self.skipTest("MPI reads these variables itself")
        for name in "SLURM_STEP_NUM_TASKS", "PMI_SIZE", "OMPI_COMM_WORLD_SIZE":
            self.assertRegex(self.hitblow(*QUICK, env={name: "4"}).stderr,
                             f"warning: {name} is 4.* no MPI")
            self.assertEqual(self.hitblow(*QUICK, env={name: "1"}).stderr, "")

    def test_signals_reach_only_the_main_thread(self):
        for strategy in "optimal-worst", "entropy":
            with subprocess.Popen([HITBLOW, *ENDLESS[:-2], "--symbols=8", "--threads=3",
                                   f"--strategy={strategy}"], stderr=subprocess.DEVNULL) as run:
                tasks = Path(f"/proc/{run.pid}/task")
                while run.poll() is None and len(list(tasks.iterdir())) < 3:
                    time.sleep(0.01)
                blocked = [int(re.search(r"SigBlk:\s*(\w+)", (task / "status").read_text())[1], 16)
                           for task in tasks.iterdir() if task.name != str(run.pid)]
                run.kill()
            self.assertGreaterEqual(len(blocked), 2)
            for mask in blocked:
                self.assertTrue(mask >> signal.SIGINT - 1 & mask >> signal.SIGTERM - 1 & 1)

    def test_rank_stops_and_resumes(self):
        rank = ["rank", "--game", "mastermind", "--symbols", 5, "--after", "0011=0H1B"]
        self.hitblow("rank", "--game", "dates", "--time-limit", 0.1, status=3)
        expected = self.hitblow(*rank).stdout
        self.assertGreater(len(rows(expected)), 100)
        for _ in "saves", "resumes":
            self.assertEqual(self.hitblow(*rank, "--checkpoint", "saved").stdout, expected)


class StuckPipes(CommandTest):
    """Without a limit or a signal, each of these would wait for ever."""

    def start(self, *options):
        for name in "no-writer", "no-reader", "silent", "unread", "out/all_follow_ups.csv":
            (self.folder / name).parent.mkdir(exist_ok=True)
            os.mkfifo(self.folder / name)
            if not name.startswith("no-"):
                self.addCleanup(os.close, os.open(self.folder / name, os.O_RDWR))
        commands = [["policy", "--secrets", "no-writer"],
                    ["analyze", "--secrets", "silent"],
                    [*QUICK, "--out", "no-reader"],
                    [*LONG_POLICY, "--out", "unread"],
                    [*LONG_POLICY, "--out", "-"],
                    ["rank", "--after", "3517=1H1B"],
                    ["analyze", *QUICK[1:], "--all-follow-ups", "--out", "out"]]
        runs = []
        for command in commands:
            run = subprocess.Popen([HITBLOW, *command, *options], cwd=self.folder, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            self.addCleanup(run.communicate)
            self.addCleanup(run.kill)
            runs.append(run)
        return runs

    def test_a_time_limit_ends_the_wait(self):
        for run in self.start("--time-limit", "0.5"):
            self.assertEqual(run.wait(60), 3, run.args)
            self.assertIn("out of time", run.stderr.read())

    def test_a_signal_ends_the_wait(self):
        runs = self.start()
        time.sleep(0.5)
        for run in runs:
            run.terminate()
        for run in runs:
            self.assertEqual(run.wait(60), -signal.SIGTERM, run.args)
        self.assertEqual(os.listdir(self.folder / "out"), ["all_follow_ups.csv"])
