"""One puzzle after another."""

from typing import Any

from cramnim.cards.answering import MoveCard
from cramnim.cards.picking import Picker
from cramnim.cards.question import question_still
from cramnim.cards.view import Control, Group, View
from cramnim.pictures.shapes import Picture
from cramnim.questions.base import TIERS
from cramnim.questions.outcomes import outcome_of
from cramnim.questions.puzzles import puzzle, read_topic
from cramnim.questions.work import Work
from cramnim.text.reading import read_choice, read_number


def practise(topic: str = "nim", *, tier: str | None = None, seed: int = 1) -> "Practice":
    """Endless puzzles on "nim", "misere-nim" or "cram". `seed` is the first puzzle's number.

    It carries on from the pupil's last puzzle and, unless `tier` is given, in the same tier.
    """
    if tier is not None:
        tier = read_choice(tier, TIERS, "tier")
    return Practice(read_topic(topic), tier, read_number(seed, "The seed"))


def first_tries(work: Work, id_: str, tier: str) -> dict[int, bool]:
    """Whether each puzzle tried in a tier was right first time, in the order tried."""
    results: dict[int, bool] = {}
    for entry in work.of(id_, "practice"):
        if entry["tier"] == tier:
            results.setdefault(entry["puzzle"], entry["right"])
    return results


class Practice(MoveCard):
    """Only the first try at each puzzle is kept, and each tier has a streak of its own."""

    def __init__(self, topic: str, tier: str | None, seed: int) -> None:
        self.topic, self.given_tier, self.first_number = topic, tier, seed
        self.first_puzzle = puzzle(topic, tier or "core", seed)
        self.epoch = 0
        super().__init__(self.first_puzzle)

    def restore(self, work: Work) -> None:
        self.id = f"practice-{self.topic}"
        tiers = [entry["tier"] for entry in work.of(self.id, "practice") if entry["tier"] in TIERS]
        self.on_tier(self.given_tier or (tiers[-1] if tiers else "core"))

    def on_tier(self, tier: str) -> None:
        self.results = first_tries(self.record.read(), self.id, tier)
        latest = max((n for n in self.results if n >= self.first_number), default=None)
        self._set_puzzle(tier, self.first_number if latest is None else latest + 1)

    def on_next(self, _: str) -> None:
        self._set_puzzle(self.question.tier, self.number + 1)

    def _set_puzzle(self, tier: str, number: int) -> None:
        self.number = number
        self.question, self.picker = puzzle(self.topic, tier, self.number), Picker()
        self.take_up(outcome_of(Work(), self.id))
        self.epoch += 1

    def save(self, kind: str, **details: Any) -> None:
        if kind == "answer" and self.number not in self.results:
            right = self.results[self.number] = details["right"]
            super().save("practice", tier=self.question.tier, puzzle=self.number, right=right)

    @property
    def streak(self) -> int:
        streak = 0
        for right in self.results.values():
            streak = streak + 1 if right else 0
        return streak

    @property
    def heading(self) -> str:
        return f"Puzzle {self.number}"

    def describe(self) -> View:
        view = super().describe()
        view.title += f" · right first time: {self.streak} in a row"
        view.epoch = self.epoch
        more = Control("next", "Next puzzle", kind="main" if self.verdict.right else "button")
        tiers = [Control("tier", t.capitalize(), t, pressed=t == self.question.tier) for t in TIERS]
        view.groups = [*view.groups, Group("Puzzles", [more, *tiers])]
        return view

    def still(self) -> Picture:
        return question_still(f"Puzzle {self.first_number}", self.first_puzzle)
