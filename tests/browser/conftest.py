import pytest
from driver import Tab
from helpers import NOWHERE, Served
from playwright.sync_api import expect, sync_playwright
from run import chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=chromium(), args=quiet)


@pytest.fixture(scope="module")
def server(sample):
    with Served("--model", sample.name, HF_ENDPOINT=NOWHERE) as server:
        yield server


@pytest.fixture
def visit(browser, request):
    """Opens tabs in one browser profile. A console error or an outside request fails the test."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    tabs = []

    def visit(server=None, **state):
        tabs.append(Tab(context.new_page(), server or request.getfixturevalue("server"), state))
        return tabs[-1]

    yield visit
    context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []
