"""Keep the list of cells that the JupyterLab extension may run without being asked.

python tools/shipped_cells.py NOTEBOOK...    add the cells of these notebooks

build_course.py does this for each notebook that it builds. Nothing is ever taken off the list,
because pupils' folders hold copies from earlier releases.
"""

import ast
import builtins
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from cramnim import cards
from tools.sources import names_needed

LIST = Path(__file__).parent.parent / "cramnim/hosts/lab/extension/static/shipped.jsonl"
_ALWAYS_THERE = {*dir(builtins), "display", "get_ipython"}


def lesson_of(name: str) -> str:
    """ "04" for 04_binary_nim_sums, and "playground" for the playground."""
    return name.partition("_")[0]


def lines_for(notebook: NotebookNode, name: str) -> Iterator[str]:
    """The notebook's title, then each code cell, with the names that it takes from other cells."""
    entries: list[dict[str, Any]] = [
        {"title": notebook.cells[0].source.splitlines()[0], "lesson": lesson_of(name)}
    ]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            source = cell.source
            needs = sorted(names_needed(source) - _ALWAYS_THERE)
            entries.append({"source": source, "live": _is_live(source), "needs": needs})
    return (json.dumps(entry) for entry in entries)


def add(notebook: NotebookNode, name: str) -> None:
    lines = {*LIST.read_text(encoding="utf-8").splitlines(), *lines_for(notebook, name)}
    LIST.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8", newline="\n")


def _is_live(source: str) -> bool:
    """Does it make a widget, for which no stored picture will do?"""
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    return bool(names & set(cards.__all__)) or "ipywidgets" in source


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        add(nbformat.read(path, 4), path.stem)
