"""The memory cap, and tables that keep within it."""

import os
from itertools import islice
from typing import TypeVar

from cramnim.text.reading import read_number

DEFAULT_MEGABYTES = 512
LEAST_MEGABYTES = 256
_PYTHON_AND_NUMBA_MEGABYTES = 200
_PYTHON_SHARE = 8  # the Python search gets one part in this many
_BYTES_PER_ENTRY = 280

K = TypeVar("K")
V = TypeVar("V")


def megabytes() -> int:
    """The cap on the whole process, from CRAMNIM_MEMORY_MB."""
    setting = os.environ.get("CRAMNIM_MEMORY_MB") or DEFAULT_MEGABYTES
    return read_number(setting, "The memory cap in megabytes", least=LEAST_MEGABYTES)


def compiled_table_bytes() -> int:
    """The room for the compiled search's table: all that the rest leaves."""
    cap = megabytes()
    return (cap - cap // _PYTHON_SHARE - _PYTHON_AND_NUMBA_MEGABYTES) << 20


def python_entries() -> int:
    """How many entries the Python search may keep."""
    return (megabytes() << 20) // _PYTHON_SHARE // _BYTES_PER_ENTRY


def make_room(table: dict[K, V], entries: int) -> None:
    """If the table is full, forget its older half."""
    if len(table) >= entries:
        for key in list(islice(table, len(table) - entries // 2)):
            del table[key]
