"""The number of threads suits what the process may use, and too few never end it."""

import os
import resource
import shutil
import subprocess
import unittest

from long_runs import statistics
from support import BUILD, HITBLOW, ROOT, SANITIZED, CommandTest, build_setting, few_tasks, limited

MIB = 1 << 20
SEARCH = ["policy", "--game", "mastermind", "--symbols", "5", "--strategy", "optimal-average"]

needs_limits = unittest.skipIf(SANITIZED, "sanitizers need address space and threads of their own")


class DefaultCount(CommandTest):
    def threads(self, *options, **environment):
        done = subprocess.run([HITBLOW, *SEARCH, "--stats", *options], env=environment, text=True,
                              capture_output=True, check=True)
        return int(statistics(done)["threads"])

    def test_slurm_bounds_the_default_but_not_a_request(self):
        self.assertEqual(self.threads(SLURM_CPUS_PER_TASK="1"), 1)
        self.assertEqual(self.threads(SLURM_CPUS_PER_TASK="900"), self.threads())
        self.assertEqual(self.threads("--threads=3", SLURM_CPUS_PER_TASK="1"), 3)
        self.assertEqual(self.threads(SLURM_CPUS_PER_TASK="1", OMP_NUM_THREADS="3"), 3)

    @needs_limits
    def test_a_default_is_lowered_to_fit_the_memory_and_a_request_is_refused(self):
        command = ["policy", "--game=bulls-cows", "--strategy=least-worst", "--width=2", "--stats"]
        small = {"env": {"OMP_NUM_THREADS": "256"},
                 "preexec_fn": limited(resource.RLIMIT_AS, 256 * MIB)}
        self.assertLess(int(statistics(self.hitblow(*command, **small))["threads"]), 8)
        self.assertIn("fewer --threads",
                      self.hitblow(*command, "--threads=256", status=2, **small).stderr)


@needs_limits
class FewThreadsStart(CommandTest):
    def run_limited(self, command, limit, **environment):
        self.folder.chmod(0o755)
        done = subprocess.run(command, cwd=self.folder, text=True, capture_output=True, timeout=300,
                              env={**os.environ, **environment}, preexec_fn=limit, check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_the_command_works_with_those_that_do(self):
        expected = self.hitblow(*SEARCH).stdout
        command = [shutil.copy(HITBLOW, self.folder), *SEARCH, "--threads=16"]
        for tasks in 1, 2, 5:
            self.assertEqual(self.run_limited(command, few_tasks(tasks)), expected)

    def test_stacks_that_do_not_fit(self):
        printed = self.run_limited([HITBLOW, *SEARCH, "--threads=8"],
                                   limited(resource.RLIMIT_AS, 3000 * MIB), OMP_STACKSIZE="4G")
        self.assertEqual(printed, self.hitblow(*SEARCH).stdout)

    def test_a_library_call_comes_back(self):
        [library] = BUILD.glob("src/libhitblow.so.*.*.*")
        subprocess.run([build_setting("CMAKE_C_COMPILER"), f"-I{ROOT / 'src'}", "-o", "host",
                        ROOT / "tests/cli/many_threads.c", shutil.copy(library, self.folder),
                        "-Wl,-rpath,$ORIGIN"], cwd=self.folder, check=True)
        (self.folder / library.stem).symlink_to(library.name)
        self.assertIn("cannot start a thread", self.run_limited(["./host"], few_tasks(1)))
        for tasks in 2, 3, 9:
            self.assertEqual(self.run_limited(["./host"], few_tasks(tasks)), "206\n")
