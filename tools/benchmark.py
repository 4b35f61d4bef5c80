"""Time cramnim's searches, side by side with other solvers. docs/solver.md has the figures.

    python tools/benchmark.py --solver "my-solver {board}" --misere-solver "my-solver -m {board}"

An outside solver is a command that prints the value of {board} as the last number on its standard
output. {board} is a size such as 5x7, or a drawing such as ..#/.../#.. for a board with holes;
{rows} and {columns} are also filled in. Our tables start cold, with the compiled code loaded.
"""

import argparse
import os
import random
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from math import inf
from statistics import geometric_mean
from time import perf_counter, process_time, sleep
from typing import NamedTuple

from cramnim.games import Cram
from cramnim.theory import compiled, solver
from cramnim.theory.pausing import Task

NORMAL = ["5x7", "3x13", "3x14", "4x9", "3x15", "5x8"]
MISERE = ["5x6", "5x7", "6x6", "4x9", "3x14", "3x15"]
HOLED_SIZES = [(3, 13), (4, 9), (5, 7), (6, 6)] * 2
QUICK = [
    "grundy(Cram(8, 8))",
    "grundy(Cram(2, 101))",
    "grundy(Cram(1, 5000))",
    "is_safe(Cram(8, 9))",
    "best_move(Cram(8, 9))",
    "grundy(Cram(9, 9))",
]
IN_PYTHON = ["grundy(Cram(4, 5))", "grundy(Cram(5, 5))", "grundy(Cram(5, 5), misere=True)"]
IMPORTS = """
import time
from cramnim import Cram, CramnimError, best_move, grundy, is_safe
from cramnim.theory import compiled
"""
TIMED = """
started = time.perf_counter()
try:
    {}
except CramnimError:
    pass
print(time.perf_counter() - started)
"""


class Timing(NamedTuple):
    """One solver's answer for one board, and the seconds that it took."""

    value: int
    wall: float
    cpu: float


def with_holes(seed: int) -> list[str]:
    """Drawings of boards with one to three holes."""
    rng, drawings = random.Random(seed), []
    for rows, columns in HOLED_SIZES:
        holes = rng.sample(range(rows * columns), rng.randint(1, 3))
        marks = "".join("#" if square in holes else "." for square in range(rows * columns))
        drawings.append("/".join(marks[r * columns : (r + 1) * columns] for r in range(rows)))
    return drawings


def ours(board: str, misere: bool) -> Timing:
    """Time our search, from cold tables."""
    solver.forget()
    wall, cpu = perf_counter(), process_time()
    task = Task(solver.value(Cram.from_text(board), misere))  # grundy, without its progress line
    task.advance(inf)
    return Timing(task.result, perf_counter() - wall, process_time() - cpu)


def theirs(command: str, board: str) -> Timing:
    """Time an outside solver."""

    def children() -> float:
        return os.times().children_user + os.times().children_system

    shape = Cram.from_text(board)
    fields = {"board": board, "rows": shape.rows, "columns": shape.columns}
    words = [word.format(**fields) for word in shlex.split(command, posix=os.name == "posix")]
    wall, cpu = perf_counter(), children()
    output = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    wall, cpu = perf_counter() - wall, children() - cpu
    # Windows does not report a child's CPU time.
    return Timing(int(re.findall(r"\d+", output)[-1]), wall, cpu or wall)


def compare(title: str, boards: list[str], misere: bool, command: str | None, repeats: int) -> None:
    """Print our times for these boards, beside those of any outside solver."""
    print(f"\n{title}\n  {'value':>5} {'positions':>10} {'ours, s':>8} {'theirs, s':>9}  board")
    ratios = []
    for board in boards:
        mine, other, before = [], [], solver.positions_visited()
        for _ in range(repeats):  # In turn, so that a busy machine slows both alike.
            mine.append(ours(board, misere))
            if command:
                other.append(theirs(command, board))
        if len({timing.value for timing in mine + other}) > 1:
            sys.exit(f"The solvers disagree about {board}: {mine[0].value}, {other[0].value}.")
        positions = (solver.positions_visited() - before) // repeats
        a, b = fastest(mine), fastest(other or mine)
        ratios.append((a.wall / b.wall, a.cpu / b.cpu))
        their_time = f"{b.wall:.3f}" if other else "-"
        print(f"  {a.value:5} {positions:10,} {a.wall:8.3f} {their_time:>9}  {board}", flush=True)
    if command:
        wall, cpu = (geometric_mean(column) for column in zip(*ratios, strict=True))
        print(f"  Ours over theirs, geometric mean: wall {wall:.3f}, CPU {cpu:.3f}")


def fastest(timings: list[Timing]) -> Timing:
    """The run that other work disturbed least."""
    return min(timings, key=lambda timing: timing.wall)


def in_new_process(code: str, **environment: str) -> float:
    """The number that this code prints, in a Python that has loaded nothing yet."""
    command = [sys.executable, "-c", IMPORTS + code]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    return float(done.stdout)


def speed(arguments: argparse.Namespace) -> None:
    """The compiled search, on rectangles and on boards with holes."""
    if not compiled.wait(print):
        sys.exit("The compiled search is not available.")
    for name, boards, command in (
        ("Normal", NORMAL, arguments.solver),
        ("Misere", MISERE, arguments.misere_solver),
    ):
        run = partial(compare, misere=name == "Misere", command=command, repeats=arguments.repeats)
        run(f"{name} play, rectangles", boards)
        run(f"{name} play, boards with holes", with_holes(arguments.seed))


def quick(arguments: argparse.Namespace) -> None:
    """Answers that should come at once, and the Python search."""
    print("\nSeconds in a new process (9x9 is refused)")
    for call in QUICK:
        print(f"  {in_new_process(TIMED.format(call)):6.3f}  {call}", flush=True)
    loading = in_new_process(TIMED.format("compiled.wait()"))
    print(f"  {loading:6.3f}  loading the compiled search")
    for call in IN_PYTHON:
        seconds = in_new_process(TIMED.format(call), CRAMNIM_NO_NUMBA="1")
        print(f"  {seconds:6.3f}  {call}, Python search", flush=True)


def pycgt(arguments: argparse.Namespace) -> None:
    """A library that finds whole canonical forms, for comparison."""
    if not find_spec("pycgt"):
        print("\npycgt is not installed: pip install pycgt")
        return
    print("\nSeconds for pycgt, which finds whole canonical forms")
    for rows, columns in (4, 5), (5, 5):
        call = f"cram.rectangle({rows}, {columns})"
        seconds = in_new_process("from pycgt.rulesets import cram" + TIMED.format(call))
        print(f"  {seconds:6.3f}  {rows}x{columns}", flush=True)


def limits(arguments: argparse.Namespace) -> None:
    """Whether the memory cap and Ctrl-C are obeyed."""
    if os.name != "posix":
        print("\nMemory and Ctrl-C are measured only on Linux and macOS.")
        return
    print(f"\nPeak memory in {arguments.seconds:g} s on 6x7")
    search = TIMED.format(f"grundy(Cram(6, 7), time_limit={arguments.seconds})")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = f"import resource; print(resource.getrusage(0).ru_maxrss / {unit})"
    for cap in "256", "512":
        used = in_new_process(search[: search.index("print")] + peak, CRAMNIM_MEMORY_MB=cap)
        print(f"  {used:6.0f} MB under a cap of {cap}", flush=True)
    print("\nSeconds from Ctrl-C until the search has stopped")
    for name, switch in ("compiled", "0"), ("Python", "1"):
        print(f"  {stop_latency(switch):6.3f}  {name}", flush=True)


def stop_latency(no_numba: str) -> float:
    """The seconds from Ctrl-C until a search has stopped."""
    code = """
import signal
compiled.wait()
signal.signal(signal.SIGINT, signal.default_int_handler)
print(flush=True)
try:
    grundy(Cram(6, 7))
except KeyboardInterrupt:
    print(flush=True)
"""
    with subprocess.Popen(
        [sys.executable, "-c", IMPORTS + code],
        env=os.environ | {"CRAMNIM_NO_NUMBA": no_numba},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as child:
        assert child.stdout
        child.stdout.readline()
        sleep(2)
        started = perf_counter()
        child.send_signal(signal.SIGINT)
        child.stdout.readline()
        return perf_counter() - started


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (quick, limits, pycgt, speed)
}


def main() -> None:
    """Run the parts that were asked for."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--solver", metavar="COMMAND", help="an outside solver for normal play")
    parser.add_argument("--misere-solver", metavar="COMMAND", help="one for misere play")
    parser.add_argument("--repeats", type=int, default=3, help="the fastest run counts")
    parser.add_argument("--seed", type=int, default=1, help="chooses the boards with holes")
    parser.add_argument("--seconds", type=float, default=30, help="for each memory measurement")
    arguments = parser.parse_args()
    for name in arguments.only:
        PARTS[name](arguments)


if __name__ == "__main__":
    main()
