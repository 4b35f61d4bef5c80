"""The claims on the start page."""

import re

from cards import controls
from lesson_source import text_of

from cramnim.cards import my_answers
from cramnim.questions import bank


def test_the_count_of_moves():
    question = bank.find("00-2")
    assert question.right_answer() == len(question.about.moves())


def test_the_buttons_that_it_names_are_on_the_card():
    named = set(re.findall(r"press \*\*(.+?)\*\*", text_of("00")))
    assert named and named <= {control["label"] for control in controls(my_answers())}
