"""What is on each slide, as the course build takes it from a lesson and its plan."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from cramnim.errors import CramnimError, quoted
from cramnim.text.reading import tidy

FOLDER = Path(__file__).parent.parent.parent / "data" / "decks"


class Line(NamedTuple):
    """What one press uncovers. `cells` holds HTML: one piece, or one for each column of a row."""

    kind: Literal["paragraph", "earlier", "theorem", "item", "code", "heads", "row"]
    cells: list[str]

    @property
    def in_table(self) -> bool:
        """Is it a row of a table?"""
        return self.kind in ("heads", "row")


@dataclass
class Script:
    """One slide. `section` is a row of the plan, and `code` a cell of the lesson, if it has one."""

    section: str
    heading: str
    lines: list[Line] = field(default_factory=list)
    code: str = ""


@dataclass
class Period:
    """`name` is like "1" or "4A"."""

    name: str
    title: str
    scripts: list[Script]


@cache
def periods() -> dict[str, Period]:
    """Every period by name, in the order of the course."""
    found = {}
    for path in sorted(FOLDER.glob("*.json")):
        for stored in json.loads(path.read_text(encoding="utf-8")):
            scripts = [Script(**script) for script in stored["scripts"]]
            for script in scripts:
                script.lines = [Line(*line) for line in script.lines]
            found[stored["name"]] = Period(stored["name"], stored["title"], scripts)
    return found


def read_period(text: str) -> Period:
    """The period that "4", "04b" or "4 part B" names. A lesson's number means its first."""
    given = re.fullmatch(r"(?:lesson)?0?(\d+)(?:part)?([a-z]?)", tidy(text).replace(" ", ""))
    if given:
        number, part = given[1], given[2].upper()
        for name in number + part, number + (part or "A"):
            if name in periods():
                return periods()[name]
    raise CramnimError(f"There is no lesson {quoted(text)}, so choose from {', '.join(periods())}.")
