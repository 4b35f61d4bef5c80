"""Testing a rule against the truth, smallest positions first."""

import math
from collections.abc import Callable, Iterable
from itertools import islice, product
from numbers import Integral

from cramnim.errors import CramnimError, quoted
from cramnim.games import Cram, Nim, Position
from cramnim.games.cram import is_rectangle
from cramnim.games.position import as_position, legal_moves
from cramnim.games.size import size_of
from cramnim.pictures.graphs import short_name
from cramnim.pictures.scene import Scene
from cramnim.pictures.shapes import Picture
from cramnim.questions import reasons
from cramnim.questions.base import Verdict
from cramnim.questions.functions import call_text, call_with_care, returned_nothing
from cramnim.text.words import counted, safety
from cramnim.theory import solver
from cramnim.theory.graph import game_graph_of
from cramnim.theory.pausing import Steps

MOST_CASES = 20_000

Rule = Callable[[Position], object]


def cases_from(among: Position | Iterable[Position]) -> list[Position]:
    """The positions given, or all those up to one position, smallest first."""
    cases: Iterable[Position]
    if isinstance(among, Nim):
        _check_count(math.prod(size + 1 for size in among.rows))
        cases = (Nim(rows) for rows in product(*(range(size + 1) for size in among.rows)))
    elif isinstance(among, Cram) and is_rectangle(among):
        sizes = product(range(1, among.rows + 1), range(1, among.columns + 1))
        cases = (Cram(size, cylinder=among.cylinder) for size in sizes)
    elif isinstance(among, Iterable) and not isinstance(among, str):
        cases = among
    else:
        cases = reversed(game_graph_of(as_position(among), MOST_CASES))
    chosen = [as_position(case) for case in islice(cases, MOST_CASES + 1)]
    _check_count(len(chosen))
    return sorted(chosen, key=size_of)


def _check_count(cases: int) -> None:
    if not 1 <= cases <= MOST_CASES:
        raise CramnimError(
            f"A rule is tested on 1 to {MOST_CASES:,} positions, so change the range."
        )


def try_rule(rule: Rule, cases: list[Position], misere: bool) -> Steps[Verdict]:
    """A rule gives True for safe and False for unsafe, or else a Grundy value."""
    for case in cases:
        try:
            claim = _claim(rule, case)
        except CramnimError as error:
            return Verdict(None, str(error), _picture(case))
        if isinstance(claim, bool):
            if claim != (yield from solver.equals(case, 0, misere)):
                why = reasons.why_not_safe if claim else reasons.why_not_unsafe
                fault = f"is {safety(claim)}, but it is {safety(not claim)}. {why(case, misere)}"
                return _counter_example(case, fault)
        elif claim != (value := (yield from solver.value(case, misere))):
            return _counter_example(case, f"has value {claim}, but it has value {value}.")
        yield
    return Verdict(
        True,
        f"Your rule passed all {counted(len(cases), 'case')}. "
        "That is evidence, but it is no proof: a larger position could still break it.",
    )


def _claim(rule: Rule, case: Position) -> bool | int:
    claim = call_with_care(rule, (case,))
    if claim is None:
        raise CramnimError(returned_nothing(rule, (case,)))
    if type(claim).__name__ in ("bool", "bool_"):  # numpy's too
        return bool(claim)
    if isinstance(claim, Integral):
        return int(claim)
    raise CramnimError(
        f"{call_text(rule, (case,))} gave {quoted(claim)}, "
        "but a rule must give True (safe), False (unsafe) or a Grundy value."
    )


def _counter_example(case: Position, fault: str) -> Verdict:
    name = short_name(case) + " (a finished game)" * (not legal_moves(case))
    return Verdict(
        False, f"Smallest counter-example: your rule says {name} {fault}", _picture(case)
    )


def _picture(case: Position) -> Picture | None:
    try:
        return Scene(case).picture()
    except CramnimError:
        return None  # too large to draw, but the words name it
