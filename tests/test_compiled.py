"""The compiled search against brute force and the Python search, and how it gets ready."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import brute_force
import nbclient
import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cramnim
from cramnim.games import Cram
from cramnim.theory import compiled
from cramnim.theory.solver import compiled_form
from cramnim.theory.values import grundy

pytest.importorskip("numba")
if compiled.state() == "unavailable" and os.environ.get("CRAMNIM_NO_NUMBA"):
    pytest.skip("the compiled search is switched off", allow_module_level=True)

endings = pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])
joins = pytest.mark.parametrize("cylinder", [False, True], ids=["flat", "cylinder"])
SIZES = [(r, c) for r in range(1, 65) for c in range(1, 65) if r * c <= 64]


@pytest.fixture(autouse=True)
def ready():
    assert compiled.wait(), compiled.problem()


@pytest.fixture(params=["roomy", "evicting"])
def table(request, monkeypatch):
    if request.param == "evicting":
        monkeypatch.setattr("cramnim.theory.compiled.engine.compiled_table_bytes", lambda: 0)


def board_of(rows, columns, squares, cylinder=False):
    lines = ("".join("#."[(r, c) in squares] for c in range(columns)) for r in range(rows))
    return Cram.from_text("/".join(lines), cylinder=cylinder)


def blob(rng, rows, columns, size, cylinder):
    """Mostly connected squares, anywhere on the board and across its join."""
    squares = set()
    while len(squares) < min(size, rows * columns):
        r, c = rng.randrange(rows), rng.randrange(columns)
        if squares and rng.random() < 0.97:
            r, c = rng.choice(sorted(squares))
            r, c = rng.choice([(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)])
        if 0 <= r < rows:
            squares.add((r, c % columns))
    return board_of(rows, columns, squares, cylinder)


def question(board, n, misere):
    return compiled.equals(*compiled_form(board), n, misere)


def answer(steps):
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            return finished.value


def value(board, misere):
    return next(n for n in range(33) if answer(question(board, n, misere)))


def check(board, misere, expected, rng):
    for n in rng.sample(range(10), 10):
        assert answer(question(board, n, misere)) is (n == expected), (board, misere, n)


@endings
@joins
def test_every_set_of_squares_on_a_small_board(misere, cylinder):
    for free in range(1 << 12):
        board = board_of(3, 4, {divmod(i, 4) for i in range(12) if free >> i & 1}, cylinder)
        assert value(board, misere) == brute_force.value(board, misere), board


@endings
@joins
def test_rectangles_match_brute_force(misere, cylinder, table):
    for size in SIZES:
        if size[0] * size[1] <= 15:
            board = Cram(*size, cylinder=cylinder)
            check(board, misere, brute_force.value(board, misere), random.Random(1))


@endings
@joins
def test_shapes_on_every_size_of_board_match_brute_force(misere, cylinder, table):
    rng = random.Random(2)
    for rows, columns in SIZES + [(8, 8), (7, 9), (5, 5), (6, 3)] * 10:
        board = blob(rng, rows, columns, rng.randint(6, 13), cylinder)
        check(board, misere, brute_force.value(board, misere), rng)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.sets(st.tuples(st.integers(0, 3), st.integers(0, 4)), max_size=7), *[st.booleans()] * 2)
def test_any_small_board_matches_brute_force(squares, cylinder, misere):
    symmetric = squares | {(3 - r, 4 - c) for r, c in squares}
    board = board_of(4, 5, symmetric, cylinder)
    assert value(board, misere) == brute_force.value(board, misere)


@endings
@joins
def test_larger_shapes_match_the_python_search(misere, cylinder, table, monkeypatch):
    rng = random.Random(3)
    sizes = [(3, 9), (4, 6), (5, 5), (6, 4), (8, 3), (8, 8), (2, 14), (4, 16)] * 2
    boards = [blob(rng, *size, rng.randint(17, 20), cylinder) for size in sizes]
    with monkeypatch.context() as patch:
        patch.setenv("CRAMNIM_NO_NUMBA", "1")
        expected = [grundy(board, misere=misere) for board in boards]
    for board, known in zip(boards, expected, strict=True):
        check(board, misere, known, rng)


@endings
def test_a_tiny_table_evicts_and_stays_right(misere, monkeypatch):
    def work():
        compiled.forget()
        before = compiled.positions_visited()
        assert value(Cram(4, 7), misere) == (1 if misere else 3)
        return compiled.positions_visited() - before

    roomy = work()
    monkeypatch.setattr("cramnim.theory.compiled.engine.compiled_table_bytes", lambda: 0)
    assert work() > roomy


def test_boards_that_fill_the_word(monkeypatch):
    monkeypatch.setenv("CRAMNIM_NO_NUMBA", "1")
    assert value(Cram(1, 64), False) == value(Cram(64, 1), False) == grundy(Cram(1, 64))
    assert value(Cram(1, 64, cylinder=True), False) == int(grundy(Cram(1, 62)) == 0)
    assert value(Cram(8, 8), False) == value(Cram(2, 32), False) == 0
    assert value(Cram(8, 8, cylinder=True), False) == 0
    assert compiled.fits(1, 64)
    assert not compiled.fits(5, 13)


@endings
def test_large_numbers_are_not_values(misere):
    for n in (12, 31, 32, 64, 10**6, 10**30):
        assert answer(question(Cram(4, 5), n, misere)) is False


def test_equal_regions_do_not_cancel_in_misere_play():
    assert value(Cram.from_text("....#...."), True) == 0
    assert value(Cram.from_text("#"), True) == 1


@pytest.fixture
def short_slices(monkeypatch):
    monkeypatch.setattr("cramnim.theory.compiled.engine._POSITIONS_PER_CALL", 7)
    monkeypatch.setattr("cramnim.theory.compiled.engine._SLICE_SECONDS", 0)
    compiled.forget()


def test_interleaved_and_abandoned_searches_stay_right(table, short_slices):
    rng = random.Random(4)
    known = [(4, 5, False, 2), (4, 5, True, 0), (3, 8, False, 3), (5, 5, True, 2), (5, 5, False, 0)]
    running = [
        (question(Cram(rows, columns), n, misere), n == expected)
        for rows, columns, misere, expected in known
        for n in range(4)
    ]
    while running:
        steps, expected = entry = rng.choice(running)
        try:
            next(steps)
        except StopIteration as finished:
            assert finished.value is expected
            running.remove(entry)
        if rng.random() < 0.02:
            abandoned = question(Cram(5, 7, cylinder=rng.random() < 0.5), 1, rng.random() < 0.5)
            next(abandoned)
            with pytest.raises(KeyboardInterrupt):
                abandoned.throw(KeyboardInterrupt)
        if rng.random() < 0.002:
            compiled.forget()


def test_what_is_learnt_is_kept_until_the_cap_changes(monkeypatch):
    def work():
        before = compiled.positions_visited()
        assert value(Cram(5, 5), False) == 0
        return compiled.positions_visited() - before

    compiled.forget()
    cold = work()
    assert cold > 0
    assert work() == 0
    monkeypatch.setenv("CRAMNIM_MEMORY_MB", "300")
    assert work() == cold


def run(code, **environment):
    return subprocess.run(
        [sys.executable, "-P", "-c", code],
        env={**os.environ, "PYTHONPATH": str(Path(cramnim.__file__).parents[1]), **environment},
        capture_output=True,
        text=True,
        timeout=300,
    )


def python(code, **environment):
    done = run(code, **environment)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


WATCH = """
import sys, time
from cramnim.theory import compiled
print(any(name in sys.modules for name in ("numba", "numpy")))
compiled.prepare()
while compiled.state() == "loading":
    time.sleep(0.01)
compiled.forget()
print(compiled.state(), compiled.positions_visited())
"""


def test_a_second_process_loads_without_compiling():
    assert python(WATCH) == ["False", "ready", "0"]


def test_it_can_be_switched_off():
    assert python(WATCH, CRAMNIM_NO_NUMBA="1") == ["False", "unavailable", "0"]


def test_exit_while_loading_is_clean():
    assert python("from cramnim.theory import compiled; compiled.prepare()") == []


SLOW_QUESTIONS = """
from cramnim import Cram, CramnimError, grundy
from cramnim.theory import compiled
for _ in range(3):
    try:
        grundy(Cram(6, 7), time_limit=0.2)
    except CramnimError:
        compiled.wait()  # so that the last question begins with the cause known
"""
NO_NUMBA = "import sys; sys.modules['numba'] = None"
NEVER_CACHED = """
from cramnim.theory import compiled
from cramnim.theory.compiled import kernel
kernel.load = lambda: False
"""


def told(code, **environment):
    """The lines that a user is left with, without the progress line."""
    done = run(code, **environment)
    assert (done.returncode, done.stdout) == (0, "")
    return [line for line in done.stderr.splitlines() if line.strip() and "Searching" not in line]


def test_a_missing_numba_is_told_once_and_only_when_it_is_wanted():
    assert told(NO_NUMBA + SLOW_QUESTIONS) == [
        "Large boards will be slow, since the fast search is unavailable: numba is not installed."
    ]
    assert not told(NO_NUMBA + "; from cramnim import *; grundy(Cram(4, 4))")
    assert not told(NO_NUMBA + SLOW_QUESTIONS, CRAMNIM_NO_NUMBA="1")
    in_a_browser = "; import cramnim, tqdm; sys.platform = 'emscripten'"
    assert not told(NO_NUMBA + in_a_browser + SLOW_QUESTIONS)


def test_a_broken_numba_is_told_in_one_line(tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('Needs an\\nolder NumPy.')")
    (line,) = told(f"import sys; sys.path.insert(0, {str(tmp_path)!r})" + SLOW_QUESTIONS)
    assert line.endswith("unavailable: numba failed (Needs an older NumPy).")


@pytest.mark.parametrize(
    ("child", "cause"),
    [("raise OSError('disk full')", "disk full"), ("import os; os._exit(9)", "cut short")],
)
def test_a_failure_to_compile_is_told(child, cause, tmp_path):
    (tmp_path / "numba.py").write_text(child)  # Only the child process finds this one.
    code = f"import os; os.environ['PYTHONPATH'] = {str(tmp_path)!r}; compiled.wait()"
    words = python(f"{NEVER_CACHED}{code}; print(compiled.problem())")
    assert cause in " ".join(words)


def test_the_notice_shows_in_a_notebook_and_passes_nbval(tmp_path):
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(NO_NUMBA + SLOW_QUESTIONS, execution_count=1)]
    nbformat.write(notebook, tmp_path / "slow.ipynb")
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "slow.ipynb"]
    subprocess.run(nbval, cwd=tmp_path, check=True, timeout=300)
    (cell,) = nbclient.execute(notebook).cells
    (shown,) = [output.data["text/plain"] for output in cell.outputs if output.data]
    assert shown.endswith("numba is not installed.")


def test_a_user_with_another_cache_shares_what_the_installation_compiled(tmp_path):
    from cramnim.theory.compiled import kernel

    if not Path(kernel.advance.stats.cache_path).is_relative_to(Path(kernel.__file__).parent):
        pytest.skip("the search was compiled outside the installation")
    assert python(WATCH, NUMBA_CACHE_DIR=str(tmp_path)) == ["False", "ready", "0"]
    assert not list(tmp_path.rglob("*.lock"))  # No child was started.


def test_the_kernel_runs_as_a_program():
    code = "import runpy; runpy.run_module('cramnim.theory.compiled.kernel', run_name='__main__')"
    assert "compiled," in python(code)


def test_a_change_to_any_source_file_invalidates_the_cache(tmp_path, monkeypatch):
    from cramnim.theory.compiled import kernel

    copy = shutil.copytree(
        Path(kernel.__file__).parent, tmp_path / "copy", ignore=shutil.ignore_patterns("__*__")
    )
    monkeypatch.setattr(kernel, "__file__", str(copy / "kernel.py"))
    seen = {kernel._fingerprint()}
    assert kernel.advance.py_func.__qualname__.endswith(kernel._fingerprint())
    for source in copy.glob("*.py"):
        source.write_text(source.read_text("utf-8") + "\n", "utf-8")
        assert kernel._fingerprint() not in seen
        seen.add(kernel._fingerprint())
