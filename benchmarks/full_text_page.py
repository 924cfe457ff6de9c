"""In a real browser: key press to the next report's first page painted, with the PDFs in WINNOW_TEST_DATA."""

import argparse
import os
import tempfile
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.large_project import LargeProject, build
from benchmarks.screen_page import key_to_paint, report
from tests import chromium
from tests.install import Install

# pdf.js lays a page's text over it only once the page is drawn.
FIRST_PAGE = ".pdf:not([inert]) .page[data-page-number='1']:has(canvas):has(.endOfContent)"


def attach_pdfs(project: LargeProject, pdfs: list[Path], count: int) -> None:
    for _, pdf in zip(range(count), cycle(pdfs)):
        citation = project.call("POST", "next/")["id"]
        project.call("PUT", f"citations/{citation}/decision/", json={"label": "relevant"})
        project.call("POST", f"full-texts/{citation}/pdf/", files={"file": (pdf.name, pdf.read_bytes())})


def time_reading(page: Page, url: str, presses: int, pause_ms: int) -> None:
    page.goto(url)
    page.wait_for_selector(FIRST_PAGE)
    idle, deciding = [], []
    for press in range(presses):
        page.wait_for_timeout(pause_ms / 2)
        idle.append(key_to_paint(page, "q"))
        page.wait_for_timeout(pause_ms / 2)
        deciding.append(key_to_paint(page, "1" if press % 2 else "r", new=FIRST_PAGE))
    page.wait_for_selector("#saved[data-state=saved]")
    report("A key that does nothing (baseline)", idle, idle)
    report("Key press to next first page", deciding, idle)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=60, help="decisions to time (default: %(default)s)")
    parser.add_argument("--pause", type=int, default=2000, help="ms on each report (default: %(default)s)")
    options = parser.parse_args()
    if options.presses < 1 or options.pause < 500:
        parser.error(
            "--presses must be at least 1, and --pause at least 500: the page ignores a quicker press"
        )
    pdfs = sorted(Path(os.environ.get("WINNOW_TEST_DATA", ""), "pdfs").glob("*.pdf"))
    if not pdfs:
        parser.error("WINNOW_TEST_DATA must name a folder whose pdfs/ holds some articles")

    with tempfile.TemporaryDirectory() as folder, Install(folder) as install, sync_playwright() as playwright:
        install.serve()
        project = build(install, 5 * (options.presses + 1))
        project.call("PATCH", json={"reviewers_per_full_text": 1})
        project.call("POST", "reasons/", json={"text": "Wrong population"})
        attach_pdfs(project, pdfs, options.presses + 1)
        page = chromium.launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.context.add_cookies([{"name": "sessionid", "value": project.session(), "url": install.url}])
        print(f"{f'{len(pdfs)} PDFs in turn, in ms':<34}{'median':>8}{'p95':>8}{'p95 / baseline':>16}")
        time_reading(page, project.url("screen_full_texts"), options.presses, options.pause)


if __name__ == "__main__":
    main()
