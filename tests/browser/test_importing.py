import csv

from playwright.sync_api import expect

from tests.browser.screen import follow
from tests.searches import DANCE, STATINS, TAI_CHI, table
from tests.support import run_jobs


def drop(page, label, name, data):
    with page.expect_navigation():
        page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    run_jobs()


def press(page, name):
    follow(page.get_by_role("button", name=name).first)
    run_jobs()


def test_a_lead_maps_columns_judges_duplicates_exports_and_restores(page_of, lead):
    page, project = page_of(lead), f"/projects/{lead.project_id}/"
    page.on("dialog", lambda question: question.accept())
    rows = [
        TAI_CHI | {"label": "include"},
        STATINS | {"label": "out"},
        DANCE,
        DANCE,
        TAI_CHI | {"doi": "10.5555/x"},
    ]
    page.goto(f"{project}imports/")
    drop(page, "Drop files here", "mine.csv", table(*rows).replace("title", "Headline").encode())

    page.get_by_role("link", name="Check the columns").click()
    press(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("Choose the column that holds the titles.")
    page.get_by_label("Title").select_option("Headline")
    press(page, "Import")
    page.get_by_role("link", name="Check the columns").click()
    page.get_by_label("“out” (1)").select_option("Irrelevant")
    press(page, "Import with earlier work")
    expect(page.get_by_text("Added 4 citations. Merged 1 duplicate.")).to_be_visible()
    follow(page.get_by_role("link", name="Name the source"))
    page.get_by_label("Source").fill("Embase")
    press(page, "Save")
    expect(page.get_by_role("row", name="Total 5 1 4")).to_be_visible()

    page.get_by_role("link", name="1 possible duplicate").click()
    expect(page.get_by_role("row", name="DOI differs")).to_be_visible()
    press(page, "Same: keep the second")
    page.get_by_role("link", name="Merged (2)").click()
    press(page, "Undo the merge of Dance")

    page.goto(f"{project}export/")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV of the relevant citations").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as export:
        assert [(row["doi"], row["found_in"]) for row in csv.DictReader(export)] == [("10.5555/x", "Embase")]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    follow(page.get_by_role("link", name="Restore an archive"))
    drop(page, "Drop the .winnow file here", "falls.winnow", download.value.path().read_bytes())
    expect(page.get_by_text("Restored with 4 citations")).to_be_visible()

    page.goto(f"{project}imports/")
    follow(page.get_by_role("link", name="mine.csv").first)
    press(page, "Undo this import")
    expect(page.get_by_text("Undone imports")).to_be_visible()
