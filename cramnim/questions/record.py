"""The files that hold pupils' work: one for each pupil, beside the notebooks.

Lines are only ever added to the end of a file, so lessons that are open at once cannot
overwrite each other, and a write that fails harms nothing that was there.
"""

import json
import os
import re
import sys
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from cramnim.errors import CramnimError
from cramnim.questions.work import Work, lines_in, missing_from, new_line

# Lines that a file would not take. They count as part of it, and each write tries them again.
_unsaved: dict[Path, list[str]] = {}
_faults: dict[Path, str] = {}


@dataclass(frozen=True)
class Record:
    """One pupil's file."""

    path: Path

    def read(self) -> Work:
        """All the work, with any in copies that were set aside. Reading changes no file."""
        contents = []
        for path in [*_beside(self.path, "(damaged|original)"), self.path]:
            try:
                contents.append(path.read_bytes())
            except FileNotFoundError:
                pass
            except OSError as error:
                _faults[self.path] = str(error.strerror)
        return _work_in(tuple(contents), tuple(_unsaved.get(self.path, ())))

    def add(self, kind: str, id_: str, **details: Any) -> None:
        """Save something that the pupil has just done. If that fails, `trouble` says so."""
        self._write([*_unsaved.get(self.path, []), new_line(kind, id_, details)])

    def merge(self, other: Work) -> int:
        """Add whatever is in another copy and not in this one, and say how many lines that is."""
        mine = self.read().lines
        new = missing_from(mine, other.lines)
        self._write([*mine, *new])
        return len(new)

    @property
    def trouble(self) -> str:
        """Why work is not reaching the file, if it is not."""
        if self.path not in _faults:
            return ""
        return (
            f"Your work could not be saved in {self.path.name} ({_faults[self.path]}), "
            "so press Save my work at the foot of this lesson before you close it."
        )

    def _write(self, lines: list[str]) -> None:
        """See that the file holds these lines, or else keep them until it can."""
        _unsaved[self.path] = lines
        try:
            self._append(lines)
        except OSError as error:
            _faults[self.path] = str(error.strerror)
        else:
            _unsaved.pop(self.path, None)
            _faults.pop(self.path, None)

    def _append(self, lines: list[str]) -> None:
        data = self.path.read_bytes() if self.path.exists() else b""
        if not json.detect_encoding(data).startswith("utf-8"):
            # An editor has saved it as UTF-16. That file stays whole, and a new one takes over.
            lines = list(self.read().lines)
            self.path.rename(_new_name(self.path, "original"))
            data = b""
        text = "".join(f"{line}\n" for line in missing_from(lines_in(data), lines))
        if data and not data.endswith(b"\n"):
            text = f"\n{text}"  # or the first new line would be lost with a torn one
        with self.path.open("ab") as file:
            file.write(text.encode())


def current() -> Record:
    """The record of the pupil whose turn it is at this computer."""
    first = _first_file()
    try:
        chosen = _pointer().read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return Record(first)
    return Record(next((path for path in _beside(first, "pupil") if path.name == chosen), first))


def everyone() -> list[Record]:
    """The record of each pupil who has worked in this folder."""
    first = _first_file()
    return [Record(path) for path in [first, *_beside(first, "pupil")]]


def switch_to(name: str) -> None:
    """Make it this pupil's turn, starting a record for them if they have none."""
    known = (record for record in everyone() if same_name(record.read().name, name))
    record = next(known, None)
    if record is None:
        record = Record(_new_name(_first_file(), "pupil"))
        record.add("name", "", name=name)
    try:
        _pointer().write_text(record.path.name, encoding="utf-8")
    except OSError as error:
        raise CramnimError(
            f"Another pupil cannot start here, as this folder takes no more ({error.strerror})."
        ) from None


def same_name(one: str, other: str) -> bool:
    """Are these one name, apart from letter case and spacing?"""
    return one.casefold().split() == other.casefold().split()


def _first_file() -> Path:
    return _home() / (os.environ.get("CRAMNIM_ANSWERS") or "my_answers.jsonl")


def _pointer() -> Path:
    first = _first_file()
    return first.with_name(f"{first.stem}.current")


@cache
def _home() -> Path:
    """The notebook's folder, wherever os.chdir has gone since."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return Path(shell.starting_dir) if shell else Path.cwd()


def _beside(path: Path, role: str) -> list[Path]:
    pattern = re.compile(rf"{re.escape(path.stem)}\.{role}-\w+{re.escape(path.suffix)}")
    try:
        return sorted(other for other in path.parent.iterdir() if pattern.fullmatch(other.name))
    except OSError:
        return []


def _new_name(path: Path, role: str) -> Path:
    return path.with_name(f"{path.stem}.{role}-{os.urandom(4).hex()}{path.suffix}")


@lru_cache(maxsize=4)
def _work_in(contents: tuple[bytes, ...], unsaved: tuple[str, ...]) -> Work:
    lines: list[str] = []
    for more in *map(lines_in, contents), unsaved:
        lines += missing_from(lines, more)
    return Work(lines)
