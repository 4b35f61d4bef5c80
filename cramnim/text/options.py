"""Checks on the options of a call, so that one of the wrong type gets a sentence."""

from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Number

from cramnim.errors import CramnimError, quoted
from cramnim.text.reading import MOST_ROWS, check_length


def read_flag(thing: object, name: str) -> bool:
    """True or False. Text is refused, because Python would take "False" to be true."""
    if isinstance(thing, str):
        raise CramnimError(
            f"Write {name}=True or {name}=False with no quotation marks, not {quoted(thing)}."
        )
    if isinstance(thing, Iterable) or thing not in (True, False, None):
        raise CramnimError(f"Write {name}=True or {name}=False, not {quoted(thing)}.")
    return bool(thing)


def read_text(thing: object, what: str) -> str:
    """Words to show. A number will do, and is shown as it is written."""
    if isinstance(thing, bool) or not isinstance(thing, str | Number):
        raise CramnimError(f"{what} must be text in quotation marks, not {quoted(thing)}.")
    return check_length(str(thing))


def read_list(things: object, what: str) -> list[object]:
    """The items of a list. A lone piece of text is one item, and not a list of its letters."""
    if isinstance(things, str):
        return [things]
    if not isinstance(things, Iterable):
        raise CramnimError(f"{what} must be a list in square brackets, not {quoted(things)}.")
    items = list(islice(things, MOST_ROWS + 1))
    if len(items) > MOST_ROWS:
        raise CramnimError(f"{what} must be a list of at most {MOST_ROWS:,} things.")
    return items


def read_texts(things: object, what: str) -> list[str]:
    """A list of words to show. `what` is plural, as in "hints"."""
    items = read_list(things, f"The {what}")
    return [read_text(item, f"Each of the {what}") for item in items]


def read_pairs(pairs: object, what: str, example: str) -> Mapping[object, object]:
    """A dictionary. `example` shows one that would do."""
    if not isinstance(pairs, Mapping):
        raise CramnimError(f"The {what} must be a dictionary, as in {example}.")
    return pairs


def read_replies(pairs: object, what: str) -> dict[str, str]:
    """Statements, each with the reply that a pupil gets for choosing it."""
    replies = read_pairs(pairs, what, "{'a statement': 'the reply to it'}")
    return {
        read_text(statement, f"Each of the {what}"): read_text(reply, "Each reply")
        for statement, reply in replies.items()
    }
