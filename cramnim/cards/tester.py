"""The conjecture tester."""

from collections.abc import Iterable
from typing import Any

import ipywidgets

from cramnim.cards.card import Background, Card, Control, Group, Panel, View, row_of, stand_in
from cramnim.cards.question import tone_of
from cramnim.errors import CramnimError, quoted
from cramnim.games import Position
from cramnim.pictures.shapes import Picture
from cramnim.questions import menus
from cramnim.questions.base import Verdict
from cramnim.questions.conjectures import Rule, cases_from, try_rule
from cramnim.text.words import counted, ending


def check_rule(
    among: Position | Iterable[Position],
    rule: Rule | None = None,
    *,
    misere: bool = False,
    nim_sums: bool = False,
) -> Card | Panel:
    """Hunt for the smallest counter-example to a rule, among all positions up to `among`.

    `rule` takes a position, and gives True for safe or else its Grundy value. Without one, the
    rule is built from menus, which mention the Nim-sum only if `nim_sums` is set.
    """
    if rule is not None and not callable(rule):
        raise CramnimError(f"{quoted(rule)} is not a function: give its name, with no brackets.")
    cases = cases_from(among)
    if rule is not None:
        tester = Tester(rule, cases, misere)
        tester.attempt(lambda: tester.on_test(""))
        return tester

    example = among if isinstance(among, Position) else cases[-1]
    measures, joiners = menus.measures(example, nim_sums), menus.joiners(example, misere)

    def clause(lead: str) -> list[Any]:
        return [
            ipywidgets.Dropdown(options=list(measures), description=lead),
            ipywidgets.Dropdown(options=list(menus.CONDITIONS), description="…"),
        ]

    first, second = clause("A position is safe exactly when"), clause("…")
    joiner = ipywidgets.Dropdown(options=list(joiners), description="Add more?")

    def from_menus(position: Position) -> bool:
        tests = (menus.CONDITIONS[c.value](measures[m.value](position)) for m, c in (first, second))
        return joiners[joiner.value](position, *tests)

    tester = Tester(from_menus, cases, misere)

    def changed(_: object) -> None:
        for menu in second:
            menu.layout.display = "none" if joiner.value == menus.NOTHING_MORE else "flex"
        tester.attempt(lambda: tester.on_stop(""))

    for menu in (*first, joiner, *second):
        menu.observe(changed, "value")
    changed(None)
    return Panel([row_of(*first), row_of(joiner, *second)], tester)


class Tester(Card):
    def __init__(self, rule: Rule, cases: list[Position], misere: bool) -> None:
        self.rule, self.cases, self.misere = rule, cases, misere
        self.search: Background[Verdict] | None = None
        super().__init__()

    def on_test(self, _: str) -> None:
        self.search = Background(try_rule(self.rule, self.cases, self.misere))
        self.search.advance()

    def on_stop(self, _: str) -> None:
        self.problem, self.search = "", None

    def on_tick(self) -> bool:
        if self.search:
            self.search.advance()
        return not (self.search and self.search.running)

    def describe(self) -> View:
        view = View("tool", "Conjecture tester", "Conjecture tester", ending(self.misere))
        control = Control(
            "test", f"Test my rule on {counted(len(self.cases), 'position')}", kind="main"
        )
        if self.search and self.search.running:
            view.status, view.busy, control = "Testing…", True, Control("stop", "Stop")
        elif self.search and self.search.finished:
            verdict = self.search.task.result
            view.status, view.extra_picture = verdict.reply, verdict.picture
            view.tone = tone_of(verdict)
        elif self.search:
            view.status = "No counter-example so far, but the rest take too long. Try smaller ones."
        view.groups = [Group("Test", [control])]
        return view

    def still(self) -> Picture:
        words = f"{ending(self.misere)} It tries a rule on {counted(len(self.cases), 'position')}."
        return stand_in(words, None, "test a rule", "Conjecture tester")
