"""The one widget that every board and question is drawn on.

Python sends a whole view, and card.js draws it and reports what is clicked. Long work happens
in short slices, each asked for by the browser, so it needs no threads and never blocks a click.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any, Generic, Literal, TypeVar

import anywidget
import ipywidgets
import traitlets

from cramnim.errors import CramnimError
from cramnim.pictures.painters import bundle, svg, svg_shapes
from cramnim.pictures.shapes import (
    GOLD,
    INK,
    Box,
    Picture,
    Shape,
    Target,
    Text,
    paragraph,
    stacked,
)
from cramnim.theory.pausing import Steps, Task

SLICE_SECONDS = 0.05
PATIENCE_SECONDS = 30.0

T = TypeVar("T")
Tone = Literal["plain", "good", "bad", "warn"]


@dataclass
class Control:
    """A button, or a `field` for typing. `key` names the method to call: "undo" is on_undo."""

    key: str
    label: str
    value: str = ""
    kind: Literal["button", "main", "line", "chip", "field", "copy", "print"] = "button"
    pressed: bool | None = None
    disabled: bool = False


@dataclass
class Group:
    label: str
    controls: Sequence[Control]
    kind: Literal["row", "column", "history"] = "row"
    label_shown: bool = False


@dataclass
class View:
    kind: Literal["board", "question", "tool"]
    name: str  # for screen readers
    title: str = ""
    tag: str = ""
    text: str = ""
    status: str = ""
    tone: Tone = "plain"
    reminder: str = ""  # the part of the status that stays when a problem is shown
    caption: str = ""
    notes: Sequence[str] = ()
    players: Sequence[dict[str, Any]] = ()
    groups: Sequence[Group] = ()
    picture: Picture | None = None
    targets: Sequence[Target] = ()
    previews: dict[str, list[Shape]] = field(default_factory=dict)
    touch: Literal["tap", "confirm", "drag"] = "tap"
    extra_picture: Picture | None = None
    html: str = ""  # must be escaped already
    busy: bool = False
    epoch: int = 0  # a click made on an earlier epoch's picture is ignored


class Card(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "card.js").read_text(encoding="utf-8")
    _css = (Path(__file__).parent / "card.css").read_text(encoding="utf-8")
    view = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.problem = ""
        self.on_msg(lambda _, event, __: self.handle(event))
        self.refresh()

    def describe(self) -> View:
        raise NotImplementedError

    def still(self) -> Picture:
        """What a stored notebook shows in place of the widget. It must not depend on timing."""
        raise NotImplementedError

    def on_pick(self, keys: list[str]) -> None:
        """One target was chosen, or several were dragged across."""

    def on_tick(self) -> bool:
        """Do a slice of work, and say whether the view has changed."""
        return False

    def handle(self, event: dict[str, Any]) -> None:
        def dispatch() -> bool:
            if event["type"] == "tick":
                return self.on_tick()
            self.problem = ""
            if event["type"] == "press":
                getattr(self, f"on_{event['key']}")(event.get("value", ""))
            elif event.get("epoch", self.view["epoch"]) == self.view["epoch"]:
                self.on_pick(event["keys"])
            return True

        self.attempt(dispatch)
        self.send({"answered": event["type"]})

    def attempt(self, action: Callable[[], object]) -> None:
        """Jupyter hides an error in a callback, so show it on the card."""
        try:
            if action() is not False:
                self.refresh()
        except Exception as error:
            ours = isinstance(error, CramnimError)
            self.problem = (
                str(error) if ours else f"That went wrong ({error!r}). Run the cell again."
            )
            self.view = self.view | {"status": self.problem, "tone": "warn", "busy": False}
            if ours:
                with suppress(CramnimError):
                    self.refresh()

    def refresh(self) -> None:
        view = self.describe()
        if self.problem:
            view.status, view.tone = f"{self.problem} {view.reminder}".strip(), "warn"
        picture, extra = view.picture, view.extra_picture
        self.view = vars(view) | {
            "groups": [asdict(group) for group in view.groups],
            "picture": picture and {"svg": svg(picture), "size": [picture.width, picture.height]},
            "targets": [asdict(target) for target in view.targets],
            "previews": {key: svg_shapes(shapes) for key, shapes in view.previews.items()},
            "extra_picture": extra and svg(extra),
        }

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return _with_stand_in(self, self.still())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """ipywidgets controls above a card. Closing what it replaces keeps memory level."""

    children: Sequence[Any]

    def __init__(self, controls: Sequence[Any], card: Card) -> None:
        self.controls, self.card = list(controls), card
        super().__init__([*self.controls, card])
        self.add_class("cramnim-panel")

    def show_below(self, *cards: Card) -> None:
        old = self.children[len(self.controls) :]
        self.children = [*self.controls, *cards]
        for card in old:
            if card not in cards and card is not self.card:
                card.close()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return _with_stand_in(self, self.card.still())


def row_of(*controls: Any) -> Any:
    for control in controls:
        control.style.description_width = "initial"
        control.layout.width = control.layout.width or "auto"
    return ipywidgets.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def _with_stand_in(widget: Any, still: Picture) -> dict[str, Any]:
    model = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return bundle(still) | {"application/vnd.jupyter.widget-view+json": model}


def stand_in(words: str, picture: Picture | None, verb: str, title: str = "") -> Picture:
    """A dead picture invites clicks, so it is stamped with what to do."""
    width = max(picture.width if picture else 0, 620)
    stamp = f"Run this cell to {verb}: click the code above, then press Shift+Enter."
    shapes: list[Shape] = [
        Box(0, 0, width, 32, GOLD, radius=0),
        Text(12, 16, stamp, 15, INK, "start"),
    ]
    parts = [Picture(width, 34, shapes, stamp)]
    parts += [paragraph(title, width, bold=True)] if title else []
    parts += [paragraph(words, width)] if words else []
    return stacked([*parts, picture] if picture else parts)


class Background(Generic[T]):
    """A search that a card advances on each tick, and gives up on after a while."""

    def __init__(self, steps: Steps[T]) -> None:
        self.task, self.seconds, self.finished, self.running = Task(steps), 0.0, False, True

    def advance(self) -> None:
        if self.running:
            self.running, started = False, monotonic()  # so that an error stops it for good
            self.finished = self.task.advance(SLICE_SECONDS)
            self.seconds += monotonic() - started
            self.running = not self.finished and self.seconds < PATIENCE_SECONDS
