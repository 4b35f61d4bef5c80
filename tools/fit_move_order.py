"""Fit the weights that order moves in the compiled search. docs/solver.md has a trial run.

The method is simultaneous perturbation (SPSA). Each step nudges every weight up or down at random,
solves a few new random boards with that nudge and with its opposite, and moves towards whichever
visited fewer positions. Ctrl-C ends the fitting early, and the weights so far are still judged.
"""

import argparse
import math
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from statistics import fmean, stdev

import numpy as np
from tqdm import tqdm

from cramnim.games import Cram
from cramnim.theory.compiled import engine, kernel, wait
from cramnim.theory.compiled.ordering import WEIGHTS
from cramnim.theory.compiled.search import UNFINISHED
from cramnim.theory.compiled.stack import NONE, STACK
from cramnim.theory.compiled.table import make_table
from cramnim.theory.compiled.vectors import Array
from cramnim.theory.solver import compiled_form

MOST_POSITIONS = 200_000  # for one board, so that a rare hard one cannot take all the time
TABLE_BYTES = 32 << 20
BOARDS_PER_STEP = 4
NUDGE = 25  # the first step's change to each weight
GAIN = 40  # how far a step moves, for each unit of difference in the logarithm of the work
LARGEST_MOVE = 10
FIXED = ("small", "high")  # These are thresholds, on another scale.

_stack = np.empty(1, STACK)


def random_boards(luck: np.random.Generator, least: int, most: int) -> Iterator[Cram]:
    """Boards without end, each with `least` to `most` free squares and one to four holes."""
    shapes = [
        (rows, columns, holes)
        for rows in range(3, 9)
        for columns in range(rows, 64 // rows + 1)
        for holes in range(1, 5)
        if least <= rows * columns - holes <= most
    ]
    while True:
        rows, columns, holes = shapes[luck.integers(len(shapes))]
        marks = luck.permutation(["#"] * holes + ["."] * (rows * columns - holes))
        yield Cram.from_text("/".join("".join(row) for row in marks.reshape(rows, columns)))


def work(weights: Array, board: Cram, misere: bool) -> float:
    """The logarithm of the positions visited to find the board's value, from a cold table."""
    settings, free = engine.encode(*compiled_form(board), misere)
    table, usage = make_table(TABLE_BYTES)
    _stack["visited"] = 0
    for n in count():
        _stack["depth"] = NONE
        allowed = MOST_POSITIONS - int(_stack["visited"][0])
        answer = kernel.advance(settings, weights, table, usage, _stack, free, n, allowed)
        if answer in (1, UNFINISHED):
            break
    return math.log(1 + int(_stack["visited"][0]))


def as_vector(misere: bool) -> Array:
    """The shipped weights for one ending, in a row."""
    shipped = WEIGHTS[int(misere)]
    return np.concatenate([np.ravel(shipped[name]) for name in _fitted_names()]).astype(float)


def as_weights(vector: Array, misere: bool) -> Array:
    """The shipped weights, with this vector in place of one ending's."""
    weights, numbers = WEIGHTS.copy(), iter(np.rint(vector))
    for name in _fitted_names():
        field = weights[name][int(misere)]
        weights[name][int(misere)] = np.reshape(list(islice(numbers, field.size)), field.shape)
    return weights


def _fitted_names() -> list[str]:
    return [name for name in WEIGHTS.dtype.names or () if name not in FIXED]


def fit(
    vector: Array, boards: Iterator[Cram], misere: bool, steps: int, luck: np.random.Generator
) -> Array:
    """The vector after this many steps, or after as many as were made before Ctrl-C."""
    try:
        for step in tqdm(range(steps), "Fitting", unit="step", disable=None):
            batch = list(islice(boards, BOARDS_PER_STEP))
            signs = luck.choice([-1, 1], len(vector))
            cooling = 1 - step / steps  # Late steps are small, so that the noise averages out.
            nudge = signs * NUDGE * (1 + cooling) / 2
            up, down = as_weights(vector + nudge, misere), as_weights(vector - nudge, misere)
            rise = fmean(work(up, board, misere) - work(down, board, misere) for board in batch)
            vector = vector - signs * cooling * np.clip(GAIN * rise, -LARGEST_MOVE, LARGEST_MOVE)
    except KeyboardInterrupt:
        print("Stopped early. Press Ctrl-C again to skip the judging.", file=sys.stderr)
    return vector


def judge(rivals: dict[str, Array], boards: list[Cram], misere: bool) -> None:
    """Print the work that each set of weights needs, beside that of the shipped weights."""
    bar = tqdm(boards, "Judging", unit="board", disable=None)
    logs = [{name: work(rivals[name], board, misere) for name in rivals} for board in bar]
    print(f"# Positions visited on {len(boards)} held-out boards (geometric mean):")
    for name in rivals:
        mean = math.exp(fmean(log[name] for log in logs))
        excess = [log[name] - log["shipped"] for log in logs]
        middle, error = fmean(excess), stdev(excess) / math.sqrt(len(excess))
        low, ratio, high = (math.exp(middle + errors * error) for errors in (-2, 0, 2))
        print(f"# {name:8}{mean:8,.0f}, {ratio:.2f} of shipped (95%: {low:.2f} to {high:.2f})")


def as_source(weights: Array) -> str:
    """The weights as ordering.py holds them."""
    lines = [f'    "{name}": {tuple(weights[name].tolist())},' for name in weights.dtype.names]
    return "\n".join(["_WEIGHTS: dict[str, tuple[Any, Any]] = {", *lines, "}"])


def _read_arguments(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--misere", action="store_true", help="fit the weights for misere play")
    add("--steps", type=int, default=1000, help="default: %(default)s")
    add("--squares", type=int, nargs=2, default=[31, 43], metavar="N", help="default: 31 43")
    add("--held-out", type=int, default=200, metavar="BOARDS", help="default: %(default)s")
    add("--shake", type=int, default=0, metavar="SIZE", help="first add noise of about this size")
    add("--seed", type=int, default=1, help="default: %(default)s")
    arguments = parser.parse_args(words)
    if not 20 <= arguments.squares[0] <= arguments.squares[1] <= 50:
        parser.error("--squares takes the fewest and the most, from 20 to 50")
    if not 2 <= arguments.held_out <= 1000:
        parser.error("--held-out takes a number from 2 to 1000")
    if min(arguments.steps, arguments.shake, arguments.seed) < 0:
        parser.error("--steps, --shake and --seed cannot be negative")
    return arguments


def main(words: list[str] | None = None) -> None:
    """Fit one ending's weights, print them, and judge them on boards kept out of the fitting."""
    arguments = _read_arguments(words)
    if not wait(lambda text: print(text, file=sys.stderr)):
        sys.exit("There is no compiled search to fit.")
    misere, luck = arguments.misere, np.random.default_rng(arguments.seed)
    boards = random_boards(luck, *arguments.squares)
    held_out = list(islice(boards, arguments.held_out))
    barred = {board.form_in_graph() for board in held_out}  # Their reflections are barred too.
    training = (board for board in boards if board.form_in_graph() not in barred)

    start = as_vector(misere)
    start += luck.normal(0, arguments.shake, len(start))
    fitted = as_weights(fit(start, training, misere, arguments.steps, luck), misere)
    print(as_source(fitted), flush=True)
    rivals = {"shipped": WEIGHTS, "start": as_weights(start, misere), "fitted": fitted}
    judge(rivals, held_out, misere)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
