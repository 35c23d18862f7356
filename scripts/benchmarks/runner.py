"""Runs and times commands, and prints tables."""

import argparse
import csv
import os
import re
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable, Collection, Iterable, NamedTuple, Sequence, TypeVar

from .games import FILES, WORDLE_RULES

ROOT = Path(__file__).resolve().parents[2]
DONE, NO_POLICY, OUT_OF_TIME = 0, 1, 3
STOPPED_BY_TIMEOUT = 124
PEER_COLUMNS = ["Peer's seconds", "Against the peer"]
Case = TypeVar("Case")


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float
    status: int
    text: str

    def stat(self, name: str) -> str:
        return str(re.findall(f"^{name}: (.*)", self.text, re.MULTILINE)[0])

    def total(self) -> str:
        return str(re.findall(r'(?:total |",\d+,)(\d+)(?:\)|,\d+\.)', self.text)[0])

    def row(self) -> dict[str, str]:
        return next(csv.DictReader(line for line in self.text.splitlines() if line[:1] == '"'))


def time_once(command: list[str], folder: Path | None, statuses: Collection[int]) -> Timing:
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True) as process:
        assert process.stdout
        text = process.stdout.read()
        _, ending, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    status = os.waitstatus_to_exitcode(ending)
    if status not in statuses:
        sys.exit(f"{shlex.join(command)} ended with the status {status}:\n{text}")
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, status, text)


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    print("\n|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


class Bench:
    """The script's options, and the folder in which the jobs run."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.baseline_ratios: list[float] = []
        self.chose_any = False

    def chosen(self, names: Iterable[str]) -> list[str]:
        """The jobs that --only leaves."""
        left = [name for name in names if any(part in name for part in self.options.only or [""])]
        self.chose_any |= bool(left)
        return left

    def write(self, name: str, lines: Iterable[str]) -> None:
        (self.scratch / name).write_text("\n".join(lines), encoding="utf-8")

    def word_game(self) -> list[str]:
        secrets, guesses = self.options.words
        return [f"--secrets={secrets}", f"--guesses={guesses}", *WORDLE_RULES]

    def command(self, job: list[str], threads: int = 0, *launcher: str) -> list[str]:
        """Also writes the lists that the job names. With no threads, it has those of --threads."""
        for option, _, name in (argument.partition("=") for argument in job):
            named = option in ("--secrets", "--weights") and name in FILES
            if named and not (self.scratch / name).exists():
                self.write(name, FILES[name]())
        return [*launcher, str(self.options.hitblow), *job,
                f"--threads={threads or self.options.threads}", "--stats"]

    def once(self, command: list[str], statuses: Collection[int] = (DONE, OUT_OF_TIME)) -> Timing:
        return time_once(command, self.scratch, statuses)

    def in_turns(self, measure: Callable[[Case], Timing], cases: Sequence[Case],
                 runs: int = 0) -> list[Timing]:
        """The median run of each case. They take turns, so that a drift touches all alike."""
        rounds = [[measure(case) for case in cases] for _ in range(runs or self.options.runs)]
        return [statistics.median_low(timings) for timings in zip(*rounds)]

    def medians(self, *commands: list[str], runs: int = 0) -> list[Timing]:
        return self.in_turns(self.once, commands, runs)

    def race(self, *commands: list[str], runs: int = 0) -> list[Timing]:
        """`medians`, of commands that do the same job."""
        timings = self.medians(*commands, runs=runs)
        if len({timing.total() for timing in timings}) > 1:
            sys.exit(f"these give different totals: {commands}")
        return timings

    def baseline_columns(self) -> list[str]:
        return ["Baseline's seconds", "Against the baseline"] if self.options.baseline else []

    def exact(self, job: list[str], threads: int = 0, runs: int = 0) -> tuple[Timing, list[str]]:
        """Times a job that has one right total. Also gives its cells for `baseline_columns`."""
        command = self.command(job, threads)
        if not self.options.baseline:
            return self.medians(command, runs=runs)[0], []
        ours, theirs = self.race(command, [str(self.options.baseline), *command[1:]], runs=runs)
        self.baseline_ratios.append(theirs.seconds / ours.seconds)
        return ours, [f"{theirs.seconds:.3f}", f"{self.baseline_ratios[-1]:.2f}x"]

    def peer_cells(self, name: str, ours: Timing) -> list[str]:
        """For PEER_COLUMNS. A peer that `timeout` stops has taken at least that long."""
        if name not in self.options.peer:
            return ["", ""]
        factor = float(self.options.scale.get(name, 1))
        theirs = time_once(["sh", "-c", self.options.peer[name]], None,
                           (DONE, ours.status, STOPPED_BY_TIMEOUT))
        over = "over " if theirs.status == STOPPED_BY_TIMEOUT else ""
        has_total = factor == 1 and not over and ours.status != NO_POLICY
        if has_total and not re.search(rf"\b{ours.total()}\b", theirs.text):
            sys.exit(f"the peer for {name} does not print {ours.total()}:\n{theirs.text}")
        seconds = factor * theirs.seconds
        return [f"{over}{seconds:.2f}", f"{over}{seconds / ours.seconds:.1f}x"]
