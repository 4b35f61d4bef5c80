"""CPU time for long sequences of values, beside the loop that a pupil would write.

python tools/benchmark_periods.py
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from time import process_time

from cramnim import TakeAway, find_period, grundy_sequence
from cramnim.theory import periods

TERMS = 20_000


def plain_trominoes(terms: int) -> list[int]:
    """The values of 0.007, straight from the definition."""
    values: list[int] = []
    for n in range(terms):
        options = {values[left] ^ values[n - 3 - left] for left in range((n - 1) // 2)}
        value = 0
        while value in options:
            value += 1
        values.append(value)
    return values


def timed(name: str, job: Callable[[], object]) -> tuple[float, object]:
    """Run a job cold, and print its time."""
    periods.octal_sequence.cache_clear()
    periods.take_away_sequence.cache_clear()
    started = process_time()
    result = job()
    seconds = process_time() - started
    print(f"{name}: {seconds:.3f} s")
    return seconds, result


def main() -> None:
    import_module("numpy")  # so that no job is charged for loading it
    sequence = partial(grundy_sequence, time_limit=None)
    slow, expected = timed(f"{TERMS:,} of 0.007, plain loop", partial(plain_trominoes, TERMS))
    fast, values = timed(f"{TERMS:,} of 0.007", partial(sequence, "0.007", range(TERMS)))
    if values != expected:
        raise SystemExit("The two disagree.")
    print(f"  {slow / fast:.0f} times as fast")
    for code in "0.77", "0.07", "0.177", "0.127":
        job = partial(find_period, code, up_to=100_000, time_limit=None)
        print(" ", timed(f"The period of {code}", job)[1])
    timed("A million values of 0.07", partial(sequence, "0.07", range(1_000_000)))
    game = TakeAway(0, take=(1, 3, 4))
    timed("A heap of 7,000,000,002, take 1, 3 or 4", partial(sequence, game, [7_000_000_002]))


if __name__ == "__main__":
    main()
