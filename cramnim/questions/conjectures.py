"""Testing a rule against the truth, smallest positions first."""

from collections.abc import Callable, Iterable
from itertools import islice, product
from numbers import Integral

from cramnim.errors import CramnimError, quoted
from cramnim.games import Position, Sum
from cramnim.games.names import namer
from cramnim.games.position import as_position, legal_moves
from cramnim.pictures.scene import Scene
from cramnim.pictures.shapes import Picture
from cramnim.questions import reasons
from cramnim.questions.base import Verdict
from cramnim.questions.functions import call_text, call_with_care, returned_nothing
from cramnim.text.words import counted, safety
from cramnim.theory import solver
from cramnim.theory.graph import single_games_from
from cramnim.theory.pausing import Steps

MOST_CASES = 20_000

Rule = Callable[[Position], object]


def cases_from(among: Position | Iterable[Position]) -> list[Position]:
    """The positions given, or all those up to one position, smallest first."""
    cases: Iterable[Position]
    if isinstance(among, Sum):
        choices = [single_games_from(part, MOST_CASES) for part in among.parts]
        cases = map(Sum, product(*choices))
    elif isinstance(among, Iterable) and not isinstance(among, str | Position):
        cases = among
    else:
        cases = _up_to(as_position(among))
    chosen = [as_position(case) for case in islice(cases, MOST_CASES + 1)]
    if not 1 <= len(chosen) <= MOST_CASES:
        raise CramnimError(
            f"A rule is tested on 1 to {MOST_CASES:,} positions, so change the range."
        )
    return sorted(chosen, key=lambda case: case.sorting_size())


def _up_to(largest: Position) -> Iterable[Position]:
    """A rule about one game is given only that game, even if moves split it or change it."""
    if (cases := largest.cases_up_to()) is not None:
        return cases
    return [case for case in single_games_from(largest, MOST_CASES) if type(case) is type(largest)]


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
                return _counter_example(case, cases, fault)
        elif claim != (value := (yield from solver.value(case, misere))):
            return _counter_example(case, cases, f"has value {claim}, but it has value {value}.")
        yield
    return Verdict(
        True,
        f"Your rule passed all {counted(len(cases), 'case')}. "
        "That is good evidence, but a larger position could still break it.",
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


def _counter_example(case: Position, cases: list[Position], fault: str) -> Verdict:
    name = namer(cases)(case)
    if not legal_moves(case):
        name += " (a finished game)"
    return Verdict(
        False, f"Smallest counter-example: your rule says {name} {fault}", _picture(case)
    )


def _picture(case: Position) -> Picture | None:
    try:
        return Scene(case).picture()
    except CramnimError:
        return None  # too large to draw, but the words name it
