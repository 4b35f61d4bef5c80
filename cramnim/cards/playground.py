"""The playground: any game, board, ending and opponent, from controls alone."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from cramnim.cards.board import OPPONENTS, Board, Setup, usual_names
from cramnim.cards.card import Card, Holder
from cramnim.cards.editor import Editor
from cramnim.cards.explorers import ENDINGS
from cramnim.cards.view import Setting, View
from cramnim.errors import CramnimError
from cramnim.games import Cram, Nim, Position, Sum
from cramnim.games.parsing import on_cylinder, read_position, read_sum, read_take_away
from cramnim.library import Chomp, Coins, Octal, Wythoff
from cramnim.match import Match
from cramnim.pictures.shapes import Picture
from cramnim.questions import record
from cramnim.questions.outcomes import digest
from cramnim.text.options import read_flag
from cramnim.text.reading import tidy


def _cylinder(text: str) -> Position:
    return on_cylinder(read_position(text, plain=partial(Cram.from_text, cylinder=True)))


def _pins(text: str) -> Octal:
    """A row and its code, as in "9 code 0.77", "9 0.77" or just "9"."""
    pins, *code = re.split(r"\s*code|[ ,]+(?=[04]?[.·])", tidy(text), maxsplit=1)
    return Octal(pins.strip(" ,").removesuffix("pins"), code=code[0] if code else "0.77")


# For each game: what its field is called, what it starts as, and how it is read.
_GAMES: dict[str, tuple[str, str, Callable[[str], Position]]] = {
    "Nim": ("Rows", "3 4 5", partial(read_position, plain=Nim)),
    "Cram": ("Board", "4x5", read_position),
    "Cram on a cylinder": ("Board", "3x6", _cylinder),
    "Take-away": ("Heap", "21 take 1 2 3", partial(read_position, plain=read_take_away)),
    "Kayles and other pins": ("Pins", "9 code 0.77", partial(read_position, plain=_pins)),
    "Wythoff's queen": ("Heaps", "6 8", partial(read_position, plain=Wythoff)),
    "Chomp": ("Bar", "3x5", partial(read_position, plain=Chomp)),
    "Coins": ("Squares", "5 10 12", partial(read_position, plain=Coins)),
    "Side by side": ("Games", "1x4 + 2x3 + 2", read_sum),
}
# Every game is offered hints and move values. These overlays suit only some.
_EXTRA_OVERLAYS = {
    Nim: ["binary"],
    Cram: ["partner", "regions"],
    Sum: ["binary", "partner", "regions"],
}
_USUAL = {"game": "Nim", "text": "3 4 5", "ending": ENDINGS[False], "opponent": "crafty"}


def playground(*, whiteboard: bool = False) -> Card:
    """With `whiteboard`, it fills the screen in large type, for a class to play."""
    if read_flag(whiteboard, "whiteboard"):
        from cramnim.cards.whiteboard import Whiteboard  # which is built on this module

        return Whiteboard()
    return Playground()


class Playground(Holder):
    """`chosen` holds what each setting shows, and `home` is the board that they last made."""

    id = "playground"
    friend = "a friend"
    keeps_secrets = False
    home: Board

    def __init__(self) -> None:
        self.chosen, self.alert = dict(_USUAL), ""
        self.usual = self.new_board()
        super().__init__(self.usual)

    def look(self) -> None:
        self.record = record.current()
        self.chosen = dict(_USUAL)
        for saved in self.record.read().of(self.id, "settings")[-1:]:
            chosen = {key: str(saved["settings"].get(key)) for key in _USUAL}
            if all(chosen[key] in options for key, options in self._menus().items()):
                self.chosen = chosen
        self.start()

    def _menus(self) -> dict[str, list[str]]:
        opponents = [self.friend if name == "friend" else name for name in OPPONENTS]
        return {"game": list(_GAMES), "ending": ENDINGS, "opponent": opponents}

    @property
    def opponent(self) -> str:
        return "friend" if self.chosen["opponent"] == self.friend else self.chosen["opponent"]

    @property
    def misere(self) -> bool:
        return self.chosen["ending"] == ENDINGS[True]

    def _position(self) -> Position:
        read, text = _GAMES[self.chosen["game"]][2], self.chosen["text"]
        return read(text)

    def new_board(self) -> Board:
        position = self._position()
        rules = Match(position, self.misere, against_computer=self.opponent != "friend")
        offer = [*_EXTRA_OVERLAYS.get(type(position), []), "hints", "values"]
        setup = Setup(self.opponent, usual_names(self.opponent), offer=offer, review=True)
        return self.board_for(rules, setup)

    def board_for(self, rules: Match, setup: Setup) -> Board:
        return Board(rules, setup, f"{self.id}-{digest(rules.start, rules.misere, setup.opponent)}")

    def start(self) -> None:
        """Show the board that the settings describe or, if there is none, say why."""
        try:
            self.home = self.new_board()
        except CramnimError as error:
            self.alert = str(error)
            return
        self.alert = ""
        self.turn_to(self.home)

    def on_set(self, key: str, value: Any) -> None:
        if key == "draw":
            self._draw()
        elif isinstance(self.inner, Editor) and key in ("ending", "opponent"):
            self.chosen[key] = value  # the painting stays, and is played under these
            self.inner.set_ending(self.misere)
        elif key == "game":
            self._choose(game=value, text=_GAMES[value][1])
        else:
            self._choose(**{key: value})

    def _choose(self, **changes: str) -> None:
        self.chosen |= changes
        self.start()
        if not self.alert:
            self.record.add("settings", self.id, settings=self.chosen)

    def _draw(self) -> None:
        def use(board: Cram) -> None:
            game = "Cram on a cylinder" if board.cylinder else "Cram"
            self._choose(game=game, text=board.to_text(), ending=ENDINGS[editor.misere])

        if isinstance(self.inner, Editor):
            return
        start = self.home.match.start
        board = start if isinstance(start, Cram) else Cram(4, 5)
        editor = Editor(board, self.misere, use, self.keeps_secrets)
        self.alert = ""
        self.turn_to(editor, "Cancel")

    def settings(self) -> list[Setting]:
        chosen, menus = self.chosen, self._menus()
        ending = ENDINGS[self.inner.misere] if isinstance(self.inner, Editor) else chosen["ending"]
        return [
            Setting("menu", "game", "Game", chosen["game"], menus["game"]),
            Setting("text", "text", _GAMES[chosen["game"]][0], chosen["text"]),
            Setting("menu", "ending", "Ending", ending, menus["ending"]),
            Setting("menu", "opponent", "Against", chosen["opponent"], menus["opponent"]),
            Setting("button", "draw", "Draw a board"),
        ]

    def describe(self) -> View:
        view = super().describe()
        view.settings, view.alert = [self.settings()], self.alert
        return view

    def still(self) -> Picture:
        return self.usual.still()
