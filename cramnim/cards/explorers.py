"""Tables and sequences of values, with controls."""

from collections.abc import Callable, Iterable

import ipywidgets

from cramnim.cards.board import play
from cramnim.cards.card import Card, Panel, View, row_of, stand_in
from cramnim.games import Cram, Position
from cramnim.pictures.shapes import PLAYER_COLOURS, Box, Picture
from cramnim.pictures.tables import folded_picture, sequence_picture, table_picture
from cramnim.text.reading import read_number
from cramnim.text.words import counted, ending
from cramnim.theory.records import known_values
from cramnim.theory.tables import sequence_values

ENDINGS = [("last move wins", False), ("last move loses (misère)", True)]
MOST_ROWS, MOST_COLUMNS, MOST_PERIOD = 10, 20, 50


def explore_table(rows: int = 5, columns: int = 7, *, misere: bool = False) -> Panel:
    """The table of Cram values. Choosing a cell opens that board, with its winning moves."""

    def menu(name: str, value: object, most: int) -> ipywidgets.Dropdown:
        value = min(read_number(value, f"The number of {name.lower()}", least=1), most)
        return ipywidgets.Dropdown(options=range(1, most + 1), value=value, description=name)

    tall, wide = menu("Rows", rows, MOST_ROWS), menu("Columns", columns, MOST_COLUMNS)
    rule = ipywidgets.Dropdown(options=ENDINGS, value=bool(misere), description="Ending")

    def open_board(size: list[int]) -> None:
        title = f"{size[0]} by {size[1]}, with its winning moves starred"
        offer = ("hints", "values", "regions")
        board = play(Cram(size), misere=rule.value, show="hints", offer=offer, title=title)
        panel.show_below(card, board)

    def changed(_: object) -> None:
        card.attempt(lambda: card.resize(tall.value, wide.value, rule.value))
        panel.show_below(card)

    card = TableCard(tall.value, wide.value, rule.value, open_board)
    panel = Panel([row_of(tall, wide, rule)], card)
    for control in tall, wide, rule:
        control.observe(changed, "value")
    return panel


class TableCard(Card):
    def __init__(
        self, rows: int, columns: int, misere: bool, open_board: Callable[[list[int]], None]
    ) -> None:
        self.open_board = open_board
        self.resize(rows, columns, misere)
        super().__init__()

    def resize(self, rows: int, columns: int, misere: bool) -> None:
        self.table = known_values(range(1, rows + 1), range(1, columns + 1), misere=misere)
        self.words = ""

    def on_pick(self, keys: list[str]) -> None:
        row, column = size = list(map(int, keys[-1].split()))
        cell = self.table.cell(row, column)
        self.words = f"{row} by {column}: {cell}. {cell.note}"
        self.open_board(size)

    def describe(self) -> View:
        picture = table_picture(self.table)
        view = View("tool", "Table explorer", "Table explorer", ending(self.table.misere))
        view.picture, view.targets, view.status = picture, picture.targets, self.words
        view.caption = "Choose a cell to see where its value came from, and to open that board."
        view.previews = {
            at.key: [Box(at.x, at.y, at.width, at.height, "none", PLAYER_COLOURS[0], 3)]
            for at in picture.targets
        }
        return view

    def still(self) -> Picture:
        return stand_in("", table_picture(self.table), "explore it", "Table explorer")


def explore_sequence(
    game: Callable[[int], Position], numbers: Iterable[int], *, misere: bool = False
) -> Panel:
    """Plot the value of game(n) for each n, with a slider that folds the values at a period."""
    values = sequence_values(game, numbers, misere)
    most = max(1, min(MOST_PERIOD, len(values) // 2))
    slider = ipywidgets.IntSlider(min(10, most), 1, most, description="Trial period")
    slider.layout.width = "min(640px, 100%)"
    card = SequenceCard(values, misere, slider.value)
    slider.observe(lambda change: card.attempt(lambda: card.fold(change.new)), "value")
    return Panel([row_of(slider)], card)


class SequenceCard(Card):
    def __init__(self, values: dict[int, int], misere: bool, period: int) -> None:
        self.values, self.misere, self.period = values, misere, period
        self.plot = sequence_picture(values)
        super().__init__()

    def fold(self, period: int) -> None:
        self.period = period

    def describe(self) -> View:
        numbers, values = list(self.values), list(self.values.values())
        pairs = zip(numbers, values, values[self.period :], strict=False)
        differing = [n for n, value, later in pairs if value != later]
        view = View("tool", "Sequence of values", "Sequence of values", ending(self.misere))
        view.picture, view.extra_picture = self.plot, folded_picture(self.values, self.period)
        view.status = f"Period {self.period}: every value here equals the one below it."
        if differing:
            view.status = (
                f"Period {self.period}: {counted(len(differing), 'mismatch', 'mismatches')} "
                f"with the value below (ringed). The last is at n = {differing[-1]}."
            )
        return view

    def still(self) -> Picture:
        return stand_in(ending(self.misere), self.plot, "fold it", "Sequence of values")
