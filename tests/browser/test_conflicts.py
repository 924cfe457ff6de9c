from playwright.sync_api import expect

from screening.actions.deciding.decisions import decide
from screening.actions.team.projects import change_settings, create_project
from screening.rules import demo_search
from screening.stages import ABSTRACTS
from tests.browser.test_team import press
from tests.support import add_citations, make_user, status_of
from tests.team import join

PHONE = {"width": 360, "height": 740}


def test_two_reviewers_reach_consensus_on_a_laptop_and_a_phone(page_of):
    lead = create_project(make_user("lead"), name="Falls", inclusion_criteria=demo_search.INCLUDE)
    change_settings(lead, reviewers_per_citation=2, conflicts_resolved_by="consensus")
    [citation] = add_citations(lead.project, 1)
    pages = []
    for name, label, options in (("ann", "relevant", {}), ("bo", "irrelevant", {"viewport": PHONE})):
        member = join(lead, name)
        decide(ABSTRACTS, member, citation, label)
        pages.append(page_of(member, **options))
    for page in pages:
        page.goto(f"/projects/{lead.project_id}/conflicts/")
        for part in (".votes", ".case-criteria", ".choice"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    ann, bo = pages

    press(ann, "r")
    expect(ann.get_by_text("No conflict waits for you")).to_be_visible()
    bo.reload()
    press(ann, "u")
    bo.get_by_role("button", name="Agree").click()
    expect(bo.get_by_text("that proposal was withdrawn or replaced")).to_be_visible()
    bo.get_by_label("Your comment").fill("They are too young.")
    bo.get_by_role("button", name="Add the comment").click()
    expect(bo.locator("#discussion li").last).to_contain_text("They are too young.")
    bo.get_by_role("button", name="Propose irrelevant").click()
    expect(bo.get_by_text("Proposed irrelevant")).to_be_visible()

    ann.reload()
    press(ann, "a")
    expect(ann.get_by_text("Agreed irrelevant")).to_be_visible()
    assert status_of(citation) == "irrelevant"
