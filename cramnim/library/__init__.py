"""More games to explore. Each is whole in one file: its rules, its picture and any shortcuts."""

from cramnim.library.chomp import Chomp
from cramnim.library.coins import Coins
from cramnim.library.octal import Octal
from cramnim.library.wythoff import Wythoff

# A game in this list can be read from text, and is in the playground's menu, in this order.
__all__ = ["Octal", "Wythoff", "Chomp", "Coins"]  # noqa: RUF022
