"""The pupils' names in a class list, as a school system exports it. No other column is kept."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Sequence
from itertools import chain, groupby, islice, zip_longest
from typing import NamedTuple
from zipfile import ZipFile

from cramnim.errors import CramnimError, quoted
from cramnim.text.files import as_text
from cramnim.text.words import counted, listed

MOST_BYTES, MOST_ROWS = 2_000_000, 5_000
_MOST_UNPACKED, _MOST_COLUMNS = 50_000_000, 200
_MOST_TITLE_LINES = 2

Row = list[str]

# Headings are compared as letters alone. Of several that fit, the earliest pattern wins.
_WHOSE = "(?:pupil|student|learner|candidate)?s?"
_FIRST, _LAST = "(?:forename|firstname|givenname|first)s?", "(?:surname|lastname|familyname|last)s?"
_FORENAME = [f"(?:preferred|chosen){_FIRST}|knownas", _FIRST, f"legal{_FIRST}"]
_SURNAME = [f"(?:preferred|chosen){_LAST}", _LAST, f"legal{_LAST}"]
_WHOLE_NAME = [f"(?:full)?names?|{_FIRST}{_LAST}|{_LAST}{_FIRST}", "(?:preferred|legal)name", ""]
_NOT_A_PUPIL = re.compile(
    r"[:=]|^[\d#`-]|\b(class|year|total|register|report|printed|exported|generated|page \d+)\b"
    r"|^[^(]*\b(maths|mathematics|club|sixth form|school|college|academy|pupils|students)\b",
    re.I,
)


class ClassList(NamedTuple):
    """`account` tells the teacher what was read, so that a misreading cannot pass unseen."""

    names: list[str]
    account: str


def read_class_list(data: bytes, file: str) -> ClassList:
    """The names, as "Forename Surname", in a CSV, tab-separated, plain text or xlsx file."""
    if len(data) > MOST_BYTES:
        raise CramnimError(f"{quoted(file)} is over {MOST_BYTES // 10**6} MB: is it a class list?")
    if file.lower().endswith((".xls", ".ods", ".numbers", ".doc", ".docx", ".rtf", ".pdf")):
        raise CramnimError(f"{quoted(file)} cannot be read as it is, so save it as CSV or xlsx.")
    rows = _sheet_rows(data, file) if data.startswith(b"PK\3\4") else _text_rows(data, file)
    if len(_filled(rows)) > MOST_ROWS:
        raise CramnimError(f"{quoted(file)} has over {MOST_ROWS:,} rows, so export fewer pupils.")
    found = _names_in(rows, file)
    others = [name for name in found if _NOT_A_PUPIL.search(name)]
    if 2 * len(others) > len(found):
        others = []  # they are not a title and a total, but how this teacher writes names
    names = [name for name in found if name not in others]
    if not names:
        raise CramnimError(f"{quoted(file)} holds no names.")
    span = names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"
    account = f"Read {counted(len(names), 'name')} from {file}: {span}."
    if others:
        account += f" Left out {listed(map(quoted, others))}."
    return ClassList(names, account)


def _sheet_rows(data: bytes, file: str) -> list[Row]:
    """The sheet that was showing when the workbook was saved."""
    import openpyxl

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > _MOST_UNPACKED:
            raise ValueError("too large")
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
            sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).active
            assert sheet is not None
            sheet.reset_dimensions()  # some systems understate them
            cells = sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=_MOST_COLUMNS, values_only=True)
            return _tidied([["" if cell is None else str(cell) for cell in row] for row in cells])
    except Exception:  # a damaged workbook can fail in the zip, the XML or the library
        raise CramnimError(f"{quoted(file)} is not a readable xlsx, so save it as CSV.") from None


def _text_rows(data: bytes, file: str) -> list[Row]:
    text = as_text(data, file)
    tables = []
    for separator in "\t;|,":
        lines = io.StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
        try:
            tables.append(_tidied(list(islice(reader, 10 * MOST_ROWS))))
        except csv.Error:
            raise CramnimError(f"{quoted(file)} has a line that is far too long.") from None
    rows = max(tables, key=_how_well_split)
    has_columns = len(_header(rows)) > 1 or re.search(r",[^\s,]|[\t;|]\S", text)
    if len(_filled(rows)) > 1 and not has_columns:
        # With no separator but a comma and a space, a line such as "Sample, Ann" is one name.
        rows = [[", ".join(row)] if row and all(map(_is_name, row)) else row for row in rows]
    return rows


def _how_well_split(rows: list[Row]) -> tuple[int, int, int]:
    """The right separator finds the most headings, then the most cells, and leaves least behind."""
    cells = [cell for row in rows for cell in row]
    return _headings(_header(rows)), len(cells), -sum(map(len, cells))


def _tidied(rows: Sequence[Row]) -> list[Row]:
    """Without stray spaces, or blank cells at the end of a row."""
    tidied = []
    for row in rows:
        cells = [unicodedata.normalize("NFC", re.sub("[\0\u200b\ufeff]", "", cell)) for cell in row]
        cells = [" ".join(cell.split()) for cell in cells]
        while cells and not cells[-1].strip(",;|"):  # a blank row, split the wrong way
            cells.pop()
        tidied.append(cells)
    return tidied


def _filled(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row]


def _columns(header: Row, patterns: Sequence[str]) -> list[int]:
    """The columns that these patterns head, best first."""
    headings = [re.sub(r"\(s\)|[\W_]", "", cell.lower()) for cell in header]
    return [
        column
        for pattern in patterns
        for column, heading in enumerate(headings)
        if len(heading) > 3 and re.fullmatch(f"{_WHOSE}(?:{pattern})", heading)
    ]


def _headings(row: Row) -> int:
    return sum(bool(_columns(row, patterns)) for patterns in (_FORENAME, _SURNAME, _WHOLE_NAME))


def _header(rows: Sequence[Row]) -> Row:
    """The row near the top that looks most like a header, if any does."""
    candidates = [row for row in _filled(rows)[:30] if _headings(row)]
    return max(candidates, key=lambda row: (_headings(row), len(row)), default=[])


def _names_in(rows: list[Row], file: str) -> list[str]:
    header = _header(rows)
    if not header:
        column = _only_column_of_names(_filled(rows), file)
        _check_for_title(rows, column, file)
        names = [_first_filled(row, [column]) for row in rows]
        return [_turned(name) for name in names if name]
    rows = [row for row in rows[rows.index(header) :] if row != header]
    first, last, whole = (_columns(header, p) for p in (_FORENAME, _SURNAME, _WHOLE_NAME))
    given = first if first and last else whole or first
    headings = [header[column] for column in given + last]
    overflows = len(header) == 1 and any(len(row) > 1 for row in rows)
    if not given or overflows or len(set(headings)) < len(headings):
        raise _unclear(file)
    surname_first = re.search(f"{_LAST}.*{_FIRST}", headings[0].lower().replace(" ", ""))
    names = []
    for row in rows:
        name, surname = _first_filled(row, given), _first_filled(row, last)
        if surname_first and "," not in name and len(name.split()) == 2:
            name = name.replace(" ", ",")
        if given is whole and f" {surname}" in _turned(name):
            surname = ""  # the one column had it all
        names.append(f"{_turned(name)} {surname}".strip())
    return [name for name in names if name]


def _first_filled(row: Row, columns: list[int]) -> str:
    return next((row[column] for column in columns if column < len(row) and row[column]), "")


def _only_column_of_names(rows: list[Row], file: str) -> int:
    """With no header to go by, there must be no choice."""
    if all(len(row) == 1 for row in rows):
        return 0
    likely = []
    for column, cells in enumerate(zip_longest(*rows, fillvalue="")):
        if 2 * sum(map(_is_name, cells)) > sum(map(bool, cells)):
            likely.append(column)
    if len(likely) != 1:
        raise _unclear(file)
    return likely[0]


def _check_for_title(rows: list[Row], column: int, file: str) -> None:
    """Ask about a first line that reads like a name, but is unlike the rest or set apart."""

    def may_be_pupil(row: Row) -> bool:
        name = _first_filled(row, [column])
        return bool(name) and not _NOT_A_PUPIL.search(name)

    def form(row: Row) -> tuple[bool, bool, bool]:
        return len(row) > 1, "," in row[column], _is_name(row[column])

    runs = [list(filter(may_be_pupil, run)) for _, run in groupby(rows, key=bool)]
    blocks = [run for run in runs if run]  # with a blank line between each and the next
    if sum(map(len, blocks)) < 2:
        return
    first, *rest = chain.from_iterable(blocks)
    forms = set(map(form, rest))
    unlike = len(rest) > 1 and len(forms) == 1 and form(first) not in forms
    set_apart = len(blocks) == 2 and len(blocks[0]) <= _MOST_TITLE_LINES < len(blocks[1])
    if unlike or set_apart:
        raise CramnimError(
            f"Is {quoted(first[column])} in {quoted(file)} a title or a pupil? "
            "Put the heading Name just above the first pupil's name."
        )


def _is_name(cell: str) -> bool:
    return len(cell) > 1 and not re.search(r"[\d@:]", cell)


def _turned(name: str) -> str:
    """A name such as "Sample, Ann", as Ann Sample."""
    surname, _, forename = name.partition(",")
    return f"{forename.strip()} {surname}".strip()


def _unclear(file: str) -> CramnimError:
    return CramnimError(
        f"Which columns of {quoted(file)} hold the names? "
        "Head one of them Name, or two of them Forename and Surname."
    )
