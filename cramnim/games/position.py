"""What every game has in common, and games played side by side."""

from __future__ import annotations

import functools
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cramnim.errors import CramnimError, quoted
from cramnim.text.reading import tidy

MOST_PARTS = 1000
MOST_OWN_MOVES = 1_000_000


class Position(ABC):
    """A position in an impartial game. Subclass it with `moves` and `after` for a new game.

    Two positions of one class are equal when their attributes are, so `after` must return
    a new position and leave the old one alone.
    """

    @abstractmethod
    def moves(self) -> Iterable[Any]:
        """Every legal move. The game is over when there are none."""

    @abstractmethod
    def after(self, move: Any) -> Position:
        """The position that a move, or the text of one, leaves."""

    def __init_subclass__(cls) -> None:
        if "after" in vars(cls) and not cls.__module__.startswith("cramnim.games."):
            cls.after = _checking_the_move(cls.after)  # type: ignore[method-assign, assignment]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _frozen(vars(self)) == _frozen(vars(other))

    def __hash__(self) -> int:
        return hash(_frozen(vars(self)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"

    def __add__(self, other: Position) -> Sum:
        return Sum((*parts_of(self), *parts_of(as_position(other))))

    def __radd__(self, other: object) -> Position:
        return self if other == 0 else as_position(other) + self  # sum() starts from 0

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from cramnim.pictures import position_bundle

        return position_bundle(self)


@dataclass(frozen=True, repr=False)
class Sum(Position):
    """Games side by side. A move is made in just one of them, and is written "2: b2-c2"."""

    parts: tuple[Position, ...]

    def __post_init__(self) -> None:
        if len(self.parts) > MOST_PARTS:
            raise CramnimError(f"A sum can have at most {MOST_PARTS:,} parts, so use fewer.")

    def moves(self) -> list[str]:
        return [
            f"{n}: {move}" for n, part in enumerate(self.parts, 1) for move in legal_moves(part)
        ]

    def after(self, move: str) -> Sum:
        index, inner = self.read_move(move)
        return self.with_part(index, self.parts[index].after(inner))

    def read_move(self, move: str) -> tuple[int, str]:
        """Which part the move is in, counting from 0, and the move's text within that part."""
        found = re.fullmatch(r"\s*(?:part|game)?\s*(\d{1,9})\s*:(.+)", str(move), re.I | re.S)
        if not found:
            raise CramnimError(
                f"{quoted(move)} does not say which game it is in, "
                "so start with the game's number and a colon, as in '2: b2-c2'."
            )
        if not 1 <= int(found[1]) <= len(self.parts):
            raise CramnimError(f"There is no game {found[1]}: choose from 1 to {len(self.parts)}.")
        return int(found[1]) - 1, found[2].strip()

    def with_part(self, index: int, part: Position) -> Sum:
        """If a move has split a user's game, its unfinished pieces take its place."""
        pieces = parts_of(part)
        if len(pieces) > 1:
            pieces = tuple(filter(legal_moves, pieces)) or pieces[:1]
        return Sum((*self.parts[:index], *pieces, *self.parts[index + 1 :]))

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts))


def parts_of(position: Position) -> tuple[Position, ...]:
    return position.parts if isinstance(position, Sum) else (position,)


def as_position(thing: object) -> Position:
    if not isinstance(thing, Position):
        name = thing.__name__ if isinstance(thing, type) else thing
        raise CramnimError(
            f"{quoted(name)} is not a position, so try one such as Nim(3, 4, 5) or Cram(4, 5)."
        )
    try:
        hash(thing)
    except TypeError:
        raise CramnimError(
            f"A {type(thing).__name__} position could change while it is being solved, so build "
            "it from numbers, text and tuples (and give a dataclass frozen=True)."
        ) from None
    return thing


def legal_moves(position: Position) -> list[Any]:
    """The moves as a list, whether the game's author returned them or yielded them."""
    moves = position.moves()
    if not isinstance(moves, Iterable):
        raise CramnimError(
            f"{type(position).__name__}.moves() gave {quoted(moves)}, "
            "but it must return a list of moves (an empty one when the game is over)."
        )
    if isinstance(moves, list):
        return list(moves)
    found = list(islice(moves, MOST_OWN_MOVES + 1))
    if len(found) > MOST_OWN_MOVES:
        raise CramnimError(
            f"{type(position).__name__}.moves() gave more than {MOST_OWN_MOVES:,} moves, "
            "so check that its loop ends."
        )
    return found


def options_of(position: Position) -> Iterable[tuple[Any, Position]]:
    """Each legal move with the position that it leaves."""
    # These moves are known to be legal, and checking each again would cost moves squared.
    after = getattr(type(position).after, "__wrapped__", type(position).after)
    before = hash(position)
    for move in legal_moves(position):
        option = after(position, move)
        if not isinstance(option, Position) or hash(position) != before:
            raise CramnimError(
                f"{type(position).__name__}.after({move!r}) must return a new position "
                "and leave the old one as it was."
            )
        yield move, option


def _checking_the_move(after: Callable[[Any, Any], Position]) -> Callable[[Any, Any], Position]:
    """Let a user's `after` take a move's text, and refuse illegal moves, as ours do."""

    @functools.wraps(after)
    def checked(self: Position, move: Any) -> Position:
        moves = legal_moves(self)
        if move in moves:
            return after(self, move)
        for spelling in (str, lambda text: tidy(str(text)).replace(" ", "")):
            for legal in moves:
                if spelling(legal) == spelling(move):
                    return after(self, legal)
        raise CramnimError(f"{quoted(move)} is not a move in {self!r}, so pick one from moves().")

    return checked


def _frozen(thing: Any) -> Hashable:
    if isinstance(thing, dict):
        return frozenset((key, _frozen(value)) for key, value in thing.items())
    if isinstance(thing, list | tuple):
        return tuple(map(_frozen, thing))
    return frozenset(thing) if isinstance(thing, set) else thing
