"""A lesson read from its source, so that a test checks what the pupil is really shown."""

import ast
import re
from functools import partial
from unittest.mock import patch

import jupytext
from cards import make_move, press, settle, status

import cramnim
from cramnim import best_move, is_safe
from cramnim.cards import play
from cramnim.questions import bank
from tools.sources import SOURCES


class Taught:
    def __init__(self, number):
        self.number = number
        self.source = next(SOURCES.glob(f"{number}_*.md"))
        self.text = self.source.read_text("utf-8")

    def says(self, words):
        return words in self.text

    def question(self, number):
        return bank.find(f"{self.number}-{number}")

    def table(self, first_heading):
        """The rows of the table that starts with these words, heading first, as lists of cells."""
        lines = re.search(rf"^\| {re.escape(first_heading)}.*\n(\|.*\n)+", self.text, re.M)[0]
        rows = [line.replace("*", "")[1:-1].split("|") for line in lines.splitlines()]
        return [[cell.strip() for cell in row] for row in [rows[0], *rows[2:]]]

    def run(self, words, **stand_ins):
        """The result of the one code cell that holds these words."""
        cells = jupytext.read(self.source, fmt="md").cells
        (code,) = [c.source for c in cells if c.cell_type == "code" and words in c.source]
        *before, last = ast.parse(code).body
        names = {name: getattr(cramnim, name) for name in cramnim.__all__}
        # The board itself, without its Jupyter widget, and with the same luck on every run.
        names |= {"play": partial(play, seed=1), **stand_ins}
        exec(ast.unparse(before), names)
        return eval(ast.unparse(last), names)

    def board(self, letter):
        return self.run(f'id="{self.number}-{letter}"')

    def goal_letters(self):
        letters = re.findall(rf'id="{self.number}-([a-z])"', self.text)
        assert len(letters) == len(re.findall(r"^play\(", self.text, re.M)), "a board has no goal"
        return letters

    def drawn(self, words):
        """The position in each picture of a cell, in place of the picture."""

        def draw(position, moves=(), **_):
            for move in moves:
                position = position.after(move)
            return position

        def step_through(_, steps):
            return [picture for _, picture in steps]

        return self.run(
            words, draw=draw, step_through=step_through, gallery=lambda *shown, **_: list(shown)
        )


@patch("cramnim.cards.opponent.PAUSE_SECONDS", 0)
def meet_goal(board):
    """Play as well as possible, by clicks alone. A dial is first turned to a safe position."""
    goal = board.setup.goal
    if board.series.setting:
        for _ in range(10):
            press(board, "−")
        for _ in range(10):
            if not is_safe(board.match.start):
                press(board, "+")
    if goal.going:
        press(board, "You" if goal.going == "first" else "Computer")
    for _ in range(goal.wins or goal.games):
        press(board, "New game")
        settle(board)
        while moves := board.match.position.moves():
            before = board.match.position
            make_move(board, best_move(before) or moves[0])
            settle(board)
            assert board.match.position != before, status(board)
    return board.view["goal"]["met"]
