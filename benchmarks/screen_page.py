"""In a real browser: key press to next abstract painted, and how long the main pages take to load.

The server and its workers run on the same machine, and retrain while the keys are pressed.
"""

import argparse
import tempfile
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.large_project import build
from tests import chromium
from tests.install import Install

PAUSE_MS = 700  # between decisions: far quicker than anyone reads, to strain the reserve
PAGE_LOADS = 20
SEARCHES = ["placebo", '"double blind" AND trial', "rats OR mice", "patients NOT children"]

# A message posted from an animation frame is handled after that frame is painted. With a selector, the
# frame that counts is the first in which that finds another element, however long the page has to wait.
TIME_NEXT_KEY = """selector => {
    const shown = () => selector && document.querySelector(selector);
    const before = shown();
    window.painted = new Promise(done => addEventListener("keydown", ({ timeStamp }) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now() - timeStamp);
        const isThere = () => !selector || (shown() && shown() !== before);
        const look = () => isThere() ? port2.postMessage(0) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
}"""


def key_to_paint(page: Page, key: str, *, new: str = "") -> float:
    page.evaluate(TIME_NEXT_KEY, new)
    page.keyboard.press(key)
    return page.evaluate("painted")


def load_time(page: Page, url: str) -> float:
    response = page.goto(url)
    if not response or not response.ok or response.request.redirected_from:
        raise SystemExit(f"{url} did not load.")
    return page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")


def report(what: str, times: list[float], baseline: list[float]) -> None:
    median, p95 = np.percentile(times, [50, 95])
    print(f"{what:<34}{median:>8.0f}{p95:>8.0f}{p95 / np.percentile(baseline, 95):>16.1f}", flush=True)


def time_screening(page: Page, url: str, presses: int) -> None:
    page.goto(url)
    page.wait_for_selector(".record")
    idle, deciding = [], []
    for press in range(presses):
        page.wait_for_timeout(PAUSE_MS / 2)
        idle.append(key_to_paint(page, "x"))
        page.wait_for_timeout(PAUSE_MS / 2)
        deciding.append(key_to_paint(page, "i" if press % 5 else "r", new=".record"))
    page.wait_for_selector("#saved[data-state=saved]")
    report("A key that does nothing (baseline)", idle, idle)
    report("Key press to next abstract", deciding, idle)


def time_pages(page: Page, pages: dict[str, list[str]]) -> None:
    """The first is the baseline. They take turns, so that a busy moment falls on all alike."""
    times: dict[str, list[float]] = {what: [] for what in pages}
    for turn in range(PAGE_LOADS):
        for what, urls in pages.items():
            times[what].append(load_time(page, urls[turn % len(urls)]))
    for what in pages:
        report(what, times[what], next(iter(times.values())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=50_000, help="citations (default: %(default)s)")
    parser.add_argument("--decisions", type=int, default=500, help="made beforehand (default: %(default)s)")
    parser.add_argument("--presses", type=int, default=100, help="decisions to time (default: %(default)s)")
    options = parser.parse_args()
    if options.presses < 1 or options.size <= options.decisions + options.presses:
        parser.error("--presses must be at least 1, and --size more than --decisions and --presses together")

    with tempfile.TemporaryDirectory() as folder, Install(folder) as install, sync_playwright() as playwright:
        install.serve()
        project = build(install, options.size, options.decisions)
        citations = project.url("citations")
        pages = {
            "An almost empty page (baseline)": [f"{install.url}/projects/new/"],
            "Citations list": [citations],
            "Search": [f"{citations}?{urlencode({'q': search})}" for search in SEARCHES],
            "Dashboard": [project.url("dashboard")],
            "Terms": [project.url("terms")],
        }
        page = chromium.launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.context.add_cookies([{"name": "sessionid", "value": project.session(), "url": install.url}])
        print(f"{f'{options.size:,} citations, in ms':<34}{'median':>8}{'p95':>8}{'p95 / baseline':>16}")
        time_screening(page, project.url("screen"), options.presses)
        project.wait_for_ranking(options.decisions + options.presses)
        time_pages(page, pages)


if __name__ == "__main__":
    main()
