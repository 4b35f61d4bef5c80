import base64
import sys
from xml.etree import ElementTree

import pytest
from cards import choose, pick, press, settle, status
from hypothesis import given, settings
from matplotlib.figure import Figure
from positions import Wythoff, positions

from cramnim import (
    Cram,
    Nim,
    charts,
    draw,
    gallery,
    game_graph,
)
from cramnim.cards import edit_board, explore_sequence, explore_table
from cramnim.pictures.painters import svg


@settings(max_examples=25)
@given(positions)
def test_every_position_draws_itself_with_a_description(position):
    picture = draw(position, moves=list(position.moves())[:1], show="regions values hints binary")
    assert ElementTree.fromstring(svg(picture)).get("aria-label") == picture.description != ""


def test_a_position_shows_in_any_viewer():
    forms = Nim(3, 4, 5)._repr_mimebundle_()
    assert forms["text/plain"] == "Nim(3, 4, 5)"
    assert forms["text/html"].startswith('<img alt="Nim with rows of 3, 4 and 5."')
    assert base64.b64decode(forms["image/png"]).startswith(b"\x89PNG")
    assert "room for" in Nim(10**9)._repr_mimebundle_()["text/plain"]


def test_captions_stay_text():
    caption = '<b>&" $\\x$'
    picture = gallery(Nim(1), captions=[caption])
    assert caption in " ".join(ElementTree.fromstring(svg(picture)).itertext())
    assert "<b>" not in picture._repr_mimebundle_()["text/html"]


def test_a_graph_merges_positions_that_differ_only_in_order():
    description = game_graph(Nim(2, 2), labels="safe").description
    assert "2-2 (safe) leads to 1-2, 2." in description
    assert "2-1" not in description


@pytest.mark.parametrize(
    ("plot", "position", "text"),
    [
        (charts.plot_position, Cram(2, 3), "c"),
        (charts.plot_graph, Wythoff(1, 1), "Wythoff(a=0, b=1)"),
    ],
)
def test_pictures_on_axes(plot, position, text, monkeypatch):
    ax = Figure().add_subplot()
    assert plot(position, ax=ax) is ax
    assert text in [label.get_text() for label in ax.texts]
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    assert f">{text}</text>" in svg(plot(position))


def test_the_editor():
    editor = edit_board(Cram(3, 4))
    settle(editor)
    assert status(editor) == "Value: 1."
    press(editor, "Cylinder")
    settle(editor)
    assert status(editor) == "Value: 0."
    press(editor, "Load", "1 by 6")
    press(editor, "+ column")
    pick(editor, "c1")
    settle(editor)
    assert status(editor) == "Values: 1 ⊕ 2 = 3."
    press(editor, "Load", "..?")
    assert "'?'" in status(editor)
    press(editor, "Play this board")
    assert editor.inner.match.start == Cram.from_text("..#....")
    press(editor, "← Back to the editor")
    assert status(editor) == "Values: 1 ⊕ 2 = 3."


def test_the_table_explorer_opens_a_board_with_its_winning_moves():
    explorer = explore_table()
    pick(explorer, "4 5")
    settle(explorer)
    assert explorer.view["picture"]["svg"].count("★") == 5


def test_folding_finds_the_last_exception():
    card = explore_sequence(lambda n: Cram(1, n), range(1, 200))
    choose(card, "Trial period", 34)
    assert "The last is at n = 52." in status(card)
