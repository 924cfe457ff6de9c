import pytest

from screening.actions.importing.imports import fetch_pmids, search_pubmed
from tests.fake_pubmed import fake_pubmed
from tests.searches import DANCE, STATINS, TAI_CHI, after_jobs, import_rows, pool_of
from tests.support import api, client_of, import_text, run_jobs

__all__ = ["fake_pubmed"]


@pytest.fixture(autouse=True)
def pubmed(fake_pubmed, settings):
    settings.PUBMED_URL = fake_pubmed.url
    for pmid, row in enumerate((TAI_CHI, STATINS, DANCE), 101):
        fake_pubmed.add(pmid, row["title"], abstract=f"Abstract {pmid}.", doi=row["doi"])
    return fake_pubmed


def test_a_list_of_pmids_is_fetched_and_the_unknown_are_named(lead):
    import_ = import_text(lead, "101\n999\noops\n103\n")
    assert [citation.abstract for citation in pool_of(lead.project)] == ["Abstract 101.", "Abstract 103."]
    assert import_.skipped == ["Line 3: “oops” is not a PMID.", "PubMed has no record with the PMID 999."]
    assert (import_.source, import_.format) == ("PubMed", "PMID list")


def test_a_query_imports_what_it_finds_and_passes_on_pubmeds_warnings(lead):
    import_ = after_jobs(search_pubmed(lead.project, lead.user, "statins zzz"))
    assert [citation.pmid for citation in pool_of(lead.project)] == ["102"]
    assert "zzz" in import_.warnings[0]


def test_a_repeated_search_can_fetch_only_what_is_new(lead, pubmed):
    after_jobs(fetch_pmids(lead, ["101"]))
    for added in (1, 0):
        import_ = after_jobs(search_pubmed(lead.project, None, "and", only_new=True))
        assert (import_.state, import_.added, import_.merged) == ("done", added, 0)


@pytest.mark.parametrize(("query", "cause"), [("zzz", "found nothing"), ("(falls", "query")])
def test_a_hopeless_query_fails_with_the_cause(lead, query, cause):
    import_ = after_jobs(search_pubmed(lead.project, lead.user, query))
    assert import_.state == "failed"
    assert cause in import_.error
    assert f">{query}</textarea>" in client_of(lead).get(f"/projects/{lead.project_id}/imports/").text


def test_offline_the_import_says_so_holds_up_no_other_and_is_retried(lead, pubmed):
    client, pubmed.offline = client_of(lead), True
    made = client.post(api(lead.project, "imports/pubmed/"), {"pmids": [101]}, format="json").json()
    route = api(lead.project, f"imports/{made['id']}/")
    run_jobs(may_fail=True)
    assert client.get(route).json()["state"] == "fetching"
    assert "offline" in client.get(f"/projects/{lead.project_id}/imports/").text
    pubmed.offline = False
    assert client.post(f"{route}retry/").status_code == 202
    assert import_rows(lead, DANCE).added == 1
    assert client.get(route).json()["added"] == 1


def test_missing_abstracts_are_filled_by_pmid_or_doi_after_a_spell_offline(lead, pubmed):
    mistyped = {"title": "Yoga and sleep in night-shift nurses", "pmid": "103"}
    import_rows(lead, {"title": TAI_CHI["title"], "pmid": "101"}, STATINS, mistyped)
    client, route, pubmed.offline = client_of(lead), api(lead.project, "missing-abstracts/"), True
    assert not pubmed.requests
    client.post(route)
    run_jobs(may_fail=True)
    assert "offline" in client.get(route).json()["error"]
    pubmed.offline = False
    client.post(route)
    run_jobs()
    assert client.get(route).json()["filled"] == 2
    assert [(c.abstract, c.pmid) for c in pool_of(lead.project)] == [
        ("Abstract 101.", "101"),
        ("Abstract 102.", "102"),
        ("", "103"),
    ]


def test_the_page_takes_pmids_as_people_paste_them(lead):
    client, page = client_of(lead), f"/projects/{lead.project_id}/imports/"
    assert "is not a PMID" in client.post(f"{page}pubmed/", {"pmids": "101 10.5555/x"}, follow=True).text
    client.post(f"{page}pubmed/", {"pmids": "PMID: 101,\r\n102; 101"})
    run_jobs()
    assert "Added 2 citations" in client.get(page).text
