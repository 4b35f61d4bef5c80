"""Positions as they are named in a sentence."""

from collections.abc import Callable, Iterable

from cramnim.games.position import Position, parts_of


def namer(positions: Iterable[Position]) -> Callable[[Position], str]:
    """Names for positions that appear together. They say which rules only if the rules differ."""
    parts = [part for position in positions for part in parts_of(position)]
    mixed = len({(type(part), part.variant_name()) for part in parts}) > 1

    def name_of_part(part: Position) -> str:
        if mixed and part.variant_name():
            return f"{part.name_in_sentence()} ({part.variant_name()})"
        return part.name_in_sentence()

    return lambda position: " + ".join(map(name_of_part, parts_of(position)))


def short_name(position: Position) -> str:
    """The name of a position that appears alone."""
    return namer([position])(position)
