"""The grid of safe three-row Nim positions, which a pupil fills in before meeting binary."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import combinations, permutations, product

from cramnim.errors import CramnimError
from cramnim.games import Nim, Position
from cramnim.games.names import short_name
from cramnim.pictures.graphs import label_fill
from cramnim.pictures.shapes import FAINT, PLAYER_COLOURS, Box, Picture, Shape, Target, Text
from cramnim.questions.labels import Labelling
from cramnim.text.reading import read_number
from cramnim.theory.arithmetic import nim_sum

LARGEST_GRID = 15
_SIDE = 44


@dataclass
class ThirdRows(Labelling):
    """For each pair of Nim rows up to `largest`, find the third row that makes them safe.

    One answer fills every box that its three rows share. Positions with an empty row, or with
    no row longer than `known`, are filled in already.
    """

    largest: int
    _: KW_ONLY
    known: int = 0
    misere: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.largest = read_number(self.largest, "The largest row", least=2)
        self.known = read_number(self.known, "The longest known row")
        if self.largest > LARGEST_GRID:
            raise CramnimError(f"The grid has room for rows of up to {LARGEST_GRID} counters.")
        if not self.items:
            raise CramnimError("That leaves no box to fill in, so make known smaller.")
        self.prompt = self.prompt or "Which third row makes each pair of Nim rows safe?"

    @cached_property
    def _pairs(self) -> list[tuple[int, int]]:
        """The two shorter rows of each position to be found: its first box in reading order."""
        pairs = combinations(range(1, self.largest + 1), 2)
        return [(a, b) for a, b in pairs if nim_sum(a, b) > max(b, self.known)]

    @property
    def items(self) -> Sequence[Position]:
        # The third row that makes a pair safe is the pair's Grundy value.
        return [Nim(a, b) for a, b in self._pairs]

    @property
    def numeric(self) -> bool:
        return True

    def labelled_picture(self, labels: Sequence[str]) -> Picture:
        entries, numbers = self._entries(labels), range(self.largest + 1)
        shapes: list[Shape] = []
        for n in numbers:
            middle = _SIDE * (n + 1.5)
            shapes.append(Text(middle, _SIDE / 2, str(n), 19, bold=True))
            shapes.append(Text(_SIDE / 2, middle, str(n), 19, bold=True))
        for (a, b), entry in entries.items():
            x, y = _corner(a, b)
            shapes.append(Box(x, y, _SIDE, _SIDE, label_fill(entry), FAINT, 1, 0))
            if entry:
                shapes.append(Text(x + _SIDE / 2, y + _SIDE / 2, entry, 19))
        targets = []
        for index, (a, b) in enumerate(self._pairs):
            words = f"Rows of {a} and {b}. Third row: {labels[index] or 'none yet'}."
            targets.append(Target(*_corner(a, b), _SIDE, _SIDE, str(index), words))
        lines = [
            f"With {a}: {', '.join(entries[a, b] or 'blank' for b in numbers)}." for a in numbers
        ]
        size = _SIDE * (self.largest + 2) + 10
        return Picture(size, size, shapes, " ".join(["A grid of third rows.", *lines]), targets)

    def _entries(self, labels: Sequence[str]) -> dict[tuple[int, int], str]:
        """What each box shows: nothing, if it waits for an answer."""
        boxes = product(range(self.largest + 1), repeat=2)
        entries = {(a, b): str(nim_sum(a, b)) for a, b in boxes}
        for pair, label in zip(self._pairs, labels, strict=True):
            for box in permutations([*pair, nim_sum(pair)], 2):
                if box in entries and not label:
                    entries[box] = ""
        return entries

    def instruction(self, *, chosen: bool) -> str:
        return "Choose the third row for the outlined box."

    def _with_a_pen(self) -> str:
        return "Write a number in every empty box."

    def highlight(self, index: int) -> list[Shape]:
        """The box, and the boxes that a move in either of its two rows leads to."""
        (a, b), blue = self._pairs[index], PLAYER_COLOURS[0]
        left = Box(*_corner(a, 0), _SIDE * b, _SIDE, "none", blue, 2.5, 0, dashed=True)
        above = Box(*_corner(0, b), _SIDE, _SIDE * a, "none", blue, 2.5, 0, dashed=True)
        return [left, above, *super().highlight(index)]

    def too_soon(self, labels: Sequence[str], index: int) -> str:
        if all(labels[:index]):
            return ""
        a, b = self._pairs[list(labels).index("")]
        return f"Work in reading order, so that no safe position is missed: {a} and {b} come next."

    def _mistake(self, item: Position, label: str) -> str:
        (a, b), third = self._pairs[self.items.index(item)], int(label)
        opening = f"{short_name(Nim(a, b, third))} is unsafe."
        if third > nim_sum(a, b):
            return f"{opening} A shorter third row is safe, and one move would reach it."
        if nim_sum(a, third) < b:
            safe, where = Nim(a, nim_sum(a, third), third), "to the left"
        else:
            safe, where = Nim(nim_sum(b, third), b, third), "above"
        return f"{opening} One move reaches the safe {short_name(safe)}: see the {third} {where}."


def _corner(a: int, b: int) -> tuple[float, float]:
    """The top left of the box with `a` at the side and `b` at the top."""
    return _SIDE * (b + 1), _SIDE * (a + 1)
