"""A real browser: the Chromium on the PATH, driven by Playwright."""

from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

from support.programs import require

OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def chromium():
    """A headless browser. Playwright allows one at a time, so hold it for a module at most."""
    path = require("chromium")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=OFFLINE_FLAGS)) as browser,
    ):
        yield browser
