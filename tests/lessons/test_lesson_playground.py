"""The task and the examples in the playground."""

import re
from pathlib import Path

from brute_force import mover_loses

import cramnim
from cramnim import Nim, play, practise

SOURCE = Path(__file__).parents[2] / "notebooks/source/playground.md"


def test_the_board_can_be_won_going_second():
    assert mover_loses(Nim(1, 3, 5, 7))


def test_every_suggested_line_runs():
    examples = re.findall(r"^\| `(.+?)` \|", SOURCE.read_text(encoding="utf-8"), re.MULTILINE)
    assert len(examples) == 5
    for example in examples:
        play(eval(example, dict(vars(cramnim))), first="computer", misere=True)
    assert practise("nim", tier="stretch", seed=40).card.heading == "Puzzle 40"
