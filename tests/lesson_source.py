"""Reading a lesson's own source, so that a test checks what the pupil sees."""

import ast

import jupytext

import cramnim
from cramnim import cards
from tools.sources import SOURCES, calls_to


def path_of(lesson):
    return next(SOURCES.glob(f"{lesson}*.md"))


def text_of(lesson):
    return path_of(lesson).read_text(encoding="utf-8")


def calls_in(lesson, name):
    cells = jupytext.read(path_of(lesson), fmt="md").cells
    code = [ast.parse(cell.source) for cell in cells if cell.cell_type == "code"]
    return [call for cell in code for call in calls_to(name, cell)]


def made_by(call):
    """What a call gives, with plain cards in place of widgets."""
    return eval(ast.unparse(call), vars(cramnim) | {n: getattr(cards, n) for n in cards.__all__})
