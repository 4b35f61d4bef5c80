"""What every question's card does: marking, hints in stages, and saving the answer."""

import hashlib
from contextlib import suppress
from itertools import islice
from typing import Any, Generic, TypeVar

from cramnim.cards.card import Card, Control, Group, Tone, View, stand_in
from cramnim.errors import CramnimError
from cramnim.pictures.shapes import Picture
from cramnim.questions import answers
from cramnim.questions.base import NOT_ANSWERED, Question, Verdict
from cramnim.text.words import ending

MISSES_BEFORE_ANSWER = 2

Q = TypeVar("Q", bound=Question)


def tone_of(verdict: Verdict) -> Tone:
    return "plain" if verdict.right is None else "good" if verdict.right else "bad"


def saved_id(question: Question) -> str:
    """A teacher's question with no id is known by what it asks."""
    if question.id:
        return question.id
    picture = question.picture()
    asked = f"{type(question).__name__} {question.prompt} {getattr(question, 'misere', '')}"
    asked += picture.description if picture else ""
    return f"own-{hashlib.sha256(asked.encode()).hexdigest()[:8]}"


class QuestionCard(Card, Generic[Q]):
    def __init__(self, question: Q, *, saved: bool = True) -> None:
        self.question, self.saved = question, saved
        self.id = saved_id(question)
        self.answer: Any = None
        self.verdict, self.hints_shown, self.misses, self.shown = NOT_ANSWERED, 0, 0, False
        if saved and (earlier := answers.attempts().get(self.id)):
            self.misses = sum(attempt.right is False for attempt in earlier)
            self.shown = any(attempt.shown for attempt in earlier)
            with suppress(CramnimError, TypeError):  # it answered another question of this id
                self.restore(earlier)
        super().__init__()

    def restore(self, earlier: list[answers.Attempt]) -> None:
        self.verdict, self.answer = self.question.mark(earlier[-1].answer), earlier[-1].answer

    def inputs(self, view: View) -> None:
        """Add the controls with which this kind of question is answered."""
        raise NotImplementedError

    def submit(self, answer: Any) -> None:
        self.verdict, self.answer = self.question.mark(answer), answer
        self.record(answer)

    def record(self, answer: Any) -> None:
        self.misses += self.verdict.right is False
        if self.saved and self.verdict is not NOT_ANSWERED:
            right, prompt = self.verdict.right, self.question.prompt
            try:
                answers.save(answers.Attempt(self.id, prompt, answer, right, self.shown))
            except CramnimError as error:
                raise CramnimError(f"{self.verdict.reply}\n{error}") from None

    def on_hint(self, _: str) -> None:
        self.hints_shown += 1

    def on_show(self, _: str) -> None:
        self.shown = True

    def describe(self) -> View:
        question, verdict = self.question, self.verdict
        view = View("question", self.heading, self.heading, self._tag, question.prompt)
        view.picture, view.tone = question.picture(), tone_of(verdict)
        view.status = "Not quite. " * (verdict.right is False) + verdict.reply
        if verdict is NOT_ANSWERED and self.answer is None:
            view.status = ""
        self.inputs(view)
        if verdict.right:
            return view
        hints = list(islice(question.all_hints(), self.hints_shown + 1))
        notes = [f"Hint {n}: {hint}" for n, hint in enumerate(hints[: self.hints_shown], 1)]
        view.notes = [*view.notes, *notes]
        if len(hints) > self.hints_shown:
            label = "Another hint" if self.hints_shown else "Hint"
            view.groups = [*view.groups, Group("Help", [Control("hint", label)])]
        elif self.shown:
            view.notes = [*view.notes, f"Answer: {question.solution()}"]
        elif self.misses >= MISSES_BEFORE_ANSWER:
            view.groups = [*view.groups, Group("Help", [Control("show", "Show the answer")])]
        return view

    @property
    def heading(self) -> str:
        return f"Question {self.question.id}".strip()

    @property
    def _tag(self) -> str:
        misere = getattr(self.question, "misere", None)
        tier = f"{self.question.tier.capitalize()}."
        if misere is None or ending(misere) in self.question.prompt:
            return tier
        return f"{tier} {ending(misere)}"

    def still(self) -> Picture:
        question = self.question
        return stand_in(
            question.prompt, question.picture(), "answer", f"{self.heading}. {self._tag}"
        )
