import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from cramnim.cli import main

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    ("words", "value", "move"),
    [
        (["3", "by", "3"], 0, None),
        (["1X4"], 2, "b1-c1"),
        (["3x4", "--cylinder"], 0, None),
        (["Cram(3, 4)", "--cylinder"], 0, None),
        (["Cram(3,4)+Nim(1,1)", "--cylinder"], 0, None),
        (["1 3", "+", "1x4"], 0, None),
        (["7000000002", "take", "1,3,4"], 0, None),
        (["1x2", "--misere"], 0, None),
        (["..#/###"], 1, "a1-b1"),
        (["--nim", "3 4 5"], 2, "2 from A"),
        (["--nim", "3", "4", "5"], 2, "2 from A"),
        (["1x4", "--nim", "2"], 0, None),
        (["8x9"], None, "e4-e5"),
    ],
)
def test_solve(words, value, move, capsys):
    assert main(["solve", *words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"value": value, "safe": value == 0, "move": move}


def test_solve_a_file_in_words(tmp_path, capsys):
    (path := tmp_path / "Zoë's board.csv").write_text("Title\n.;.;.;.\n", encoding="utf-16")
    assert main(["solve", str(path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[2:] == ["Unsafe: the first player wins.", "Winning move: b1-c1", "Value: 2"]


def test_a_file_cannot_ask_for_misere_play_unheard(tmp_path, capsys):
    (path := tmp_path / "board.txt").write_text("Misère puzzle\n..\n", encoding="utf-8")
    assert main(["solve", str(path)]) == 1
    assert "add --misere" in capsys.readouterr().err
    assert main(["solve", str(path), "--misere"]) == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["solve"], "Give a board"),
        (["solve", "0x5"], "1 or more"),
        (["solve", "3", "4", "5"], "put --nim before"),
        (["solve", "8"], "a size such as 5x7"),
        (["solve", "3x3", "misere"], "write --misere"),
        (["solve", "3x3", "please"], "neither a size"),
        (["solve", "Nim(3)", "--cylinder"], "Only a Cram board"),
        (["solve", "chomp 3x5"], '"Chomp(3, 5)"'),
        (["solve", "9x9"], "too large"),
        (["solve", "missing.txt"], "no file called"),
        (["solve", "--nim", "3 -1"], "row B"),
        (["solve", "2x2", "--memory", "1"], "256 or more"),
        (["solve", "2x2", "--time-limit", "soon"], "soon"),
        (["solve", "2x2", "--mystery"], "--mystery"),
        (["slove"], "did you mean 'solve'"),
    ],
)
def test_refusals_are_one_line(words, cause, capsys, monkeypatch):
    monkeypatch.setenv("CRAMNIM_MEMORY_MB", "")
    assert main(words) == 1
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True, timeout=200)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    code = (
        "import cramnim, cramnim.cli; cramnim.ask('01-1'); cramnim.known_values([5], [12]);"
        "cramnim.cli.main(['start', '--copy-only', '--teacher']); print(cramnim.__file__)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert Path(done.stdout.splitlines()[-1]).parent.samefile(tmp_path / "cramnim"), done.stderr
    assert len(list(tmp_path.glob("cramnim-course/*.ipynb"))) == len(
        list(ROOT.glob("notebooks/*.ipynb"))
    )
