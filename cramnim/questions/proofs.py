"""Proofs that the reader takes part in."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from cramnim.errors import CramnimError
from cramnim.questions.base import NOT_ANSWERED, Question, Verdict, shuffled
from cramnim.questions.choices import pick
from cramnim.text.reading import read_number


@dataclass
class OrderSteps(Question):
    """Build a proof one step at a time. The answer is the list of steps chosen.

    `steps` maps each step, in a right order, to the reason that it cannot come sooner. A step
    needs all those before it, unless `needs` lists the ones that it does need (counting from 1).
    `wrong` maps statements that belong nowhere in the proof to the reason.
    """

    prompt: str = field()
    steps: Mapping[str, str] = field()
    _: KW_ONLY
    needs: Mapping[int, Sequence[int]] = field(default_factory=dict)
    wrong: Mapping[str, str] = field(default_factory=dict)

    @property
    def choices(self) -> list[str]:
        mixed = shuffled([*self.steps, *self.wrong])
        return mixed[::-1] if [s for s in mixed if s in self.steps] == list(self.steps) else mixed

    def _mark(self, answer: Any) -> Verdict:
        order, done = list(self.steps), set[int]()
        for step in (pick(given, self.choices) for given in answer):
            if step in self.wrong:
                return Verdict(False, self.wrong[step])
            number = order.index(step) + 1
            if not done.issuperset(self.needs.get(number, range(1, number))):
                return Verdict(False, self.steps[step])
            done.add(number)
        if len(done) == len(order):
            return Verdict(True, "That is a complete proof.")
        return Verdict(None, "Good. What comes next?") if done else NOT_ANSWERED

    def right_answer(self) -> list[str]:
        return list(self.steps)

    def in_words(self, answer: Any) -> str:
        return "\n".join(f"{number}. {step}" for number, step in enumerate(answer, 1))

    def solution(self) -> str:
        return self.in_words(self.steps)


@dataclass
class FaultyStep(Question):
    """`steps` maps each step to why it is sound or, for step number `faulty`, why it is not."""

    prompt: str = field()
    steps: Mapping[str, str] = field()
    faulty: int = field()

    def _mark(self, answer: Any) -> Verdict:
        number = read_number(answer, "The step's number", least=1)
        if number > len(self.steps):
            raise CramnimError(f"There is no step {number}, so pick from 1 to {len(self.steps)}.")
        right, reason = number == self.faulty, list(self.steps.values())[number - 1]
        return Verdict(right, f"Yes. {reason}" if right else reason)

    def right_answer(self) -> int:
        return self.faulty

    def in_words(self, answer: Any) -> str:
        return f"Step {answer}"

    def solution(self) -> str:
        return f"Step {self.faulty}. {list(self.steps.values())[self.faulty - 1]}"


@dataclass
class WriteProof(Question):
    """The reader writes a proof, then sees the `model` and ticks off the `checklist`.

    The answer is the list of points ticked. The engine cannot read a proof, and says so.
    """

    prompt: str = field()
    model: str = field()
    checklist: Sequence[str] = field()

    def _mark(self, answer: Any) -> Verdict:
        missing = set(self.checklist) - {pick(point, self.checklist) for point in answer}
        if missing:
            return Verdict(
                None, "Tick each point that your proof makes, and add any that it lacks."
            )
        return Verdict(True, "By your own check, your proof makes every point.")

    def right_answer(self) -> list[str]:
        return list(self.checklist)

    def in_words(self, answer: Any) -> str:
        return f"Self-checked: {len(answer)} of {len(self.checklist)} points"

    def solution(self) -> str:
        return self.model
