"""How far a pupil is through each lesson, and where a lesson waits for them."""

from collections.abc import Sequence
from typing import TypedDict

from cramnim.questions import bank, record
from cramnim.questions.base import Question
from cramnim.questions.choices import Predict
from cramnim.questions.outcomes import outcome_of
from cramnim.questions.proofs import WriteProof
from cramnim.questions.work import Work

START_PAGE = "00"


class Progress(TypedDict):
    """One lesson. `done` and `core` count core questions, and the rest are question ids."""

    done: int
    core: int
    begun: bool
    waiting_at: str  # all that follows this question is folded away, if the notebook has it
    last: str  # the question that was touched last
    time: str  # and when
    everything: bool  # the pupil has asked for the whole lesson at once


def lesson_progress(lesson: str, work: Work, asked: Sequence[str] = ()) -> Progress:
    """A question holds back what follows until it, or a later one, is attempted or skipped.

    `asked` lists the questions of some other copy of the lesson, in place of today's.
    """
    questions = bank.lesson_questions(lesson)
    ever_asked = questions | bank.retired_questions(lesson)
    if asked:
        questions = {id_: ever_asked[id_] for id_ in asked if id_ in ever_asked}
    outcomes = {id_: outcome_of(work, id_, question) for id_, question in questions.items()}
    waiting_at = ""
    for id_, question in reversed(questions.items()):
        outcome = outcomes[id_]
        compared = isinstance(question, WriteProof) and outcome.attempts
        if outcome.finished or outcome.wrong_tries or compared or work.of(id_, "skip"):
            break
        if _holds_back(question) and lesson != START_PAGE:
            waiting_at = id_
    core = [outcomes[id_] for id_, question in questions.items() if question.tier == "core"]
    touched = [entry for entry in work.entries if entry.id in ever_asked]
    unfoldings = work.of(lesson, "unfold")
    return Progress(
        done=sum(outcome.finished for outcome in core),
        core=len(core),
        begun=bool(touched),
        waiting_at=waiting_at,
        last=touched[-1].id if touched else "",
        time=touched[-1].time if touched else "",
        everything=bool(unfoldings and unfoldings[-1]["everything"]),
    )


def course_progress(open_lesson: str = "", asked: Sequence[str] = ()) -> dict[str, Progress]:
    """The current pupil's progress in every lesson, by its number, as in "04".

    `asked` lists the questions in their copy of `open_lesson`.
    """
    work = record.current().read()
    return {
        lesson: lesson_progress(lesson, work, asked if lesson == open_lesson else ())
        for lesson in bank.lessons()
    }


def skip(id_: str) -> None:
    """Let the lesson go on past a question."""
    record.current().add("skip", id_)


def show_everything(lesson: str, everything: bool) -> None:
    """Unfold a whole lesson, or go back to taking it in steps."""
    record.current().add("unfold", lesson, everything=everything)


def _holds_back(question: Question) -> bool:
    return question.tier == "core" or isinstance(question, Predict)
