"""Works the screening page as a reviewer would."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

READING_MS = 420  # just longer than the page's guard against double taps
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
HIGHLIGHTED = """level => [...CSS.highlights.get(level)].map((found) => {
    const range = new Range();
    range.setStart(found.startContainer, found.startOffset);
    range.setEnd(found.endContainer, found.endOffset);
    return range.toString();
})"""


class ScreenPage:
    address, title_selector = "screen/", ".record .title"

    def __init__(self, page, project_id, query=""):
        self.page, self.url = page, f"/projects/{project_id}/{self.address}"
        self.heading, self.mark = page.locator(self.title_selector), page.locator("#saved")
        page.goto(self.url + query)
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


class FullTextPage(ScreenPage):
    address, title_selector = "full-texts/screen/", "#report-link"

    @property
    def pdf(self):
        return self.page.locator(".pdf:not([inert])")

    def highlighted(self, level):
        self.page.wait_for_function("level => CSS.highlights.get(level)?.size", arg=level)
        return self.page.evaluate(HIGHLIGHTED, level)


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
