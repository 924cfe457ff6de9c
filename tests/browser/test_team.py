"""Three people take a dual-screened project through a pilot, a maybe, a conflict and a ruling."""

import re

from playwright.sync_api import expect

from screening.actions.team.projects import create_project
from tests.browser.screen import ScreenPage
from tests.support import add_citations, make_user


def screen(page, project, keys):
    """Decide one citation for each key, and return their titles."""
    screening, titles = ScreenPage(page, project.pk), []
    for key in keys:
        titles.append(screening.decide(key))
        screening.saved()
    page.goto(f"/projects/{project.pk}/pilot/")
    return titles


def open_page(page, menu, name):
    navigation = page.get_by_role("navigation", name="Project")
    navigation.locator("summary").filter(has_text=menu).click()
    navigation.get_by_role("link", name=re.compile(f"^{name}")).click()


def press(page, key):
    page.wait_for_selector("body[data-keys=ready]")
    with page.expect_navigation():
        page.keyboard.press(key)


def test_three_people_go_through_pilot_maybe_conflict_and_ruling(page_of):
    owner = create_project(make_user("lead", reviews_done=10), name="Falls")
    project = owner.project
    add_citations(project, 5)
    lead, ann, ben = page_of(owner), page_of(make_user("ann")), page_of(make_user("ben"))
    lead.on("dialog", lambda dialog: dialog.accept())

    lead.goto(f"/projects/{project.pk}/protocol/")
    lead.get_by_label("Reviewers per citation").fill("2")
    lead.get_by_role("button", name="Save").click()
    lead.get_by_label("New reason").fill("Wrong population")
    lead.get_by_role("button", name="Add the reason").click()
    open_page(lead, "Team", "Members")
    lead.get_by_role("button", name="Make a link").click()
    for page in (ann, ben):
        page.goto(lead.get_by_label("Invitation link").input_value())
        page.get_by_role("button", name="Join the project").click()

    open_page(lead, "Abstracts", "Pilot round")
    lead.get_by_label("Number of citations").fill("2")
    lead.get_by_role("button", name="Start the pilot round").click()
    piloted = screen(lead, project, "ri")
    assert screen(ann, project, "ri") == piloted
    ben.goto(f"/projects/{project.pk}/pilot/")
    expect(ben.get_by_text("once you have screened your part")).to_be_visible()
    assert screen(ben, project, "rr") == piloted
    expect(ben.locator("article h3")).to_have_text([piloted[1]])
    expect(ben.locator(".votes .badge")).to_have_text(["Irrelevant", "Irrelevant", "Relevant"])
    lead.get_by_role("button", name="End the round").click()

    # The desks' reserves, which in so small a project are all that is left, have lapsed.
    project.assignments.all().delete()
    for page in (lead, ann, ben):
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
    hard, disputed, _ = screen(ann, project, "mri")
    open_page(lead, "Abstracts", "Maybes")
    expect(lead.locator(".entries li")).to_contain_text([hard])
    expect(lead.locator(".entries li")).to_contain_text(["with Lead"])
    assert screen(ben, project, "rii")[:2] == [hard, disputed]
    assert screen(lead, project, "r") == [hard]

    open_page(lead, "Abstracts", "Conflicts")
    expect(lead.get_by_text("1 of 2")).to_be_visible()
    first = lead.locator(".record .title").inner_text()
    assert first in (piloted[1], disputed)
    press(lead, "r")
    expect(lead.get_by_text("1 of 1")).to_be_visible()
    press(lead, "u")
    expect(lead.locator(".record .title")).to_have_text(first)
    lead.wait_for_selector("body[data-keys=ready]")
    lead.keyboard.type("1nrisk is unclear")
    lead.keyboard.press("Escape")
    press(lead, "i")
    press(lead, "r")
    expect(lead.get_by_text("Nothing here needs a ruling")).to_be_visible()

    ruling = project.decisions.get(citation__title=first, kind="ruling", current=True)
    assert (ruling.label, ruling.reason.text, ruling.note) == (
        "irrelevant",
        "Wrong population",
        "risk is unclear",
    )
    open_page(lead, "Team", "Dashboard")
    expect(lead.locator(".legend li")).to_have_text(["Relevant 3", "Irrelevant 2"])
