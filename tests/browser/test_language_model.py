from playwright.sync_api import expect

from screening.actions.assistant import control
from screening.actions.deciding.decisions import decide
from screening.actions.team.projects import change_settings
from screening.stages import ABSTRACTS
from tests.browser.screen import PHONE, FullTextPage, assert_accessible, follow
from tests.fake_chat import chat, completion, judged, settled_review
from tests.fake_web import web
from tests.full_texts import add_pdf
from tests.support import run_jobs, status_of, truth

__all__ = ["chat", "web"]


def test_from_consent_through_the_trial_to_its_votes_and_their_withdrawal(page_of, lead, reviewer, chat):
    _, (citation, *_) = settled_review(lead)
    missed = lead.project.citations.filter(status="relevant").first()
    chat.reply = lambda title: judged(title, "irrelevant" if title == missed.title else truth(title))
    page, stale = page_of(lead, **PHONE), page_of(lead)
    for tab in (page, stale):
        tab.goto(f"/projects/{lead.project_id}/language-model/")

    def press(name, tab=page):
        follow(tab.get_by_role("button", name=name, exact=True))

    expect(page.locator("main")).to_contain_text("go to model.test")
    assert_accessible(page)
    page.get_by_label("Sensitivity needed").fill("60")
    page.get_by_label("Read every citation").uncheck()
    press("Turn on and start the trial")
    press("Pause")
    run_jobs()
    expect(page.locator("#trial")).to_contain_text("Read 0 of 24")
    press("Resume")
    run_jobs()
    expect(page.locator("#trial")).to_contain_text("It passed the trial")
    expect(page.locator("#trial").get_by_role("link", name=missed.title)).to_be_visible()

    press("Turn on and start the trial", stale)
    expect(stale.locator("#trial")).to_contain_text("It passed the trial")
    assert len(chat.titles) == 24

    page.get_by_label("Act as the second reviewer").check()
    press("Save")
    expect(page.locator("main")).to_contain_text("only where each citation needs two")
    change_settings(lead, reviewers_per_citation=2)
    press("Save")
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    run_jobs()
    page.reload()
    expect(page.locator("#votes")).to_contain_text("settled 24 citations")
    assert_accessible(page)
    press("Withdraw its votes")
    assert status_of(citation) == "awaiting_vote"


def test_a_passage_opens_its_page(page_of, lead, chat):
    settled_review(lead, relevant=1, irrelevant=0)
    citation = lead.project.citations.get(status="relevant")
    add_pdf(lead, citation, citation.title)
    chat.reply = lambda text: completion({"c1": "Page 2 Adults were recruited"})
    control.turn_on(lead, points_to_passages=True)
    run_jobs()
    page = FullTextPage(page_of(lead), lead.project_id).page
    expect(page.locator("#model-passages")).to_contain_text("Adults were recruited")
    expect(page.locator("#page-number")).to_have_value("1")
    page.locator("#model-passages").get_by_role("button", name="Page 2").click()
    expect(page.locator("#page-number")).to_have_value("2")
