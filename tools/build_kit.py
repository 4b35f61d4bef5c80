"""Build notebooks/teacher from notebooks/source/plans and the lessons' stored questions.

python tools/build_kit.py            everything
python tools/build_kit.py 04 06      only these lessons

A plan is Markdown with one paragraph, bullet or table row a line. A line or a cell that is all
in backticks is drawn as positions. The last table, "On the worksheet", is not printed in the plan.
Its rows add a definition to the `box`, add `boards` to play on, set the `ending`, or lead in
to a question whose wording leans on something that only the notebook shows.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cramnim.classroom.paper.pages import WIDTH, numbered, paginated, pdf
from cramnim.classroom.paper.rows import (
    SMALL,
    Rows,
    board,
    bullet,
    columns,
    framed,
    gap,
    illustrated,
    rule,
    words,
)
from cramnim.classroom.paper.sheets import (
    Sheet,
    answer_pages,
    heading_rows,
    question_pages,
    title_rows,
)
from cramnim.games import Position
from cramnim.parsing import read_position
from cramnim.pictures.shapes import Picture, side_by_side
from cramnim.questions import WriteFunction
from cramnim.questions.bank import lesson_questions
from cramnim.stills import draw

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
PLANS, KIT = NOTEBOOKS / "source" / "plans", NOTEBOOKS / "teacher"
FOR_THE_SHEET = "On the worksheet"
_SIZE = 14.5
_IN_ORDER = "Cover what is below as you work: later questions can give away earlier answers."

_INDEX = """# Teacher's kit

Start with the one-page [overview](overview.pdf). For each lesson, read the plan, photocopy the
worksheet and keep the answers. Everything is A4, in black and white. You need no Python.

| Lesson | Plan | Worksheet | Answers |
|---|---|---|---|
{table}

The plans have not been tried in a classroom, so the timings are estimates.

For fresh puzzles with a different sheet for each pupil, run
`cramnim worksheet nim --tier core --versions 30`.

`tools/build_kit.py` writes this folder from `notebooks/source/plans/` and the lessons' questions.
Edit those, and not the files here.
"""


@dataclass
class Plan:
    """`sections` holds the lines under each heading."""

    name: str
    title: str
    sections: dict[str, list[str]]

    def table(self, heading: str) -> list[list[str]]:
        """A section's table, without its two heading lines."""
        lines = [line for line in self.sections[heading] if line.startswith("|")]
        return list(map(_cells, lines[2:]))


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line[1:-1].split("|")]


def read_plan(name: str) -> Plan:
    title, *parts = re.split(r"^## ", (PLANS / f"{name}.md").read_text("utf-8"), flags=re.M)
    sections = [[line for line in map(str.strip, part.splitlines()) if line] for part in parts]
    return Plan(name, title.strip("# \n"), {lines[0]: lines[1:] for lines in sections})


def lessons() -> list[str]:
    return sorted(path.stem for path in PLANS.glob("[0-9][0-9].md"))


def position_in(cell: str) -> Position:
    return read_position(cell.strip("`"))


def plan_pages(plan: Plan) -> list[Picture]:
    blocks = [title_rows(plan.title)]
    for heading in plan.sections:
        if heading != FOR_THE_SHEET:
            blocks.append([*heading_rows(heading), *_section(plan, heading)])
    where = "overview" if plan.name == "overview" else f"lesson {plan.name} · plan"
    return numbered(paginated(blocks), f"cramnim · {where}")


def _section(plan: Plan, heading: str) -> Iterator[Picture]:
    for line in plan.sections[heading]:
        if line.startswith("- "):
            yield from bullet(_plain(line[2:]), WIDTH, _SIZE)
        elif re.fullmatch("(`[^`]+` ?)+", line):
            pictures = [board(draw(position_in(p)), WIDTH) for p in re.findall("`.+?`", line)]
            yield from [gap(4), side_by_side(pictures, 50, WIDTH)]
        elif not line.startswith("|"):
            yield from [gap(4), *words(_plain(line), WIDTH, _SIZE)]
    if heading == "Misconceptions":
        yield from words("To cure each one, play or discuss the position beside it.", WIDTH, SMALL)
    elif plan.table(heading):
        yield from _entry(*_cells(plan.sections[heading][0]), size=SMALL)
    for cells in plan.table(heading):
        row = _misconception(*cells) if heading == "Misconceptions" else _entry(*cells)
        yield from [rule(WIDTH, 3), gap(3), *row]


def _entry(label: str, name: str, text: str, *, size: float = _SIZE) -> Rows:
    left, middle = words(label, 60, size, bold=True), words(name, 134, size)
    return [columns((0, left), (66, middle), (210, words(_plain(text), WIDTH - 210, size)))]


def _misconception(belief: str, position: str, facts: str, cure: str) -> Rows:
    def write(width: float) -> Rows:
        shown = words(f"{cure}\nThe position shown: {facts}", width, _SIZE)
        return words(f"“{belief}”", width, _SIZE, bold=True) + shown

    return illustrated(write, board(draw(position_in(position)), 0.47 * WIDTH), WIDTH)


def _plain(text: str) -> str:
    return re.sub("`(.+?)`", r"“\1”", text)


def sheet_of(plan: Plan) -> Sheet:
    asked = lesson_questions(plan.name)
    printable = {id_: q for id_, q in asked.items() if not isinstance(q, WriteFunction)}
    boards, definitions, misere = [], [], False
    lead_ins: dict[str, Rows] = {}
    for where, position, text in plan.table(FOR_THE_SHEET):
        if where == "box":
            definitions.append(text)
        elif where == "boards":
            boards.append(position_in(position))
        elif where == "ending":
            misere = text == "misère"
        elif where in printable:
            picture = board(draw(position_in(position)), WIDTH - 20) if position else None
            lead_in = illustrated(partial(words, text, size=SMALL), picture, WIDTH - 20)
            lead_ins.setdefault(where, []).extend(lead_in)
        else:
            raise ValueError(f"plans/{plan.name}.md: the worksheet has no place called {where!r}")
    before = {where: [gap(14), framed(rows, WIDTH)] for where, rows in lead_ins.items()}
    footer = f"cramnim · lesson {plan.name}"
    return Sheet(plan.title, footer, printable, boards, [*definitions, _IN_ORDER], before, misere)


def documents(name: str) -> dict[str, list[Picture]]:
    """The pages of each PDF that comes from one plan, by file name."""
    plan = read_plan(name)
    if name == "overview":
        return {"overview.pdf": plan_pages(plan)}
    sheet = sheet_of(plan)
    return {
        f"{name}_plan.pdf": plan_pages(plan),
        f"{name}_worksheet.pdf": question_pages(sheet),
        f"{name}_answers.pdf": answer_pages(sheet),
    }


def index() -> str:
    lines = []
    for name in lessons():
        links = [f"[{kind}]({name}_{kind}.pdf)" for kind in ("plan", "worksheet", "answers")]
        lines.append(f"| {' | '.join([read_plan(name).title.removeprefix('Lesson '), *links])} |")
    return _INDEX.format(table="\n".join(lines))


def build(names: list[str]) -> None:
    KIT.mkdir(exist_ok=True)
    for name in names:
        for file, pages in documents(name).items():
            (KIT / file).write_bytes(pdf(pages, pages[0].description))
            print(f"Built {file}: {len(pages)} page{'s' * (len(pages) > 1)}")
    (KIT / "README.md").write_text(index(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    build(sys.argv[1:] or ["overview", *lessons()])
