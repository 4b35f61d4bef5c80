"""The decks follow their lessons and plans, and give nothing away before the reveal."""

import json
from html import escape

import pytest
from cards import choose, controls, pick, press, settings_of, settle, status

from cramnim import CramnimError
from cramnim.classroom.decks.deck import Deck, free_play, slide_for, start_of
from cramnim.classroom.decks.scripts import periods, read_period
from cramnim.classroom.decks.voting import HandsSlide
from cramnim.questions import record
from tools import deck_scripts, plans
from tools.kit_parts.outline import outline


def go(deck, key="next", value=""):
    deck.handle({"type": "set", "key": f"deck {key}", "value": value})


def deck_at(lesson, code):
    """Open at the slide whose cell holds this code."""
    start_of(lesson).save()
    deck = Deck()
    go(deck, "skip", next(n for n, s in enumerate(deck.period.scripts) if code in s.code))
    return deck


def hands(deck):
    groups = [group for group in deck.view["groups"] if group["kind"] in ("hands", "tally")]
    return {group["label"]: int(group["controls"][1]["label"]) for group in groups}


def count(deck, answer, *buttons):
    for label in buttons:
        group = next(group for group in deck.view["groups"] if group["label"] == answer)
        control = next(control for control in group["controls"] if control["label"] == label)
        deck.handle({"type": "press", "key": control["key"], "value": control["value"]})


@pytest.mark.parametrize("lesson", plans.lessons())
def test_the_stored_decks_are_fresh(lesson):
    stored = deck_scripts.stored_file(lesson).read_text("utf-8")
    assert stored == deck_scripts.stored_text(lesson), f"Run: python tools/build_kit.py {lesson}"


@pytest.mark.parametrize("plan", plans.periods(), ids=lambda plan: plan.name)
def test_next_alone_goes_through_the_plan_and_every_question(plan):
    start_of(plan.name).save()
    deck, sections, questions = Deck(), [], []
    for _ in range(200):
        before = deck.view
        assert before["tone"] != "warn", status(deck)
        sections.append(deck.inner.script.section)
        if isinstance(deck.inner, HandsSlide) and deck.inner.step == 0:
            questions.append(deck.inner.question)
            assert hands(deck) or any(c["key"] == "answer" for c in controls(deck))
            explanation = deck.inner.question.explanation
            assert not explanation or explanation not in json.dumps(before, ensure_ascii=False)
            assert status(deck) == "" and "★" not in str(hands(deck))
        go(deck)
        if deck.view == before:
            break
    planned = [f"{row.minutes} min: {row.section}" for row in plan.timings]
    assert list(dict.fromkeys(sections))[1:-1] == planned
    assert questions == [*outline(plan).questions.values(), plan.exit_question]
    assert plan.homework.topic in deck.view["slide"]


def test_a_vote_is_counted_then_revealed_then_its_mistakes_are_refuted():
    deck = deck_at("4", "04-2")
    count(deck, "C. 1-4-5", "+5", "+", "−", "+")
    count(deck, "A. 1-2-4", "+", "+")
    assert hands(deck) == {"A. 1-2-4": 2, "B. 1-3-4": 0, "C. 1-4-5": 6, "D. 2-2-3": 0}
    choose(deck, "Reveal →")
    assert status(deck).startswith("Answer: B.\n1 + 3 = 4") and "★ B. 1-3-4" in hands(deck)
    go(deck)
    assert status(deck).startswith("Why not C? 1 + 4 = 5")
    go(deck)
    assert status(deck).startswith("Why not A?")
    go(deck)
    assert "04-2" not in deck.view["title"]
    go(deck, "previous")
    assert hands(deck)["C. 1-4-5"] == 6
    assert not [entry for entry in record.current().read().entries if entry.kind != "settings"]


def test_typed_suggestions_stay_unmarked_until_the_reveal():
    deck = deck_at("4", "04-5")
    for answer in "13", "22", " 13 ":
        press(deck, "Add", answer)
    assert hands(deck) == {"13": 2, "22": 1} and status(deck) == ""
    press(deck, "Add", "lots")
    assert deck.view["tone"] == "warn" and list(hands(deck)) == ["13", "22"]
    go(deck), go(deck)
    assert "Why not 13? You have read it backwards" in status(deck)


def test_a_suggestion_that_nobody_holds_makes_room_for_another():
    deck = deck_at("4", "04-5")
    for answer in range(1, 15):
        press(deck, "Add", str(answer))
    assert "no room" in status(deck)
    count(deck, "2", "−")
    press(deck, "Add", "14")
    assert list(map(int, hands(deck))) == [1, *range(3, 15)]


def test_moves_are_suggested_on_the_board_and_refuted_there():
    deck = deck_at("4b", "04-7")
    pick(deck, "1 from A", "3 from C")
    press(deck, "There is no winning move")
    assert list(hands(deck)) == ["1 from A", "3 from C", "none"] and status(deck) == ""
    go(deck)
    assert "★ 3 from C" in hands(deck)
    answered = deck.view["picture"]
    go(deck)
    assert "your opponent wins with" in status(deck) and deck.view["picture"] != answered


def test_tables_and_proofs_come_a_line_at_a_time():
    table = next(s for s in periods()["4A"].scripts if s.lines and s.lines[-1].kind == "row")
    slide = slide_for(table, "")
    slide.step = slide.last_step - 1
    assert slide.html().count('<tr class="cramnim-to-come">') == 1
    deck = deck_at("4b", "step_through")
    lines = list(map(escape, deck.inner.proof.lines))
    for number, line in enumerate(lines):
        assert line in deck.view["slide"]
        assert not any(later in deck.view["slide"] for later in lines[number + 1 :])
        go(deck)


def test_a_reload_keeps_the_slide_and_its_game_and_a_new_class_sees_neither():
    deck = deck_at("1", "Nim(3, 5)")
    start, number = deck.view["picture"], deck.place.slide
    pick(deck, "2 from B")
    settle(deck)
    again = Deck()
    assert again.view["picture"] == deck.view["picture"] != start
    choose(again, "Free play")
    assert again.view["slide"] is None
    pick(again, "1 from A")
    choose(again, "Lessons")
    assert again.view["picture"] == deck.view["picture"]
    go(again, "section", "Title")
    choose(again, "New class")
    go(again, "skip", number)
    assert again.view["picture"] == start and again.view["html"] == ""


def test_the_same_command_again_offers_the_way_back():
    deck = deck_at("1", "Nim(3, 5)")
    pick(deck, "2 from B")
    settle(deck)
    start_of("1").save(), start_of("1").save()
    again = Deck()
    choose(again, f"Return to slide {deck.place.slide + 1}")
    assert again.view["picture"] == deck.view["picture"]


def test_the_computer_waits_until_the_class_has_set_the_numbers():
    deck = deck_at("6b", "vary=")
    press(deck, "+")
    deck.handle({"type": "tick"})
    assert not deck.view["busy"] and deck.view["html"] == ""
    press(deck, "Begin")
    settle(deck)
    assert "Computer left" in deck.view["html"]


def test_a_move_in_a_sum_can_be_read_aloud():
    deck = deck_at("6b", "06-8")
    pick(deck, "2: 1 from A")
    go(deck), go(deck)
    assert status(deck).startswith("Why not 1 from A in game 2? After 1 from A in game 2, ")
    assert "1: " not in status(deck)


def test_with_no_lesson_it_opens_on_free_play_and_keeps_the_way_back():
    number = deck_at("6b", "06-7").place.slide
    free_play().save()
    deck = Deck()
    assert "Teams" in [setting["label"] for setting in settings_of(deck)]
    choose(deck, "Lessons")
    assert (deck.place.period, deck.place.slide) == ("6B", number)


@pytest.mark.parametrize(
    ("text", "name"), [("4", "4A"), ("04b", "4B"), ("4 Part B", "4B"), ("01", "1"), ("10", "10A")]
)
def test_a_lesson_is_named_as_people_write_it(text, name):
    assert read_period(text).name == name


@pytest.mark.parametrize("text", ["", "0", "12", "1b", "4c", "four"])
def test_other_names_are_refused(text):
    with pytest.raises(CramnimError, match="choose from 1, 2, 3, 4A, 4B"):
        read_period(text)
