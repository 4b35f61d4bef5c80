"""Nim, Cram and Grundy values: the engine, pictures and widgets behind the course."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cramnim.errors import CramnimError
from cramnim.games import Cram, Nim, Position, TakeAway
from cramnim.pictures.stills import draw, gallery, game_graph, nim_sum_table
from cramnim.theory.arithmetic import mex, nim_sum
from cramnim.theory.effort import positions_visited
from cramnim.theory.records import known_values
from cramnim.theory.tables import grundy_table
from cramnim.theory.values import best_move, grundy, is_safe, winning_moves

if TYPE_CHECKING:
    from cramnim.cards.answering import ask
    from cramnim.cards.board import play
    from cramnim.cards.editor import edit_board
    from cramnim.cards.explorers import explore_sequence, explore_table
    from cramnim.cards.playground import playground
    from cramnim.cards.practice import practise
    from cramnim.cards.summary import my_answers
    from cramnim.cards.tester import check_rule

# Jupyter's libraries are slow to load, so a widget's module waits until it is wanted.
_WIDGET_MODULES = {
    "ask": "answering",
    "check_rule": "tester",
    "edit_board": "editor",
    "explore_sequence": "explorers",
    "explore_table": "explorers",
    "my_answers": "summary",
    "play": "board",
    "playground": "playground",
    "practise": "practice",
}

__all__ = [
    "Cram",
    "CramnimError",
    "Nim",
    "Position",
    "TakeAway",
    "ask",
    "best_move",
    "check_rule",
    "draw",
    "edit_board",
    "explore_sequence",
    "explore_table",
    "gallery",
    "game_graph",
    "grundy",
    "grundy_table",
    "is_safe",
    "known_values",
    "mex",
    "my_answers",
    "nim_sum",
    "nim_sum_table",
    "play",
    "playground",
    "positions_visited",
    "practise",
    "winning_moves",
]


def __getattr__(name: str) -> Any:
    if name not in _WIDGET_MODULES:
        raise AttributeError(f"module 'cramnim' has no attribute {name!r}")
    return getattr(import_module(f"cramnim.cards.{_WIDGET_MODULES[name]}"), name)
