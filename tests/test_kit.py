"""The teacher's kit is up to date, fits its pages, and says true things."""

import re
from functools import cache
from itertools import pairwise

import brute_force
import pytest
from pypdf import PdfReader
from pypdf.generic import DecodedStreamObject, NameObject
from test_worksheets import assert_tidy, letters, text_of

from cramnim import Cram, Nim, grundy, is_safe, winning_moves
from cramnim.questions import WriteFunction
from cramnim.questions.bank import lesson_questions
from tools import build_kit
from tools.build_kit import KIT, NOTEBOOKS, position_in, read_plan

LESSONS = [f"{number:02}" for number in range(1, 12)]
HEADINGS = {
    *["Aim", "Pupils need to know already", "Questions to ask", "Misconceptions"],
    *["Support and stretch", "Skills practised", "With no computers"],
}
documents = cache(build_kit.documents)
each_lesson = pytest.mark.parametrize("lesson", LESSONS)


def printed_text(page):
    """pypdf is slow to parse a page full of boards, so it is shown only the text objects."""
    words = DecodedStreamObject()
    words.set_data(b"".join(re.findall(rb"\sBT\s.*?\sET\b", page.get_contents().get_data(), re.S)))
    page[NameObject("/Contents")] = words
    return page.extract_text()


@pytest.mark.parametrize("name", ["overview", *LESSONS])
def test_the_committed_pdfs_are_not_stale(name):
    for file, pages in documents(name).items():
        stored = [letters(printed_text(page)) for page in PdfReader(KIT / file).pages]
        fresh = [letters(text_of([page])) for page in pages]
        assert stored == fresh, f"Run tools/build_kit.py {name}"
        assert (KIT / file).stat().st_size < 150_000
        assert_tidy(pages)


def test_the_index_links_every_file():
    index = (KIT / "README.md").read_text("utf-8")
    assert index == build_kit.index()
    assert set(re.findall(r"\]\((.+?)\)", index)) == {path.name for path in KIT.glob("*.pdf")}


def test_page_limits():
    assert len(documents("overview")["overview.pdf"]) == 1
    for lesson in LESSONS:
        assert len(documents(lesson)[f"{lesson}_plan.pdf"]) <= 2
        assert len(documents(lesson)[f"{lesson}_worksheet.pdf"]) <= 4


@each_lesson
def test_every_printable_question_is_asked_and_answered(lesson):
    asked, answered = (
        letters(text_of(documents(lesson)[f"{lesson}_{kind}.pdf"]))
        for kind in ("worksheet", "answers")
    )
    for id_, question in lesson_questions(lesson).items():
        printable = not isinstance(question, WriteFunction)
        assert (letters(question.prompt) in asked) == printable, id_
        if printable and question.explanation:
            assert letters(question.explanation) in answered, id_
            assert letters(question.explanation) not in asked, id_


@each_lesson
def test_a_plan_fills_fifty_minutes_of_the_real_lesson(lesson):
    plan = read_plan(lesson)
    assert set(plan.sections) >= HEADINGS
    source = next((NOTEBOOKS / "source").glob(f"{lesson}_*.md")).read_text("utf-8")
    assert plan.title == "Lesson " + source.splitlines()[0][2:].replace(". ", ": ", 1)
    headings = {"Opening", "Own project", *re.findall("^###? (.+)", source, re.M)}
    parts = re.findall("^## Part ([A-Z]):", source, re.M)
    for table in [f"Timings for part {part}" for part in parts] or ["Timings"]:
        minutes, sections, _ = zip(*plan.table(table), strict=True)
        spans = [tuple(map(int, span.split("–"))) for span in minutes]
        assert (spans[0][0], spans[-1][1]) == (0, 50)
        assert all(a[0] < a[1] == b[0] < b[1] for a, b in pairwise(spans))
        assert {name for names in sections for name in names.split("; ")} <= headings

    text = "\n".join(line for lines in plan.sections.values() for line in lines)
    named, questions = set(re.findall(rf"\b{lesson}-\d+", text)), lesson_questions(lesson)
    assert named <= set(questions)
    assert named >= {id_ for id_, question in questions.items() if question.tier == "core"}


def holds(fact, position):
    misere = fact.endswith(" in misère play")
    fact = re.sub(" in (misère|normal) play$", "", fact)
    wins = winning_moves(position, misere=misere)
    match re.split(r" ?\b(value|winning moves|only|wins|loses to)\b ?", fact):
        case ["safe" | "unsafe"]:
            return is_safe(position, misere=misere) == (fact == "safe")
        case ["", "value", number]:
            return grundy(position, misere=misere) == int(number)
        case [number, "winning moves", ""]:
            return len(wins) == int(number)
        case ["", "only", move, "wins", ""]:
            return wins == [move]
        case [move, "wins", ""]:
            return move in wins
        case [move, "loses to", reply]:
            return is_safe(position.after(move).after(reply), misere=misere)
    pytest.fail(f"{fact!r} is not a fact that can be checked")


@each_lesson
def test_the_positions_that_cure_misconceptions(lesson):
    cures = read_plan(lesson).table("Misconceptions")
    assert len(cures) >= 3
    for belief, position, facts, _ in cures:
        for fact in facts.rstrip(".").split("; "):
            assert holds(fact, position_in(position)), f"{belief} {fact}"


def test_the_strip_values_that_the_plans_list():
    text = "\n".join(read_plan("08").sections[build_kit.FOR_THE_SHEET])
    lists = [(v, a, b, False) for v, a, b in re.findall(r"([\d, ]+) \(strips (\d+) to (\d+)", text)]
    for lesson in "06", "10":
        (text,) = read_plan(lesson).sections["The mathematics in a minute"]
        first, last, values = re.search(r"Strips of (\d+) to (\d+) \D+([\d, ]+)", text).groups()
        lists.append((values, first, last, lesson == "10"))
    assert len(lists) == 7
    for values, first, last, misere in lists:
        truth = [grundy(Cram(1, n), misere=misere) for n in range(int(first), int(last) + 1)]
        assert list(map(int, re.findall(r"\d", values))) == truth


def test_the_overviews_safe_list_is_enough_to_beat_a_class():
    def on_the_list(position):
        rows = sorted(filter(None, position.rows))
        return rows in ([], [1, 2, 3], [1, 4, 5]) or (len(rows) == 2 and rows[0] == rows[1])

    def options(position):
        return [position.after(move) for move in position.moves()]

    start = Nim(3, 4, 5)
    assert brute_force.winning_moves(start) == ["2 from A"]
    for left in start, Nim(1, 4, 5), Nim(1, 2, 3), Nim(4, 4):
        for handed in set(options(left)) - {Nim(1, 4, 5)}:
            assert any(map(on_the_list, options(handed)))
