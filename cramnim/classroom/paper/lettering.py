"""Fonts and styles of text for PDFs. Sizes are in points."""

from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from cramnim.errors import CramnimError, quoted

SMALLEST = 9.5


def style(size: float, *, bold: bool = False, **more: Any) -> ParagraphStyle:
    """A style of text. `more` is any of ReportLab's paragraph settings."""
    settings: dict[str, Any] = {"leading": 1.25 * size, "bulletFontSize": size} | more
    return ParagraphStyle("", fontName=font_for("", bold), fontSize=size, **settings)


def words(text: str, how: ParagraphStyle) -> Paragraph:
    """A paragraph that shows the text just as it is."""
    return Paragraph(markup(text, bold="Bold" in how.fontName), how)


def markup(text: str, *, bold: bool = False) -> str:
    """Plain text in ReportLab's markup, with each word in a font that has its letters."""

    def marked(word: str) -> str:
        font = font_for(word, bold)
        if font == font_for("", bold):
            return escape(word)
        return f'<font name="{font}">{escape(word)}</font>'

    return "<br/>".join(" ".join(map(marked, line.split(" "))) for line in text.split("\n"))


def font_for(text: str, bold: bool = False) -> str:
    """Helvetica where it will do, since every PDF reader has it and files stay small."""
    if text.isprintable() and text.encode("cp1252", "ignore").decode("cp1252") == text:
        return "Helvetica-Bold" if bold else "Helvetica"
    font = _dejavu(bold)
    for letter in text:
        if ord(letter) not in font.face.charToGlyph:
            raise CramnimError(
                f"The sheets' font cannot print U+{ord(letter):04X} in {quoted(text)}, "
                "so write that another way."
            )
    return str(font.fontName)


def check_printable(text: str) -> None:
    """Refuse text with a letter that no font has."""
    for bold in False, True:
        font_for(text, bold)


def width_of(text: str, size: float, bold: bool = False) -> float:
    """The width of one line."""
    return pdfmetrics.stringWidth(text, font_for(text, bold), size)


@cache
def _dejavu(bold: bool) -> Any:
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    path = files("matplotlib") / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf"
    font = TTFont(name, str(path), asciiReadable=False)  # embed only the letters used
    pdfmetrics.registerFont(font)
    return font


BODY = style(10)
SMALL = style(SMALLEST)
STRONG = style(10, bold=True)
CAPTION = style(SMALLEST, alignment=1)
HEADING = style(11.5, bold=True)
TITLE = style(17, bold=True)
