"""A pupil's answers, as a page to print and hand in."""

from html import escape

from cramnim.cards.card import Card, Control, Group, View, stand_in
from cramnim.pictures.shapes import Picture
from cramnim.questions import Predict, WriteProof, answers, bank
from cramnim.questions.base import Question
from cramnim.text.reading import read_number
from cramnim.text.words import counted, listed


def my_answers(lesson: int | str | None = None) -> Card:
    """Your answers to one lesson, or to every lesson that you have begun."""
    if lesson is None:
        return Summary("")
    number = f"{read_number(lesson, 'The lesson number'):02}"
    bank.find(f"{number}-1")
    return Summary(number)


class Summary(Card):
    def __init__(self, lesson: str) -> None:
        self.lesson = lesson
        self.title = f"My answers to lesson {lesson}" if lesson else "My answers"
        super().__init__()

    def on_update(self, _: str) -> None:
        """Drawing the card again reads the file again."""

    def describe(self) -> View:
        saved = answers.attempts()
        begun = [n for n in bank.lessons() if any(id_.startswith(f"{n}-") for id_ in saved)]
        questions: dict[str, Question | None] = {}
        for lesson in [self.lesson] if self.lesson else begun:
            questions |= bank.lesson_questions(lesson)
        if not self.lesson:
            questions |= dict.fromkeys(id_ for id_ in saved if id_ not in questions)
        rows = [_row(id_, question, saved.get(id_, [])) for id_, question in questions.items()]
        done = sum(any(attempt.right for attempt in saved.get(id_, [])) for id_ in questions)
        view = View("tool", self.title, self.title)
        view.status = f"{done} of {counted(len(rows), 'question')} finished."
        if damaged := answers.damaged_copies():
            names = listed(path.name for path in damaged)
            view.notes = [f"A damaged answers file was kept as {names}. All we could read is here."]
        controls = [
            Control("update", "Your name", kind="field"),
            Control("update", "Update", kind="main"),
            Control("update", "Print", f"{self.title}:", "print"),
        ]
        view.groups = [Group("Summary", controls)]
        if any(id_ in saved for id_ in questions):
            head = "<tr><th>Number</th><th>Question</th><th>My answer</th><th>Result</th></tr>"
            view.html = f"<table>{head}{''.join(rows)}</table>"
        return view

    def still(self) -> Picture:
        return stand_in("", None, "see them", self.title)


def _row(id_: str, question: Question | None, attempts: list[answers.Attempt]) -> str:
    prompt = question.prompt if question else attempts[-1].question
    answer, result = "", "not answered yet"
    if attempts:
        best = next((attempt for attempt in reversed(attempts) if attempt.right), attempts[-1])
        answer = question.in_words(best.answer) if question else str(best.answer)
        result = {True: "right", False: "not right yet", None: "begun"}[best.right]
        if best.right and isinstance(question, Predict | WriteProof):
            result = "done"
        if misses := sum(attempt.right is False for attempt in attempts):
            result += f", {counted(misses, 'wrong try', 'wrong tries')}"
        result += ", saw the answer" * best.shown
    cells = id_.replace("-", "\u2011"), prompt, answer, result
    return f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in cells)}</tr>"
