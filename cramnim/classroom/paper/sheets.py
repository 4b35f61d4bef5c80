"""A whole worksheet, and its answer sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle

from cramnim.classroom.paper.asking import answer_rows, question_rows
from cramnim.classroom.paper.pages import HEIGHT, WIDTH, numbered, paginated
from cramnim.classroom.paper.rows import (
    SMALL,
    Rows,
    board,
    columns,
    framed,
    gap,
    height_of,
    rule,
    words,
)
from cramnim.games import Position
from cramnim.games.position import parts_of
from cramnim.pictures.shapes import Picture
from cramnim.questions.base import Question
from cramnim.stills import draw
from cramnim.text.words import ending

_SPARE = gap(0)


@dataclass
class Sheet:
    """`questions` and the rows that come `before` them are keyed by the printed label."""

    title: str
    footer: str
    questions: Mapping[str, Question]
    boards: Sequence[Position]
    definitions: Sequence[str] = ()
    before: Mapping[str, Rows] = field(default_factory=dict)
    misere: bool = False
    name: str = ""


def title_rows(title: str) -> Rows:
    return [*words(title, WIDTH, 22, bold=True), gap(4)]


def heading_rows(heading: str) -> Rows:
    return [gap(12), *words(heading, WIDTH, 15.5, bold=True), gap(3)]


def question_pages(sheet: Sheet, *, at_least: int = 1) -> list[Picture]:
    """Boards to play on fill whatever room is left, on `at_least` this many pages."""
    name = [*words(f"Name: {sheet.name}", 450), rule(450, 0)]
    date = [*words("Date:", 200), rule(200, 0)]
    top = [*title_rows(sheet.title), gap(8), columns((0, name), (WIDTH - 200, date)), gap(10)]
    blocks = [[*top, _rules_box(sheet)]]
    for label, question in sheet.questions.items():
        blocks.append(sheet.before.get(label, []) + question_rows(label, question) + [_SPARE])
    strips = [_strip(start) for start in sheet.boards]
    heading = heading_rows(f"Boards to play on. {ending(sheet.misere)}")
    pages = paginated([*blocks, heading + strips])
    pages[:-1] = map(_spread, pages[:-1])
    for strip in cycle(strips):
        if height_of(pages[-1]) + strip.height <= HEIGHT:
            pages[-1].append(strip)
        elif len(pages) < at_least:
            pages.append([*heading, strip])
        else:
            break
    return numbered(pages, sheet.footer)


def answer_pages(sheet: Sheet) -> list[Picture]:
    blocks = [answer_rows(label, question) for label, question in sheet.questions.items()]
    top = title_rows(f"Answers. {sheet.title}") + words(ending(sheet.misere), WIDTH, SMALL)
    return numbered(paginated([top, *blocks]), f"{sheet.footer} · answers")


def _spread(page: Rows) -> Rows:
    """Share out what is left of a page, as room to work under each question."""
    share = (HEIGHT - 1 - height_of(page)) / max(1, sum(row is _SPARE for row in page))
    return [gap(share) if row is _SPARE else row for row in page]


def _rules_box(sheet: Sheet) -> Picture:
    positions = [*sheet.boards, *(p for q in sheet.questions.values() for p in q.positions_asked())]
    games = [*(part for position in positions for part in parts_of(position)), *positions]
    rules = dict.fromkeys(filter(None, (game.worksheet_rules() for game in games)))
    rows = words(f"Two players take turns. {ending(sheet.misere)}", WIDTH - 20, SMALL, bold=True)
    for text in [*rules, *sheet.definitions]:
        rows += [gap(2), *words(text, WIDTH - 20, SMALL)]
    return framed(rows, WIDTH)


def _strip(start: Position) -> Picture:
    """As many copies as fit across the page."""
    picture = board(draw(start), WIDTH - 20)
    copies = int((WIDTH + 8) // (picture.width + 22))
    pitch = (WIDTH + 8) / copies
    card = framed([picture], pitch - 8)
    return columns(*((n * pitch, [gap(8), card]) for n in range(copies)))
