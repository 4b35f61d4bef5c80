"""The card on which a pupil sees their work, names it, saves it, loads it and prints it."""

import base64
import re
from typing import Literal

from cramnim.cards.card import SavedCard, stand_in
from cramnim.cards.summary_page import Summary
from cramnim.cards.view import Control, Group, View
from cramnim.errors import CramnimError
from cramnim.pictures.shapes import Picture
from cramnim.questions import bank, record
from cramnim.questions.work import Work, lines_in
from cramnim.text.reading import read_number
from cramnim.text.words import counted

LONGEST_NAME = 60
MOST_BYTES = 7_000_000  # in base 64, this still fits in one of Jupyter's messages


def my_answers(lesson: int | str | None = None) -> "MyWork":
    """Your work on one lesson, or on every lesson that you have begun."""
    if lesson is None:
        return MyWork("")
    number = f"{read_number(lesson, 'The lesson number'):02}"
    bank.find(f"{number}-1")
    return MyWork(number)


class MyWork(SavedCard):
    """`asking` is the question that has taken the place of the usual buttons, if any."""

    id = ""

    def __init__(self, lesson: str) -> None:
        self.lesson, self.news = lesson, ""
        self.title = f"My answers to lesson {lesson}" if lesson else "My answers"
        self.asking: Literal["", "name", "who", "whose"] = ""
        self.loaded = Work()
        super().__init__()

    def restore(self, work: Work) -> None:
        self.work = work

    def on_ask(self, what: Literal["", "name", "who"]) -> None:
        """Ask for a corrected name, or for who is next, or go back to the buttons."""
        self.asking, self.news = what, ""

    def on_name(self, typed: str) -> None:
        """Put this name on the work."""
        self.look()
        name = _read_name(typed)
        if name != self.work.name:
            self.save("name", name=name)
        self._done("")

    def on_switch(self, typed: str) -> None:
        """Make it another pupil's turn at this computer."""
        name = _read_name(typed)
        record.switch_to(name)
        self._done(f"It is now {name}'s turn.", everyone=True)

    def on_switch_to_nameless(self, _: str) -> None:
        """Go back to the work that has no name on it."""
        record.switch_to("")
        self._done("", everyone=True)

    def on_save(self, typed: str) -> None:
        """Download the whole record, which must have a name on it."""
        self._name_from(typed, needed=True)
        name = self._file_name("cramnim work.jsonl")
        text = "".join(f"{line}\n" for line in self.work.lines)
        self.reply["download"] = {"name": name, "text": text}
        self.news = f"Look for “{name}” in your downloads. It holds your work on every lesson."

    def on_print(self, typed: str) -> None:
        """Print the summary."""
        self._name_from(typed)
        self.reply["print"] = self._summary().page()

    def on_download(self, typed: str) -> None:
        """Download the summary as a web page."""
        self._name_from(typed)
        name = self._file_name(f"{self.title}.html")
        self.reply["download"] = {"name": name, "text": self._summary().page()}
        self.news = f"Look for “{name}” in your downloads. Open it to read or print it."

    def on_load(self, encoded: str) -> None:
        """Add a saved file to the work here, but ask first if it has another name on it."""
        self.look()
        self.loaded = Work(lines_in(base64.b64decode(encoded)))
        if not self.loaded.entries:
            raise CramnimError("That file holds no work, so choose one made by Save my work.")
        mine, theirs = self.work.name, self.loaded.name
        if mine and theirs and not record.same_name(mine, theirs):
            self.asking, self.news = "whose", f"That file is {theirs}'s work, and you are {mine}."
        else:
            self.on_merge("")

    def on_merge(self, _: str) -> None:
        """Add the loaded work to this pupil's, who keeps their name."""
        name, added = self.work.name, self.record.merge(self.loaded)
        if name and self.record.read().name != name:
            self.save("name", name=name)
        news = "Loaded, and added to the work here." if added else "All of that was here already."
        self._done(news, everyone=True)

    def on_open_as_them(self, _: str) -> None:
        """Change to the pupil whose file was loaded, and add it to their work."""
        record.switch_to(self.loaded.name)
        self.look()
        self.on_merge("")

    def _name_from(self, typed: str, *, needed: bool = False) -> None:
        """A name that has only been typed is as good as one that has been kept."""
        self.look()
        if not self.work.name and (needed or typed.strip()):
            self.on_name(typed)

    def _done(self, news: str, *, everyone: bool = False) -> None:
        self.asking, self.news = "", news
        self.reply["everyone"] = everyone  # every card must look at the record again
        self.look()

    def _file_name(self, ending: str) -> str:
        name = re.sub(r'[\\/:*?"<>|]', "_", self.work.name).strip(". ")
        return f"{name} - {ending}" if name else ending

    def _summary(self) -> Summary:
        title = f"{self.title}: {self.work.name}" if self.work.name else self.title
        return Summary(self.work, self.lesson, title)

    def describe(self) -> View:
        summary = self._summary()
        view = View("tool", self.title, summary.title, watching=True, html=summary.html())
        view.status = f"{summary.count()} {self.news}".strip()
        view.groups, view.warning = self._groups(), self.record.trouble
        if self.work.unreadable:
            view.notes = [
                f"{counted(self.work.unreadable, 'line')} of your record cannot be read, being "
                "damaged or from a newer version. Nothing has been removed, and the rest is here."
            ]
        return view

    def _groups(self) -> list[Group]:
        name, cancel = self.work.name, Control("ask", "Cancel")
        if self.asking == "whose":
            choices = [
                Control("merge", "It is mine: add it to my work"),
                Control("open_as_them", f"Change to {self.loaded.name}"),
            ]
            return [Group("Whose work", [*choices, cancel])]
        if self.asking == "name":
            field = Control("name", "Your name", name, "field")
            return [
                Group("Name", [field, Control("name", "OK", kind="main")]),
                Group("Or", [cancel]),
            ]
        if self.asking == "who":
            field = Control("switch", "Your name", kind="field")
            start = Control("switch", "Start", kind="main")
            return [Group("New pupil", [field, start]), Group("Or", [*self._others(), cancel])]
        files = [
            Control("save", "Save my work", kind="main"),
            Control("load", "Load my work", str(MOST_BYTES), "file"),
            Control("print", "Print"),
            Control("download", "Download this summary"),
        ]
        who = [Control("ask", "Someone else's turn", "who")]
        if name:
            who.insert(0, Control("ask", "Correct my name", "name"))
        else:
            files = [Control("name", "Your name", kind="field"), Control("name", "OK"), *files]
        return [Group("My work", files), Group("Who", who)]

    def _others(self) -> list[Control]:
        controls = []
        for other in record.everyone():
            if other == self.record:
                continue
            if name := other.read().name:
                controls.append(Control("switch", name, name))
            else:
                controls.append(Control("switch_to_nameless", "The work with no name"))
        return controls

    def still(self) -> Picture:
        return stand_in("", None, "see them", self.title)


def _read_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name:
        raise CramnimError("Type your name first, so that your work can be told from others'.")
    if len(name) > LONGEST_NAME:
        raise CramnimError(f"A name can have at most {LONGEST_NAME} characters, so shorten it.")
    return name
