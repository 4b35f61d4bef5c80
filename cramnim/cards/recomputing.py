"""Checking a table of known values by working each one out afresh, a slice at a time."""

from dataclasses import replace
from math import prod

from cramnim.cards.background import Background
from cramnim.cards.view import Tone
from cramnim.games import Cram
from cramnim.text.words import listed
from cramnim.theory import compiled, solver
from cramnim.theory.tables import Cell, GrundyTable

Size = tuple[int, int]


class Recomputation:
    """Smallest board first, until one takes too long. No search reads a stored value."""

    def __init__(self, table: GrundyTable) -> None:
        self.table = table
        known = [size for size, cell in table._cells.items() if cell.value is not None]
        self.waiting = sorted(known, key=prod)
        self.found: dict[Size, int] = {}
        self.search: Background[int] | None = None
        self.why_stopped = ""

    @property
    def running(self) -> bool:
        """Are there values still to check, with nothing to stop it?"""
        return bool(self.waiting) and not self.why_stopped

    def stop(self, why: str = "Stopped.") -> None:
        """Give up on the rest. `why` then begins the report."""
        self.search, self.why_stopped = None, why

    def tick(self) -> bool:
        """Search for a slice, and say whether there is anything new to show."""
        if not self.running:
            return False
        before, size = self.report(), self.waiting[0]
        search = self.search or Background(solver.value(Cram(*size), self.table.misere))
        self.search = search
        search.advance()
        if search.finished:
            self.found[self.waiting.pop(0)] = search.task.result
            self.search = None
        elif not search.running:
            self.stop(f"The check ends at {_name(size)}, which would take too long here.")
        elif compiled.is_getting_ready():
            search.seconds = 0  # the wait for the fast search is not this board's fault
        return self.report() != before

    def so_far(self) -> GrundyTable:
        """The table with only the values that have been found again."""
        cells = dict.fromkeys(self.table._cells, Cell("unknown"))
        cells |= {size: Cell("computed", value) for size, value in self.found.items()}
        return replace(self.table, _cells=cells)

    def report(self) -> str:
        """How far it has got, and whether the table has stood up."""
        total = len(self.found) + len(self.waiting)
        sentences = [self.why_stopped, f"Recomputed {len(self.found)} of {total} known values."]
        if differing := self._differing():
            sentences.append(f"The table disagrees at {listed(differing)}.")
        elif self.found and not self.running:
            sentences.append("Every one agrees with the table.")
        if self.running:
            seconds = int(self.search.seconds) if self.search else 0
            sentences.append(f"Working on {_name(self.waiting[0])} ({seconds} s).")
        if self.waiting and compiled.state() == "unavailable":
            slower = "Only the slower search runs here, so large boards are out of reach."
            sentences.append(compiled.problem() or slower)
        elif self.running and compiled.is_getting_ready():
            sentences.append("The fast search is getting ready, which can take a minute.")
        return " ".join(filter(None, sentences))

    def tone(self) -> Tone:
        """Bad at any disagreement, and good only once every value has agreed."""
        if self._differing():
            return "bad"
        return "plain" if self.waiting else "good"

    def _differing(self) -> list[str]:
        return [_name(size) for size, value in self.found.items() if value != self.table[size]]


def _name(size: Size) -> str:
    return f"{size[0]} by {size[1]}"
