"""The conjecture tester."""

from collections.abc import Iterable
from typing import Any

from cramnim.cards.background import Background
from cramnim.cards.card import Card, stand_in
from cramnim.cards.question_card import tone_of
from cramnim.cards.view import Control, Group, Setting, View
from cramnim.errors import CramnimError, quoted
from cramnim.games import Position
from cramnim.pictures.shapes import Picture
from cramnim.questions import menus
from cramnim.questions.base import Verdict
from cramnim.questions.conjectures import Rule, cases_from, try_rule
from cramnim.text.options import read_flag
from cramnim.text.words import counted, ending


def check_rule(
    among: Position | Iterable[Position],
    rule: Rule | None = None,
    *,
    misere: bool = False,
    nim_sums: bool = False,
) -> Card:
    """Hunt for the smallest counter-example to a rule, among all positions up to `among`.

    `rule` takes a position, and gives True for safe or else its Grundy value. Without one, the
    rule is built from menus, which mention the Nim-sum only if `nim_sums` is set.
    """
    if rule is not None and not callable(rule):
        raise CramnimError(f"{quoted(rule)} is not a function: give its name, with no brackets.")
    misere, nim_sums = read_flag(misere, "misere"), read_flag(nim_sums, "nim_sums")
    cases = cases_from(among)
    if rule is not None:
        tester = Tester(rule, cases, misere)
        tester.attempt(lambda: tester.on_test(""))
        return tester

    example = among if isinstance(among, Position) else cases[-1]
    return MenuTester(example, cases, misere, nim_sums)


class Tester(Card):
    """Tries one rule on every case, a slice at a time."""

    def __init__(self, rule: Rule, cases: list[Position], misere: bool) -> None:
        self.rule, self.cases, self.misere = rule, cases, misere
        self.search: Background[Verdict] | None = None
        super().__init__()

    def on_test(self, _: str) -> None:
        """Start again from the smallest case."""
        self.search = Background(try_rule(self.rule, self.cases, self.misere))
        self.search.advance()

    def on_stop(self, _: str) -> None:
        """Abandon the test."""
        self.search = None

    def on_tick(self) -> bool:
        if self.search is None:
            return True
        self.search.advance()
        return not self.search.running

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


class MenuTester(Tester):
    """The rule is built from menus: one test, and perhaps a second joined to it."""

    def __init__(
        self, example: Position, cases: list[Position], misere: bool, nim_sums: bool
    ) -> None:
        self.measures = menus.measures(example, nim_sums)
        self.statements = menus.statements(example)
        self.joiners = menus.joiners(example, misere)
        self.options = {
            "measure": [*self.measures, *self.statements],
            "condition": list(menus.CONDITIONS),
            "joiner": list(self.joiners),
            "second measure": [*self.measures, *self.statements],
            "second condition": list(menus.CONDITIONS),
        }
        self.chosen = {key: options[0] for key, options in self.options.items()}
        super().__init__(self._from_menus, cases, misere)

    def _from_menus(self, position: Position) -> bool:
        def passes(measure: str, condition: str) -> bool:
            if statement := self.statements.get(self.chosen[measure]):
                return statement(position)
            number = self.measures[self.chosen[measure]](position)
            return menus.CONDITIONS[self.chosen[condition]](number)

        first, second = passes("measure", "condition"), passes("second measure", "second condition")
        return self.joiners[self.chosen["joiner"]](position, first, second)

    def on_set(self, key: str, value: Any) -> None:
        self.chosen[key], self.search = value, None

    def describe(self) -> View:
        def menu(key: str, label: str = "…") -> Setting:
            return Setting("menu", key, label, self.chosen[key], self.options[key])

        def test(measure: str, condition: str, label: str = "…") -> list[Setting]:
            if self.chosen[measure] in self.statements:
                return [menu(measure, label)]
            return [menu(measure, label), menu(condition)]

        first = test("measure", "condition", "A position is safe exactly when")
        second = [menu("joiner", "Add more?")]
        if self.chosen["joiner"] != menus.NOTHING_MORE:
            second += test("second measure", "second condition")
        view = super().describe()
        view.settings = [first, second]
        return view
