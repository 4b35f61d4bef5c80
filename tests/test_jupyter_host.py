"""What a card hands to a Jupyter front end."""

import sys
from types import SimpleNamespace

import pytest

from cramnim import Nim, play, playground

VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.mark.parametrize("make", [lambda: play(Nim(3)), playground], ids=["card", "panel"])
def test_in_colab_a_card_names_the_widget_manager(make, monkeypatch):
    assert make()._repr_mimebundle_()[1] == {}
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    widget = make()
    forms, metadata = widget._repr_mimebundle_()
    assert forms[VIEW]["model_id"] == widget.model_id and "text/html" in forms
    assert metadata == {VIEW: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}
