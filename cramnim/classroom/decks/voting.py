"""Questions put to a class: a count of hands, and then the answer."""

from html import escape
from string import ascii_uppercase
from typing import Any, Literal

from cramnim.cards.answer_controls import MoveCard
from cramnim.cards.card import Event
from cramnim.cards.question_card import QuestionCard, question_view
from cramnim.cards.view import Control, Group, View
from cramnim.classroom.decks.scripts import Line, Script
from cramnim.classroom.decks.slides import Slide, latest_lines
from cramnim.errors import CramnimError
from cramnim.questions.base import Question, Verdict
from cramnim.questions.forms import Form
from cramnim.questions.labels import Labelling

MOST_SUGGESTIONS, LONGEST_SUGGESTION = 13, 40  # 3-4-5 has 12 moves, or there may be none
_MOST_ROWS = 4
_HOW_FAR = "Finished", "Part way", "Stuck"


def question_slide(script: Script, card: QuestionCard[Any]) -> Slide:
    """A vote if the answer is short, and otherwise a count of who has finished."""
    if card.question.form().name in ("label", "order", "write"):
        return WorkingSlide(script, card)
    return VoteSlide(script, card)


class HandsSlide(Slide):
    """`hands` counts the pupils who go with each answer. The reveal is step 1."""

    def __init__(self, script: Script, card: QuestionCard[Any], answers: list[str]) -> None:
        self.card = card
        self.question: Question = card.question
        self.form: Form = self.question.form()
        self.hands = dict.fromkeys(answers, 0)
        super().__init__(script)

    def next_label(self) -> str:
        return "Reveal →" if self.step == 0 else super().next_label()

    def on_hands(self, change: str) -> None:
        """Count some hands in or out: "+5 2" is five more for the third answer."""
        more, place = map(int, change.split())
        answer = list(self.hands)[place]
        self.hands[answer] = max(0, self.hands[answer] + more)

    def counters(self, labels: list[str], kind: Literal["hands", "tally"]) -> list[Group]:
        """Each answer's count, with buttons to change it: a row each, or as a compact tally."""
        groups = []
        for place, (label, count) in enumerate(zip(labels, self.hands.values(), strict=True)):
            controls = [
                Control("hands", "−", f"-1 {place}", "step", disabled=count == 0),
                Control("", str(count), kind="reading"),
                Control("hands", "+", f"+1 {place}", "step"),
                Control("hands", "+5", f"+5 {place}", "step"),
            ]
            groups.append(Group(label, controls, kind, label_shown=True))
        return groups

    def asking(self) -> View:
        """The question alone. One with no id is the plan's, and takes the slide's heading."""
        view = question_view(self.question)
        if not self.question.id:
            view.title = self.script.heading
        return view

    def answer_in_full(self, answer: str) -> str:
        """An answer, followed by the lesson's explanation of it."""
        return f"{answer}\n{self.question.explanation}".strip()


class VoteSlide(HandsSlide):
    """The class votes on the choices, or on answers that it suggests. Nothing is marked until
    the reveal, and each later step refutes a wrong answer that somebody held."""

    def __init__(self, script: Script, card: QuestionCard[Any]) -> None:
        self.verdicts: dict[str, Verdict] = {}
        self.suggestions_made = 0
        super().__init__(script, card, list(card.question.form().choices))

    @property
    def last_step(self) -> int:
        return 1 + len(self._mistakes())

    def lines(self) -> list[Line]:
        """What leads in to the question makes way for its answer."""
        return self.script.lines if self.step == 0 else []

    def _verdict(self, answer: str) -> Verdict:
        if answer not in self.verdicts:
            self.verdicts[answer] = self.question.mark(answer)
        return self.verdicts[answer]

    def _mistakes(self) -> list[str]:
        held = [answer for answer, count in self.hands.items() if count]
        wrong = [answer for answer in held if self._verdict(answer).right is False]
        return sorted(wrong, key=lambda answer: -self.hands[answer])

    def on_answer(self, text: str) -> None:
        """Add an answer that somebody has suggested, or one more hand for it."""
        answer = " ".join(text.split())
        if not answer:
            return
        if len(answer) > LONGEST_SUGGESTION:
            raise CramnimError(f"There is room for {LONGEST_SUGGESTION} letters, so shorten it.")
        self._verdict(answer)  # one that cannot be read is refused now, and not at the reveal
        if answer not in self.hands:
            self.hands = {other: count for other, count in self.hands.items() if count}
        if answer not in self.hands and len(self.hands) == MOST_SUGGESTIONS:
            raise CramnimError("There is no room for more, so count one down to 0 first.")
        self.hands[answer] = self.hands.get(answer, 0) + 1
        self.suggestions_made += 1

    def on_pick(self, keys: list[str]) -> None:
        if isinstance(self.card, MoveCard):
            self.on_answer(self.card.move_picked(keys))

    def describe(self) -> View:
        view = self.asking()
        labels = [self._label(answer) for answer in self.hands]
        has_room = self.form.choices or len(labels) <= _MOST_ROWS
        view.groups = self.counters(labels, "hands" if has_room else "tally")
        if self.step == 0:
            self._invite_suggestions(view)
        elif refuted := self._mistakes()[: self.step - 1]:
            verdict = self._verdict(refuted[-1])
            view.status, view.tone = f"Why not {self._name(refuted[-1])}? {verdict.reply}", "bad"
            view.picture = verdict.picture or view.picture
        else:
            self._reveal(view)
        return view

    def _invite_suggestions(self, view: View) -> None:
        if isinstance(self.card, MoveCard):
            self.card.offer_moves(view)
            view.caption = f"To suggest a move: {view.caption}"
            view.groups = [*view.groups, Group("Suggest", [self.card.no_move])]
        elif not self.form.choices:
            field = Control("answer", "An answer from the class", kind="field")
            field.revision = self.suggestions_made  # which empties it
            view.groups = [*view.groups, Group("Suggest", [field, Control("answer", "Add")])]

    def _reveal(self, view: View) -> None:
        scheme = self.question.mark_scheme()
        view.picture, view.caption = scheme.picture or view.picture, scheme.caption
        if self.form.name == "predict":
            view.status = scheme.working
        elif self.form.choices:
            letter = self._name(str(self.question.right_answer()))
            view.status = self.answer_in_full(f"Answer: {letter}. {scheme.working}".strip())
        else:
            view.status = self.answer_in_full(f"Answer: {scheme.answer}")
        view.tone = "good"

    def _name(self, answer: str) -> str:
        """What to call an answer aloud: a choice goes by its letter, or a step by its number."""
        if answer not in self.form.choices:
            return self.question.in_words(answer)
        words = self.form.choices[answer]
        if words != answer:
            return words.partition(".")[0]
        return ascii_uppercase[list(self.form.choices).index(answer)]

    def _label(self, answer: str) -> str:
        label = self._name(answer)
        if words := self.form.choices.get(answer):
            label = f"{label}. {words}" if words == answer else words
        revealed = self.step > 0 and self.form.name != "predict"
        return f"★ {label}" if revealed and self._verdict(answer).right else label


class WorkingSlide(HandsSlide):
    """A longer task. Labels can be filled in together, and a proof comes a line at a time."""

    def __init__(self, script: Script, card: QuestionCard[Any]) -> None:
        self.proof: list[str] = []
        if card.question.form().name != "label":
            self.proof = [line for line in card.question.solution().splitlines() if line]
        super().__init__(script, card, list(_HOW_FAR))

    @property
    def last_step(self) -> int:
        return max(1, len(self.proof))

    def respond(self, event: Event) -> bool:
        if event.get("key") == "hands":
            return super().respond(event)
        return self.card.respond(event)

    def lines(self) -> list[Line]:
        if self.step and self.proof:
            return latest_lines(self.proof[: self.step])
        statements = zip(ascii_uppercase, self.form.choices.values(), strict=False)
        return [Line("item", [f"{letter}. {escape(text)}"]) for letter, text in statements]

    def describe(self) -> View:
        view = self.asking()
        if self.step == 0:
            if self.form.name == "label":
                view = self.card.describe()
            view.groups = [*view.groups, *self.counters(list(_HOW_FAR), "tally")]
            return view
        if isinstance(self.question, Labelling):
            view.picture = self.question.labelled_picture(self.question.right_answer())
        if self.step == self.last_step:
            view.status, view.tone = self.question.explanation, "good"
        return view
