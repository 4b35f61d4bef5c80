"""Every goal from lesson 8 onwards is met on its own board."""

import re
from itertools import product

import pytest
from as_taught import Taught
from cards import make_move, press, settle

from cramnim import Position, best_move, is_safe
from cramnim.cards import opponent

LESSONS = [Taught(number) for number in ("08", "09", "10", "11")]
GOALS = [
    pytest.param(lesson, letter, id=f"{lesson.number}-{letter}")
    for lesson in LESSONS
    for letter in lesson.goal_letters()
]


def turn_until_safe(board):
    """Use the board's controls to reach a position that the second player wins."""
    dials, misere = board.series.dials, board.match.misere
    settings = (dict(zip(dials.ranges, ns, strict=True)) for ns in product(*dials.ranges.values()))
    wanted = next(s for s in settings if is_safe(dials.position(s), misere=misere))
    for name, number in wanted.items():
        change = number - board.series.setting[name]
        for _ in range(abs(change)):
            board.handle(
                {"type": "press", "key": "turn", "value": f"{name} {change // abs(change)}"}
            )


@pytest.mark.parametrize(("lesson", "letter"), GOALS)
def test_the_goal_can_be_met(lesson, letter, monkeypatch):
    monkeypatch.setattr(opponent, "PAUSE_SECONDS", 0)
    names = {"Position": Position, "__name__": __name__}
    for definition in re.findall(r"^class .*?(?=```)", lesson.text, re.M | re.S):
        exec(definition, names)
    board = lesson.run(f'id="{lesson.number}-{letter}"', **names)
    goal = board.setup.goal
    if goal.going == "second":
        turn_until_safe(board)
    for _ in range(goal.wins or goal.games):
        press(board, "New game")
        settle(board)
        while moves := board.match.position.moves():
            move = best_move(board.match.position, misere=board.match.misere)
            make_move(board, moves[0] if move is None else move)
            settle(board)
    assert board.view["goal"]["met"]
