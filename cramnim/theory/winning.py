"""Finding the moves that leave a safe position."""

from collections.abc import Iterator
from typing import Any

from cramnim.games import Cram, Position, Sum
from cramnim.games.cram import cram_move, free_bits, grid, with_free
from cramnim.games.grid import bits
from cramnim.games.position import options_of, parts_of, plays_as
from cramnim.theory import solver
from cramnim.theory.formulas import copycat_wins
from cramnim.theory.pausing import Steps, Task
from cramnim.theory.pieces import MOST_SQUARES_SEARCHED, from_the_middle, split, weight


def all_winning(position: Position, misere: bool, found: list[Any]) -> Steps[list[Any]]:
    """Every winning move, in the order of moves(). Each joins `found` as it is discovered."""
    if (yield from solver.equals(position, 0, misere)):
        return found
    for index, part in enumerate(parts_of(position)):
        if part.shortcut_heaps() is not None:
            found += yield from _winning_in_heaps(position, index, misere)
            continue
        for move, option in options_of(part):
            if (yield from solver.equals(_replaced(position, index, option), 0, misere)):
                found.append(_named(position, index, move))
            yield
    return found


def one_winning(position: Position, misere: bool) -> Steps[Any]:
    """One winning move, or None."""
    if not misere and plays_as(position, Cram) and (copy := copying_move(position)):
        return copy
    if (yield from solver.equals(position, 0, misere)):
        return None
    # That search has just proved some move, so the tables know it: look before searching again.
    undecided = []
    for move, option in _likeliest_first(position):
        glance = Task(solver.equals(option, 0, misere))
        if not glance.advance(0.001):
            undecided.append((move, option))
        elif glance.result:
            return move
        yield
    for index in range(len(parts_of(position))):
        if moves := (yield from _winning_in_heaps(position, index, misere)):
            return moves[0]
    for move, option in undecided:
        if (yield from solver.equals(option, 0, misere)):
            return move
    return None  # a finished misère game is unsafe, yet has no move


def copying_move(board: Cram) -> str | None:
    """The move, if any, after which copying by a half-turn must win normal play."""
    layout, free = grid(board), free_bits(board)
    unmatched = free & ~layout.half_turn(free)
    if not unmatched:
        middle = layout.bit((board.rows // 2, board.columns // 2))
        unmatched = free & (middle | layout.half_turn(middle))
    is_domino = unmatched.bit_count() == 2 and layout.neighbours(unmatched) & unmatched
    if is_domino and copycat_wins(layout, free ^ unmatched):
        return cram_move(map(layout.square, bits(unmatched)))
    return None


def _likeliest_first(position: Position) -> Iterator[tuple[Any, Position]]:
    """The options outside Nim heaps, with those that tend to be quickest to prove first."""
    for index, part in enumerate(parts_of(position)):
        if part.shortcut_heaps() is not None:
            continue
        options = _cram_options(part) if plays_as(part, Cram) else options_of(part)
        for move, option in options:
            yield _named(position, index, move), _replaced(position, index, option)


def _cram_options(board: Cram) -> Iterator[tuple[str, Position]]:
    layout, free = grid(board), free_bits(board)
    dominoes = [domino for _, domino in from_the_middle(layout, free)]
    if free.bit_count() <= MOST_SQUARES_SEARCHED:
        # Smallest remaining region first. The weight is rounded so that ties go to the middle.
        dominoes.sort(key=lambda d: max(map(weight, split(layout, free ^ d)), default=0) // 4)
    for domino in dominoes:
        yield cram_move(map(layout.square, bits(domino))), with_free(board, free ^ domino)


def _winning_in_heaps(position: Position, index: int, misere: bool) -> Steps[list[Any]]:
    """Under either ending, a Nim heap must be cut to the value of everything else."""
    part, moves = parts_of(position)[index], []
    for heap, size in enumerate(part.shortcut_heaps() or ()):
        if size:
            without = _replaced(position, index, part.after(part.shortcut_move(heap, 0)))
            rest = yield from solver.value(without, misere)
            if rest < size:
                moves.append(_named(position, index, part.shortcut_move(heap, rest)))
    return list(dict.fromkeys(moves))  # two heaps can share a name, as coins on one square do


def _replaced(position: Position, index: int, part: Position) -> Position:
    return position.with_part(index, part) if isinstance(position, Sum) else part


def _named(position: Position, index: int, move: Any) -> Any:
    return f"{index + 1}: {move}" if isinstance(position, Sum) else move
