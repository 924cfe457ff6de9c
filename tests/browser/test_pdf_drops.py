from playwright.sync_api import expect

from tests.browser.screen import follow
from tests.full_texts import send_on
from tests.pdfs import made_up
from tests.support import add_citations, run_jobs


def test_a_reviewer_drops_a_folder_and_answers_for_the_doubtful_pdfs(page_of, lead, reviewer, tmp_path):
    first, second, *_ = send_on(lead, add_citations(lead.project, 3, authors=["Marlowe, A"]))
    (folder := tmp_path / "PDFs" / "more").mkdir(parents=True)
    files = {"a": made_up.article(first.title), "b": made_up.article(second.title + " again")}
    files |= {"scan": made_up.scanned()} | {f"sign-in {n}": made_up.web_page() for n in range(20)}
    for name, content in files.items():
        (folder / f"{name}.pdf").write_bytes(content)
    page = page_of(reviewer)
    page.goto(f"/projects/{lead.project_id}/full-texts/pdfs/")
    with page.expect_navigation():
        page.get_by_label("Choose a folder").set_input_files(folder.parent)
    expect(page.get_by_text("3 files left")).to_be_visible()
    run_jobs()
    expect(page.get_by_text("1 attached, 2 to check, 20 refused")).to_be_visible()
    page.set_viewport_size({"width": 375, "height": 700})

    follow(page.get_by_role("button", name="Attach", exact=True).first)
    follow(page.get_by_role("link", name="find its citation"))
    expect(page.locator("#preview canvas").first).to_be_visible()
    page.get_by_role("searchbox").fill(first.title)
    follow(page.get_by_role("button", name="Search"))
    follow(page.get_by_role("button", name="Replace its PDF").first)
    assert lead.project.full_texts.get(pk=first.pk).article.name == "scan.pdf"
    follow(page.get_by_role("listitem").filter(has_text="scan.pdf").get_by_role("button", name="Undo"))
    articles = lead.project.full_texts.exclude(article=None).values_list("pk", "article__name")
    assert dict(articles) == {first.pk: "a.pdf", second.pk: "b.pdf"}
