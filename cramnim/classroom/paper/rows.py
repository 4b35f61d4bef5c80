"""Words and pictures as rows: strips of a page, which a page break never cuts."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from cramnim.errors import CramnimError, quoted
from cramnim.pictures.shapes import WHITE, Box, Line, Picture, Shape, Text, moved, scaled

Rows = list[Picture]

BLACK, GREY = "#000000", "#707070"
SIZE, SMALL = 14.0, 12.5
NARROW = 0.48  # a picture under this share of the width has words beside it
# Every other fill turns white: pale tints photocopy as dirt, and counters must take a pencil.
_FILLS = {"solid": BLACK, "shaded": GREY}


@cache
def _font(bold: bool) -> Any:
    from matplotlib import ft2font, get_data_path

    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    font = ft2font.FT2Font(str(Path(get_data_path(), "fonts", "ttf", name)))
    font.set_size(100, 72)
    return font


@cache
def _advance(character: str, bold: bool) -> float | None:
    font = _font(bold)
    if not font.get_char_index(ord(character)):
        return None
    return float(font.load_char(ord(character)).linearHoriAdvance / 65536 / 100)


def width_of(text: str, size: float, bold: bool = False) -> float:
    total = 0.0
    for character in text:
        if (advance := _advance(character, bold)) is None:
            raise CramnimError(
                f"The sheets' font cannot print U+{ord(character):04X} in {quoted(text)}, "
                "so write that another way."
            )
        total += advance
    return 0.93 * size * total  # the painter sets text at 0.92 of its size; the rest is for kerning


def _wrapped(text: str, width: float, size: float, bold: bool) -> Iterator[str]:
    line = ""
    for word in unicodedata.normalize("NFC", text).split():
        if line and width_of(f"{line} {word}", size, bold) > width:
            yield line
            line = ""
        line = f"{line} {word}".strip()
        while len(line) > 1 and width_of(line, size, bold) > width:  # one word, wider than a line
            cut = next(
                n for n in range(1, len(line)) if width_of(line[: n + 1], size, bold) > width
            )
            yield line[:cut]
            line = line[cut:]
    yield line


def words(text: str, width: float, size: float = SIZE, *, bold: bool = False) -> Rows:
    lines = [line for part in text.splitlines() for line in _wrapped(part, width, size, bold)]
    return [
        Picture(width, 1.32 * size, [Text(0, 0.66 * size, line, size, BLACK, "start", bold)], line)
        if line
        else gap(size / 2)
        for line in lines
    ]


def gap(height: float) -> Picture:
    return Picture(0, height, [], "")


def rule(width: float, above: float, colour: str = GREY, thickness: float = 0.7) -> Picture:
    return Picture(width, above + 1, [Line(0, above, ((width, 0),), colour, thickness)], "")


def height_of(rows: Sequence[Picture]) -> float:
    return sum(row.height for row in rows)


def joined(rows: Sequence[Picture]) -> Picture:
    """Several rows as one, flush left."""
    shapes = [s for n, row in enumerate(rows) for s in moved(row.shapes, 0, height_of(rows[:n]))]
    return Picture(max((row.width for row in rows), default=0), height_of(rows), shapes, "")


def columns(*placed: tuple[float, Rows]) -> Picture:
    """One row made of columns, each given with its distance from the left."""
    parts = [(left, joined(rows)) for left, rows in placed]
    shapes = [shape for left, part in parts for shape in moved(part.shapes, left, 0)]
    width = max(left + part.width for left, part in parts)
    return Picture(width, max(part.height for _, part in parts), shapes, "")


def hanging(mark: Rows, indent: float, rows: Rows) -> Rows:
    """Indented rows, with a mark in the margin of the first."""
    first = columns((0, mark), (indent, rows[:1]))
    rest = [columns((indent, [row])) for row in rows[1:]]
    return [replace(first, height=rows[0].height) if rest else first, *rest]


def bullet(text: str, width: float, size: float = SIZE) -> Rows:
    return [gap(2), *hanging(words("•", size, size), size, words(text, width - size, size))]


def illustrated(write: Callable[[float], Rows], picture: Picture | None, width: float) -> Rows:
    """Rows written to a width, with a narrow picture on their right or a wide one below."""
    if picture is None:
        return write(width)
    if picture.width >= NARROW * width:
        return [*write(width), gap(4), picture]
    rows = write(width - picture.width - 14)
    level = next((n for n in range(len(rows)) if height_of(rows[:n]) >= picture.height), len(rows))
    return [columns((0, rows[:level]), (width - picture.width, [picture])), *rows[level:]]


def framed(rows: Rows, width: float) -> Picture:
    """The rows must be 20 narrower than the frame."""
    inside = columns((10, [gap(7), *rows, gap(7)]))
    frame = Box(0, 0, width, inside.height, "none", BLACK, 1, 4)
    return Picture(width, inside.height, [frame, *inside.shapes], "")


def printed(picture: Picture, scale: float, width: float, height: float = 640) -> Picture:
    """In black, white and one grey, and smaller still if it would not fit."""
    plain = replace(picture, shapes=[s for shape in picture.shapes for s in _in_black(shape)])
    return scaled(plain, min(scale, width / picture.width, height / picture.height))


def board(picture: Picture, width: float, scale: float = 0.52) -> Picture:
    """Small, but with its lettering kept large enough to read."""
    shapes = [replace(s, size=1.22 * s.size) if isinstance(s, Text) else s for s in picture.shapes]
    return printed(replace(picture, shapes=shapes), scale, width)


def _in_black(shape: Shape) -> list[Shape]:
    if shape.role == "ornament":
        return []
    if not isinstance(shape, Box):
        return [replace(shape, colour=WHITE if shape.role == "blank" else BLACK)]
    fill = "none" if shape.fill == "none" else _FILLS.get(shape.role, WHITE)
    box = replace(shape, fill=fill, stroke="none" if shape.role == "blank" else BLACK)
    if shape.role == "removed":  # as a pupil would cross it out
        x, y, across, down = box.x, box.y, box.width, box.height
        falling = Line(x, y, ((across, down),), BLACK, 3)
        return [box, falling, Line(x, y + down, ((across, -down),), BLACK, 3)]
    return [box]
