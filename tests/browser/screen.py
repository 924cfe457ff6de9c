"""Works the screening page as a reviewer would."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

READING_MS = 420  # just longer than the page's guard against double taps
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


class ScreenPage:
    def __init__(self, page, project_id):
        self.page, self.url = page, f"/projects/{project_id}/screen/"
        self.heading, self.mark = page.locator(".record .title"), page.locator("#saved")
        page.goto(self.url)
        expect(self.heading).to_be_visible()

    @property
    def title(self):
        return self.heading.text_content()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def read(self):
        self.heading.wait_for()  # the guard runs from when a citation comes
        self.page.wait_for_timeout(READING_MS)
        return self.title

    def decide(self, key):
        """Read the citation, press the key, and return its title."""
        title = self.read()
        self.press(key)
        return title

    def saved(self):
        expect(self.mark).to_have_text("Saved")

    def stored(self):
        return self.page.evaluate("JSON.stringify(localStorage)")


def follow(control):
    """Click, and wait for the next page's scripts. A plain click returns before they have loaded."""
    with control.page.expect_navigation():
        control.click()


def assert_accessible(page):
    page.wait_for_load_state()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = Axe().run(page, options=WCAG | {"resultTypes": ["violations"]})
        assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
