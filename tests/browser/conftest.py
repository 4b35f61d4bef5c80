import os

import pytest
from lab import find_browser, jupyterlab, launch, offline_page
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        reason = "No Chromium or Chrome was found. Install one, or name it in CRAMNIM_BROWSER."
        (pytest.fail if os.environ.get("CRAMNIM_NO_SKIPS") else pytest.skip)(reason)
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def page(browser, request):
    page = offline_page(browser, **getattr(request, "param", {}))
    yield page
    page.context.close()
    assert not page.outside


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(server, page):
    yield server
    server.shut_down_kernels(page)
    for path in server.folder.glob("my_answers*"):
        path.unlink()
