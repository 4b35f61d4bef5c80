"""The card that a projector shows: the slides of one period, or the whiteboard for free play."""

import io
import os
from contextlib import redirect_stdout
from dataclasses import asdict, dataclass, replace
from html import escape
from typing import Any

from cramnim.cards.board import Board
from cramnim.cards.card import Card, Event, Holder, SavedCard
from cramnim.cards.cells import evaluate, lesson_names, picture_of
from cramnim.cards.question_card import QuestionCard
from cramnim.cards.stepping import SteppedProof
from cramnim.cards.view import Setting, View
from cramnim.cards.whiteboard import Whiteboard, saved_settings
from cramnim.classroom.decks.scripts import Line, Period, Script, periods, read_period
from cramnim.classroom.decks.slides import BoardSlide, LiveSlide, ProofSlide, Slide, WordsSlide
from cramnim.classroom.decks.voting import question_slide
from cramnim.questions import record

_ID = "whiteboard-deck"
_KEYS = "To go on, press →, Page Down or a clicker. Shift and → skips the rest of a slide."


@dataclass
class Place:
    """What outlasts a reload. Games belong to a `sitting`, so that a new class sees none."""

    period: str = "1"
    slide: int = 0
    sitting: str = ""
    free_play: bool = True
    # Where the class before had got to, in case it was this one and the computer was restarted.
    earlier_slide: int = 0
    earlier_sitting: str = ""

    @property
    def exists(self) -> bool:
        """Is there such a slide?"""
        return self.period in periods() and 0 <= self.slide < len(periods()[self.period].scripts)

    def save(self) -> None:
        """Have the whiteboard open here next time."""
        record.current().add("settings", _ID, settings=asdict(self))


def start_of(lesson: str) -> Place:
    """The first slide of a lesson such as "4" or "4b", for a new class."""
    name, last = read_period(lesson).name, saved_place()
    place = Place(name, 0, os.urandom(4).hex(), free_play=False)
    if last.period != name:
        return place
    if last.slide == 0:
        return replace(
            place, earlier_slide=last.earlier_slide, earlier_sitting=last.earlier_sitting
        )
    return replace(place, earlier_slide=last.slide, earlier_sitting=last.sitting)


def saved_place() -> Place:
    """Where the whiteboard was left."""
    place = saved_settings(_ID, Place())
    return place if place.exists else Place()


def free_play() -> Place:
    """The board, with the way back to the slide that was last shown."""
    return replace(saved_place(), free_play=True)


def slide_for(script: Script, sitting: str) -> Slide:
    """Run the script's cell, and wrap what it shows."""
    with redirect_stdout(io.StringIO()) as printed:
        shown = evaluate(script.code, lesson_names())
    if isinstance(shown, SavedCard):
        shown.id = f"{sitting}-{shown.id}"
        shown.look()
    if isinstance(shown, Board):
        shown.setup.names = ["Class", "Computer"]
        return BoardSlide(script, shown)
    if isinstance(shown, QuestionCard):
        shown.saving = False
        return question_slide(script, shown)
    if isinstance(shown, SteppedProof):
        return ProofSlide(script, shown)
    if isinstance(shown, Card):
        return LiveSlide(script, shown)
    picture = picture_of(shown)
    output = printed.getvalue()
    if shown is not None and picture is None:
        output += repr(shown)
    if output:
        script = replace(script, lines=[*script.lines, Line("theorem", [escape(output.strip())])])
    return WordsSlide(script, picture)


class Deck(Holder):
    """Slides are made when they are first reached, and then stay as they were left."""

    home: Whiteboard

    def __init__(self) -> None:
        self.place = saved_place()
        self.slides: dict[int, Slide] = {}
        super().__init__(Whiteboard())
        self._show(self.place)
        self.refresh()

    @property
    def period(self) -> Period:
        """The period that is open, or was before free play."""
        return periods()[self.place.period]

    def _show(self, place: Place) -> None:
        if place.sitting != self.place.sitting:
            self.slides = {}
        self.place = place
        if place.free_play:
            self.turn_to(self.home)
            return
        if place.slide not in self.slides:
            self.slides[place.slide] = slide_for(self.period.scripts[place.slide], place.sitting)
        self.turn_to(self.slides[place.slide])

    def _go(self, place: Place) -> None:
        if place.exists:
            self._show(place)
            place.save()

    def respond(self, event: Event) -> bool:
        key = str(event.get("key", ""))
        if key.startswith("deck "):
            self.on_set(key.removeprefix("deck "), event.get("value", ""))
            return True
        return self.inner.respond(event)

    def on_set(self, key: str, value: Any) -> None:
        place = self.place
        if key == "lesson":
            self._go(start_of(str(value).partition(":")[0]))
        elif key == "afresh":
            self._go(start_of(place.period))
        elif key == "resume":
            self._go(Place(place.period, place.earlier_slide, place.earlier_sitting, False))
        elif key == "swap":
            self._go(replace(place, free_play=not place.free_play))
        elif key == "section":
            sections = [script.section for script in self.period.scripts]
            self._go(replace(place, slide=sections.index(value)))
        elif key == "skip":
            self._go(replace(place, slide=place.slide + int(value)))
        elif key in ("next", "previous") and isinstance(self.inner, Slide):
            self._step(self.inner, 1 if key == "next" else -1)

    def _step(self, slide: Slide, direction: int) -> None:
        step = min(slide.step, slide.last_step) + direction
        if 0 <= step <= slide.last_step:
            slide.step = step
        else:
            self._go(replace(self.place, slide=self.place.slide + direction))

    def describe(self) -> View:
        view = super().describe()
        if not isinstance(self.inner, Slide):
            if not self.home.naming:
                view.settings = [[*view.settings[0], Setting("button", "deck swap", "Lessons")]]
            return view
        view.theme, view.silence = self.home.view["theme"], self.home.view["silence"]
        view.settings = [self._bar(self.inner), *view.settings]
        view.slide = self.inner.html()
        if self.place.slide == 0:
            view.caption = _KEYS
        return view

    def _bar(self, slide: Slide) -> list[Setting]:
        period, number = self.period, self.place.slide
        titles = [f"{each.name}: {each.title}" for each in periods().values()]
        sections = list(dict.fromkeys(script.section for script in period.scripts))
        count = f"{number + 1} of {len(period.scripts)}"
        if number == 0:
            where = [
                Setting("menu", "deck lesson", "Lesson", f"{period.name}: {period.title}", titles),
                Setting("button", "deck afresh", "New class"),
            ]
            if earlier := self.place.earlier_slide:
                where.append(Setting("button", "deck resume", f"Return to slide {earlier + 1}"))
        else:
            where = [Setting("menu", "deck section", count, slide.script.section, sections)]
        return [
            *where,
            Setting("button", "deck swap", "Free play"),
            Setting("button", "deck previous", "← Back"),
            Setting("button", "deck next", slide.next_label()),
        ]
