"""The --names option: a class list, or the names themselves."""

import difflib
import os
import re
from collections.abc import Sequence
from pathlib import Path

from cramnim.classroom.class_list import MOST_BYTES, read_class_list
from cramnim.errors import CramnimError, quoted
from cramnim.text.files import read_bytes

_LIST_SUFFIXES = ".csv", ".tsv", ".txt", ".xlsx"
_LIKE_A_FILE = re.compile(r"^[^,<]*[/\\]|\.([a-z0-9]{2,7}|CSV|TSV|TXT|XLSX?)$")


def read_names(words: Sequence[str]) -> list[str]:
    """The names that the option gives. For a file, it also says what it has read."""
    text = " ".join(words)
    path = Path(os.path.expanduser(text))
    if os.path.isfile(path):
        class_list = read_class_list(read_bytes(path, MOST_BYTES), path.name)
        print(class_list.account)
        return class_list.names
    lists = {p.stem: p.name for p in Path().iterdir() if p.suffix.lower() in _LIST_SUFFIXES}
    nearest = difflib.get_close_matches(path.stem, lists, n=1, cutoff=0.8)
    if nearest or _LIKE_A_FILE.search(text):
        advice = f"did you mean {quoted(lists[nearest[0]])}?" if nearest else "check its name."
        if "," not in text or _LIKE_A_FILE.search(text):
            raise CramnimError(f"There is no file called {quoted(text)}: {advice}")
    names = text.split(",") if "," in text else words
    return [name.strip() for name in names if name.strip()]
