"""A report as CSV: one row a pupil, and one column a question."""

import csv
import io

from cramnim.classroom.report import Report


def mark_book(report: Report) -> str:
    """It starts with a byte order mark, which tells Excel that it is UTF-8."""
    columns = [column for lesson in report.lessons for column in lesson.columns]
    rows = [["Name", *(column.id for column in columns)]]
    for place, pupil in enumerate(report.pupils):
        rows.append([pupil.name, *(column.results[place].status for column in columns)])
    rows += [[name, *["not handed in"] * len(columns)] for name in report.missing]
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return f"\ufeff{text.getvalue()}"


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
