"""A report as one page of HTML, which has no script and fetches nothing."""

from pathlib import Path

from cramnim.classroom import lesson_views, whole_views
from cramnim.classroom.markup import Html, joined, tag
from cramnim.classroom.report import Lesson, Report
from cramnim.text.words import counted

_PAGE = """<!DOCTYPE html>
<html lang="en-GB"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Class report</title><style>{style}</style></head><body>{body}</body></html>
"""
_LESSON_VIEWS = {
    "grid": ("Who is stuck", lesson_views.grid),
    "over": ("Go over (no names)", lesson_views.go_over),
    "written": ("Proofs and code", lesson_views.written),
}
_WHOLE_VIEWS = {
    "course": ("Course and practice", whole_views.course),
    "files": ("Files", whole_views.files),
}


def report_page(report: Report) -> str:
    """Radio buttons choose a view and a lesson, and the style sheet hides the rest."""
    views = {key: label for key, (label, _) in (_LESSON_VIEWS | _WHOLE_VIEWS).items()}
    lessons = {f"lesson-{one.number}": lesson_views.title(one) for one in report.lessons}
    sections = [
        tag(f"section.{key}.lesson-{lesson.number}", view(report, lesson))
        for key, (_, view) in _LESSON_VIEWS.items()
        for lesson in report.lessons
    ]
    sections += [tag(f"section.{key}", view(report)) for key, (_, view) in _WHOLE_VIEWS.items()]
    first_view, first_lesson = "course", ""
    if report.lessons:
        first_view, first_lesson = "grid", f"lesson-{_latest_taught(report.lessons).number}"
    header = tag(
        "header",
        tag("h1", "Class report ", tag("small", headline(report))),
        _buttons("view", views, first_view),
        _buttons("lesson", lessons, first_lesson),
    )
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    for key in [*views, *lessons]:
        style += f"body:has(#{key}:not(:checked)) .{key} {{ display: none; }}\n"
    return _PAGE.format(style=style, body=joined([header, tag("main", *sections)]))


def headline(report: Report) -> str:
    """How many pupils there are, and whether anything is amiss. It names nobody."""
    parts = [counted(len(report.pupils), "pupil")]
    if report.missing:
        parts.append(f"{len(report.missing)} not handed in")
    if unreadable := len(report.handed_in.unreadable):
        parts.append(counted(unreadable, "unreadable file"))
    if doubtful := sum(bool(pupil.doubts) for pupil in report.pupils):
        parts.append(f"{doubtful} to check under Files")
    return ", ".join(parts)


def _latest_taught(lessons: list[Lesson]) -> Lesson:
    """The last lesson that half the class has begun, so that one who reads ahead is not it."""
    most = max(lesson.pupils_begun for lesson in lessons)
    taught = [lesson for lesson in lessons if 2 * lesson.pupils_begun >= most]
    return next((lesson for lesson in reversed(taught) if lesson.number.isdigit()), taught[-1])


def _buttons(group: str, labels: dict[str, str], chosen: str) -> Html:
    buttons = []
    for key, label in labels.items():
        checked = " checked" if key == chosen else ""
        radio = Html(f'<input type="radio" name="{group}" id="{key}"{checked}>')
        buttons.append(tag("label", radio, label))
    return tag(f"div.{group}s", *buttons, role="radiogroup", aria_label=group.capitalize())
