"""What must be in view on a laptop without scrolling."""

from playwright.sync_api import expect

from screening.models.citations import Citation
from tests.browser.screen import ScreenPage
from tests.support import add_citations

TITLE = "Effect of a supervised exercise programme on injurious falls in older adults: a randomised trial"
SECTION = "Participants were randomly assigned to balance training or usual care. " * 5
ABSTRACT = " ".join(
    f"{name}: {SECTION}" for name in ("BACKGROUND", "AIM", "METHODS", "RESULTS", "CONCLUSIONS")
)


def test_an_abstract_twelve_rows_and_a_pair_that_is_decided_by_keys(page_of, lead):
    first, second, *_ = add_citations(
        lead.project, 14, title=TITLE, abstract=ABSTRACT, journal="Age", year=2020
    )
    Citation.objects.filter(pk=second.pk).update(title=TITLE.replace("older", "young"))
    lead.project.doubtful_pairs.create(first=first, second=second, reason="Similar titles")
    page = page_of(lead)

    ScreenPage(page, lead.project_id)
    text, bar = page.locator(".record").bounding_box(), page.locator("#bar").bounding_box()
    assert len(ABSTRACT.split()) > 250 and text["y"] + text["height"] <= bar["y"]

    page.goto(f"/projects/{lead.project_id}/citations/")
    expect(page.locator("tbody .title").nth(11)).to_be_in_viewport()

    page.goto(f"/projects/{lead.project_id}/duplicates/")
    expect(page.locator("mark")).to_have_text(["older", "young"])
    expect(page.get_by_role("button", name="Different: keep both")).to_be_in_viewport(ratio=1)
    for key, outcome in [("2", "Merged (1)"), ("u", "To check (1)"), ("d", "Different (1)")]:
        page.wait_for_selector("body[data-keys=ready]")
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.get_by_role("link", name=outcome)).to_be_visible()
