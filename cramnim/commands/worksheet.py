"""`cramnim worksheet`: fresh puzzle sheets, and their answers in a second file."""

import argparse
import os
import random
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from cramnim.classroom.paper.fresh import class_answer_pages, class_pages, fresh_sheets
from cramnim.classroom.paper.lettering import check_printable
from cramnim.classroom.paper.pages import pdf
from cramnim.commands.names import read_names
from cramnim.errors import CramnimError, quoted
from cramnim.questions.base import TIERS
from cramnim.questions.puzzles import TOPICS, read_topic
from cramnim.text.files import save_new_files
from cramnim.text.reading import read_choice, read_number
from cramnim.text.words import counted, listed

MOST_QUESTIONS, MOST_VERSIONS, MOST_SEED = 20, 100, 999_999_999
LONGEST_TITLE, LONGEST_NAME = 120, 60

T = TypeVar("T")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the topic, and whom the sheets are for."""
    add = parser.add_argument
    add("topic", nargs="*", help=f"{listed(TOPICS, 'or')} (nim)")
    add("--tier", default="core", help=f"{listed(TIERS, 'or')} (core)")
    add("--seed", metavar="N", help="the same seed gives the same sheets (a new one each time)")
    add("--questions", default=6, metavar="N", help=f"on each sheet, up to {MOST_QUESTIONS} (6)")
    pupils = parser.add_mutually_exclusive_group().add_argument
    pupils("--versions", metavar="N", help=f"this many different sheets, up to {MOST_VERSIONS} (1)")
    pupils("--names", nargs="+", help="a sheet each: 'Ann Lee, Bo', or a class list (CSV or xlsx)")
    add("--title", default="", help=f"the heading, up to {LONGEST_TITLE} characters")
    add("--output", "-o", metavar="FILE", help="where to write (TOPIC-TIER-SEED.pdf)")


def run(arguments: argparse.Namespace) -> int:
    """Write the sheets and their answers as two new PDFs."""
    topic = read_topic(" ".join(arguments.topic) or "nim")
    tier = read_choice(arguments.tier, TIERS, "tier")
    given_seed = random.randrange(1, 100_000) if arguments.seed is None else arguments.seed
    seed = _number(given_seed, "The seed", 0, MOST_SEED)
    length = _number(arguments.questions, "The number of questions", 1, MOST_QUESTIONS)
    names, title = _names(arguments), _printable(arguments.title, "The title", LONGEST_TITLE)
    paths = _new_files(arguments.output, f"{topic}-{tier}-{seed}.pdf")

    versions = fresh_sheets(topic, tier, seed, length=length, names=names, title=title)
    sheets = list(_with_progress(versions, "Setting puzzles", len(names)))
    questions = class_pages(_with_progress(sheets, "Laying out", len(sheets)))
    answers = class_answer_pages(sheets)
    files = [
        pdf(_with_progress(pages, f"Drawing the {what}", len(pages)), sheets[0].title)
        for what, pages in (("sheets", questions), ("answers", answers))
    ]
    save_new_files(dict(zip(paths, files, strict=True)))
    size = f"{counted(len(sheets), 'sheet')} of {counted(len(questions) // len(sheets), 'page')}"
    print(f"Wrote {paths[0]} ({size}, seed {seed}) and {paths[1]}.")
    return 0


def _number(given: object, what: str, least: int, most: int) -> int:
    number = read_number(given, what, least=least)
    if number > most:
        raise CramnimError(f"{what} can be at most {most:,}, not {quoted(number)}.")
    return number


def _printable(text: str, what: str, longest: int) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if len(text) > longest:
        raise CramnimError(f"{what} has more than {longest} characters, so shorten it.")
    check_printable(text)
    return text


def _names(arguments: argparse.Namespace) -> list[str]:
    if arguments.names is None:
        versions = 1 if arguments.versions is None else arguments.versions
        return [""] * _number(versions, "The number of versions", 1, MOST_VERSIONS)
    names = read_names(arguments.names)
    if not 1 <= len(names) <= MOST_VERSIONS:
        raise CramnimError(f"Give from 1 to {MOST_VERSIONS} names, not {len(names):,}.")
    return [_printable(name, f"The name {quoted(name)}", LONGEST_NAME) for name in names]


def _new_files(output: str | None, usual_name: str) -> tuple[Path, Path]:
    path = Path(os.path.expanduser(output or usual_name))
    if path.is_dir() or (output or "").endswith(("/", os.sep)):
        path /= usual_name
    elif path.suffix.lower() != ".pdf":
        path = path.with_name(f"{path.name}.pdf")
    if not path.parent.is_dir():
        raise CramnimError(f"There is no folder called {quoted(path.parent)}, so make it first.")
    both = path, path.with_stem(f"{path.stem}-answers")
    for taken in filter(os.path.lexists, both):
        raise CramnimError(f"{quoted(taken.name)} exists already, so choose another --output.")
    return both


def _with_progress(things: Iterable[T], doing: str, total: int) -> Iterable[T]:
    return tqdm(things, doing, total, leave=False, delay=1, disable=not sys.stderr.isatty())
