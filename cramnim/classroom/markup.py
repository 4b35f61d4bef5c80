"""HTML built so that text is escaped unless it is known to be ours."""

from collections.abc import Iterable
from html import escape


class Html(str):
    """Markup that is safe as it stands."""


def tag(name: str, *contents: object, **attributes: object) -> Html:
    """tag("p.note", "a < b", title="Why") is <p class="note" title="Why">a &lt; b</p>."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{joined(contents)}</{name}>")


def joined(contents: Iterable[object]) -> Html:
    """One piece of markup, from markup and text."""
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in contents))
