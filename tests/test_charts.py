"""Plots in data coordinates, and files for a report."""

import csv
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread
from pypdf import PdfReader

from cramnim import Cram, CramnimError, Nim, TakeAway, charts, draw, grundy_table, known_values
from cramnim.pictures.painters import svg


@pytest.fixture
def ax():
    return Figure().add_subplot()


def written(ax):
    return {text.get_position(): text.get_text() for text in ax.texts}


@pytest.mark.parametrize("numbers", [range(60, 80), range(1000)])
def test_a_sequence_is_plotted_at_its_own_numbers(ax, numbers):
    assert charts.plot_sequence(TakeAway, numbers, ax=ax) is ax
    assert ax.lines[0].get_xydata().tolist() == [[n, n % 4] for n in numbers]
    assert ax.axison and (ax.get_xlabel(), ax.get_ylabel()) == ("n", "Grundy value")


def test_a_table_is_plotted_at_its_own_headings(ax):
    table = grundy_table([7, 3], [1, 2, 10], game=Nim)
    assert charts.plot_table(table, ax=ax) is ax
    assert written(ax) == {(c, r): str(r ^ c) for r in (3, 7) for c in (1, 2, 10)}
    assert ax.collections[0].get_array().tolist() == [[2, 1, 9], [6, 5, 13]]
    assert ax.axison and ax.yaxis_inverted()


def test_a_plotted_table_credits_quoted_values_and_leaves_unknown_ones_blank(ax):
    charts.plot_table(known_values([5], [12, 13]), ax=ax)
    assert written(ax)[13, 5] == "?"
    assert ax.collections[0].get_array().mask.tolist() == [[False, True]]
    assert [text.get_text() for text in ax.get_legend().texts] == ["quoted from Beling"]


def test_a_large_grid_has_a_colour_bar_in_place_of_numbers(ax):
    charts.plot_nim_sums(31, ax=ax)
    assert (ax.collections[0].get_array() == np.bitwise_xor.outer(range(32), range(32))).all()
    assert ax.get_xlim() == (-0.5, 31.5)
    assert ax.collections[0].colorbar and not ax.texts


def test_without_matplotlib_a_plot_is_a_picture(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    assert ">3</text>" in svg(charts.plot_nim_sums(3))
    assert "proved in the course" in svg(charts.plot_table(grundy_table([1, 2], [4])))
    assert ">50000</text>" in svg(charts.plot_sequence("0.77", range(60_000)))


def test_a_picture_is_saved_in_each_form(tmp_path):
    caption = "<b> & $x$"
    picture = draw(Cram(2, 3), caption=caption)
    for name in "board.svg", "board.PNG", "board.pdf":
        picture.save(tmp_path / name)
        picture.save(tmp_path / name)  # as when the cell is run again
    assert caption in ElementTree.parse(tmp_path / "board.svg").getroot().itertext()
    assert imread(tmp_path / "board.PNG").shape[1] == pytest.approx(2 * picture.width, abs=1)
    assert caption in PdfReader(tmp_path / "board.pdf").pages[0].extract_text()


def test_a_table_is_saved_with_its_credits(tmp_path):
    known_values([5, 6], [4, 12, 13]).save(tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[1:] == ["4", "12", "13"]
    assert rows == [["5", "2", "3", "?"], ["6", "0", "0", "≥1"], ["Quoted from Beling: 5 by 12"]]


@pytest.mark.parametrize(("thing", "end"), [(draw(Nim(1)), "svg"), (known_values([1], [1]), "csv")])
def test_saving_harms_nothing(thing, end, tmp_path):
    (mine := tmp_path / f"mine.{end}").write_text("my work")
    refusals = {mine: "exists already", tmp_path / "a" / mine.name: "no folder"}
    for path, cause in (refusals | {tmp_path / "a.doc": "must end in", 5: "must end in"}).items():
        with pytest.raises(CramnimError, match=cause):
            thing.save(path)
    assert mine.read_text() == "my work"
    assert list(tmp_path.iterdir()) == [mine]


def test_without_matplotlib_only_svg_is_saved(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    draw(Nim(1)).save(tmp_path / "a.svg")
    with pytest.raises(CramnimError, match=r"save as \.svg"):
        draw(Nim(1)).save(tmp_path / "a.png")
