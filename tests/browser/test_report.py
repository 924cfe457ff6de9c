from zipfile import ZipFile

from playwright.sync_api import expect

from tests.finishing import screen
from tests.full_texts import send_on
from tests.prisma import pool, searched


def test_a_draft_downloads_and_a_number_opens_its_records_by_keyboard_and_on_a_phone(page_of, lead, project):
    searched(lead, 0, 8, "Embase")
    searched(lead, 6, 11, "", kind="citation_searching")
    send_on(lead, pool(lead, 5, 10))
    screen(lead, pool(lead, 0, 5), "irrelevant")
    page = page_of(lead)
    page.goto(f"/projects/{project.pk}/report/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the draft").click()
    with ZipFile(download.value.path()) as archive:
        assert "draft-methods-and-appendices.docx" in archive.namelist()
    page.get_by_role("link", name="Duplicate records removed (n = 2)").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Duplicate records removed")
    expect(page.locator(".box-records a")).to_have_text([each.title for each in pool(lead, 6, 8)])

    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("link", name="Back to the report").click()
    page.get_by_role("table", name="other methods").get_by_role("link", name="Records not screened").click()
    expect(page.locator(".box-records a")).to_have_text([pool(lead, 10, 11)[0].title])
