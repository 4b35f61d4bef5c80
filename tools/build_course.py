"""Build the notebooks, their solutions, the question bank and the decks from notebooks/source.

python tools/build_course.py            every lesson
python tools/build_course.py 04 06      only these
"""

import ast
import base64
import copy
import io
import json
import os
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode, v4
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import cramnim
from cramnim.questions import bank
from cramnim.questions.base import Question
from tools import deck_scripts, shipped_cells, timing
from tools.sources import NOTEBOOKS, SOURCES, evaluate

_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


@dataclass
class Lesson:
    """One source file, as the three things built from it. The notebooks have not been run."""

    name: str
    pupil: NotebookNode
    solutions: NotebookNode
    questions: dict[str, str]
    retired: dict[str, str]

    @property
    def bank_entries(self) -> dict[str, Any]:
        if self.retired:
            return {**self.questions, "retired": self.retired}
        return self.questions

    @property
    def bank_file(self) -> Path:
        return bank.FOLDER / f"{self.name[:2]}.json"

    @property
    def notebooks(self) -> dict[Path, NotebookNode]:
        both = {NOTEBOOKS / f"{self.name}.ipynb": self.pupil}
        if self.name[:2].isdigit():
            both[NOTEBOOKS / "solutions" / f"{self.name}.ipynb"] = self.solutions
        return both


def read_lesson(source: Path) -> Lesson:
    pupil, solutions = [], []
    stored: dict[str, str] = {}
    retired: dict[str, str] = {}
    for cell in jupytext.read(source, fmt="md").cells:
        tags = cell.metadata.pop("tags", [])
        answer = None
        if "question" in tags or "retired" in tags:
            question, cell.source = _extract_question(cell.source)
            if question.id in stored | retired or not question.id.startswith(f"{source.name[:2]}-"):
                raise ValueError(f"{source.name}: the id {question.id!r} is repeated or misplaced")
            if "retired" in tags:
                retired[question.id] = _as_text(question)
                continue
            stored[question.id] = _as_text(question)
            answer = v4.new_markdown_cell(_answer_text(question))
        if cell.cell_type == "code":
            cell.source = _with_imports(cell.source)
        elif timing.PLACEHOLDER in cell.source:
            cell.source = cell.source.replace(timing.PLACEHOLDER, timing.in_words(source))
        if kept := _tags_to_keep(cell, tags):
            cell.metadata.tags = kept
        if "solution" not in tags:
            pupil.append(cell)
        if "pupil" not in tags:
            solutions += [_for_solutions(cell), *([answer] if answer else [])]
    name = source.stem
    return Lesson(name, _notebook(pupil, name), _notebook(solutions, name), stored, retired)


def _tags_to_keep(cell: NotebookNode, tags: list[str]) -> list[str]:
    """ "python" marks code that is meant to be read, as a stub and its solution always are."""
    kept = ["nbval-ignore-output"] if "optional" in tags else []
    if cell.cell_type == "code" and {"python", "pupil", "solution"} & set(tags):
        kept.append("python")
    return kept


def _extract_question(code: str) -> tuple[Question, str]:
    """The question in a cell that ends with ask(...), and the cell with only its id left."""
    last = ast.parse(code).body[-1]
    if not (isinstance(last, ast.Expr) and isinstance(last.value, ast.Call)):
        raise ValueError(f"A question's cell must end with ask(...): {code}")
    first, *rest = last.value.args
    question: Question = evaluate(first)
    call = ", ".join([f'"{question.id}"', *map(ast.unparse, rest)])
    return question, "\n".join([*code.splitlines()[: last.lineno - 1], f"ask({call})"])


def _with_imports(code: str) -> str:
    """Each cell imports what it uses, so that it runs in any order and after any restart."""
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    names = sorted(used & set(cramnim.__all__))
    return f"from cramnim import {', '.join(names)}\n{code}" if names else code


def _as_text(question: Question) -> str:
    text = bank.question_text(question)
    if bank.read_question(text) != question:
        raise ValueError(f"Question {question.id} does not survive being stored")
    return text


def _answer_text(question: Question) -> str:
    text = f"{question.solution()}\n\n{question.explanation}".strip()
    plain = re.sub(r"([\\*_$<#`\[])", r"\\\1", text).replace("\\$", "\\\\$")
    lines = [f"**Answer to {question.id}.**", *plain.splitlines()]
    return "\n>\n".join(f"> {line}" for line in lines if line)


def _for_solutions(cell: NotebookNode) -> NotebookNode:
    cell = copy.deepcopy(cell)
    if cell.cell_type == "markdown":
        cell.source = cell.source.replace("](playground.ipynb", "](../playground.ipynb")
    return cell


def _notebook(cells: list[NotebookNode], name: str) -> NotebookNode:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        cell.metadata = {key: cell.metadata[key] for key in ("tags",) if key in cell.metadata}
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    metadata["cramnim"] = {"lesson": shipped_cells.lesson_of(name)}
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=metadata)
    return notebook


def execute(notebook: NotebookNode) -> None:
    """Run it, keeping the pictures that stand in for the widgets but not the widgets."""
    metadata = copy.deepcopy(notebook.metadata)
    with tempfile.TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, timeout=180, resources=resources, record_timing=False).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
            for output in cell.outputs:
                _tidy(output.get("data", {}))


def _tidy(data: dict[str, Any]) -> None:
    data.pop("application/vnd.jupyter.widget-view+json", None)
    if "image/png" in data:  # flat colours need no more than a palette, at a third of the size
        picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB")
        file = io.BytesIO()
        picture.quantize(96, Image.Quantize.FASTOCTREE).save(file, "png", optimize=True)
        data["image/png"] = base64.b64encode(file.getvalue()).decode()


def build(source: Path) -> None:
    lesson = read_lesson(source)
    if lesson.questions:
        bank.FOLDER.mkdir(exist_ok=True)
        text = json.dumps(lesson.bank_entries, indent=1, ensure_ascii=False)
        lesson.bank_file.write_text(text + "\n", encoding="utf-8", newline="\n")
    deck_scripts.build(source.name[:2])
    for path, notebook in lesson.notebooks.items():
        execute(notebook)
        shipped_cells.add(notebook, lesson.name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        print(f"Built {path.relative_to(NOTEBOOKS.parent)}")


if __name__ == "__main__":
    os.environ.pop("CRAMNIM_ANSWERS", None)
    os.environ["CRAMNIM_STORED_PICTURES"] = "1"
    for path in sorted(SOURCES.glob("*.md")):
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            build(path)
