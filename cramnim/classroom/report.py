"""How a class has got on, as data. page.py and mark_book.py set it out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cramnim.classroom.handed_in import File, HandedIn, sort_through
from cramnim.classroom.marking import Marker, Result, Status, own_questions, practice_in
from cramnim.classroom.pupils import Pupil, pupils_of
from cramnim.errors import CramnimError, quoted
from cramnim.questions import bank
from cramnim.questions.base import Question
from cramnim.questions.puzzles import TOPICS
from cramnim.questions.work import Work
from cramnim.text.words import counted, listed

OWN = "own"  # in place of a lesson's number, for a teacher's own questions and goals
MOST_PUPILS, MOST_OWN = 1_000, 300


@dataclass
class Column:
    """One question, with a result for each pupil. `question` is None if it is not known."""

    id: str
    label: str
    question: Question | None
    results: list[Result]
    prompt: str
    positions: list[str]
    retired: bool = False

    def count(self, *statuses: Status) -> int:
        """How many pupils have any of these results."""
        return sum(result.status in statuses for result in self.results)

    @property
    def is_core(self) -> bool:
        """Is everyone expected to answer it? An unknown question is taken to be core."""
        return self.question is None or self.question.tier == "core"


@dataclass
class GoalColumn:
    """Whether each pupil's record says that they met a goal, and the games that it took."""

    id: str
    wording: str
    met: list[bool]
    games: list[int]


@dataclass
class Lesson:
    """The questions and goals of one lesson or, if `number` is OWN, of the teacher."""

    number: str
    columns: list[Column]
    goals: list[GoalColumn] = field(default_factory=list)

    @property
    def pupils_begun(self) -> int:
        """How many pupils have begun any of its questions."""
        rows = zip(*(column.results for column in self.columns), strict=True)
        return sum(any(result.outcome.begun for result in row) for row in rows)


@dataclass
class Report:
    """Every list of results, goals or practice is in the order of `pupils`."""

    pupils: list[Pupil]
    lessons: list[Lesson]  # those that anyone has begun
    practice: list[dict[str, list[bool]]]
    missing: list[str]
    handed_in: HandedIn

    @property
    def topics(self) -> list[str]:
        """Those that anyone has practised, in the order of the course."""
        return [topic for topic in TOPICS if any(topic in tried for tried in self.practice)]


def class_report(files: Iterable[File], class_list: Sequence[str] = ()) -> Report:
    """Read the work in these files, and mark it."""
    handed_in = sort_through(files)
    if not handed_in.work:
        raise CramnimError(_why_no_work(handed_in))
    pupils = pupils_of(handed_in.work, class_list)
    if len(pupils) > MOST_PUPILS:
        raise CramnimError(f"That is over {MOST_PUPILS:,} pupils, so take one class at a time.")
    works = [pupil.all_work() for pupil in pupils]
    lessons = [Lesson(number, _lesson_columns(number, works)) for number in bank.lessons()]
    lessons.append(Lesson(OWN, _own_columns(works, lessons)))
    _add_goals(lessons, works)
    lessons = [lesson for lesson in lessons if lesson.pupils_begun or lesson.goals]
    for place, pupil in enumerate(pupils):
        if class_list and pupil.name not in class_list:
            pupil.doubts.append("This name is not on the class list.")
        if class_list.count(pupil.name) > 1:
            pupil.doubts.append("The class list has this name twice, so this may be two pupils.")
        pupil.doubts += _doubts(works[place], place, lessons)
    missing = Counter(class_list) - Counter(pupil.name for pupil in pupils)
    return Report(pupils, lessons, list(map(practice_in, works)), [*missing.elements()], handed_in)


def _why_no_work(handed_in: HandedIn) -> str:
    if handed_in.unreadable:
        path, reason = handed_in.unreadable[0]
        return f"No work could be read, not even {quoted(path.rpartition('/')[2])}. {reason}"
    return "There is no pupil's work in that: ask for the file that Save my work makes."


def _lesson_columns(number: str, works: list[Work]) -> list[Column]:
    columns = [_column(id_, id_, q, works) for id_, q in bank.lesson_questions(number).items()]
    for id_, question in bank.retired_questions(number).items():
        if any(id_ in work.by_id for work in works):
            columns.append(_column(id_, id_, question, works))
            columns[-1].retired = True
    return columns


def _own_columns(works: list[Work], lessons: list[Lesson]) -> list[Column]:
    """Questions that no lesson asks, in the order in which pupils usually came to them."""
    known = {column.id for lesson in lessons for column in lesson.columns}
    places: dict[str, list[int]] = {}
    definitions: dict[str, Counter[str]] = {}
    for work in works:
        answered = (e.id for e in work.entries if e.kind in ("answer", "writing"))
        for place, id_ in enumerate(dict.fromkeys(id_ for id_ in answered if id_ not in known)):
            places.setdefault(id_, []).append(place)
            given = [answer.get("definition") for answer in work.of(id_, "answer")]
            texts = [text for text in given if isinstance(text, str)]
            definitions.setdefault(id_, Counter()).update(texts[-1:])
    if len(places) > MOST_OWN:
        raise CramnimError(f"That has over {MOST_OWN} questions of your own, so take fewer files.")
    questions = own_questions(definitions)
    ids = sorted(places, key=lambda id_: sum(places[id_]) / len(places[id_]))
    return [
        _column(id_, f"Q{number}" if id_.startswith("own-") else id_, questions.get(id_), works)
        for number, id_ in enumerate(ids, 1)
    ]


def _column(id_: str, label: str, question: Question | None, works: list[Work]) -> Column:
    marker = Marker(id_, question)
    results = [marker.result(work) for work in works]
    if question:
        prompt, positions = question.prompt, [repr(p) for p in question.positions_asked()]
    else:
        saved = next(s for r in results for s in [*r.outcome.attempts, *r.outcome.writings])
        prompt, given = str(saved.get("question", "")), saved.get("positions")
        positions = list(map(str, given[:40])) if isinstance(given, list) else []
    return Column(id_, label, question, results, prompt, positions)


def _add_goals(lessons: list[Lesson], works: list[Work]) -> None:
    """A record holds a goal's words only once it is met, so one that nobody met has none."""
    wordings: dict[str, str] = {}
    for entry in (entry for work in works for entry in work.entries):
        if entry.kind == "goal":
            wordings[entry.id] = f"{entry.details['goal']}: {entry.details.get('position', '')}"
        elif entry.kind == "game" and re.fullmatch(r"\d\d-[a-z]", entry.id):
            wordings.setdefault(entry.id, "Nobody has met this goal yet.")
    by_number = {lesson.number: lesson for lesson in lessons}
    for id_, wording in sorted(wordings.items())[:MOST_OWN]:
        met = [bool(work.of(id_, "goal")) for work in works]
        games = [len(work.of(id_, "game")) for work in works]
        by_number.get(id_[:2], by_number[OWN]).goals.append(GoalColumn(id_, wording, met, games))


def _doubts(work: Work, place: int, lessons: list[Lesson]) -> list[str]:
    doubts = []
    if work.unreadable:
        doubts.append(f"{counted(work.unreadable, 'line')} could not be read. The rest counts.")
    columns = (column for lesson in lessons for column in lesson.columns)
    if disputed := [column.label for column in columns if column.results[place].disputed]:
        doubts.append(f"The file calls a wrong answer right, at {listed(disputed)}.")
    return doubts
