"""A first visit to a lesson's page, beside bare Pyodide and beside the same lesson's notebook."""

import argparse
import os
import shutil
import signal
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median
from threading import Event, Thread
from time import sleep

from playwright.sync_api import Browser, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.build_site import build
from tools.site_parts.python import ROOT, RUNTIME
from tools.static_server import Server, gzipped, static_server

Figures = dict[str, float]

_WAIT_MS = 600_000
_LESSON = next((ROOT / "notebooks").glob("01_*.ipynb")).name
_TARGET = ".cramnim button.cramnim-target"
_BARE_WORKER = f"""import {{ loadPyodide }} from "./{RUNTIME}pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
_BARE_PAGE = """<script>new Worker("bare.js", { type: "module" }).onmessage =
  () => document.body.append(document.createElement("hr"))</script><body>"""

# Notes, on the page's own clock, the first frame in which each selector matches.
_STOPWATCH = """selectors => {
  window.seen = {};
  (function look() {
    for (const selector of selectors) {
      if (document.querySelector(selector)?.checkVisibility()) seen[selector] ??= performance.now();
    }
    requestAnimationFrame(look);
  })();
}"""
_TIME_A_CLICK = """button => new Promise((resolve) => {
  const started = performance.now(), card = button.closest(".cramnim");
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - started));
  }).observe(card.querySelector(".cramnim-art"), { childList: true });
  button.click();
})"""
_LONGEST_FRAME_WHILE_SCROLLING = """async () => {
  let longest = 0, last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 90; frame++) {
    scrollBy(0, frame < 45 ? 8 : -8);
    const now = await new Promise(requestAnimationFrame);
    [longest, last] = [Math.max(longest, now - last), now];
  }
  return longest;
}"""


@contextmanager
def _first_visit(browser: Browser, server: Server, path: str, *goals: str) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(_WAIT_MS)
        context.add_init_script(f"({_STOPWATCH})({list(goals)!r})")
        page, server.bytes_sent = context.new_page(), 0
        page.goto(server.url + path, wait_until="commit")
        yield page


def _seconds_until(page: Page, goal: str) -> float:
    seen = page.wait_for_function("goal => window.seen?.[goal]", arg=goal, polling=100)
    return float(seen.json_value()) / 1000


def _bare_pyodide(browser: Browser, server: Server) -> Figures:
    with _first_visit(browser, server, "bare.html", "hr") as page:
        return {"Bare Pyodide starts (s)": _seconds_until(page, "hr")}


def _notebook(browser: Browser, server: Server) -> Figures:
    with _first_visit(browser, server, f"lab/index.html?path={_LESSON}", _TARGET) as page:
        return {
            "Notebook: a playable board (s)": _seconds_until(page, _TARGET),
            "Notebook: first visit (MB)": server.bytes_sent / 1e6,
        }


def _lesson_page(browser: Browser, server: Server) -> Figures:
    moved = ".cramnim-chip"
    with _first_visit(browser, server, "lessons/01/", _TARGET, moved) as page:
        figures = {"Page: text and board drawn (s)": _seconds_until(page, _TARGET)}
        page.locator(_TARGET).first.hover()
        page.locator(".cramnim-ghost svg").first.wait_for()
        page.locator(_TARGET).first.click()
        figures["Page: an early click is played (s)"] = _seconds_until(page, moved)
        clicks = []
        for _ in range(5):
            page.get_by_role("button", name="New game").first.click()
            page.locator(moved).first.wait_for(state="detached")
            clicks.append(page.locator(_TARGET).first.evaluate(_TIME_A_CLICK))
        figures["Page: slowest of the next five moves (ms)"] = max(clicks)
        page.locator("#offline").wait_for()
        figures["Page: first visit, with the offline copy (MB)"] = server.bytes_sent / 1e6
        return figures | _while_thinking(page, server)


def _while_thinking(page: Page, server: Server) -> Figures:
    """With Hints on, a board too large to solve keeps Python searching for half a minute."""
    page.goto(f"{server.url}lessons/playground/")
    panel = page.locator(".panel").first
    panel.get_by_label("Game", exact=True).first.select_option("Cram")
    panel.get_by_label("Board", exact=True).fill("7x9")
    panel.get_by_label("Board", exact=True).press("Enter")
    panel.locator("[data-key='i7']").wait_for()
    panel.get_by_role("button", name="Hints").click()
    panel.locator("[data-busy='true']").wait_for()
    figures = {
        "Searching: longest frame of a scroll (ms)": page.evaluate(_LONGEST_FRAME_WHILE_SCROLLING),
        "Searching: a click (ms)": panel.locator("[data-key='a1']").evaluate(_TIME_A_CLICK),
    }
    if not panel.locator("[data-busy='true']").count():
        sys.exit("The search ended too soon, so the benchmark needs a larger board.")
    return figures


@contextmanager
def _slowed(browser: Browser, times: int) -> Iterator[None]:
    """Pause the whole browser for most of every 20 ms. Chromium's own setting spares workers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    group = next(process["id"] for process in processes if process["type"] == "browser")
    finished = Event()

    def stutter() -> None:
        while not finished.wait(0.02 / times):
            os.killpg(group, signal.SIGSTOP)
            sleep(0.02 - 0.02 / times)
            os.killpg(group, signal.SIGCONT)

    thread = Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def measure(browser: Browser, server: Server, repeats: int) -> None:
    runs: dict[str, list[float]] = defaultdict(list)
    for _ in range(repeats):  # the cases take turns, so that a busy spell slows them alike
        for case in _bare_pyodide, _notebook, _lesson_page:
            for name, figure in case(browser, server).items():
                runs[name].append(figure)
    print("| Empty cache | Median | Range |\n|---|--:|--:|")
    for name, figures in runs.items():
        print(f"| {name} | {median(figures):.2f} | {min(figures):.2f} to {max(figures):.2f} |")
    for ours, theirs in [
        ("Page: text and board drawn (s)", "Notebook: a playable board (s)"),
        ("Page: an early click is played (s)", "Bare Pyodide starts (s)"),
    ]:
        print(f"{ours} over {theirs}: {median(runs[ours]) / median(runs[theirs]):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="default: %(default)s")
    parser.add_argument(
        "--slow",
        action="store_true",
        help="a quarter of the processor, and 10 Mbit/s (not Windows)",
    )
    arguments = parser.parse_args()
    names = [os.environ.get("CRAMNIM_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        sys.exit("No Chromium or Chrome was found. Install one, or name it in CRAMNIM_BROWSER.")
    offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch)
        build(site)
        (site / "bare.html").write_text(_BARE_PAGE, encoding="utf-8")
        (site / "bare.js").write_text(_BARE_WORKER, encoding="utf-8")
        sizes = {path: len(gzipped(path)) for path in site.rglob("*") if path.is_file()}
        with (
            static_server(site) as server,
            playwright.chromium.launch(executable_path=chromium, args=offline) as browser,
            _slowed(browser, 4) if arguments.slow else nullcontext(),
        ):
            server.compress, server.bits_per_second = True, 10e6 if arguments.slow else None
            measure(browser, server, max(1, arguments.repeats))
            largest = max(sizes[page] for page in site.glob("lessons/*/index.html"))
            print(f"The largest further lesson is {largest / 1e6:.3f} MB. All sizes are gzipped.")
            load = f", load average {os.getloadavg()[1]:.1f}" if sys.platform != "win32" else ""
            print(f"Chromium {browser.version}, {os.cpu_count()} cores{load}.")


if __name__ == "__main__":
    main()
