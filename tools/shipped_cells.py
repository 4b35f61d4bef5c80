"""Keep the list of cells that the JupyterLab extension may run without being asked.

python tools/shipped_cells.py NOTEBOOK...    add the cells of these notebooks

build_course.py does this for each notebook that it builds. Nothing is ever taken off the list,
because pupils' folders hold copies from earlier releases.
"""

import ast
import builtins
import json
import symtable
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from cramnim import cards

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
            entries.append({"source": source, "live": _is_live(source), "needs": _needs(source)})
    return (json.dumps(entry) for entry in entries)


def add(notebook: NotebookNode, name: str) -> None:
    lines = {*LIST.read_text(encoding="utf-8").splitlines(), *lines_for(notebook, name)}
    LIST.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8", newline="\n")


def _is_live(source: str) -> bool:
    """Does it make a widget, for which no stored picture will do?"""
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    return bool(names & set(cards.__all__)) or "ipywidgets" in source


def _needs(source: str) -> list[str]:
    top = symtable.symtable(source, "cell", "exec")
    defined = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    return sorted(set(_globals_used(top)) - defined - _ALWAYS_THERE)


def _globals_used(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for child in table.get_children():
        yield from _globals_used(child)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        add(nbformat.read(path, 4), path.stem)
