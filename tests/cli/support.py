"""What the end-to-end tests share: where things are, and how to run the programs."""

import csv
import io
import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HITBLOW_BUILD", ROOT / "build"))
HITBLOW = BUILD / "hitblow"
CHECKER = BUILD / "hitblow-check"
SOLVER = BUILD / "hitblow-solver"
BIRTHDAY = ROOT / "results" / "birthday"
BIRTHS = ROOT / "results" / "births.csv"
DATA = ROOT / "tests" / "data"


def build_setting(name):
    """A variable from the build's CMake cache."""
    for line in (BUILD / "CMakeCache.txt").read_text().splitlines():
        if line.startswith(f"{name}:"):
            return line.partition("=")[2]
    return ""


# For `env`: the machine's own clock.
REAL_CLOCK = {"LD_PRELOAD": ""}

SANITIZED = "-fsanitize" in build_setting("CMAKE_C_FLAGS")


def skip_without(what):
    """Skips the test for want of something optional, or under CI fails it."""
    if os.environ.get("HITBLOW_REQUIRE_ALL"):
        raise AssertionError(f"{what} is missing, and HITBLOW_REQUIRE_ALL is set")
    raise unittest.SkipTest(f"{what} is missing")


def require(program):
    """The path of an optional program, without which the test is skipped."""
    return shutil.which(program) or skip_without(program)


def limited(kind, amount):
    """A `preexec_fn` that sets one of the limits of `resource`."""
    return lambda: resource.setrlimit(kind, (amount, amount))


def few_tasks(count):
    """A `preexec_fn` that limits the user's processes and threads. The limit does not bind root, so
    root first becomes a user who has none."""
    def limit():
        if os.getuid() == 0:
            os.setuid(40000 + os.getpid() % 20000)
        resource.setrlimit(resource.RLIMIT_NPROC, (count, count))
    return limit


def stepped_clock(step=1e-4, signal=None, at=None, stuck=None):
    """The environment that gives a program the clock of tests/clock/clock.c: each reading adds
    `step` seconds, `signal` arrives when `at` seconds have passed, and waiting takes no time until
    the file `stuck` exists."""
    return {"LD_PRELOAD": str(BUILD / "tests" / "libtest_clock.so"), "TEST_CLOCK_STEP": str(step),
            "ASAN_OPTIONS": "verify_asan_link_order=0",
            **({"TEST_CLOCK_SIGNAL": f"{int(signal)}@{at}"} if signal else {}),
            **({"TEST_CLOCK_STUCK": str(stuck)} if stuck else {})}


def rows(text):
    """The rows of a CSV text, as dictionaries."""
    return list(csv.DictReader(io.StringIO(text)))


class CommandTest(unittest.TestCase):
    """A test with a scratch folder of its own, in which its commands run."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def hitblow(self, *arguments, status=0, env=None, **options):
        """Runs hitblow and checks its exit status, unless that is None. A time limit runs on the
        tests' clock."""
        clock = stepped_clock() if any("--time-limit" in str(word) for word in arguments) else {}
        done = subprocess.run([HITBLOW, *map(str, arguments)], cwd=self.folder, text=True,
                              capture_output=True, timeout=300, check=False,
                              env={**os.environ, **clock, **(env or {})}, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done

    def kernels(self):
        """Those that this CPU runs, as the refusal of another lists them."""
        done = self.hitblow("policy", env={"HITBLOW_KERNEL": "none"}, status=2)
        return done.stderr.rpartition(": ")[2].strip().split(", ")

    def traced(self, options, command):
        """Runs hitblow under strace, where LeakSanitizer cannot work."""
        return subprocess.run([require("strace"), *options, HITBLOW, *command], cwd=self.folder,
                              env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}, text=True,
                              capture_output=True, check=False)

    def write(self, name, content):
        """Writes text or bytes to a scratch file."""
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path
