"""Time from the link to a playable board in JupyterLab, beside a bare notebook that prints 1."""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import nbformat
from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "browser"))

from lab import jupyterlab, launch  # type: ignore[import-not-found]

WAIT_MS = 120_000
BARE = "one.ipynb"
_PANEL = "window.jupyterapp?.shell.currentWidget"
_PRINTED = "[data-mime-type='application/vnd.jupyter.stdout']"
_BOARD = ".cramnim button.cramnim-target"


def visit(page: Page, url: str) -> float:
    """The bare notebook's cell is run the moment that it has a kernel."""
    started = perf_counter()
    page.goto(url, wait_until="commit")
    if BARE in url:
        has_kernel = f"{_PANEL}?.sessionContext?.session?.kernel"
        page.wait_for_function(has_kernel, timeout=WAIT_MS, polling=20)
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    is_shown = "goal => document.querySelector(goal)?.checkVisibility()"
    goal = _PRINTED if BARE in url else _BOARD
    page.wait_for_function(is_shown, arg=goal, timeout=WAIT_MS, polling=20)
    return perf_counter() - started


def measure(browser: Any, lab: Any, repeats: int) -> dict[str, list[float]]:
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    one = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print(1)")], metadata=kernel)
    nbformat.write(one, lab.folder / BARE)
    lessons = [next(lab.folder.glob(f"{number}_*.ipynb")).name for number in ("00", "01", "07")]
    seconds: dict[str, list[float]] = {name: [] for name in [BARE, *lessons]}
    for repeat in range(repeats + 1):  # the notebooks take turns, so a busy spell slows them alike
        for name, times in seconds.items():
            with browser.new_context(viewport={"width": 1366, "height": 768}) as first_visit:
                page = first_visit.new_page()
                workspace = f"{lab.url}/lab/workspaces/w{repeat}{name[:2]}"
                times.append(visit(page, f"{workspace}/tree/{name}?token=test"))
                lab.shut_down_kernels(page)
    return {name: times[1:] for name, times in seconds.items()}  # the first round warms the disk


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="default: %(default)s")
    repeats = max(1, parser.parse_args().repeats)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # it makes every import several times slower
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        launch(playwright) as browser,
        jupyterlab(scratch) as lab,
    ):
        seconds = measure(browser, lab, repeats)
    print("| Notebook | Seconds | Range | Times bare |\n|---|--:|--:|--:|")
    for name, times in seconds.items():
        ratio = median(times) / median(seconds[BARE])
        print(
            f"| {name} | {median(times):.1f} | {min(times):.1f} to {max(times):.1f} | {ratio:.2f} |"
        )


if __name__ == "__main__":
    main()
