import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests import chromium
from tests.support import client_of

LAPTOP = {"width": 1366, "height": 768}
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            launched = chromium.launch(playwright)
        except Error:
            if os.environ.get("WINNOW_REQUIRE_BROWSER"):
                raise
            pytest.skip(
                "no browser: install Chromium, or run `.venv/bin/playwright install --with-deps chromium`"
            )
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser profile of its own. The test fails if any page logs an error."""
    contexts, errors = [], []

    def note(message):
        # Refusals and lost connections are the page's to handle, and some tests cause them.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    def open_page(base_url, **options):
        contexts.append(browser.new_context(**{"base_url": base_url, "viewport": LAPTOP} | options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        contexts[-1].on("console", note)
        contexts[-1].on("weberror", lambda error: errors.append(str(error.error)))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page_of(live_server, transactional_db, new_page):
    """Opens a page signed in as a user or member. Jobs run only when the test calls run_jobs."""

    def open_as(who, **options):
        page = new_page(live_server.url, **options)
        session = client_of(who).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        return page

    return open_as
