"""One puzzle after another."""

from dataclasses import replace
from typing import Any

from cramnim.cards.answer_controls import ask
from cramnim.cards.card import Event, Holder
from cramnim.cards.question_card import QuestionCard, question_still
from cramnim.cards.view import Control, Group, Setting, View
from cramnim.pictures.shapes import Picture
from cramnim.questions import record
from cramnim.questions.base import TIERS
from cramnim.questions.puzzles import TOPICS, puzzle, read_topic
from cramnim.questions.work import Work
from cramnim.text.reading import read_choice, read_number


def practise(topic: str | None = None, *, tier: str | None = None, seed: int = 1) -> "Practice":
    """Endless puzzles on a topic such as "nim" or "mex". `seed` is the first puzzle's number.

    It carries on from the pupil's last puzzle and, unless `tier` is given, in the same tier.
    With no topic it has a menu of them, and starts on the last one practised, or else on Nim.
    """
    if tier is not None:
        tier = read_choice(tier, TIERS, "tier")
    if topic is None:
        return AnyPractice("nim", tier, read_number(seed, "The seed"))
    return Practice(read_topic(topic), tier, read_number(seed, "The seed"))


def first_tries(work: Work, id_: str, tier: str) -> dict[int, bool]:
    """Whether each puzzle tried in a tier was right first time, in the order tried."""
    results: dict[int, bool] = {}
    for entry in work.of(id_, "practice"):
        if entry["tier"] == tier:
            results.setdefault(entry["puzzle"], entry["right"])
    return results


class Practice(Holder):
    """Only the first try at each puzzle is kept, and each tier has a streak of its own."""

    inner: QuestionCard[Any]

    def __init__(self, topic: str, tier: str | None, seed: int) -> None:
        self.topic = self.given_topic = topic
        self.given_tier, self.first_number = tier, seed
        super().__init__()

    @property
    def id(self) -> str:
        """What this topic's puzzles are saved under."""
        return f"practice-{self.topic}"

    def look(self) -> None:
        self.record = record.current()
        entries = self.record.read().of(self.id, "practice")
        tiers = [entry["tier"] for entry in entries if entry["tier"] in TIERS]
        self._take_up(self.given_tier or (tiers[-1] if tiers else "core"))

    def respond(self, event: Event) -> bool:
        if event.get("key") == "tier":
            self._take_up(event["value"])
        elif event.get("key") == "next":
            self._set_puzzle(self.number + 1)
        else:
            super().respond(event)
            self._save_first_try()
        return True

    def _take_up(self, tier: str) -> None:
        self.tier, self.results = tier, first_tries(self.record.read(), self.id, tier)
        self._set_puzzle(max([self.first_number, *(number + 1 for number in self.results)]))

    def _set_puzzle(self, number: int) -> None:
        self.number = number
        self.turn_to(self._card_for(self.tier, number))

    def _card_for(self, tier: str, number: int) -> QuestionCard[Any]:
        card = ask(replace(puzzle(self.topic, tier, number), id=self.id))
        assert isinstance(card, QuestionCard)
        card.saving = False
        return card

    def _save_first_try(self) -> None:
        card = self.inner
        if (card.solved or card.misses) and self.number not in self.results:
            self.results[self.number] = card.solved
            tried = {"tier": self.tier, "puzzle": self.number, "answer": card.last_saved}
            self.record.add("practice", self.id, **tried, right=card.solved)

    @property
    def streak(self) -> int:
        """How many of the latest puzzles in this tier were right first time."""
        streak = 0
        for right in self.results.values():
            streak = streak + 1 if right else 0
        return streak

    @property
    def heading(self) -> str:
        """The puzzle's name, which is its number."""
        return f"Puzzle {self.number}"

    def describe(self) -> View:
        view = super().describe()
        view.name = self.heading
        done = f"{len(self.results)} done"
        view.title = f"{self.heading} · {done} · right first time: {self.streak} in a row"
        more = Control("next", "Next puzzle", kind="main" if self.inner.verdict.right else "button")
        tiers = [Control("tier", t.capitalize(), t, pressed=t == self.tier) for t in TIERS]
        view.groups = [*view.groups, Group("Puzzles", [more, *tiers])]
        return view

    def still(self) -> Picture:
        first = puzzle(self.given_topic, self.given_tier or "core", self.first_number)
        return question_still(f"Puzzle {self.first_number}", first)


class AnyPractice(Practice):
    """With a menu of topics, so that a pupil who knows no Python can find their homework."""

    chosen = ""  # from the menu

    def look(self) -> None:
        self.topic = self.chosen or _last_topic(record.current().read()) or self.given_topic
        super().look()

    def on_set(self, _: str, topic: Any) -> None:
        self.chosen = read_topic(topic)
        self.look()

    def describe(self) -> View:
        view = super().describe()
        view.settings = [[Setting("menu", "topic", "Topic", self.topic, list(TOPICS))]]
        return view


def _last_topic(work: Work) -> str:
    for entry in reversed(work.entries):
        topic: str = entry.id.removeprefix("practice-")
        if entry.kind == "practice" and topic in TOPICS:
            return topic
    return ""
