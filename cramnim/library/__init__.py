"""More games to explore. Each is whole in one file: its rules, its picture and any shortcuts."""

from cramnim.library.chomp import Chomp
from cramnim.library.coins import Coins
from cramnim.library.octal import Octal
from cramnim.library.wythoff import Wythoff

__all__ = ["Chomp", "Coins", "Octal", "Wythoff"]
