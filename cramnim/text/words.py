"""Small pieces of English that messages share."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(things: Iterable[object], last: str = "and") -> str:
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def ending(misere: bool) -> str:
    return "Misère play: the last move loses." if misere else "Normal play: the last move wins."


def safety(safe: bool) -> str:
    return "safe" if safe else "unsafe"


def value_name(misere: bool) -> str:
    return "misère Grundy value" if misere else "Grundy value"
