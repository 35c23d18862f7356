"""What vector kernels and MPI ranks gain."""

import shlex
import sys

from .batches import SWEEP, SWEEP_NAME, time_batch
from .games import optimum
from .runner import Bench, print_table
from .totals import JOBS

KERNELS = ("avx512", "avx2", "portable")
TINY_JOB = optimum("mastermind", 2, 2)
MAIN_JOBS = {name: JOBS[name] for name in ("analyze", "bulls-cows-4x10")}
RANK_JOBS = {**MAIN_JOBS, "bulls-cows-4x11": optimum("bulls-cows", 4, 11)}
KERNEL_JOBS = {**MAIN_JOBS,
               "mastermind-5x5": optimum("mastermind", 5, 5),
               "mastermind-6x3": optimum("mastermind", 6, 3)}


def kernels(bench: Bench) -> None:
    best = bench.once(bench.command(TINY_JOB, 1)).stat("kernel")
    usable = KERNELS[KERNELS.index(best):]

    def row(name: str) -> list[str]:
        timings = bench.race(*(["env", f"HITBLOW_KERNEL={kernel}",
                                *bench.command(KERNEL_JOBS[name])] for kernel in usable))
        return [name, *(f"{other.seconds / timings[0].seconds:.2f}x" for other in timings[1:])]
    print_table(["Job", *(f"Time of {kernel} / {best}" for kernel in usable[1:])],
                map(row, bench.chosen(KERNEL_JOBS)))


def ranks(bench: Bench) -> None:
    launchers = [[*shlex.split(bench.options.mpirun), "-n", count] for count in "12"]
    if bench.once(bench.command(TINY_JOB, 1, *launchers[1])).stat("ranks") != "2":
        sys.exit("this hitblow was not built for that launcher's MPI")

    def row(name: str) -> list[str]:
        if name in RANK_JOBS:
            one, two = bench.race(*(bench.command(RANK_JOBS[name], 1, *launcher)
                                    for launcher in launchers))
        else:
            one, two = bench.in_turns(lambda launcher: time_batch(bench, SWEEP, 1, *launcher),
                                      launchers)
        return [name, f"{one.seconds / two.seconds:.2f}x"]
    print_table(["Job", "Two ranks against one"],
                map(row, bench.chosen([*RANK_JOBS, SWEEP_NAME])))
