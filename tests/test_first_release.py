"""Two promises: what the first release stored still opens, and what it documented still works."""

import ast
import csv
import doctest
import inspect
import json
import re
import shlex
import shutil
from pathlib import Path
from pkgutil import resolve_name

import numpy
import pytest
from cards import status
from matplotlib.figure import Figure
from pypdf import PdfReader

import cramnim
from cramnim import Cram, Nim, TakeAway, charts
from cramnim.cards import ask, my_answers
from cramnim.cli import main
from cramnim.questions import Number
from tools import shipped_cells

FOLDER = Path(__file__).parent / "first_release"
CELLS = json.loads((FOLDER / "cells.json").read_text("utf-8"))
SIGNATURES = (FOLDER / "signatures.txt").read_text("utf-8").splitlines()


@pytest.fixture(autouse=True)
def in_a_copy_of_its_files(tmp_path, monkeypatch):
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CRAMNIM_MEMORY_MB", "512")  # so that --memory is undone afterwards


def run(command):
    return main(shlex.split(command))


def shown(thing):
    """What a notebook would show: the formats of a picture or a card, or else plain text."""
    if not hasattr(thing, "_repr_mimebundle_"):
        return repr(thing)
    assert thing._repr_mimebundle_()
    if hasattr(thing, "card"):
        assert not thing.card.view["alert"]
    return ""


# What it stored


def test_every_answer_is_on_its_card_and_in_the_summary(answers_file):
    stored = answers_file.read_bytes()
    ids = {json.loads(line)["id"] for line in stored.splitlines()}
    table = my_answers().view["html"].replace("\u2011", "-")
    rows = {row.partition("<")[0]: row for row in table.split('<th scope="row">')}
    assert len(ids) == 22
    for id_ in [id_ for id_ in ids if not id_.startswith("own-")]:
        assert re.search("<td>(right|done)", rows[id_]), id_
        if id_ != "02-10":  # a function is in the notebook, and is marked when its cell runs
            assert status(ask(id_)) and ask(id_).verdict.right, id_
    assert "2 wrong tries, saw the answer" in rows["04-8"]
    assert "1 from A" in table and "Zoë’s question" in table
    assert status(ask(Nim(2, 5, 6))).startswith("Not quite. After 1 from A")
    assert status(ask(Number("Zoë’s question: 6 × 7?", 42))).startswith("Not quite")
    assert answers_file.read_bytes() == stored


def test_the_answers_reach_a_class_report():
    Path("my_answers.jsonl").rename("Ann.jsonl")
    assert run("report Ann.jsonl") == 0
    (row,) = csv.DictReader(Path("report.csv").read_text("utf-8-sig").splitlines())
    assert "Ann" in row.values()
    assert row["01-8"] == row["06-2"] != row["06-1"]


def test_a_table_is_kept_whole_and_taken_up_from_its_bound(capsys, monkeypatch):
    monkeypatch.setenv("CRAMNIM_NO_NUMBA", "1")  # rather than wait for it to compile
    before = set(Path("cram_values.csv").read_text("utf-8-sig").splitlines())
    assert run("table 3x4 4x5") == 0
    assert run("table --misere 3x3 --time-limit 600 --memory 300 --output cram_values.csv") == 0
    assert capsys.readouterr().out.count("saved earlier") == 2
    after = set(Path("cram_values.csv").read_text("utf-8-sig").splitlines())
    (gone,), (new,) = before - after, after - before
    assert gone.startswith("1,normal,4,5,,1,73,") and new.startswith("1,normal,4,5,2,2,")


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("boards/to_text.txt", 3),
        ("boards/printed.txt", 3),
        ("boards/cylinder.txt", 1),
        ("boards/notepad.txt", 1),
        ("boards/spreadsheet.csv", 1),
        ("boards/sum.txt", 1),
        ("boards/take_away.txt", 1),
        ("--nim boards/nim.txt", 2),
        ("3x3 --misere --time-limit 60 --memory 300", 1),
    ],
)
def test_a_board_has_the_value_that_it_had(words, value, capsys):
    assert run(f"solve {words} --json") == 0
    assert json.loads(capsys.readouterr().out)["value"] == value


# What it documented


@pytest.mark.parametrize("notebook", CELLS)
def test_its_notebooks_run(notebook, capsys):
    names = {}
    for cell in CELLS[notebook]:
        *statements, last = ast.parse(cell["source"]).body
        exec(compile(ast.Module(statements, []), notebook, "exec"), names)
        if isinstance(last, ast.Expr):
            result = eval(ast.unparse(last), names)
            print("" if result is None else shown(result))
        else:
            exec(ast.unparse(last), names)
        assert capsys.readouterr().out.strip() == cell.get("prints", ""), cell["source"]


def test_its_cells_may_all_wake_by_themselves():
    lines = shipped_cells.LIST.read_text("utf-8").splitlines()
    allowed = {json.loads(line).get("source") for line in lines}
    assert {cell["source"] for cells in CELLS.values() for cell in cells} <= allowed


@pytest.mark.parametrize("page", ["front_page.txt", "reference.txt"])
def test_the_examples_in_its_manual(page):
    results = doctest.testfile(
        str(FOLDER / page), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert results.attempted and not results.failed


@pytest.mark.parametrize("line", SIGNATURES, ids=lambda line: line.partition("(")[0])
def test_every_name_keeps_its_arguments_and_their_defaults(line):
    path, _, arguments = line.partition("(")
    module, _, name = path.rpartition(".")
    assert module != "cramnim" or name in cramnim.__all__
    source = f"lambda {arguments.removesuffix(')').replace('<factory>', '...')}: None"
    old = inspect.signature(eval(source)).parameters
    signature = inspect.signature(resolve_name(path))

    in_order = [key for key, value in old.items() if value.kind is value.POSITIONAL_OR_KEYWORD]
    assert list(signature.parameters)[: len(in_order)] == in_order
    by_name = {key: None for key, value in old.items() if value.kind is value.KEYWORD_ONLY}
    signature.bind(*in_order, **by_name)
    for key, parameter in old.items():
        # practise has None for its defaults now, so the next test looks at what it does.
        if name != "practise" and parameter.default not in (parameter.empty, ...):
            assert signature.parameters[key].default == parameter.default, key


def test_practice_starts_on_the_puzzle_that_it_did():
    default, named = cramnim.practise(), cramnim.practise(topic="nim", tier="core", seed=1)
    assert default.card.inner.question == named.card.inner.question


@pytest.mark.parametrize(
    ("name", "position", "option", "values"),
    [
        ("play", Cram(2, 4), "opponent", "perfect crafty random copycat mirror friend"),
        ("play", Nim(3, 4), "first", "you computer"),
        ("play", Cram(2, 4) + Nim(3), "show", "hints binary partner regions values"),
        ("play", Cram(2, 4) + Nim(3), "offer", "hints binary partner regions values"),
        ("game_graph", Nim(1, 2), "labels", "safe values"),
        *[
            ("practise", topic, "tier", "core stretch challenge")
            for topic in ("nim", "misere-nim", "cram")
        ],
    ],
)
def test_every_value_of_an_option(name, position, option, values):
    for value in values.split():
        assert shown(getattr(cramnim, name)(position, **{option: value})) == ""


def test_the_attributes_that_its_reference_names():
    board, heap = Cram(2, 3, cylinder=True), TakeAway(21, take=(1, 3))
    assert (board.rows, board.columns, board.cylinder) == (2, 3, True)
    assert Cram(2, 3).after("a1-b1").to_text() == "##./..." and "a1-c1" in board.moves()
    assert (heap.take, heap.after(3).counters, heap.after("take 1").counters) == ((1, 3), 18, 20)
    assert Nim(3, 4).rows == (3, 4) and tuple((board + heap).parts) == (board, heap)
    assert issubclass(cramnim.CramnimError, ValueError)
    table = cramnim.grundy_table([3], [3, 4])
    assert numpy.asarray(table).tolist() == [[0, 1]]
    cell = table.cell(3, 4)
    assert (table[3, 4], cell.value, cell.source) == (1, 1, "computed")
    assert cramnim.known_values([5], [12]).cell(5, 12).note
    assert Number("How many?", 3).mark("3").right


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("plot_position", [Cram(2, 3)]),
        ("plot_graph", [Nim(1, 2)]),
        ("plot_nim_sums", [3]),
        ("plot_table", [cramnim.known_values(2, 3)]),
        ("plot_sequence", [TakeAway, range(8)]),
    ],
)
def test_a_chart_is_drawn_on_the_axes_given(name, arguments):
    axes = Figure().subplots()
    assert getattr(charts, name)(*arguments, ax=axes) is axes
    assert axes.has_data() or axes.texts


@pytest.mark.parametrize(
    ("words", "file", "texts"),
    [
        ("cram --tier stretch --seed 7 --versions 2 --questions 1", "cram-stretch-7.pdf", []),
        (
            "--seed 1 --questions 1 --names 'Ann, Bo' --output boards",
            "boards/nim-core-1.pdf",
            ["Bo"],
        ),
        (
            "misere-nim --tier challenge --questions 1 --title Friday --output mine.pdf",
            "mine.pdf",
            ["Friday"],
        ),
    ],
)
def test_its_worksheet_commands(words, file, texts):
    assert run(f"worksheet {words}") == 0
    printed = "".join(page.extract_text() for page in PdfReader(file).pages)
    assert printed and all(text in printed for text in texts)
    assert len(list(Path(file).parent.glob("*.pdf"))) == 2  # the answers are the other
