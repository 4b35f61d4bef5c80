"""The playground as a class plays it on a projector."""

from dataclasses import replace
from typing import Any

from cramnim.cards.board import Board, Setup
from cramnim.cards.playground import Playground
from cramnim.cards.view import Setting, View
from cramnim.match import Match

_LONGEST_NAME = 15  # what fits beside the board on a projector


class Whiteboard(Playground):
    """The teams have names, and keep their tally from one kind of game to the next."""

    id = "whiteboard"
    friend = "another team"

    def __init__(self) -> None:
        self.teams, self.naming = {"blue": "", "orange": ""}, False
        self.board: Board | None = None
        super().__init__()

    def _names(self) -> list[str]:
        blue, orange = (name.strip()[:_LONGEST_NAME].strip() for name in self.teams.values())
        if self.opponent == "friend":
            return [blue or "Team 1", orange or "Team 2"]
        return [blue or "Class", "Computer"]

    def board_for(self, rules: Match, setup: Setup) -> Board:
        if self.board and self.board.match.against_computer == rules.against_computer:
            rules.earlier_wins = self.board.match.tally
        self.board = Board(rules, replace(setup, names=self._names(), review=False), "")
        return self.board

    def on_set(self, key: str, value: Any) -> None:
        if key == "teams":
            self.naming = not self.naming
        elif key in self.teams:
            self.teams[key] = value
            self.home.setup.names = self._names()
        elif key == "reset":
            self.board = None
            self.start()
        else:
            super().on_set(key, value)

    def settings(self) -> list[Setting]:
        """The screen has room for one row of controls, so two rows take turns."""
        if self.naming:
            return [
                Setting("text", "blue", "● Blue team", self.teams["blue"]),
                Setting("text", "orange", "◆ Orange team", self.teams["orange"]),
                Setting("button", "reset", "Reset the tally"),
                Setting("button", "teams", "Done"),
            ]
        *usual, draw = super().settings()
        return [*usual, replace(draw, label="Draw"), Setting("button", "teams", "Teams")]

    def describe(self) -> View:
        view = super().describe()
        view.theme = "cramnim-whiteboard"
        return view
