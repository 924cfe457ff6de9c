from django.urls import reverse
from playwright.sync_api import expect

from screening.actions.deciding.reasons import add_reason, change_reason
from screening.actions.team.projects import change_settings


def test_changes_reach_an_open_screen_page(page_of, lead, reviewer, project, citations):
    add_reason(lead, "Age")
    page = page_of(reviewer)
    page.goto(reverse("screen", args=[project.pk]))
    title = page.locator(".record .title").inner_text()
    notice = page.locator("#protocol-changed")
    expect(notice).to_be_hidden()

    change_settings(lead, inclusion_criteria="- Trials\n- Over 65")
    expect(page.locator("#panel .criteria li")).to_have_text(["Trials", "Over 65"])
    notice.get_by_role("button", name="OK").click()
    expect(notice).to_be_hidden()

    design = add_reason(lead, "Design")
    change_reason(lead, design, position=0)
    expect(notice).to_contain_text("the numbers of the reasons")
    expect(page.locator(".record .title")).to_have_text(title)
    page.keyboard.press("1")
    expect(page.locator(".record .title")).not_to_have_text(title)
    expect(page.locator("#saved")).to_have_text("Saved")
    assert project.decisions.get().reason == design
