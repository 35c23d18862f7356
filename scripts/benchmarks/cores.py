"""What many cores gain: measured where the machine has them, and otherwise estimated.

For the estimate, all threads share one core, so that the kernel lets them advance evenly, as they
would on a core each. critical_path.c then adds up the CPU time that could not have overlapped.
That shows serial sections, uneven shares and repeated work, but no contention between cores.
"""

import os
import subprocess
import sys
from pathlib import Path

from .batches import SWEEP, SWEEP_NAME, time_batch
from .games import ANALYZE, AVERAGE, optimum
from .runner import DONE, Bench, Timing, print_table
from .totals import HARD_JOBS

ESTIMATED_COUNTS = (16, 64)
JOBS = {"analyze alone": ANALYZE,
        "analyze --heuristics": [*ANALYZE, "--heuristics"],
        "analyze --all-follow-ups": [*ANALYZE, "--all-follow-ups"],
        "bulls-cows-4x10": optimum("bulls-cows", 4, 10),
        **{name: HARD_JOBS[name] for name in ("dates", "mastermind-4x9", "mastermind-5x6")}}


def estimating_launcher(bench: Bench) -> list[str]:
    library = bench.scratch / "critical_path.so"
    subprocess.run(["cc", "-O2", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    Path(__file__).with_name("critical_path.c"), "-ldl"], check=True)
    # A thread that spins while it waits would count as working.
    return ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0))),
            "env", "OMP_WAIT_POLICY=passive", f"LD_PRELOAD={library}"]


def cores(bench: Bench) -> None:
    measured, available = bench.options.measure, len(os.sched_getaffinity(0))
    counts = bench.options.cores or ([available] if measured else ESTIMATED_COUNTS)
    if measured and max(counts) > available:
        sys.exit(f"this machine has only {available} cores: without --measure, more are estimated")
    launcher = [] if measured else estimating_launcher(bench)
    jobs = dict(JOBS)
    if bench.options.words:
        jobs["wordle"] = [*AVERAGE, *bench.word_game(), "--max-depth=6"]

    def run(name: str, threads: int) -> Timing:
        if name == SWEEP_NAME:
            return time_batch(bench, SWEEP, threads)
        job = jobs[name]
        table = bench.scratch / "results" / "all_follow_ups.csv"
        if "--all-follow-ups" in job:  # Its 11 GB would time the disk.
            table.parent.mkdir(exist_ok=True)
            table.symlink_to(os.devnull)
        timing = bench.once(bench.command(job, threads, *launcher), [DONE])
        table.unlink(missing_ok=True)
        if timing.stat("threads") != str(threads):
            sys.exit(f"hitblow ran on {timing.stat('threads')} threads, not {threads}")
        if measured:
            return timing
        if threads > 1 and timing.stat("parallel regions") == "0":
            sys.exit("the estimate needs a hitblow that was built with gcc's OpenMP")
        return timing._replace(seconds=float(timing.stat("critical path")))

    def row(name: str) -> list[str]:
        one, *others = bench.in_turns(lambda threads: run(name, threads), [1, *counts])
        return [name, f"{one.seconds:.2f}",
                *(f"{one.seconds / other.seconds:.1f}x" for other in others)]
    # A batch's searches run side by side, which the estimate cannot follow.
    names = [*jobs, SWEEP_NAME] if measured else list(jobs)
    print_table(["Job", "Seconds on one thread",
                 *(f"{count} cores, {'measured' if measured else 'estimated'}"
                   for count in counts)], map(row, bench.chosen(names)))
