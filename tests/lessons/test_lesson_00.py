"""The claims on the start page."""

import re

from as_taught import Taught
from cards import controls

from cramnim.cards import my_answers
from cramnim.questions import bank


def test_the_count_of_moves():
    question = bank.find("00-2")
    assert question.right_answer() == len(question.about.moves())


def test_the_buttons_that_it_names_are_on_the_card():
    named = set(re.findall(r"press \*\*(.+?)\*\*", Taught("00").text))
    assert named and named <= {control["label"] for control in controls(my_answers())}
