"""Pictures of Cram."""

from typing import Any

from cramnim.errors import CramnimError
from cramnim.games import Cram
from cramnim.games.cram import free_squares, half_turn_partner, regions, square_name
from cramnim.games.grid import Square
from cramnim.pictures.layout import Layout, Played, Style, colour, emblem
from cramnim.pictures.shapes import (
    BAD,
    BLOCKED,
    FAINT,
    INK,
    MUTED,
    SQUARE,
    TINTS,
    Box,
    Line,
    Point,
    Shape,
    Target,
    Text,
    disc,
)
from cramnim.text.reading import letters
from cramnim.text.words import counted, listed

MOST_SQUARES_DRAWN = 400
SIDE = 52
_TOP = 28
_REGION_TINTS = TINTS[3:]  # not the blue or the orange, which would look like a player's


class CramLayout(Layout):
    now: Cram
    how_to_move = "Choose a square, then one next to it (or drag across both)."

    def __init__(self, start: Cram, played: Played, style: Style) -> None:
        if start.rows * start.columns > MOST_SQUARES_DRAWN:
            raise CramnimError(
                f"A picture has room for {MOST_SQUARES_DRAWN} squares, "
                "so use a smaller board to draw or play."
            )
        self.start, self.now, self.played, self.style = start, start, played, style
        for move, _ in played:
            self.now = self.now.after(move)
        self.empty = Cram(start.rows, start.columns, cylinder=start.cylinder)
        self.squares = free_squares(self.empty)
        self.left = 46 if start.cylinder else 30
        self.width = self.left + SIDE * start.columns + (28 if start.cylinder else 12)
        self.height = _TOP + SIDE * start.rows + (30 if start.cylinder else 12)
        self.description = self._describe()

    def shapes(self, last_move: Any) -> list[Shape]:
        board, open_squares = self.start, set(free_squares(self.start))
        fills = {square: SQUARE if square in open_squares else BLOCKED for square in self.squares}
        if self.style.regions:
            for number, region in enumerate(regions(self.now)):
                fills |= dict.fromkeys(
                    free_squares(region), _REGION_TINTS[number % len(_REGION_TINTS)]
                )
        shapes: list[Shape] = [
            self.box(square, 1.5, fill, FAINT, 1) for square, fill in fills.items()
        ]
        for column in range(board.columns):
            shapes.append(Text(self.at((0, column))[0], 15, letters(column).lower(), 16, MUTED))
        for row in range(board.rows):
            shapes.append(Text(15, self.at((row, 0))[1], str(row + 1), 16, MUTED))
        if board.cylinder:
            shapes += self._join()
        for move, player in self.played:
            if move == last_move:
                shapes += self._domino(move, 1, fill="none", stroke=INK, thickness=3.5, radius=13)
            shapes += self._piece(move, player, 1)
        if self.style.partner:
            middle = self.left + SIDE * board.columns / 2, _TOP + SIDE * board.rows / 2
            shapes.append(disc(*middle, 4.5, BAD, stroke="#ffffff"))
            if last_move is not None and half_turn_partner(board, last_move) in self.now.moves():
                shapes += self._partner(last_move)
        return shapes

    def targets(self) -> list[Target]:
        free = set(free_squares(self.now))
        targets = []
        for square in self.squares:
            (x, y), name = self.at(square), square_name(square)
            label = f"{name}, {'free' if square in free else 'not free'}"
            targets.append(Target(x - SIDE / 2, y - SIDE / 2, SIDE, SIDE, name, label, drag=True))
        return targets

    def preview(self, move: str, player: int) -> list[Shape]:
        return self._piece(move, player, 0.6) + (self._partner(move) if self.style.partner else [])

    def centre(self, move: str) -> Point:
        (x, y), (other_x, other_y) = map(self.at, self.empty.read_move(move))
        if other_x - x > SIDE:
            return other_x + SIDE / 2, y
        return (x + other_x) / 2, (y + other_y) / 2

    def at(self, square: Square) -> Point:
        return self.left + SIDE * (square[1] + 0.5), _TOP + SIDE * (square[0] + 0.5)

    def box(self, square: Square, inset: float, *style: Any) -> Box:
        x, y = self.at(square)
        size = SIDE - 2 * inset
        return Box(x - size / 2, y - size / 2, size, size, *style)

    def _piece(self, move: str, player: int, opacity: float) -> list[Shape]:
        shapes = self._domino(move, 5, fill=colour(player), stroke=INK, radius=10, opacity=opacity)
        return shapes + [emblem(*self.at(end), 6, player) for end in self.empty.read_move(move)]

    def _partner(self, move: str) -> list[Shape]:
        image = half_turn_partner(self.start, move)
        return self._domino(image, 8, stroke=BAD, thickness=2.5, radius=9, dashed=True)

    def _domino(self, move: str, inset: float, **style: Any) -> list[Shape]:
        (x, y), (far_x, far_y) = map(self.at, self.empty.read_move(move))
        reach = SIDE / 2 - inset
        spans = [(x, far_x)]
        if far_x - x > SIDE:  # across a cylinder's join: half at each edge, poking over it
            spans = [(x - 15, x), (far_x, far_x + 15)]
        height = far_y - y + 2 * reach
        return [Box(a - reach, y - reach, b - a + 2 * reach, height, **style) for a, b in spans]

    def _join(self) -> list[Shape]:
        width, height = SIDE * self.start.columns, SIDE * self.start.rows
        edges = (self.left - 4, self.left + width + 4)
        return [
            *(Line(x, _TOP, ((0, height),), MUTED, 3, dashed=True) for x in edges),
            Text(self.left + width / 2, _TOP + height + 15, "← edges joined →", 13, MUTED),
        ]

    def _describe(self) -> str:
        board, free = self.start, free_squares(self.now)
        kind = "cylinder" if board.cylinder else "board"
        text = f"Cram on a {board.rows} by {board.columns} {kind}"
        used = sorted(set(self.squares) - set(free))
        if not used:
            return f"{text}, all free."
        if len(used) < len(free):
            return f"{text}, all free except {listed(map(square_name, used))}."
        names = f": {listed(map(square_name, free))}" if free else ""
        return f"{text} with {counted(len(free), 'free square')}{names}."
