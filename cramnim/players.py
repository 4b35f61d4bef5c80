"""The computer's strategies, as plain functions of a match.

Each yields its best decision so far, again and again while it thinks, so that the board can
take the latest when time runs out.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from cramnim.errors import UnfinishedSearchError
from cramnim.games import Cram, Position
from cramnim.games.cram import half_turn_partner, mirror_partner
from cramnim.games.position import legal_moves, options_of, parts_of, plays_as
from cramnim.match import Match
from cramnim.theory import solver
from cramnim.theory.pausing import Steps, Task
from cramnim.theory.winning import all_winning, copying_move, one_winning

THINKING_SECONDS = 1.5
GUESSING = "It could not finish its search in time, so that was a guess."

T = TypeVar("T")


class Decision(NamedTuple):
    move: Any
    remark: str = ""


Strategy = Callable[[Match], Iterator[Decision]]


def at_random(match: Match) -> Iterator[Decision]:
    yield Decision(_any_move(match))


def perfect(match: Match) -> Iterator[Decision]:
    move = yield from _thinking(_guess(match), one_winning(match.position, match.misere))
    yield Decision(_any_move(match) if move is None else move)


def crafty(match: Match) -> Iterator[Decision]:
    """Perfect, except that it hides its opening and sets traps when it is losing."""
    guess = _guess(match)
    if not match.moves and match.earlier_games < 3:
        blunder = yield from _thinking(guess, _small_losing_move(match))
        if blunder is not None:
            yield Decision(blunder)
            return
    move = yield from _thinking(guess, one_winning(match.position, match.misere))
    if move is None:
        move = yield from _thinking(Decision(guess.move), _best_trap(match))
    yield Decision(move)


def copycat(match: Match) -> Iterator[Decision]:
    yield _copying(match, half_turn_partner, "half-turn")


def mirror(match: Match) -> Iterator[Decision]:
    yield _copying(match, mirror_partner, "mirror")


STRATEGIES: dict[str, Strategy] = {
    "random": at_random,
    "crafty": crafty,
    "copycat": copycat,
    "mirror": mirror,
    "perfect": perfect,
}


def think(strategy: Strategy, match: Match) -> Iterator[Decision]:
    """The strategy's decisions, ending early if the position is out of reach."""
    try:
        yield from strategy(match)
    except UnfinishedSearchError:
        return


def _thinking(meanwhile: Decision, steps: Steps[T]) -> Generator[Decision, None, T]:
    task = Task(steps)
    yield meanwhile
    while not task.advance(0.02):
        yield meanwhile
    return task.result


def _any_move(match: Match) -> Any:
    return match.luck.choice(legal_moves(match.position))


def _guess(match: Match) -> Decision:
    """Any move, but not one that lets the other player win by copying."""
    position, moves = match.position, legal_moves(match.position)
    match.luck.shuffle(moves)
    if plays_as(position, Cram) and not match.misere:
        move = next((m for m in moves[:20] if not copying_move(position.after(m))), moves[0])
        return Decision(move, GUESSING)
    return Decision(moves[0], GUESSING)


def _small_losing_move(match: Match) -> Steps[Any]:
    options = list(options_of(match.position))
    match.luck.shuffle(options)
    for move, option in sorted(options, key=lambda pair: -pair[1].sorting_size()):
        if not (yield from solver.equals(option, 0, match.misere)):
            return move
        yield
    return None


def _best_trap(match: Match) -> Steps[Any]:
    """The move after which the smallest share of replies win."""
    shares = []
    for move, option in options_of(match.position):
        wins, replies = (yield from all_winning(option, match.misere, [])), legal_moves(option)
        shares.append((Fraction(len(wins), len(replies)) if replies else 2, move))
        yield
    least = min(share for share, _ in shares)
    return match.luck.choice([move for share, move in shares if share == least])


def _copying(match: Match, partner: Callable[[Cram, str], str], name: str) -> Decision:
    position = match.position
    if not match.moves:
        if plays_as(position, Cram) and name == "half-turn" and (move := copying_move(position)):
            return Decision(move, "It took the centre, so that it can copy you from now on.")
        problem = "there is no move to copy yet"
    elif isinstance(position, Cram):
        last = str(match.moves[-1])
        image = partner(position, last)
        if image in position.moves():
            return Decision(image)
        if image == last:
            problem = f"your domino is its own {name} image"
        elif set(image.split("-")) & set(last.split("-")):
            problem = f"your domino overlaps its own {name} image, {image}"
        else:
            problem = f"the {name} image of your domino, {image}, is not free"
    elif (move := _move_in_twin(match.previous, position)) is not None:
        return Decision(move)
    else:
        problem = "you did not move in one of two equal rows or games"
    return Decision(_any_move(match), f"It cannot copy, because {problem}, so it moved at random.")


def _move_in_twin(before: Position, now: Position) -> Any:
    """The move, if any, that does to an equal row or game just what the last move did."""
    last = _effect(before, now)
    return next((move for move, option in options_of(now) if _effect(now, option) == last), None)


def _effect(before: Position, after: Position) -> tuple[Counter[object], Counter[object]]:
    """The rows and games that a move takes away, and those that it leaves in their place."""
    old, new = _unfinished(before), _unfinished(after)
    return old - new, new - old


def _unfinished(position: Position) -> Counter[object]:
    found: Counter[object] = Counter()
    for part in parts_of(position):
        if (heaps := part.shortcut_heaps()) is not None:
            found.update(filter(None, heaps))
        else:
            found.update(game for game in part.shortcut_parts() if legal_moves(game))
    return found
