"""Each kind of question on paper, and its answer."""

from collections.abc import Iterable
from dataclasses import replace

from cramnim import questions as kinds
from cramnim.classroom.paper.pages import WIDTH
from cramnim.classroom.paper.rows import (
    BLACK,
    NARROW,
    SMALL,
    Rows,
    board,
    bullet,
    columns,
    gap,
    hanging,
    illustrated,
    joined,
    printed,
    rule,
    width_of,
    words,
)
from cramnim.games import TakeAway
from cramnim.games.position import plays_as
from cramnim.pictures.shapes import Box, Picture, Text
from cramnim.questions.base import Question
from cramnim.questions.labels import Labelling
from cramnim.stills import draw
from cramnim.text.words import ending, listed
from cramnim.theory.values import winning_moves

_INDENT = 52
_INNER = WIDTH - _INDENT
_BOX = Picture(18, 18, [Box(0, 1, 16, 16, "none", BLACK, 1, 2)], "")


def question_rows(label: str, question: Question) -> Rows:
    misere = getattr(question, "misere", None)
    tag = f"{question.tier.capitalize()}. {'' if misere is None else ending(misere)}"

    def asked(width: float) -> Rows:
        return [*words(tag, width, SMALL), *words(question.prompt, width)]

    picture = question.picture()
    if picture and isinstance(question, Labelling):
        blank = [s for s in picture.shapes if not (isinstance(s, Text) and s.text == "?")]
        picture = printed(replace(picture, shapes=blank), 0.9, _INNER)
        return _labelled(label, [*asked(_INNER), *_room(question, _INNER), picture])
    picture = picture and board(picture, _INNER)
    one_line = isinstance(question, kinds.WinningMove | kinds.GrundyValue | kinds.Number)
    if one_line and picture and picture.width < NARROW * _INNER:
        rows = illustrated(lambda width: asked(width) + _room(question, width), picture, _INNER)
    else:
        rows = illustrated(asked, picture, _INNER) + _room(question, _INNER)
    return _labelled(label, rows)


def _room(question: Question, width: float) -> Rows:
    """What to do with a pen, and the space to do it in."""
    match question:
        case kinds.Choice() | kinds.Predict() if question.choices:
            return _boxes("Tick one.", map(str, question.choices), width)
        case kinds.OrderSteps():
            spare = " Cross out any that do not belong." * bool(question.wrong)
            return _boxes(f"Number the steps in order.{spare}", question.choices, width)
        case kinds.FaultyStep():
            steps = [f"Step {n}. {step}" for n, step in enumerate(question.steps, 1)]
            return _boxes("Tick the faulty step.", steps, width) + _lines(2, "Why it fails:", width)
        case kinds.WriteProof():
            return _lines(min(14, max(7, len(question.model) // 60)), "", width)
        case kinds.ThirdRows():
            return words("Write a number in every empty box.", width, SMALL)
        case Labelling():
            how = "its value" if question.numeric else "S (safe) or U (unsafe)"
            start = getattr(question, "position", None)
            take = (
                f" A move takes {listed(start.take, 'or')}."
                if plays_as(start, TakeAway) and "take" not in question.prompt
                else ""
            )
            return words(f"Under each position, write {how}.{take}", width, SMALL)
        case kinds.Predict():
            return _lines(2, "My prediction:", width)
        case kinds.WinningMove():
            return [gap(26), *_lines(1, "My move (or “none”):", width)]
    return [gap(34), *_lines(1, "Answer:", width)]


def _boxes(instruction: str, texts: Iterable[str], width: float) -> Rows:
    choices, rows = list(texts), [gap(2), *words(instruction, width, SMALL)]
    pitch = max(width_of(choice, 14) for choice in choices) + 50
    items = [hanging([_BOX], 26, words(choice, width - 26)) for choice in choices]
    if pitch * len(choices) <= width:
        return [*rows, gap(5), columns(*((n * pitch, item) for n, item in enumerate(items)))]
    return rows + [row for item in items for row in (gap(5), *item)]


def _lines(count: int, label: str, width: float) -> Rows:
    first = [gap(10), *words(label or " ", width, SMALL), rule(width, 0)]
    return first + [rule(width, 27)] * (count - 1)


def answer_rows(label: str, question: Question, *, brief: bool = False) -> Rows:
    """A `brief` answer leaves out the question and its picture."""
    if brief:
        text = f"{question.solution()} {question.explanation}"
        return hanging(words(label, _INDENT, SMALL, bold=True), 30, words(text, _INNER, SMALL))
    gist, _, detail = _solution(question).partition("\n")

    def answered(width: float) -> Rows:
        rows = [*words(question.prompt, width, SMALL), gap(3)]
        rows += words(gist, width, bold=True) + words(detail, width)
        rows += words(question.explanation, width)
        return rows + [row for note in _notes(question) for row in bullet(note, width, SMALL)]

    return _labelled(label, illustrated(answered, _marked(question), _INNER))


def _solution(question: Question) -> str:
    """Its first line is all that a teacher needs for marking."""
    if isinstance(question, Labelling):
        return "See the labels in the picture."
    if isinstance(question, kinds.OrderSteps):
        order = {step: str(n) for n, step in enumerate(question.steps, 1)}
        boxes = ", ".join(order.get(step, "✗") for step in question.choices)
        others = " Other orders can be right too." * bool(question.needs)
        return f"From the top, the boxes read {boxes}.{others}\n{question.solution()}"
    solution = question.solution()
    if isinstance(question, kinds.WriteProof):
        return f"A model proof.\n{solution}"
    if isinstance(question, kinds.FaultyStep | kinds.Predict):
        return solution.replace(". ", ".\n", 1)
    return f"Answer: {solution}" if len(solution) < 8 else solution  # "7." looks like a label


def _notes(question: Question) -> list[str]:
    """What the screen would have said, for the teacher to say instead."""
    notes = [f"Hints to give: {' '.join(question.hints)}"] if question.hints else []
    if isinstance(question, kinds.Choice | kinds.OrderSteps):
        notes += [f"Not “{text.rstrip('.')}”. {why}" for text, why in question.wrong.items()]
    if isinstance(question, kinds.WriteProof):
        notes.append(f"Pupil's checklist: {' '.join(question.checklist)}")
    return notes


def _marked(question: Question) -> Picture | None:
    if isinstance(question, Labelling):
        return printed(question.labelled_picture(question.right_answer()), 0.68, _INNER)
    if isinstance(question, kinds.WinningMove):
        # Not best_move, whose choice depends on what the search happens to remember.
        for move in winning_moves(question.position, misere=question.misere)[:1]:
            picture = board(draw(question.position, moves=[move]), _INNER)
            return joined([picture, *words(f"After {move}", max(picture.width, 120), SMALL)])
    return None


def _labelled(label: str, rows: Rows) -> Rows:
    return [gap(14), *hanging(words(label, _INDENT, bold=True), _INDENT, rows)]
