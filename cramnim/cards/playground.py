"""The playground: any game, board, ending and opponent, from controls alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape

import ipywidgets

from cramnim.cards.board import OPPONENTS, Board
from cramnim.cards.card import Panel, row_of
from cramnim.cards.editor import Editor
from cramnim.cards.explorers import ENDINGS
from cramnim.errors import CramnimError
from cramnim.games import Cram, Nim, Position, TakeAway
from cramnim.games.parsing import read_position
from cramnim.match import Match
from cramnim.pictures.overlays import OVERLAYS
from cramnim.text.reading import read_numbers


def _take_away(text: str) -> Position:
    counters, _, amounts = text.lower().partition("take")
    return TakeAway(
        counters.strip(" ,;:"), take=read_numbers(amounts.replace("or", " ")) or (1, 2, 3)
    )


def _strip_or_board(text: str) -> Position:
    """In a sum, a lone number is a Nim heap."""
    return Nim(text) if text.strip().isdigit() else Cram.from_text(text)


def _sum(text: str) -> Position:
    first, *rest = (read_position(part, plain=_strip_or_board) for part in text.split("+"))
    return sum(rest, first)


# For each game: what its field is called, what it starts as, and how it is read.
_GAMES: dict[str, tuple[str, str, Callable[[str], Position]]] = {
    "Nim": ("Rows", "3 4 5", Nim),
    "Cram": ("Board", "4x5", Cram.from_text),
    "Cram on a cylinder": ("Board", "3x6", partial(Cram.from_text, cylinder=True)),
    "Take-away": ("Heap", "21 take 1 2 3", _take_away),
    "Side by side": ("Games", "1x4 + 2x3 + 2", _sum),
}
_USEFUL = {Nim: ("binary", "hints", "values"), Cram: ("partner", "regions", "hints", "values")}
_LONGEST_NAME = 15  # what fits beside the board on a projector


def playground(*, whiteboard: bool = False) -> Panel:
    """With `whiteboard`, it fills the screen in large type, for a class to play."""
    return Whiteboard() if whiteboard else Playground()


class Playground(Panel):
    card: Board
    friend = "a friend"

    def __init__(self) -> None:
        self.game = ipywidgets.Dropdown(options=list(_GAMES), description="Game")
        self.text = ipywidgets.Text("3 4 5", description="Rows", continuous_update=False)
        self.text.layout.width = "210px"
        self.ending = ipywidgets.Dropdown(options=ENDINGS, description="Ending")
        opponents = [(self.friend if name == "friend" else name, name) for name in OPPONENTS]
        self.opponent = ipywidgets.Dropdown(
            options=opponents, value="crafty", description="Against"
        )
        self.draw = ipywidgets.Button(description="Draw a board")
        self.message = ipywidgets.HTML(layout={"display": "none"})
        self.settings = row_of(self.game, self.text, self.ending, self.opponent, self.draw)
        self.adjusting = False
        super().__init__([self.settings, self.message], self._board(None))
        self.game.observe(lambda _: self._choose(self.game.value, ""), "value")
        for control in self.text, self.ending, self.opponent:
            control.observe(lambda _: self._start(), "value")
        self.draw.on_click(lambda _: self._edit())

    def _position(self) -> Position:
        read = _GAMES[self.game.value][2]
        return read(self.text.value) if read is _sum else read_position(self.text.value, plain=read)

    def _names(self) -> list[str]:
        return ["Blue", "Orange"] if self.opponent.value == "friend" else ["You", "Computer"]

    def _wins_carried_from(self, old: Board) -> tuple[int, int]:
        return 0, 0

    def _board(self, old: Board | None) -> Board:
        position, opponent = self._position(), self.opponent.value
        match = Match(position, self.ending.value, against_computer=opponent != "friend")
        if old:
            match.earlier_wins = self._wins_carried_from(old)
        offer = list(_USEFUL.get(type(position), OVERLAYS))
        return Board(match, opponent, self._names(), title="", show=[], offer=offer)

    @contextmanager
    def _as_one_change(self) -> Iterator[None]:
        """Set several controls, but start only one game."""
        self.adjusting = True
        try:
            yield
        finally:
            self.adjusting = False
        self._start()

    def _choose(self, game: str, text: str, misere: bool | None = None) -> None:
        if not self.adjusting:
            label, example, _ = _GAMES[game]
            with self._as_one_change():
                self.game.value = game
                self.text.description, self.text.value = label, text or example
                if misere is not None:
                    self.ending.value = misere

    def _start(self) -> None:
        if self.adjusting:
            return
        try:
            old, self.card = self.card, self._board(self.card)
        except CramnimError as error:
            self._say(str(error))
            return
        self._say("")
        self.show_below(self.card)
        old.close()

    def _say(self, problem: str) -> None:
        self.message.value = problem and f'<div role="alert"><b>{escape(problem)}</b></div>'
        self.message.layout.display = "flex" if problem else "none"  # JupyterLite loses a None

    def _edit(self) -> None:
        def use(board: Cram) -> None:
            game = "Cram on a cylinder" if board.cylinder else "Cram"
            self._choose(game, board.to_text(), editor.misere)

        start = self.card.match.start
        editor = Editor(start if isinstance(start, Cram) else Cram(4, 5), self.ending.value, use)
        self._say("")
        self.show_below(editor)


class Whiteboard(Playground):
    """The teams have names, and keep their tally from one kind of game to the next."""

    friend = "another team"

    def __init__(self) -> None:
        self.teams = [
            ipywidgets.Text(description=label, layout={"width": "22em"})
            for label in ("● Blue team", "◆ Orange team")
        ]
        super().__init__()
        self.add_class("cramnim-whiteboard")
        self.text.layout.width = "8em"  # and it grows into the room that is left
        self.draw.description = "Draw"
        self.name_teams = ipywidgets.Button(description="Teams", layout={"width": "auto"})
        reset = ipywidgets.Button(description="Reset the tally")
        done = ipywidgets.Button(description="Done")
        # The screen has room for one row of controls, so the two rows take turns.
        self.settings.children += (self.name_teams,)
        self.naming = row_of(*self.teams, reset, done)
        self.name_teams.on_click(lambda _: self._show_row(self.naming))
        done.on_click(lambda _: self._show_row(self.settings))
        reset.on_click(lambda _: self._reset_tally())
        for field in self.teams:
            field.observe(lambda _: self._rename(), "value")

    def _names(self) -> list[str]:
        blue, orange = (field.value.strip()[:_LONGEST_NAME].strip() for field in self.teams)
        if self.opponent.value == "friend":
            return [blue or "Team 1", orange or "Team 2"]
        return [blue or "Class", "Computer"]

    def _wins_carried_from(self, old: Board) -> tuple[int, int]:
        same_players = old.match.against_computer == (self.opponent.value != "friend")
        return old.match.tally if same_players else (0, 0)

    def _show_row(self, row: object) -> None:
        self.controls[0] = row
        self.children = [row, *self.children[1:]]

    def _rename(self) -> None:
        self.card.names = self._names()
        self.card.refresh()

    def _reset_tally(self) -> None:
        match = self.card.match
        self.card.match = Match(match.start, match.misere, match.first, match.against_computer)
        self.card.handle({"type": "press", "key": "new"})
