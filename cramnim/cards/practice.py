"""One puzzle after another."""

from cramnim.cards.answering import MoveCard
from cramnim.cards.card import Card, Control, Group, View
from cramnim.cards.picking import Picker
from cramnim.questions.base import NOT_ANSWERED, TIERS
from cramnim.questions.puzzles import puzzle, read_topic
from cramnim.text.reading import read_choice, read_number


def practise(topic: str = "nim", *, tier: str = "core", seed: int = 1) -> Card:
    """Endless puzzles on "nim", "misere-nim" or "cram". `seed` is the first puzzle's number."""
    tier = read_choice(tier, TIERS, "tier")
    return Practice(read_topic(topic), tier, read_number(seed, "The seed"))


class Practice(MoveCard):
    def __init__(self, topic: str, tier: str, seed: int) -> None:
        self.topic, self.seed, self.streak, self.counted = topic, seed, 0, False
        super().__init__(puzzle(topic, tier, seed), saved=False)

    @property
    def heading(self) -> str:
        return f"Puzzle {self.seed}"

    def submit(self, answer: object) -> None:
        super().submit(answer)
        if not self.counted:
            self.streak, self.counted = (self.streak + 1 if self.verdict.right else 0), True

    def on_next(self, _: str) -> None:
        self.seed += 1
        self.on_tier(self.question.tier)

    def on_tier(self, tier: str) -> None:
        self.question, self.picker = puzzle(self.topic, tier, self.seed), Picker()
        self.verdict, self.answer, self.shown, self.counted = NOT_ANSWERED, None, False, False
        self.hints_shown = self.misses = 0

    def describe(self) -> View:
        view = super().describe()
        view.title += f" · right first time: {self.streak} in a row"
        view.epoch = len(TIERS) * self.seed + TIERS.index(self.question.tier)
        more = Control("next", "Next puzzle", kind="main" if self.verdict.right else "button")
        tiers = [Control("tier", t.capitalize(), t, pressed=t == self.question.tier) for t in TIERS]
        view.groups = [*view.groups, Group("Puzzles", [more, *tiers])]
        return view
