"""A line that says how long work is going, and leaves nothing behind when it ends."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

page_line: Callable[[str], None] | None = None  # a web page shows the line in its own way


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that replaces the line's text, in a notebook or a terminal."""
    ipython = sys.modules.get("IPython")
    if page_line:
        yield page_line
    elif ipython and hasattr(ipython.get_ipython(), "kernel"):
        # An output that starts and ends empty does not change the stored notebook.
        handle = ipython.display.display({}, raw=True, display_id=True)
        try:
            yield lambda text: handle.update({"text/plain": text}, raw=True)
        finally:
            handle.update({}, raw=True)
    else:
        from tqdm import tqdm

        with tqdm(bar_format="{desc}", leave=False) as bar:
            yield bar.set_description_str
