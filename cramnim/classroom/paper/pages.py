"""Rows shared out among A4 pages, and the pages as a PDF."""

import io
from collections.abc import Iterable

from cramnim.classroom.paper.rows import BLACK, Rows, height_of, joined
from cramnim.pictures.painters import paint
from cramnim.pictures.shapes import WHITE, Picture, Text, moved

_A4 = 210 / 25.4 * 96, 297 / 25.4 * 96
_LEFT, _TOP = 57, 48
WIDTH, HEIGHT = 680, 1005


def paginated(blocks: Iterable[Rows]) -> list[Rows]:
    """A block stays on one page, unless no page could hold it."""
    pages: list[Rows] = [[]]
    for block in blocks:
        for piece in [block] if height_of(block) <= HEIGHT else [[row] for row in block]:
            if height_of(pages[-1] + piece) > HEIGHT:
                pages.append([])
            pages[-1] += piece
    return pages


def numbered(pages: list[Rows], footer: str) -> list[Picture]:
    whole, y = [], _TOP + HEIGHT + 20
    for number, rows in enumerate(pages, 1):
        foot = [
            Text(_LEFT, y, footer, 11, BLACK, "start"),
            Text(_LEFT + WIDTH, y, f"Page {number} of {len(pages)}", 11, BLACK, "end"),
        ]
        whole.append(Picture(*_A4, [*moved(joined(rows).shapes, _LEFT, _TOP), *foot], footer))
    return whole


def pdf(pages: Iterable[Picture], title: str) -> bytes:
    """The same pages always give the same bytes, whatever the user's matplotlib settings."""
    from matplotlib import style
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    file = io.BytesIO()
    details = {"Title": title, "Creator": "cramnim", "Producer": None, "CreationDate": None}
    settings = {"pdf.fonttype": 42, "pdf.compression": 9}
    with style.context(["default", settings]), PdfPages(file, metadata=details) as document:
        for page in pages:
            figure = Figure(figsize=(page.width / 96, page.height / 96))
            paint(page, figure.add_axes((0, 0, 1, 1)), WHITE)
            document.savefig(figure)
    return file.getvalue()
