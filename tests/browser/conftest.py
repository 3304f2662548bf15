"""Chromium against the real server. See `tests.browser.looking` for checks of a page's looks."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.services import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
FAKE_MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
# A first verdict waits for the built-in judge to load, on cores that other tests keep busy.
PATIENCE_MS = int(os.environ.get("TEST_PATIENCE_MS", 120_000))

expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: while Playwright runs, `asyncio.run` is impossible in this thread.
@pytest.fixture(scope="module")
def chromium():
    path = program("Chromium", "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, *FAKE_MICROPHONE, "--disable-gpu"])


@pytest.fixture
def page(chromium):
    """A tab that fails its test on a script error or a server error. Sign in with `page.goto(console.serve())`."""
    context = chromium.new_context(viewport={"width": 1440, "height": 900}, locale="en-GB", timezone_id="UTC")
    context.set_default_timeout(PATIENCE_MS)
    problems = []
    context.on("weberror", lambda error: problems.append(str(error.error)))
    context.on("console", lambda note: "Content Security Policy" in note.text and problems.append(note.text))
    context.on("response", lambda response: response.status >= 500 and problems.append(response.url))
    yield context.new_page()
    context.close()
    assert not problems
