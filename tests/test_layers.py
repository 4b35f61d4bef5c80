"""Imports run one way, and the heavy libraries wait until they are needed."""

import ast
import subprocess
import sys
from pathlib import Path

import cramnim

LAYERS = """
    errors text progress games theory match goals players pictures library sequences charts
    questions cards classroom hosts commands cli __main__ __init__
""".split()  # noqa: SIM905
# A game's methods that hand over to its picture or its fast values, when those are first wanted.
HANDING_OVER = ("_repr_mimebundle_", "layout_type", "shortcut_value")
PACKAGE = Path(cramnim.__file__).parent


def imports(node):
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif getattr(node, "name", "") not in HANDING_OVER:
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def test_imports_run_one_way():
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if path.name == "parsing.py":  # it reads every game by name, and no game imports it
            layer = "library"
        for name in imports(ast.parse(path.read_text(encoding="utf-8"))):
            top, *rest = name.split(".")
            if top == "cramnim":
                assert LAYERS.index(rest[0]) <= LAYERS.index(layer), f"{path.name} imports {name}"
            assert (
                top not in ("ipywidgets", "anywidget", "IPython", "traitlets") or layer == "hosts"
            )


def run(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_importing_and_small_searches_load_nothing_heavy():
    heavy = "{'numba', 'numpy', 'matplotlib', 'ipywidgets'} & set(sys.modules)"
    assert run(f"import sys, cramnim as c; c.grundy(c.Cram(4, 4)); print({heavy})") == "set()"


def test_it_works_without_numba_numpy_or_matplotlib():
    code = """
import sys
sys.modules.update(numba=None, numpy=None, matplotlib=None)
from cramnim import *
print(is_safe(Cram(4, 7).after("a1-a2").after("a3-a4")), sorted(ask(Nim(3))._repr_mimebundle_()))
"""
    expected = "True ['application/vnd.jupyter.widget-view+json', 'text/html', 'text/plain']"
    assert run(code) == expected


def test_other_games_need_no_numpy_and_no_deep_recursion():
    code = """
import sys
sys.modules.update(numba=None, numpy=None, matplotlib=None)
from cramnim import Nim, TakeAway, draw, grundy
from cramnim.library import Chomp, Coins, Octal, Wythoff
sys.setrecursionlimit(150)
print([grundy(game) for game in (Octal(1501), Wythoff(3, 5), Chomp(1, 300), Coins(5, 10, 12))])
print(grundy(TakeAway(2000) + Nim(2, 2), misere=True), draw(Chomp(1, 1) + Octal(0)).width > 0)
"""
    assert run(code).splitlines() == ["[1, 0, 299, 3]", "0 True"]


def test_cards_need_nothing_of_jupyter():
    code = """
import sys
from cramnim import Nim, cards
cards.play(Nim(3)), cards.ask("01-7"), cards.playground(), cards.my_answers()
print({"IPython", "ipywidgets", "anywidget", "traitlets"} & set(sys.modules))
"""
    assert run(code) == "set()"


def test_live_cards_are_widgets_that_paint_no_png():
    code = """
import sys, ipywidgets
from cramnim import *
widgets = [play(Nim(3)), ask("01-2"), check_rule(Nim(2)), edit_board(), explore_table(2, 2),
           explore_sequence(TakeAway, range(9)), practise(), playground(), my_answers()]
ipywidgets.HBox(widgets)
print(any("image/png" in w._repr_mimebundle_() for w in widgets), "matplotlib" in sys.modules)
"""
    assert run(code) == "False False"
