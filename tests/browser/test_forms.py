"""What the scripts do for every form."""

from django.urls import reverse
from playwright.sync_api import expect

from screening.actions.deciding.reasons import add_reason, remove_reason
from screening.actions.team.projects import change_settings
from screening.models.imports import Import, ImportState
from tests.browser.screen import follow


def test_typed_text_outlasts_other_forms_refusals_and_refreshes(page_of, lead, project):
    reason = add_reason(lead, "Age")
    page = page_of(lead)
    page.goto(reverse("protocol", args=[project.pk]))
    criteria, unsaved = page.locator("[name=inclusion_criteria]"), page.locator(".unsaved")

    def press(name):
        follow(page.get_by_role("button", name=name, exact=True).first)

    criteria.fill("Over 65")
    page.get_by_label("Reason 1").fill("Too young")
    page.get_by_label("New reason").fill("Design")
    change_settings(lead, inclusion_criteria="Adults")
    press("Add the reason")
    expect(criteria).to_have_value("Over 65")
    expect(page.get_by_label("New reason")).to_have_value("")
    expect(page.locator(".clash blockquote")).to_have_text("Adults")
    expect(unsaved).to_have_count(2)

    change_settings(lead, inclusion_criteria="All adults")
    press("Save")
    expect(criteria).to_have_value("Over 65")
    page.get_by_role("button", name="Use this version").click()
    expect(criteria).to_have_value("All adults")
    press("Save")
    expect(unsaved).to_have_count(1)
    remove_reason(lead, reason)
    press("Rename")
    expect(page.locator("[data-refusal]")).to_contain_text("You had entered:Too young")

    waiting = Import.objects.create(
        project=project, file_name="PubMed", state=ImportState.FETCHING, error="Down."
    )
    page.goto(reverse("imports", args=[project.pk]))
    page.get_by_text("Paste a list of PMIDs").click()
    page.locator("#pmids").fill("123\nnot one")
    press("Fetch them")
    expect(page.locator("[data-refusal]")).to_be_visible()
    expect(page.locator("#pmids")).to_be_visible()
    expect(page.locator("#pmids")).to_have_value("123\nnot one")

    cancel = page.get_by_role("button", name="Cancel")
    cancel.focus()
    Import.objects.filter(pk=waiting.pk).update(error="Still down.")
    expect(page.get_by_text("Still down.")).to_be_visible()
    expect(cancel).to_be_focused()
