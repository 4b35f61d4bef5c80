"""Whose work each file is: one pupil may hand in several, and some have no name inside."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cramnim.questions.work import Work, missing_from

# What the course, a browser or a school system adds to the name of a file or folder.
_ENDINGS = re.compile(r"\.(jsonl?|txt|zip|(damaged|original|pupil)-\w+)\b", re.I)
_NOT_A_NAME = re.compile(
    r"\b(my|answers|cramnim|course|(home)?work|lessons?|notebooks|copy|of|final|new|late|version"
    r"|(assign)?submissions?|submitted|files?|downloads|desktop|documents|v?\d\w*)\b",
    re.I,
)


@dataclass
class Pupil:
    """One person, with the work in each file that is taken to be theirs."""

    name: str
    files: list[str] = field(default_factory=list)
    parts: list[Work] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # what the teacher should check

    def all_work(self) -> Work:
        """Everything in any of their files, once."""
        if len(self.parts) == 1:
            return self.parts[0]
        lines: list[str] = []
        for part in sorted(self.parts, key=lambda part: -len(part.lines)):
            lines += missing_from(lines, part.lines)
        return Work(lines)


def pupils_of(files: Sequence[tuple[str, Work]], class_list: Sequence[str]) -> list[Pupil]:
    """In the order of the class list, and then of the alphabet."""
    listed = {_words(name): name for name in class_list}
    labels = Counter(label for path, _ in files for label in set(_labels(path)))
    by_name: dict[frozenset[str], Pupil] = {}
    by_beginning: dict[str, Pupil] = {}
    # Named files go first, so that a copy saved before the name was typed can join them.
    for path, work in sorted(files, key=lambda file: not file[1].name.strip()):
        typed = " ".join(work.name.split())[:100]
        on_list = _on_list(typed, path, listed, labels)
        name = on_list or typed or _name_from(path, labels, len(files))
        pupil = by_name.get(_words(name))
        if not typed and _beginning(work) in by_beginning:
            pupil = by_beginning[_beginning(work)]
        elif pupil and not on_list and not any(_one_record(work, p) for p in pupil.parts):
            if typed:
                pupil.doubts = [
                    "Separate records with this name were joined. Are they one pupil's?"
                ]
            else:
                pupil, name = None, f"{name} ({path})"
        if pupil is None:
            pupil = by_name.setdefault(_words(name), Pupil(name))
        if not typed and not on_list and not pupil.files:
            pupil.doubts.append("The work has no name in it, so this is from its file or folder.")
        pupil.files.append(path)
        pupil.parts.append(work)
        if _beginning(work):
            by_beginning.setdefault(_beginning(work), pupil)
    places = {name: place for place, name in enumerate(class_list)}
    return sorted(by_name.values(), key=lambda p: (places.get(p.name, len(places)), p.name.lower()))


def _words(text: str) -> frozenset[str]:
    """A name, in whatever order or case it is written, and with or without accents."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())
    return frozenset(re.findall(r"[^\W_]+", plain) or [text])


def _on_list(typed: str, path: str, listed: dict[frozenset[str], str], labels: Counter[str]) -> str:
    """The one pupil on the class list that this can be, or ""."""
    own = _words(typed)
    if own in listed:
        return listed[own]
    steps = [_words(step) for step in path.split("/")]
    in_path = [words for words in listed if any(_names(step, words) for step in steps)]
    if typed:
        like_typed = [words for words in listed if own < words or words < own]
    else:
        short = [_words(label) for label in _labels(path) if labels[label] == 1]
        like_typed = [words for words in listed if any(label < words for label in short)]
    # A longer name may hold a shorter one: Ann Lee Sample is not Ann Lee.
    in_path = [words for words in in_path if not any(words < other for other in in_path)]
    for fitting in in_path, like_typed:
        if len(fitting) == 1:
            return listed[fitting[0]]
    return ""


def _names(step: frozenset[str], name: frozenset[str]) -> bool:
    """Whether a file or folder has all of a name, perhaps run together as in "sampleann_1"."""
    if name <= step:
        return True
    length = sum(map(len, name))
    return any(len(word) == length and all(part in word for part in name) for word in step)


def _labels(path: str) -> list[str]:
    """What might be a name in the file's own name, and then in each folder outwards."""
    steps = [_ENDINGS.sub("", step).replace("_", " ") for step in reversed(path.split("/"))]
    words = (re.findall(r"\w[\w'’-]*", _NOT_A_NAME.sub(" ", step)) for step in steps)
    return [" ".join(label) for label in words if label]


def _name_from(path: str, labels: Counter[str], files: int) -> str:
    """The label that fewest other files share. One that all share is the class's or the task's."""
    telling = [label for label in _labels(path) if files == 1 or labels[label] < files]
    return min(telling, key=lambda label: labels[label], default=f"No name ({path})")


def _beginning(work: Work) -> str:
    """When a record began, to the microsecond, which its copies share. Format 1 has no times."""
    return next((entry.time for entry in work.entries if entry.time), "")


def _one_record(one: Work, other: Work) -> bool:
    """Whether they are copies of the same record, perhaps from different days."""
    if _beginning(one) and _beginning(one) == _beginning(other):
        return True
    return all(a == b for a, b in zip(one.entries, other.entries, strict=False))
