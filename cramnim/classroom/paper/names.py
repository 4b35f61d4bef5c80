"""A teacher's own words, such as a name or a title, which may be in Arabic or Hebrew."""

import unicodedata
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable

from cramnim.classroom.paper.lettering import words


def own_words(text: str, style: ParagraphStyle) -> Flowable:
    """A paragraph, unless some of it reads from right to left, which ReportLab cannot set."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return Outlined(text, style)
    return words(text, style)


class Outlined(Flowable):
    """One line of text that matplotlib has joined up and ordered, shrunk to fit if need be."""

    def __init__(self, text: str, style: ParagraphStyle) -> None:
        from matplotlib.font_manager import FontProperties
        from matplotlib.textpath import TextPath

        super().__init__()
        weight = "bold" if "Bold" in style.fontName else "normal"
        font = FontProperties(family="DejaVu Sans", style="normal", weight=weight)
        # Drawn large, so that the curves are cut finely when they are made into polygons.
        self.outline: Any = TextPath((0, 0), text.replace("$", r"\$"), 100, font)
        self.style = style

    def wrap(self, most_width: float, most_height: float) -> tuple[float, float]:
        self.width, self.height = most_width, self.style.leading
        return self.width, self.height

    def draw(self) -> None:
        scale = min(self.style.fontSize / 100, self.width / self.outline.get_extents().x1)
        self.canv.translate(0, self.style.leading - self.style.fontSize)
        self.canv.scale(scale, scale)
        path = self.canv.beginPath()
        for first, *rest in self.outline.to_polygons():
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
        self.canv.drawPath(path, stroke=0, fill=1, fillMode=1)
