import re
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.screen import ScreenPage
from tests.finishing import arrive, best_first, screen
from tests.support import run_jobs, truth


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return Path(download.value.path()).read_bytes()


def test_from_screening_through_the_advice_to_a_diagram_that_adds_up(page_of, lead, project):
    order = best_first(arrive(project, 400))
    project.searches.update(source="Embase")
    found = sum(truth(citation.title) == "relevant" for citation in order)
    page = page_of(lead)
    page.on("dialog", lambda dialog: dialog.accept())
    advice = page.locator("#advice")

    page.goto(f"/projects/{project.pk}/stopping/")
    expect(advice).to_contain_text("too little evidence")
    screen(lead, order[:100])
    page.reload()
    expect(advice).to_contain_text("Keep screening")
    page.get_by_role("heading", name="The statistical test").click()
    needed = int(page.locator("dt:has-text('in a row') + dd").inner_text())

    # One short of the run that the page asked for, and the last by hand.
    screen(lead, order[100 : 99 + needed])
    run_jobs()
    page.reload()
    expect(advice).not_to_contain_text("You can stop")
    screening = ScreenPage(page, project.pk)
    decided = screening.decide("i")
    expect(screening.heading).not_to_have_text(decided)
    screening.saved()
    page.goto(f"/projects/{project.pk}/stopping/")
    expect(advice).to_contain_text("You can stop")

    expect(page.locator("svg.drawing:visible")).to_have_count(1)
    page.get_by_role("heading", name="The ranking model").click()
    page.get_by_role("button", name="Refresh now").click()
    expect(page.get_by_text("Refreshing…")).to_be_visible()
    run_jobs()
    expect(page.locator("svg.drawing")).to_have_count(3)
    page.get_by_role("heading", name="The chart as a table").click()
    chart = ElementTree.fromstring(downloaded(page, page.get_by_role("link", name="Download SVG").first))
    assert "Random order" in list(chart.itertext())

    rest = 300 - needed
    page.get_by_role("main").get_by_role("link", name="Finish by machine").click()
    page.get_by_role("button", name=f"Exclude {rest} citations").click()
    expect(page.get_by_text("Excluding…")).to_be_visible()
    run_jobs()
    page.get_by_role("link", name="Write the report").click()

    typed = page.locator("#typed-counts")
    typed.get_by_label("Reports not retrieved").fill("1")
    typed.get_by_label("Reports assessed").fill(str(found - 1))
    typed.get_by_label("Reports excluded").fill("Wrong population: 6\nNo control group: 4")
    typed.get_by_label("Reports included").fill(str(found))
    typed.get_by_label("Studies included").fill("20")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#sums")).to_contain_text(f"but {found - 1} were assessed")
    typed.get_by_label("Reports included").fill(str(found - 11))
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#sums")).to_contain_text("Every box adds up")
    expect(page.locator("#methods")).to_contain_text("rejected a recall below 95%")

    diagram = ElementTree.fromstring(downloaded(page, page.get_by_role("link", name="Download SVG")))
    n = {name: int(count) for name, count in re.findall(r"(.+) \(n = (\d+)\)", "\n".join(diagram.itertext()))}
    assert n["Records identified"] - n["Records removed before screening"] == n["Records screened"] == 400
    assert (n["By people"], n["By automation tools"]) == (400 - rest - found, rest)
    assert n["Records screened"] - n["Records excluded"] == n["Reports sought for retrieval"] == found
    assert found - n["Reports not retrieved"] == n["Reports assessed for eligibility"]
    assert n["Reports assessed for eligibility"] - n["Reports excluded"] == n["Reports of included studies"]
    assert downloaded(page, page.get_by_role("link", name="Download PNG")).startswith(b"\x89PNG")
