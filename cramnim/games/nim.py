"""Nim: take any number of counters from one row."""

from __future__ import annotations

import re
from dataclasses import dataclass

from cramnim.errors import CramnimError, quoted
from cramnim.games.position import Position
from cramnim.text.reading import letters, read_letters, read_rows, tidy
from cramnim.text.words import counted

MOST_MOVES_LISTED = 3_000_000
MOST_COUNTERS_DRAWN = 100


@dataclass(frozen=True, init=False, repr=False)
class Nim(Position):
    """Rows of counters, named A, B, C from the top. A move is written "2 from A"."""

    rows: tuple[int, ...]

    def __init__(self, *rows: object) -> None:
        object.__setattr__(self, "rows", read_rows(rows[0] if len(rows) == 1 else rows))

    def moves(self) -> list[str]:
        if sum(self.rows) > MOST_MOVES_LISTED:
            raise CramnimError(
                f"This position has more than {MOST_MOVES_LISTED:,} moves, which is too many "
                "to list, but winning_moves and best_move still work."
            )
        names = map(letters, range(len(self.rows)))
        return [
            f"{count} from {name}"
            for name, size in zip(names, self.rows, strict=True)
            for count in range(1, size + 1)
        ]

    def after(self, move: str) -> Nim:
        row, count = self.read_move(move)
        return self.with_row(row, self.rows[row] - count)

    def read_move(self, move: str) -> tuple[int, int]:
        """The row, counting from 0, and the number of counters that a legal move takes."""
        found = re.fullmatch(
            r"(?:take )?(\d{1,999}) ?(?:counters? )?from (?:row )?([a-z]{1,3})\.?", tidy(str(move))
        )
        if not found:
            raise CramnimError(f"{quoted(move)} is not a Nim move, so try one like '2 from A'.")
        count, row, name = int(found[1]), read_letters(found[2]), found[2].upper()
        if row >= len(self.rows):
            has = counted(len(self.rows), "row")
            raise CramnimError(f"There is no row {name}, because this game has {has}.")
        if count == 0:
            raise CramnimError("You cannot pass, so take at least one counter.")
        if count > self.rows[row]:
            has = counted(self.rows[row], "counter")
            raise CramnimError(f"Row {name} has {has}, so you cannot take {count:,} from it.")
        return row, count

    def with_row(self, row: int, size: int) -> Nim:
        changed = object.__new__(Nim)  # the other rows have been checked already
        object.__setattr__(changed, "rows", (*self.rows[:row], size, *self.rows[row + 1 :]))
        return changed

    def __repr__(self) -> str:
        return f"Nim({', '.join(map(str, self.rows))})"

    def __str__(self) -> str:
        if not 0 < max(self.rows, default=0) <= MOST_COUNTERS_DRAWN:
            return repr(self)
        return "\n".join(f"{letters(i)}:" + " O" * size for i, size in enumerate(self.rows))


def nim_move(row: int, count: int) -> str:
    return f"{count} from {letters(row)}"
