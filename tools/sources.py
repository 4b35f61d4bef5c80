"""Where the lessons' sources are, and the names that their cells may use without importing."""

import ast
from pathlib import Path
from typing import Any

import cramnim
from cramnim import questions

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
SOURCES = NOTEBOOKS / "source"


def evaluate(expression: ast.expr) -> Any:
    """The value of part of a cell, such as a question or a goal."""
    names = {n: getattr(module, n) for module in (cramnim, questions) for n in module.__all__}
    return eval(ast.unparse(expression), names)


def calls_to(name: str, code: ast.AST) -> list[ast.Call]:
    """Every call of the function with this name."""
    calls = (node for node in ast.walk(code) if isinstance(node, ast.Call))
    return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id == name]
