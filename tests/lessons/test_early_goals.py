"""Every goal up to lesson 3, and in the playground, is met on its own board."""

import re

import pytest
from cards import make_move, press, settle
from lesson_source import calls_in, made_by

from cramnim import best_move, is_safe
from cramnim.cards import opponent
from cramnim.questions import bank

BOARDS = [
    pytest.param(call, id=f"{lesson}-{number}")
    for lesson in ("00", "01", "02", "03", "playground")
    for number, call in enumerate(calls_in(lesson, "play"), 1)
]
SURE_WINS = {"03-b": "03-3", "03-c": "03-4"}  # the question whose explanation beats that copycat


@pytest.mark.parametrize("call", BOARDS)
def test_the_goal_can_be_met(call, monkeypatch):
    monkeypatch.setattr(opponent, "PAUSE_SECONDS", 0)
    board = made_by(call)
    goal, script = board.setup.goal, []
    if goal.id in SURE_WINS:
        script = re.findall(r"\w\d-\w\d", bank.find(SURE_WINS[goal.id]).explanation)
    going_second = goal.going == "second" if goal.going else is_safe(board.match.start)
    for _ in range(goal.wins or goal.games):
        press(board, "Computer" if going_second else "You")
        settle(board)
        while board.match.winner is None:
            position = board.match.position
            move = script.pop(0) if script else best_move(position)
            make_move(board, move or position.moves()[0])
            settle(board)
    assert board.view["goal"]["met"] and not script
