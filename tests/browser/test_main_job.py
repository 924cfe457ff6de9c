"""From sign-up to export, on a real server with its own workers."""

import csv

from playwright.sync_api import expect

from tests.browser.screen import follow
from tests.install import Install
from tests.support import PASSWORD

TOPICS = ["Tai chi", "Statins", "Acupuncture", "Dance", "Insulin", "Surgery"]
MEDLINE = "\n".join(
    f"PMID- {n}\nTI  - {topic} on trial.\nAB  - We studied {topic} in the frail.\n"
    for n, topic in enumerate(TOPICS, 1)
)


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("How many systematic reviews").fill("2")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("heading", name="Start your first review")).to_be_visible()


def decide(page, act):
    """Decide the citation on screen, and return its title once the next one shows."""
    title = page.locator(".record .title")
    decided = title.inner_text()
    act()
    expect(title).not_to_have_text(decided)
    expect(page.locator("#saved")).to_have_text("Saved")
    return decided


def test_two_people_import_screen_and_export(new_page, tmp_path):
    with Install(tmp_path) as install:
        install.serve()
        lead, colleague = new_page(install.url), new_page(install.url)
        sign_up(lead, "lead")
        sign_up(colleague, "colleague")

        lead.get_by_role("link", name="New project").click()
        lead.get_by_label("Name").fill("Falls")
        follow(lead.get_by_role("button", name="Create project"))
        file = {"name": "pubmed.nbib", "mimeType": "text/plain", "buffer": MEDLINE.encode()}
        lead.get_by_label("Drop files here").set_input_files(file)
        expect(lead.get_by_text("Added 6 citations")).to_be_visible()

        lead.get_by_text("Team", exact=True).click()
        lead.get_by_role("link", name="Members").click()
        lead.get_by_label("Their e-mail address").fill("colleague@example.org")
        lead.get_by_role("button", name="Add", exact=True).click()

        lead.get_by_role("link", name="Screen", exact=True).click()
        expect(lead.locator(".record")).to_be_visible()
        lead.keyboard.press("h")
        lead.get_by_label("Label a term").fill("frail")
        lead.get_by_role("button", name="Strongly relevant").click()
        expect(lead.locator(".record mark[data-level='2']")).to_have_text("frail")
        kept = decide(lead, lambda: lead.keyboard.press("i"))
        lead.keyboard.press("u")
        expect(lead.locator(".record .title")).to_have_text(kept)
        decide(lead, lambda: lead.keyboard.press("r"))

        colleague.reload()
        colleague.get_by_role("link", name="Screen", exact=True).click()
        dropped = decide(colleague, colleague.locator("[data-label=irrelevant]").click)

        lead.get_by_role("link", name="Overview").click()
        expect(lead.get_by_text("learnt from 2 decisions")).to_be_visible()
        with lead.expect_download() as download:
            lead.get_by_role("link", name="Export CSV").click()
        with download.value.path().open(encoding="utf-8-sig", newline="") as export:
            statuses = {row["title"]: row["decision"] for row in csv.DictReader(export)}
    assert (statuses.pop(kept), statuses.pop(dropped)) == ("relevant", "irrelevant")
    assert list(statuses.values()) == ["unscreened"] * 4
