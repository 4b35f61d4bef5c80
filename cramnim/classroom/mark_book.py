"""A report as CSV: one row a pupil, and one column a question or practised topic."""

import csv
import io

from cramnim.classroom.report import Report


def mark_book(report: Report) -> str:
    """It starts with a byte order mark, which tells Excel that it is UTF-8."""
    columns = [column for lesson in report.lessons for column in lesson.columns]
    headings = [column.id for column in columns]
    headings += [f"Practice: {topic}" for topic in report.topics]
    rows = [["Name", *headings]]
    for place, pupil in enumerate(report.pupils):
        statuses = [column.results[place].status for column in columns]
        scores = [_score(report.practice[place].get(topic, [])) for topic in report.topics]
        rows.append([pupil.name, *statuses, *scores])
    rows += [[name, *["not handed in"] * len(headings)] for name in report.missing]
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return f"\ufeff{text.getvalue()}"


def _score(first_tries: list[bool]) -> str:
    """In words, because a spreadsheet would turn 5/6 into a date."""
    if not first_tries:
        return "not tried"
    return f"{sum(first_tries)} of {len(first_tries)}"


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
