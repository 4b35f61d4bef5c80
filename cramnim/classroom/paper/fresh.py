"""Sheets of seeded puzzles, with a version for each pupil."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count

from cramnim.classroom.paper.asking import answered_briefly
from cramnim.classroom.paper.lettering import HEADING, TITLE
from cramnim.classroom.paper.names import own_words
from cramnim.classroom.paper.pages import Block, Page, gap, numbered, paginated
from cramnim.classroom.paper.sheets import Sheet, answer_pages, question_pages
from cramnim.questions.base import Question
from cramnim.questions.puzzles import TOPICS, puzzle, subject


def fresh_sheets(
    topic: str, tier: str, seed: int, *, length: int, names: Sequence[str], title: str = ""
) -> Iterator[Sheet]:
    """One sheet for each name, which may be blank. No two are alike."""
    about = TOPICS[topic]
    seen: set[frozenset[Hashable]] = set()
    for version, name in enumerate(names, 1):
        for attempt in count():
            puzzles = _puzzles(topic, tier, f"{seed}/{version}/{attempt}", length)
            asked = frozenset((q.prompt, *q.positions_asked()) for q in puzzles)
            if asked not in seen:
                break
        seen.add(asked)
        yield Sheet(
            title or about.title,
            f"cramnim · {topic} · {tier} · seed {seed} · version {version}",
            {str(number): question for number, question in enumerate(puzzles, 1)},
            [about.reminder],
            misere=about.misere,
            name=name,
        )


def _puzzles(topic: str, tier: str, seed: str, length: int) -> list[Question]:
    chosen: dict[Hashable, Question] = {}
    numbers = count()
    while len(chosen) < length:
        question = puzzle(topic, tier, f"{seed}/{next(numbers)}")
        chosen[subject(topic, question)] = question
    return list(chosen.values())


def class_pages(sheets: Iterable[Sheet]) -> list[Page]:
    """If any version runs over a page, all get the same even number, to print double-sided."""
    versions = [question_pages(sheet) for sheet in sheets]
    sides = max(map(len, versions))
    if len(versions) > 1 and sides > 1:
        sides += sides % 2
    for pages in versions:
        pages += [Page([], pages[0].footer, "For your working")] * (sides - len(pages))
    return [page for pages in versions for page in pages]


def class_answer_pages(sheets: Sequence[Sheet]) -> list[Page]:
    """Several versions share a page, as a key with no pictures."""
    if len(sheets) == 1:
        return answer_pages(sheets[0])
    blocks: list[Block] = [[own_words(f"Answers. {sheets[0].title}", TITLE)]]
    for version, sheet in enumerate(sheets, 1):
        whose = f": {sheet.name}" if sheet.name else ""
        first, *rest = (answered_briefly(*entry) for entry in sheet.questions.items())
        blocks.append([gap(10), own_words(f"Version {version}{whose}", HEADING), first])
        blocks += [[entry] for entry in rest]
    return numbered(paginated(blocks), f"{sheets[0].footer.rpartition(' · ')[0]} · answers")
