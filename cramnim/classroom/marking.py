"""Marking a class's answers again. What a file says of itself is not believed."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from time import monotonic
from typing import Any

from cramnim.errors import CramnimError
from cramnim.games.position import options_of
from cramnim.questions import Predict, WriteFunction, WriteProof, bank
from cramnim.questions.base import TIERS, Question
from cramnim.questions.outcomes import Outcome, outcome_of
from cramnim.questions.puzzles import TOPICS, puzzle
from cramnim.questions.work import Entry, Work
from cramnim.theory.values import grundy, is_safe

SECONDS_FOR_OWN_QUESTION, SECONDS_FOR_OWN_QUESTIONS = 5, 20
MOST_PUZZLES = 200  # the latest of each pupil's, in each topic

_UNREADABLE = ValueError, TypeError, RecursionError


class Status(StrEnum):
    """How one pupil did on one question, in the words of the mark book."""

    FIRST_TIME = "right first time"
    HELPED = "right after help"
    SAW = "saw the answer"
    STUCK = "stuck"
    UNMARKED = "done, not marked"
    NOT_TRIED = "not tried"


@dataclass(frozen=True)
class Result:
    """`wrong` holds the answers that the engine found wrong. `disputed`: the file disagreed."""

    status: Status
    outcome: Outcome
    wrong: list[Any]
    disputed: bool


class Marker:
    """Marks one question for everybody, each different answer once."""

    def __init__(self, id_: str, question: Question | None) -> None:
        self.id, self.question = id_, question
        self._verdicts: dict[str, bool | None] = {}

    @property
    def can_mark(self) -> bool:
        """A prediction has no wrong answer, a proof needs a reader, and code is never run."""
        unmarkable = Predict | WriteProof | WriteFunction
        return self.question is not None and not isinstance(self.question, unmarkable)

    def is_right(self, answer: Any) -> bool | None:
        """None if it is unfinished. An answer that cannot be read raises CramnimError."""
        if not self.question or not self.can_mark:
            raise CramnimError("The engine does not mark this question.")
        try:
            key = json.dumps(answer)
            if key not in self._verdicts:
                self._verdicts[key] = self.question.mark(answer).right
        except _UNREADABLE:
            raise CramnimError("That does not answer this question.") from None
        return self._verdicts[key]

    def result(self, work: Work) -> Result:
        """One pupil's result, with each of their answers marked afresh."""
        entries = work.by_id.get(self.id, [])
        again = Work()
        again.by_id[self.id] = [self._marked(entry) for entry in entries]
        outcome = outcome_of(again, self.id, self.question)
        marked = [attempt for attempt in outcome.attempts if attempt["marked"]]
        return Result(
            self._status(outcome),
            outcome,
            wrong=[attempt.get("answer") for attempt in marked if attempt["right"] is False],
            disputed=any(attempt["claimed"] and not attempt["right"] for attempt in marked),
        )

    def _marked(self, entry: Entry) -> Entry:
        if entry.kind != "answer":
            return entry
        claimed = entry.details.get("right")
        details = entry.details | {"claimed": claimed, "right": claimed, "marked": False}
        with suppress(CramnimError):
            details |= {"right": self.is_right(details.get("answer")), "marked": True}
        return entry._replace(details=details)

    def _status(self, outcome: Outcome) -> Status:
        if outcome.saw_answer:
            return Status.SAW
        if outcome.finished and outcome.attempts[-1]["marked"]:
            return Status.HELPED if outcome.wrong_tries or outcome.hints else Status.FIRST_TIME
        written = any(writing["text"].strip() for writing in outcome.writings)
        if outcome.finished or written:
            return Status.UNMARKED
        return Status.STUCK if outcome.begun else Status.NOT_TRIED


def own_questions(definitions: dict[str, Counter[str]]) -> dict[str, Question]:
    """A teacher's questions, each as most of the files give it, if it can be solved in time."""
    questions, deadline = {}, monotonic() + SECONDS_FOR_OWN_QUESTIONS
    for id_, texts in sorted(definitions.items(), key=lambda item: -item[1].total()):
        if texts and monotonic() < deadline:
            with suppress(*_UNREADABLE):
                question = bank.read_question(texts.most_common(1)[0][0])
                if isinstance(question, Question):
                    _solve(question, min(deadline, monotonic() + SECONDS_FOR_OWN_QUESTION))
                    questions[id_] = question
    return questions


def _solve(question: Question, deadline: float) -> None:
    """Do now, against the clock, the searches that marking would do with no hurry."""

    def time_left() -> float:
        if monotonic() >= deadline:
            raise CramnimError("That question takes too long to solve.")
        return max(deadline - monotonic(), 0.01)

    question.picture()  # refuses what is too large to draw
    misere = getattr(question, "misere", None)
    if misere is None:
        return  # its positions are only illustrations
    for position in question.positions_asked():
        grundy(position, misere=misere, time_limit=time_left())
        for _, option in options_of(position):
            is_safe(option, misere=misere, time_limit=time_left())


def practice_in(work: Work) -> dict[str, list[bool]]:
    """For each topic practised, whether each puzzle was right first time."""
    results = {}
    for topic in TOPICS:
        if first_tries := _first_tries(work.of(f"practice-{topic}", "practice")):
            latest = list(first_tries.items())[-MOST_PUZZLES:]
            results[topic] = [_solves(answer, topic, *which) for which, answer in latest]
    return results


def _first_tries(tries: Iterable[dict[str, Any]]) -> dict[tuple[str, int], Any]:
    answers: dict[tuple[str, int], Any] = {}
    for tried in tries:
        if tried["tier"] in TIERS:
            answers.setdefault((tried["tier"], tried["puzzle"]), tried.get("answer"))
    return answers


def _solves(answer: Any, topic: str, tier: str, number: int) -> bool:
    try:
        return bool(_puzzle_marker(topic, tier, number).is_right(answer))
    except CramnimError:
        return False


@lru_cache(maxsize=4096)
def _puzzle_marker(topic: str, tier: str, number: int) -> Marker:
    return Marker("", puzzle(topic, tier, number))
