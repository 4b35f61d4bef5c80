"""Cram boards drawn as text, in a string or a file."""

import codecs
import re
import unicodedata
from pathlib import Path

from cramnim.errors import CramnimError, quoted
from cramnim.text.reading import MOST_CHARACTERS, check_length, letters
from cramnim.text.words import counted

_FREE, _BLOCKED = ".·□", "#xX■"
_SEPARATORS = re.compile(r"[\s,;\"'`]")
_PLAIN = str.maketrans(dict.fromkeys(_FREE, ".") | dict.fromkeys(_BLOCKED, "#"))
CYLINDER_NOTE = "(cylinder)"


def read_drawing(text: str) -> tuple[list[str], bool]:
    """The rows as strings of '.' and '#', and whether the text calls the board a cylinder."""
    if not isinstance(text, str):
        raise CramnimError(f"A drawn board must be text such as '..#/...', not {quoted(text)}.")
    # NFKC turns a word processor's ellipsis back into three dots.
    text = unicodedata.normalize("NFKC", check_length(text)).replace("\ufeff", "")
    lines = [line for line in text.splitlines() if _SEPARATORS.sub("", line)]
    cylinder = bool(lines) and lines[-1].strip().lower() == CYLINDER_NOTE
    if cylinder:
        lines.pop()
    while len(lines) > 1 and _is_title(lines[0]):
        del lines[0]
    rows = [row for line in lines for row in line.split("/") if _SEPARATORS.sub("", row)]
    if not rows:
        raise CramnimError("The drawing is empty, so draw '.' for each free square, as in '../..'.")
    squares = [_squares(row, number) for number, row in enumerate(_unlabelled(rows), 1)]
    for number, row in enumerate(squares, 1):
        if len(row) != len(squares[0]):
            raise CramnimError(
                f"Row {number} has {counted(len(row), 'square')} but row 1 has "
                f"{len(squares[0])}, so fill the shorter row with '#' to make them equal."
            )
    return squares, cylinder


def _is_title(line: str) -> bool:
    """Words, column letters or a date, as opposed to a row of squares with a slip in it."""
    marks = _SEPARATORS.sub("", line)
    others = [mark for mark in marks if mark not in _FREE + _BLOCKED + "/"]
    is_column_letters = marks == "a"
    return is_column_letters or (len(set(others)) >= 2 and 2 * len(others) > len(marks))


def _unlabelled(rows: list[str]) -> list[str]:
    """Without the row numbers 1, 2, 3... of a printed board."""
    found = [re.fullmatch(rf"\s*{n}[\s,;]+(.+)", row) for n, row in enumerate(rows, 1)]
    labelled = [match[1] for match in found if match]
    return labelled if len(labelled) == len(rows) else rows


def _squares(row: str, number: int) -> str:
    if re.search(r"^\s*[,;]|[,;]\s*[,;]", row.rstrip(",; \t")):
        raise CramnimError(
            f"Row {number} has an empty cell, so put '.' in it if it is free or '#' if blocked."
        )
    squares = _SEPARATORS.sub("", row).translate(_PLAIN)
    if odd := re.search(r"[^.#]", squares):
        raise CramnimError(
            f"Row {number} has {odd[0]!r} in column {letters(odd.start()).lower()}, "
            "so change it to '.' for a free square or '#' for a blocked one."
        )
    return squares


def read_file(path: Path) -> str:
    """A small text file, however Notepad or a spreadsheet chose to save it."""
    try:
        with path.open("rb") as file:
            data = file.read(4 * MOST_CHARACTERS + 1)
    except OSError as error:
        raise CramnimError(f"{quoted(path.name)} cannot be read: {error.strerror}.") from None
    if len(data) > 4 * MOST_CHARACTERS:
        raise CramnimError(
            f"{quoted(path.name)} is far too large to be a board, so check its name."
        )
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
