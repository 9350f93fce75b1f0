"""Real Chromium, driven by Playwright. Without one these tests are skipped, except in CI, where they fail."""

import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright


@pytest.fixture(scope="package")
def browser():
    system = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=system)
        except Error as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Chromium does not start: {error.message[:200]}")
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A script error fails the test."""
    context = browser.new_context(viewport={"width": 1100, "height": 800})
    context.set_default_timeout(30_000)
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    yield page
    context.close()
    assert errors == []
