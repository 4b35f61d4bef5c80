"""Several questions on one card, which can also be printed."""

from collections.abc import Callable, Sequence
from typing import Any

from cramnim.cards.card import Card, Event, Holder
from cramnim.cards.question_card import QuestionCard, question_still
from cramnim.cards.question_page import quiz_page
from cramnim.cards.view import Control, Group, View
from cramnim.errors import CramnimError
from cramnim.pictures.shapes import Picture

MOST_QUESTIONS = 40


def quiz_of(questions: Sequence[Any], card_for: Callable[[Any], Card], *, answers: bool) -> "Quiz":
    """A quiz of anything that `card_for` can ask alone."""
    if not 1 <= len(questions) <= MOST_QUESTIONS:
        raise CramnimError(f"A quiz has 1 to {MOST_QUESTIONS} questions, not {len(questions):,}.")
    cards: dict[str, QuestionCard[Any]] = {}
    for number, question in enumerate(questions, 1):
        card = card_for(question)
        if not isinstance(card, QuestionCard) or card.question.form().name == "code":
            raise CramnimError(f"Question {number} cannot be part of a quiz, so ask it alone.")
        if card.id in cards:
            raise CramnimError(f"Question {number} is an earlier one again, or has the same id.")
        cards[card.id] = card
    return Quiz(list(cards.values()), answers=answers)


class Quiz(Holder):
    """Each question keeps its own place in the pupil's record, as if it were asked alone."""

    def __init__(self, cards: Sequence[QuestionCard[Any]], *, answers: bool) -> None:
        self.cards, self.offers_answers, self.index = cards, answers, 0
        super().__init__(cards[0])

    def look(self) -> None:
        for card in self.cards:
            card.look()
        self._go_to(next((n for n, card in enumerate(self.cards) if not card.verdict.right), 0))

    def respond(self, event: Event) -> bool:
        if event.get("key") in ("go", "next"):
            self._go_to(int(event["value"]))
        elif event.get("key") == "print":
            with_answers = self.offers_answers and event["value"] == "answers"
            self.reply["print"] = quiz_page([card.question for card in self.cards], with_answers)
        else:
            return super().respond(event)
        return True

    def _go_to(self, index: int) -> None:
        self.index = index
        self.turn_to(self.cards[index])

    def describe(self) -> View:
        view, total = super().describe(), len(self.cards)
        finished = [bool(card.solved or card.verdict.right) for card in self.cards]
        view.name = f"Question {self.index + 1} of {total}"
        view.title = f"{view.name} · {sum(finished)} finished"
        places = [
            Control("go", f"{n + 1} ✓" if done else str(n + 1), str(n), pressed=n == self.index)
            for n, done in enumerate(finished)
        ]
        if finished[self.index] and self.index + 1 < total:
            places.insert(0, Control("next", "Next question", str(self.index + 1), "main"))
        printing = [Control("print", "Print", "questions")]
        if self.offers_answers:
            printing.append(Control("print", "Print with answers", "answers"))
        going = Group("Go to question", places, label_shown=True)
        view.groups = [*view.groups, going, Group("On paper", printing, label_shown=True)]
        return view

    def still(self) -> Picture:
        return question_still(f"Question 1 of {len(self.cards)}", self.cards[0].question)
