"""Games that are too large to prove: the waits in `assist`, and long searches."""

import os
import random
import re
import shlex
import subprocess
import sys
import time
from collections import Counter

from .games import AVERAGE, PRIMEL, optimum, sized
from .runner import Bench, print_table

ASSISTED = [*(("mastermind", length, 10) for length in (5, 6, 7)),
            *(("bulls-cows", length, 10) for length in range(5, 11))]
LARGE_JOBS = {
    "mastermind-5x10, `entropy`":
        ["policy", "--strategy=entropy", "--game=mastermind", "--length=5", "--symbols=10"],
    "mastermind-5x10, 300 s in 2G":
        [*optimum("mastermind", 5, 10), "--time-limit=300", "--memory=2G"],
    "mastermind-5x8, 90 s in 1G": [*optimum("mastermind", 5, 8), "--time-limit=90", "--memory=1G"],
    "mastermind-6x6, 90 s in 1G": [*optimum("mastermind", 6, 6), "--time-limit=90", "--memory=1G"],
    "mastermind-5x8, possible guesses, 600 s":
        [*optimum("mastermind", 5, 8), "--guesses=possible", "--time-limit=600"],
    "Primel, 20 s": [*AVERAGE, *PRIMEL, "--time-limit=20"],
    "Primel, the proof": [*AVERAGE, *PRIMEL]}


def counts(guess: str, secret: str) -> str:
    hits = sum(one == other for one, other in zip(guess, secret))
    return f"{hits} {sum((Counter(guess) & Counter(secret)).values()) - hits}"


def assist(command: list[str], secret: str) -> tuple[list[float], float]:
    """Plays one game. Gives the wait for each proposal, the first from the start, and the MiB."""
    waits = []
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          bufsize=1) as process:
        assert process.stdin and process.stdout
        for line in process.stdout:
            if proposal := re.match(r"(?:Guess \d+:|Is it) (\d+)", line):
                waits.append(time.perf_counter() - start)
                start = time.perf_counter()
                print(counts(proposal[1], secret), file=process.stdin)
        _, status, usage = os.wait4(process.pid, 0)
    if status or "Found in" not in line:
        sys.exit(f"{shlex.join(command)} did not find {secret}")
    return waits, usage.ru_maxrss / 1024


def sizes(bench: Bench) -> None:
    def assisted(game: str, length: int, symbols: int) -> list[str]:
        command = ["env", f"OMP_NUM_THREADS={bench.options.threads}", str(bench.options.hitblow),
                   "assist", *sized(game, length, symbols)]
        chance = random.Random(length)
        secrets = [chance.choices("0123456789", k=length) if game == "mastermind"
                   else chance.sample("0123456789", length) for _ in range(2)]
        waits, memory = zip(*(assist(command, "".join(secret)) for secret in secrets))
        return [f"{game}-{length}x{symbols}", f"{max(map(max, waits)):.2f}", f"{max(memory):.0f}"]

    def searched(name: str) -> list[str]:
        timing = bench.once(bench.command(LARGE_JOBS[name]))
        return [name, *(timing.row()[column] for column in ("total", "worst", "proven")),
                f"{timing.seconds:.0f}", f"{timing.mebibytes:.0f}"]
    if bench.chosen(["assist"]):
        print_table(["`assist` on", "Longest wait, seconds", "MiB"],
                    (assisted(*game) for game in ASSISTED))
    print_table(["Job", "Total", "Worst", "Proven", "Seconds", "MiB"],
                map(searched, bench.chosen(LARGE_JOBS)))
