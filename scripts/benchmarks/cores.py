"""What many cores gain: measured where the machine has them, and otherwise estimated.

For the estimate, many_cores.c lets the threads take short turns on one core, each by a clock of its
own. That shows serial sections, uneven shares, repeated work and waiting, but not what it costs to
pass memory between cores. So the table also counts the writes to memory that threads share.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from .batches import MIXED, MIXED_NAME, time_batch
from .games import ANALYZE, AVERAGE, optimum
from .runner import DONE, Bench, Timing, print_table
from .totals import HARD_JOBS

ESTIMATED_COUNTS = (16, 64)
JOBS = {"analyze alone": ANALYZE,
        "analyze --heuristics": [*ANALYZE, "--heuristics"],
        "analyze --all-follow-ups": [*ANALYZE, "--all-follow-ups"],
        "bulls-cows-4x10": optimum("bulls-cows", 4, 10),
        **{name: HARD_JOBS[name]
           for name in ("mastermind-4x9", "dates", "bulls-cows-5x8", "mastermind-5x6")}}


def simulating_launcher(bench: Bench) -> list[str]:
    library = bench.scratch / "many_cores.so"
    subprocess.run(["cc", "-O2", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    Path(__file__).with_name("many_cores.c"), "-ldl"], check=True)
    # A thread that spins while it waits would count as working.
    return ["env", "OMP_WAIT_POLICY=passive", f"LD_PRELOAD={library}"]


def time_job(bench: Bench, job: list[str], threads: int, launcher: list[str]) -> Timing:
    """Into an empty folder, since `analyze` would first read an earlier run's results."""
    results = bench.scratch / "results"
    shutil.rmtree(results, ignore_errors=True)
    if "--all-follow-ups" in job:  # Its 11 GB would time the disk.
        results.mkdir()
        (results / "all_follow_ups.csv").symlink_to(os.devnull)
    timing = bench.once(bench.command(job, threads, *launcher), [DONE])
    shutil.rmtree(results, ignore_errors=True)
    if timing.stat("threads") != str(threads):
        sys.exit(f"hitblow ran on {timing.stat('threads')} threads, not {threads}")
    return timing


def cores(bench: Bench) -> None:
    measured, available = bench.options.measure, len(os.sched_getaffinity(0))
    counts = bench.options.cores or ([available] if measured else ESTIMATED_COUNTS)
    if measured and max(counts) > available:
        sys.exit(f"this machine has only {available} cores: without --measure, more are estimated")
    launcher = [] if measured else simulating_launcher(bench)
    jobs = dict(JOBS)
    if bench.options.words:
        jobs["wordle"] = [*AVERAGE, *bench.word_game(), "--max-depth=6"]

    def run(name: str, threads: int) -> Timing:
        timing = (time_job(bench, jobs[name], threads, launcher) if name in jobs
                  else time_batch(bench, MIXED, threads, *launcher))
        if measured:
            return timing
        if "simulated seconds" not in timing.text:
            sys.exit("the estimate needs a hitblow that is linked dynamically")
        # After the last figure is printed, the kernel still has to free the process's memory.
        exiting = timing.cpu_seconds - float(timing.stat("CPU seconds"))
        return timing._replace(seconds=float(timing.stat("simulated seconds")) + exiting)

    def row(name: str) -> list[str]:
        one, *others = bench.in_turns(lambda threads: run(name, threads), [1, *counts])
        last = others[-1]
        writes = (f"{int(last.stat('shared writes')) / counts[-1] / last.seconds:,.0f}"
                  if name in jobs else "")
        return [name, f"{one.seconds:.2f}",
                *(f"{one.seconds / other.seconds:.1f}x" for other in others), writes]
    print_table(["Job", "Seconds on one thread",
                 *(f"{count} cores, {'measured' if measured else 'estimated'}" for count in counts),
                 f"Shared writes a second, by each of {counts[-1]} threads"],
                map(row, bench.chosen([*jobs, MIXED_NAME])))
