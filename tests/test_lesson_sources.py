"""What the build makes of a source: its retired questions, and its time."""

import json
from pathlib import Path

import pytest
from cards import press, status

from cramnim.cards import ask, my_answers
from cramnim.questions import bank
from cramnim.questions.progress import course_progress
from tools import timing
from tools.build_course import SOURCES, read_lesson

RELEASED = (Path(__file__).parent / "released_questions.txt").read_text("utf-8").splitlines()
TIMED = [path for path in sorted(SOURCES.glob("[0-9]*.md")) if path.name[:2] not in ("00", "11")]


def cell(code, tag="question"):
    return f'```python tags=["{tag}"]\n{code}\n```'


def source_of(folder, *blocks):
    path = folder / "01_trial.md"
    path.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    return path


def test_every_released_question_can_be_asked_and_is_of_the_same_kind():
    for id_, kind in map(str.split, RELEASED):
        assert type(bank.find(id_)).__name__ == kind, id_
        assert id_ in ask(id_).view["title"]


@pytest.fixture
def reworked(tmp_path, monkeypatch):
    """A bank of one lesson, in which 01-3 has taken the place of 01-1."""
    source = source_of(
        tmp_path,
        "# 1. Trial",
        cell('ask(Number("New?", 3, id="01-3"))'),
        cell('ask(Number("Kept?", 2, id="01-2"))'),
        cell('ask(Number("Old?", 1, id="01-1"))', "retired"),
    )
    lesson = read_lesson(source)
    monkeypatch.setattr(bank, "FOLDER", tmp_path)
    for name in "lesson_questions", "retired_questions":
        monkeypatch.setattr(bank, name, getattr(bank, name).__wrapped__)
    lesson.bank_file.write_text(json.dumps(lesson.bank_entries), encoding="utf-8")
    return lesson


def test_a_retired_question_is_in_summaries_but_in_no_notebook_or_count(reworked):
    assert "01-1" not in str(reworked.pupil) + str(reworked.solutions)
    assert list(bank.lesson_questions("01")) == ["01-3", "01-2"]
    press(ask("01-1"), "Check", "1")
    summary = my_answers(1)
    assert "Old?" in summary.view["html"] and status(summary).startswith("0 of 2 ")
    progress = course_progress()["01"]
    assert (progress["begun"], progress["done"], progress["core"]) == (True, 0, 2)


def test_an_old_copy_is_not_held_up_by_a_question_that_it_lacks(reworked):
    assert course_progress()["01"]["waiting_at"] == "01-3"
    press(ask("01-2"), "Check", "2")
    assert course_progress()["01"]["waiting_at"] == ""


def test_each_part_is_timed_by_the_allowances(tmp_path):
    source = source_of(
        tmp_path,
        "# Trial\n\n{{time}}\n\n## Part A: one\n\n" + "word " * 150,
        cell("play(Nim(1), goal=Goal(wins=2))", "any"),
        cell('ask(Choice("Is it?", "It is", {"No": "Not counted."}, id="01-1"))'),
        cell('ask(Number("Hard?", 1, tier="stretch", id="01-2"))'),
        cell('ask(Number("Old?", 1, id="01-3"))', "retired"),
        "## Extras\n\n### More\n\nNot counted.",
        cell("play(Nim(1), goal=Goal(games=9))", "any"),
        "## Part B: two",
        cell('step_through("A proof", [("Look here.", draw(Nim(1), moves=["1 from A"]))])', "any"),
        cell('ask(WriteProof("Why?", "Because.", ["I said why."], id="01-4"))'),
    )
    assert timing.periods(source) == [
        timing.Period("A", games=2, questions=1, words=160),
        timing.Period("B", proofs=1, words=12),
    ]
    opening = read_lesson(source).pupil.cells[0].source
    assert "About 16 minutes for part A and 14 for part B, not counting stretch" in opening


@pytest.mark.parametrize("source", TIMED, ids=lambda path: path.stem)
def test_every_period_fits(source):
    assert timing.PLACEHOLDER in source.read_text("utf-8")
    for period in timing.periods(source):
        assert period.minutes <= timing.PERIOD_MINUTES, period
