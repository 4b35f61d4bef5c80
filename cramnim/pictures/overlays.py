"""What a lesson can switch on over a board, and the searches behind it."""

from collections.abc import Collection, Iterable
from typing import Any

from cramnim.errors import CramnimError, UnfinishedSearchError, quoted
from cramnim.games import Cram, Position
from cramnim.games.cram import regions
from cramnim.games.position import options_of, parts_of, plays_as
from cramnim.pictures.layout import Style
from cramnim.pictures.scene import Scene
from cramnim.pictures.shapes import Shape
from cramnim.text.options import read_list
from cramnim.text.reading import read_choice
from cramnim.text.words import listed
from cramnim.theory import solver
from cramnim.theory.arithmetic import nim_sum
from cramnim.theory.pausing import Steps, Task
from cramnim.theory.winning import one_winning

OVERLAYS = {
    "hints": "Hints",
    "binary": "Binary",
    "partner": "Half-turn partner",
    "regions": "Regions",
    "values": "Move values",
}


def read_overlays(given: str | Iterable[str]) -> list[str]:
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    if not isinstance(given, Iterable):
        raise CramnimError(f"Name the overlays, as in show='hints', and not {quoted(given)}.")
    names = read_list(given, "The overlays")
    return [read_choice(name, OVERLAYS, "overlay") for name in names]


def style_for(show: Collection[str], *, live: bool) -> Style:
    return Style("binary" in show, "partner" in show, "regions" in show, live)


class Analysis:
    """What the overlays need to know about one position. It fills in as `steps` runs."""

    def __init__(self, position: Position, misere: bool, show: Collection[str]) -> None:
        self.position, self.misere, self.show = position, misere, frozenset(show)
        self.options = dict(options_of(position)) if self.show & {"hints", "values"} else {}
        self.regions = [
            (index, region)
            for index, part in enumerate(parts_of(position) if "regions" in show else ())
            for region in (regions(part) if plays_as(part, Cram) else [part])
        ]
        self.region_values: dict[int, int] = {}
        self.move_values: dict[Any, int] = {}
        self.wins: dict[Any, bool] = {}
        self.searching = True  # until it has finished or given up

    def steps(self) -> Steps[None]:
        """The searches take turns, so that a hard one cannot hold up the easy ones."""
        searches = [self._region(number) for number in range(len(self.regions))]
        if "hints" in self.show:
            searches.append(self._hints())
        if "values" in self.show:
            searches += map(self._move_value, self.options)
        waiting, share = [Task(search) for search in searches], 0.002
        while waiting:
            for task in list(waiting):
                try:
                    if task.advance(share):
                        waiting.remove(task)
                except UnfinishedSearchError:
                    waiting.remove(task)
                yield
            share = 0.03
        self.searching = False

    def _region(self, number: int) -> Steps[None]:
        self.region_values[number] = yield from solver.value(self.regions[number][1], self.misere)

    def _move_value(self, move: Any) -> Steps[None]:
        self.move_values[move] = yield from solver.value(self.options[move], self.misere)

    def _hints(self) -> Steps[None]:
        best = yield from one_winning(self.position, self.misere)
        if best is None:
            self.wins = dict.fromkeys(self.options, False)
            return
        self.wins[best] = True
        for move, option in self.options.items():
            self.wins[move] = yield from solver.equals(option, 0, self.misere)
            yield

    @property
    def progress(self) -> int:
        return len(self.region_values) + len(self.move_values) + len(self.wins)

    def marks(self, scene: Scene) -> list[Shape]:
        winning = [move for move, wins in self.wins.items() if wins]
        labels = dict.fromkeys(winning, "★")
        if "values" in self.show:
            found = [move for move in self.options if move in self.move_values]
            labels |= {move: str(self.move_values[move]) for move in found}
        shapes = scene.move_badges(labels, winning)
        for number, (index, region) in enumerate(self.regions):
            if plays_as(region, Cram) and (self.searching or number in self.region_values):
                shapes += scene.region_badge(
                    index, region, str(self.region_values.get(number, "?"))
                )
        return shapes

    def notes(self) -> list[str]:
        """The same findings in words."""
        notes = []
        if "hints" in self.show and self.options:
            notes.append(self._hint_note())
        if self.regions:
            notes.append(self._region_note())
        if "values" in self.show and self.options:
            notes.append(self._values_note())
        return notes

    @property
    def _unknown(self) -> str:
        return "not known yet" if self.searching else "too hard to work out here"

    def _values_note(self) -> str:
        if not self.move_values:
            return f"Move values: {self._unknown}."
        note = "Each small number is the value of the whole position after that move."
        if len(self.move_values) < len(self.options):
            note += f" The rest are {self._unknown}."
        return note

    def _hint_note(self) -> str:
        winning = [move for move in self.options if self.wins.get(move)]
        finished = len(self.wins) == len(self.options)
        if not winning:
            if finished:
                return "No move wins: this position is safe."
            return f"Hints: {self._unknown}."
        more = "" if finished else f" The other moves are {self._unknown}."
        return f"Winning: {listed(winning) if len(winning) <= 8 else 'the gold marks'}.{more}"

    def _region_note(self) -> str:
        values = [self.region_values.get(number) for number in range(len(self.regions))]
        shown = [self._unknown if value is None else str(value) for value in values]
        if self.misere:
            return f"Misère values: {listed(shown)}." + " These do not add." * (len(values) > 1)
        if None in values or len(values) == 1:
            return f"{'Value' if len(values) == 1 else 'Values'}: {listed(shown)}."
        return f"Values: {' ⊕ '.join(shown)} = {nim_sum(values)}."
