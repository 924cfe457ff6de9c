from playwright.sync_api import expect

from screening.actions.citations.notes import save_note
from screening.models.notes import Note
from tests.browser.screen import follow
from tests.support import add_citations, run_jobs, status_of


def test_search_act_on_many_undo_and_annotate_one(page_of, lead):
    add_citations(lead.project, 60, title="<i>Zebra</i> crossings")
    [okapi] = add_citations(lead.project, 1, title="Okapi")
    reason = lead.project.reasons.create(text="Animals")
    run_jobs()
    page = page_of(lead)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/projects/{lead.project_id}/citations/")
    page.get_by_role("searchbox").fill("zebr* NOT okapi")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="60 citations")).to_be_visible()

    page.get_by_label("All 60").check()
    page.get_by_label("With 60 citations").select_option("decide")
    page.locator("#bulk").get_by_label("Your vote").select_option("irrelevant")
    page.locator("#bulk").get_by_role("button", name="Apply").click()
    expect(page.get_by_text("You marked 60 citations irrelevant")).to_be_visible()
    follow(page.get_by_role("button", name="Undo"))
    expect(page.get_by_text("Undone for 60 citations.")).to_be_visible()

    page.get_by_label("All 60").check()
    page.get_by_label("<i>Zebra</i> crossings").first.uncheck()
    page.get_by_label("Tag name").fill("stripes")
    page.keyboard.press("Enter")
    expect(page.get_by_text("You tagged 49 citations")).to_be_visible()

    page.goto(f"/projects/{lead.project_id}/citations/{okapi.pk}/")
    page.get_by_text("Population, intervention, outcome").click()
    page.get_by_label("Population").fill("Giraffids")
    page.get_by_role("button", name="Maybe").click()
    expect(page.get_by_role("button", name="Maybe", pressed=True)).to_be_visible()
    assert (Note.objects.get().text, status_of(okapi)) == ("Giraffids", "maybe")

    save_note(lead, okapi, "population", "Okapis")
    page.get_by_label("Population").fill("Giraffes")
    expect(page.locator(".clash blockquote")).to_have_text("Okapis")
    page.get_by_role("button", name="Keep mine").click()
    follow(page.get_by_role("button", name="Irrelevant").first)
    page.get_by_label("Reason, if irrelevant").first.select_option(label="Animals")
    follow(page.get_by_role("button", name="Save the change"))
    assert (Note.objects.get().text, lead.decisions.votes().get().reason) == ("Giraffes", reason)
