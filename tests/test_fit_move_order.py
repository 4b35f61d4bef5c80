"""The program that fits the compiled search's move order."""

import re

import pytest

from cramnim.theory import compiled

if not compiled.wait():
    pytest.skip("there is no compiled search to fit", allow_module_level=True)

from cramnim.theory.compiled import ordering
from tools import fit_move_order

SMALL = ["--squares", "20", "22", "--held-out", "40"]


def printed(capsys, *words):
    fit_move_order.main([*SMALL, *words])
    output, names = capsys.readouterr().out, {}
    exec("from typing import Any\n" + output, names)
    ratios = dict(re.findall(r"# (\w+) .*, ([\d.]+) of shipped", output))
    return names["_WEIGHTS"], {name: float(ratio) for name, ratio in ratios.items()}


@pytest.mark.parametrize("ending", [[], ["--misere"]], ids=["normal", "misere"])
def test_with_no_steps_it_prints_the_shipped_weights(ending, capsys):
    weights, ratios = printed(capsys, "--steps", "0", *ending)
    assert weights == ordering._WEIGHTS
    assert ratios == {"shipped": 1, "start": 1, "fitted": 1}


def test_it_mends_shaken_weights_and_leaves_the_other_ending(capsys):
    shipped = ordering.WEIGHTS.tobytes()
    weights, ratios = printed(capsys, "--shake", "150", "--steps", "80", "--squares", "25", "27")
    assert ratios["fitted"] < 0.95 * ratios["start"]
    assert all(weights[name][1] == pair[1] for name, pair in ordering._WEIGHTS.items())
    assert ordering.WEIGHTS.tobytes() == shipped


def test_the_seed_fixes_the_result(capsys):
    first, again, other = (printed(capsys, "--steps", "3", "--seed", seed) for seed in "112")
    assert first == again != other


def test_ctrl_c_keeps_the_steps_made_so_far(capsys, monkeypatch):
    real, calls = fit_move_order.work, iter(range(10_000))

    def interrupted(*arguments):
        if next(calls) == 50:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(fit_move_order, "work", interrupted)
    weights, ratios = printed(capsys, "--steps", "1000000")
    assert weights != ordering._WEIGHTS
    assert "fitted" in ratios
