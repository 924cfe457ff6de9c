"""Finds a browser for the tests. As a program, it exits 0 when there is one on PATH."""

import shutil
import sys

# The headless shell, which Playwright's own download is too, needs a third less processor time.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    """Chromium from PATH, or else Playwright's own download."""
    return playwright.chromium.launch(executable_path=on_path(), args=QUIET)


if __name__ == "__main__":
    sys.exit(on_path() is None)
