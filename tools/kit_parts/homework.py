"""Each period's homework, ready printed for a teacher who cannot run its command."""

from functools import cache

from cramnim.classroom.paper.asking import answered_briefly
from cramnim.classroom.paper.fresh import fresh_sheets
from cramnim.classroom.paper.lettering import HEADING, TITLE, words
from cramnim.classroom.paper.pages import Block, Page, gap, numbered, paginated
from cramnim.classroom.paper.sheets import Sheet, question_pages
from tools.plans import Homework, PeriodPlan


def homework_pages(period: PeriodPlan) -> list[Page]:
    """What the command in the period's plan would print."""
    return question_pages(_sheet(period.homework, period.name))


def homework_key(periods: list[PeriodPlan]) -> list[Page]:
    """The answers to all these periods' homework."""
    blocks: list[Block] = [[words("Answers to the homework", TITLE)]]
    for period in periods:
        sheet = _sheet(period.homework, period.name)
        entries = [answered_briefly(*entry) for entry in sheet.questions.items()]
        blocks.append([gap(10), words(sheet.title, HEADING), *entries])
    return numbered(paginated(blocks), "cramnim · answers to the homework · for the teacher")


@cache
def _sheet(homework: Homework, period: str) -> Sheet:
    (sheet,) = fresh_sheets(*homework, length=6, names=[""])
    sheet.title = f"Homework {period}. {sheet.title.partition(':')[0]}"
    return sheet
