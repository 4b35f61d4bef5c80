"""Each command opens a working page, at the address that it hands to the user's browser."""

import sys
import time
from contextlib import contextmanager

import pytest
from lab import free_port, serving
from playwright.sync_api import expect


@pytest.fixture
def opening(tmp_path, monkeypatch):
    """Run a command whose "browser" only writes down the address, and give that address."""
    note, script = tmp_path / "address.txt", tmp_path / "browser.py"
    script.write_text("import sys; print(sys.argv[1], file=open('address.txt', 'a'))")
    note.touch()
    monkeypatch.setenv("BROWSER", f'"{sys.executable}" "{script}" %s')

    @contextmanager
    def run(words, ready):
        port = free_port()
        command = [sys.executable, "-m", "cramnim", *words, f"--port={port}"]
        with serving(command, f"http://127.0.0.1:{port}/{ready}", tmp_path):
            deadline = time.monotonic() + 60
            while not note.read_text().endswith("\n") and time.monotonic() < deadline:
                time.sleep(0.1)
            yield note.read_text().strip()

    return run


def test_start_opens_the_start_page_with_no_file_between(opening, page, tmp_path):
    with opening(["start", "."], "api") as address:
        assert address.startswith("http://")
        page.goto(address)
        expect(page.get_by_text("Your turn.").first).to_be_visible(timeout=90_000)
    assert "file:" not in (tmp_path / "server.log").read_text()


def test_a_shared_computer_can_keep_the_token_out_of_the_address(opening):
    with opening(["start", ".", "--ServerApp.use_redirect_file=True"], "api") as address:
        assert address.startswith("file:") and "token" not in address


def test_the_whiteboard_opens_with_no_file_between(opening, page):
    with opening(["whiteboard"], "voila/templates/lab/static/voila-style.js") as address:
        assert address.startswith("http://")
        page.goto(address)
        expect(page.locator(".cramnim-whiteboard").first).to_be_visible(timeout=90_000)
