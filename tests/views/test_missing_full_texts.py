from django.core.files.base import ContentFile

from tests.full_texts import add_pdf, send_on
from tests.pdfs import made_up
from tests.support import add_citations, api, client_of

PROXY = "https://proxy.example.edu/login?url="


def listed(member, query=""):
    return client_of(member).get(api(member.project, f"full-texts/missing/{query}")).json()["results"]


def test_the_list_and_its_export_hold_what_is_sought_and_has_no_pdf(lead, reviewer, citations):
    added, given_up, wanted = send_on(lead, citations[:3])
    client, route = client_of(lead), api(lead.project, "full-texts/")
    client.post(f"{route}{added.pk}/pdf/", {"file": ContentFile(made_up.article("A trial"), "a.pdf")})
    for citation, form in [(given_up, {}), (wanted, {}), (wanted, {"again": ""})]:
        client.post(f"/projects/{lead.project_id}/full-texts/missing/{citation.pk}/", form)
    assert [(row["id"], row["lookup"]) for row in listed(reviewer)] == [(wanted.pk, None)]
    assert [row["id"] for row in listed(reviewer, "?not_retrieved=true")] == [given_up.pk]
    ris = b"".join(client.get(f"{route}missing/export/").streaming_content).decode()
    assert (ris.count("ER  - "), wanted.title in ris, "N1  -" in ris) == (1, True, False)
    assert "has a DOI or PMID" in client.post(f"{route}open-access/").json()["detail"]


def test_links_go_through_the_projects_proxy_or_else_the_sites(lead, settings):
    with_doi, with_pmid = ({"doi": "10.1000/a&b#<c>"}, {"pmid": "77"})
    send_on(lead, [add_citations(lead.project, 1, **ids)[0] for ids in (with_doi, with_pmid, {})])
    targets = ["https://doi.org/10.1000/a%26b%23%3Cc%3E", "https://pubmed.ncbi.nlm.nih.gov/77/"]
    client, page = client_of(lead), f"/projects/{lead.project_id}/full-texts/missing/"
    assert "Through your library" not in client.get(page).text
    settings.LIBRARY_PROXY = "https://site.example.edu/?url="
    assert listed(lead)[0]["library_url"] == settings.LIBRARY_PROXY + targets[0]
    for typed in (PROXY, "javascript:alert(1)//"):
        client.post(f"{page}proxy/", {"library_proxy": typed})
    assert [row["library_url"] for row in listed(lead)] == [*(PROXY + target for target in targets), ""]
    assert f'href="{PROXY}{targets[0]}"' in client.get(page).text


def test_a_stale_page_does_not_give_up_a_report_that_has_come(lead, reviewer, citations):
    [citation] = send_on(lead, citations[:1])
    add_pdf(reviewer, citation, "Found")
    client_of(lead).post(f"/projects/{lead.project_id}/full-texts/missing/{citation.pk}/")
    assert lead.project.full_texts.get().state == "to_assess"


def test_the_page_says_why_a_file_that_was_added_is_of_no_use(lead, citations):
    add_pdf(lead, send_on(lead, citations[:1])[0], "Sent by the author", problem="locked")
    page = client_of(lead).get(f"/projects/{lead.project_id}/full-texts/missing/").text
    assert "“Sent by the author.pdf” cannot be read. This PDF is locked with a password." in page
