"""`cramnim report`: one page and one CSV from the work that a class has handed in."""

import argparse
import glob
import os
from itertools import count
from pathlib import Path

from cramnim.classroom.handed_in import files_at
from cramnim.classroom.mark_book import mark_book
from cramnim.classroom.page import headline, report_page
from cramnim.classroom.report import class_report
from cramnim.commands.names import read_names
from cramnim.errors import CramnimError, quoted
from cramnim.text.files import save_new_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("files", nargs="+", metavar="FILES", help="files, folders or zips of pupils' work")
    add("--names", metavar="CLASS_LIST", help="a CSV or xlsx file, to see who has not handed in")
    add("--output", "-o", metavar="FOLDER", default=".", help="where to write (this folder)")


def run(arguments: argparse.Namespace) -> int:
    """Mark the work, and write the two files."""
    folder = Path(os.path.expanduser(arguments.output))
    if folder.exists() and not folder.is_dir():
        raise CramnimError(f"{quoted(folder)} is a file, so give --output a folder.")
    names = read_names([arguments.names]) if arguments.names else []
    paths = [path for given in arguments.files for path in _expanded(given)]
    report = class_report(files_at(paths), names)
    texts = report_page(report), mark_book(report)
    folder.mkdir(parents=True, exist_ok=True)
    page, book = _new_files(folder)
    contents = (text.encode(errors="replace") for text in texts)
    save_new_files(dict(zip((page, book), contents, strict=True)))
    for path, reason in report.handed_in.unreadable:
        print(f"Could not read {path!r}. {reason}")
    print(f"Wrote {page} and {book}: {headline(report)}.")
    return 0


def _expanded(given: str) -> list[Path]:
    """Windows leaves "*.jsonl" for the program to expand."""
    given = os.path.expanduser(given)
    matches = [] if os.path.exists(given) else glob.glob(given)
    return [Path(name) for name in matches or [given]]


def _new_files(folder: Path) -> tuple[Path, Path]:
    """An earlier report may have been written on, so a later one is report-2, and so on."""
    stems = ("report" if number == 1 else f"report-{number}" for number in count(1))
    pairs = ((folder / f"{stem}.html", folder / f"{stem}.csv") for stem in stems)
    return next(pair for pair in pairs if not any(map(os.path.lexists, pair)))
