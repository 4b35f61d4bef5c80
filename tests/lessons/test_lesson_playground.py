"""The task and the examples in the playground."""

import re

from as_taught import Taught

import cramnim
from cramnim import play, practise
from cramnim.cards.board import OPPONENTS


def test_every_opponent_is_described():
    described = re.findall(r"^\| (?:a )?([a-z]+) \|", Taught("playground").text, re.MULTILINE)
    assert set(described) == set(OPPONENTS)


def test_every_suggested_line_runs():
    examples = re.findall(r"^\| `(.+?)` \|", Taught("playground").text, re.MULTILINE)
    assert len(examples) == 5
    for example in examples:
        play(eval(example, dict(vars(cramnim))), first="computer", misere=True)
    assert practise("nim", tier="stretch", seed=40).card.heading == "Puzzle 40"
