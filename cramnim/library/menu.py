"""How a game is offered in the playground."""

from collections.abc import Callable
from typing import NamedTuple

from cramnim.games import Position


class MenuEntry(NamedTuple):
    """One line of the Game menu, and the field beside it in which the position is typed."""

    name: str
    field: str  # its label
    example: str  # what it holds at first
    read: Callable[[str], Position]
