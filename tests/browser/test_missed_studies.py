from playwright.sync_api import expect

from screening.actions.deciding.decisions import decide
from screening.stages import FULL_TEXTS
from tests.browser.screen import assert_accessible, follow
from tests.fake_openalex import SPENT, openalex
from tests.fake_pubmed import fake_pubmed
from tests.fake_web import web
from tests.lookups.support import a_day_later
from tests.searches import DANCE, STATINS, TAI_CHI, import_rows, pool_of
from tests.support import run_jobs

__all__ = ["fake_pubmed", "openalex", "web"]


def press(page, name):
    follow(page.get_by_role("button", name=name))
    run_jobs(may_fail=True)


def test_a_lead_checks_the_search_adds_what_it_missed_and_finds_a_retraction(
    page_of, lead, openalex, fake_pubmed
):
    import_rows(lead, TAI_CHI, STATINS)
    openalex.add(1, TAI_CHI["title"], doi=TAI_CHI["doi"], cites=[2, 4], is_retracted=True)
    openalex.add(2, STATINS["title"], doi=STATINS["doi"])
    openalex.add(3, DANCE["title"], doi=DANCE["doi"])
    openalex.add(4, "Moss for sore knees", doi="10.5555/moss")
    page, project = page_of(lead), f"/projects/{lead.project_id}/"

    page.goto(f"{project}key-papers/")
    page.get_by_label("Papers, one on each line").fill(f"{TAI_CHI['title']}\n{DANCE['doi']}\nPMC12")
    press(page, "Add to the list")
    expect(page.get_by_text("“PMC12” is not a DOI, a PMID or a title.")).to_be_visible()
    expect(page.get_by_role("heading", name="Your searches found 1 of 2")).to_be_visible()
    assert_accessible(page)
    press(page, "Add 1 missed to the project")
    expect(page.get_by_text("Added 1 citation")).to_be_visible()
    page.goto(f"{project}key-papers/")
    expect(page.get_by_role("row", name=DANCE["title"])).to_contain_text("Missed")
    press(page, "Vote relevant on 2")

    decide(FULL_TEXTS, lead, pool_of(lead.project)[0], "relevant")
    page.goto(f"{project}citation-search/")
    openalex.next_replies = [None, SPENT]
    press(page, "Search OpenAlex")
    expect(page.get_by_text("daily allowance")).to_be_visible()
    a_day_later(fake_pubmed)
    run_jobs()
    press(page, "Import 1 new paper")
    expect(page.get_by_text("Added 1 citation")).to_be_visible()
    page.goto(f"{project}citations/{pool_of(lead.project)[-1].pk}/")
    expect(page.get_by_role("link", name=TAI_CHI["title"])).to_be_visible()

    page.goto(f"{project}retractions/")
    press(page, "Check the 2 relevant")
    expect(page.get_by_role("heading", name="1 retracted citation")).to_be_visible()
    page.goto(f"{project}report/")
    expect(page.locator("#retracted")).to_contain_text(TAI_CHI["title"])
