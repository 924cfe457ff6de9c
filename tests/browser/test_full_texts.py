"""Reading and deciding full texts."""

from io import BytesIO

import pytest
from playwright.sync_api import expect

from screening import storage
from screening.actions.deciding.decisions import decide
from screening.actions.full_text.files import attach_stored
from screening.actions.ranking.terms import label_term
from screening.models.full_texts import FullTextDecision, FullTextStatus
from screening.stages import FULL_TEXTS
from tests.browser.screen import PHONE, FullTextPage, ScreenPage, assert_accessible
from tests.full_texts import send_on
from tests.pdfs import made_up
from tests.support import add_citations

PASSAGE = "All were ofﬁce workers under 50."
KEPT_IN_BROWSER = """async () => {
    const names = await caches.keys();
    const kept = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().map(({ url }) => url).join(" ");
}"""


@pytest.fixture
def reasons(project):
    texts = ("Wrong design", "Wrong population")
    return [project.reasons.create(text=text, position=place) for place, text in enumerate(texts)]


def add_pdf(member, citation, content, **options):
    stored = storage.put(member.project_id, BytesIO(content))
    attach_stored(member.project, member.user, citation, stored, "report.pdf", **options)


def votes():
    return {v.citation: (v.label, v.reason, v.passage, v.page) for v in FullTextDecision.objects.votes()}


def states():
    return dict(FullTextStatus.objects.exclude(state="to_assess").values_list("citation", "state"))


def test_reading_deciding_and_undoing(page_of, lead, reasons):
    first, second, damaged, bare = send_on(lead, add_citations(lead.project, 4))
    add_pdf(lead, first, made_up.pdf(["A random-\nised trial"], *[["Methods"]] * 5, [PASSAGE]))
    add_pdf(lead, first, made_up.pdf(["Appendix"]), supplement=True)
    add_pdf(lead, second, made_up.pdf(["The second report"]))
    add_pdf(lead, damaged, made_up.damaged())
    label_term(lead, "randomi*", 2)
    screening = FullTextPage(page_of(lead), lead.project_id)
    page = screening.page

    assert screening.highlighted("strongly-relevant") == ["random-ised"]
    expect(page.locator(".pdf[inert]").first).to_contain_text("The second report")
    expect(screening.pdf).not_to_contain_text("workers")  # its page is not drawn yet
    page.get_by_role("button", name="Supplement").click()
    expect(screening.pdf).to_contain_text("Appendix")
    page.get_by_role("button", name="PDF", exact=True).click()
    screening.press("i")
    expect(page.locator("#toast")).to_contain_text("R to include it or E to exclude it")
    screening.press("/")
    page.keyboard.type("office workers")
    expect(page.locator("#found")).to_have_text("1 of 1")
    expect(screening.pdf.locator(".highlight.selected")).to_be_in_viewport()
    screening.press("Escape")
    expect(screening.pdf).to_be_focused()
    screening.pdf.get_by_text("under 50").select_text()
    expect(page.locator("#passage")).to_contain_text("page 7")
    screening.press("e", "2")
    expect(screening.pdf).to_contain_text("The second report")
    screening.pdf.click()
    screening.decide("r")

    expect(page.locator("#no-pdf")).to_contain_text("This PDF cannot be shown")
    screening.decide("o")
    expect(page.locator("#no-pdf")).to_contain_text("no PDF yet")
    screening.decide("x")
    expect(page.get_by_text("No full text is waiting")).to_be_visible()
    expect(page.locator("#counts")).to_have_text("2 of 2 screened, 2 by you")
    screening.saved()
    assert states() == {damaged.pk: "ongoing", bare.pk: "not_retrieved"}
    screening.press("u")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add the PDF").click()
    chooser.value.set_files(
        {"name": "found.pdf", "mimeType": "application/pdf", "buffer": made_up.pdf(["Found at last"])}
    )
    expect(screening.pdf).to_contain_text("Found at last")
    excluded = ("irrelevant", reasons[1], "All were office workers under 50.", 7)
    assert votes() == {first: excluded, second: ("relevant", None, "", None)}
    assert states() == {damaged.pk: "ongoing"}

    page.goto(f"{screening.url}?citation={first.pk}&page=7")
    expect(page.locator("#own-vote")).to_contain_text("excluded (Wrong population)")
    expect(screening.pdf.get_by_text("under 50")).to_be_in_viewport()
    screening.decide("r")
    screening.press("u")
    screening.saved()
    assert votes()[first] == excluded
    assert "/static/" in page.evaluate(KEPT_IN_BROWSER) and "/api/" not in page.evaluate(KEPT_IN_BROWSER)


def test_on_a_phone_and_offline_each_stage_keeps_its_own_changes(page_of, lead, reviewer, reasons):
    first, second = send_on(lead, add_citations(lead.project, 2))
    add_pdf(lead, second, made_up.article("A trial"))
    screening = FullTextPage(page_of(reviewer, **PHONE), lead.project_id, f"?citation={first.pk}")
    page = screening.page
    assert screening.read() == first.title

    page.route("**/save/", lambda route: route.abort())
    page.get_by_role("button", name="Exclude", exact=True).tap()
    page.get_by_role("button", name="Wrong design").tap()
    expect(screening.pdf.get_by_text("A trial")).to_be_in_viewport()
    expect(screening.mark).to_have_text("1 waiting")
    assert screening.pdf.bounding_box()["height"] > 667 / 2
    assert_accessible(page)
    page.goto("/healthz")
    page.unroute("**/save/")
    with page.expect_response("**/full-texts/screen/save/"):
        page.goto(f"/projects/{lead.project_id}/screen/")
    assert votes() == {first: ("irrelevant", reasons[0], "", None)}
    assert not reviewer.decisions.exists()


def test_reversing_an_abstract_warns_of_full_text_work(page_of, lead, reviewer):
    citation, _ = add_citations(lead.project, 2)
    send_on(lead, [citation])
    decide(FULL_TEXTS, reviewer, citation, "relevant")
    screening = ScreenPage(page_of(lead), lead.project_id)
    page, asked = screening.page, []

    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    screening.press("u")
    assert "full text has begun" in asked[0] and screening.title != citation.title
    page.once("dialog", lambda dialog: dialog.accept())
    screening.press("ArrowLeft", "i")
    screening.saved()
    assert lead.decisions.votes().get().label == "irrelevant"
    assert citation in votes()
