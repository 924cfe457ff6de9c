import json
import traceback
from datetime import date, timedelta

import pytest

from screening.actions.importing.pubmed import client
from screening.pubmed import BadQueryError, PubMed, PubMedError, RefusedError, UnavailableError
from tests.fake_pubmed import Reply


@pytest.fixture
def server(fake_pubmed):
    fake_pubmed.add(1, "Walnut oil at sea", abstract="Red cells <rose> & fell.", doi="10.1000/Walnut(1)")
    fake_pubmed.add(2, "Limes at sea", doi="10.1000/limes")
    return fake_pubmed


@pytest.fixture
def pubmed(server):
    return PubMed(server.url, email="lead@example.org")


def search_reply(**result):
    return Reply(json.dumps({"esearchresult": result}))


def test_fetch_keeps_the_order_and_names_what_is_not_found(pubmed, server):
    fetch = pubmed.fetch(["1", "99", " 02", "1", "3&db=x"])
    assert [(r.pmid, r.abstract) for r in fetch] == [("1", "Red cells <rose> & fell."), ("2", "")]
    assert fetch.not_found == ["99", "3&db=x"]
    identity = {"db": "pubmed", "tool": "winnow", "email": "lead@example.org"}
    assert server.requests[0].parameters == identity | {"id": "1,99,2", "retmode": "xml"}


def test_fetch_goes_in_batches_and_reports_progress(pubmed, server):
    for pmid in range(1, 451):
        server.add(pmid, f"Study {pmid}")
    progress = []
    assert len(list(pubmed.fetch(server.articles, lambda *step: progress.append(step)))) == 450
    assert progress == [(200, 450), (400, 450), (450, 450)]
    assert len(server.requests) == 3


def test_a_record_that_one_reply_leaves_out_is_asked_for_again(pubmed, server):
    server.next_replies = [Reply(f"<PubmedArticleSet>{server.articles['1'].xml()}</PubmedArticleSet>")]
    assert [record.pmid for record in pubmed.fetch(["1", "2"])] == ["1", "2"]


def test_a_list_of_unknown_pmids_is_no_error(pubmed, server):
    server.next_replies = [Reply("<eFetchResult><ERROR>ID list is empty!</ERROR></eFetchResult>", 400)]
    fetch = pubmed.fetch(["99"])
    assert (list(fetch), fetch.not_found) == ([], ["99"])


def test_search_tells_how_the_query_was_understood(pubmed):
    search = pubmed.search("sea wallnut")
    assert search.pmids == ["1", "2"]
    assert search.translation == "sea wallnut[All Fields]"
    assert search.warnings == ["PubMed did not find the term: wallnut"]


def test_a_search_may_find_nothing(pubmed):
    search = pubmed.search("walnut limes")
    assert (search.pmids, search.warnings) == ([], [])


def test_a_search_over_the_cap_is_split_by_date(pubmed, server):
    for number in range(21_000):
        server.add(10 + number, "Scurvy", entered=date(1990, 1, 1) + timedelta(days=number // 2))
    progress = []
    pmids = pubmed.search("scurvy", progress=lambda *step: progress.append(step)).pmids
    assert sorted(map(int, pmids)) == list(range(10, 21_010))
    assert progress[-1] == (21_000, 21_000)


def test_a_search_that_cannot_be_split_says_so(pubmed, server):
    for pmid in range(10, 10_010):
        server.add(pmid, "Scurvy", entered=date(2001, 2, 3))
    with pytest.raises(BadQueryError, match="entered PubMed on 2001-02-03"):
        pubmed.search("scurvy")


def test_parts_that_do_not_add_up_are_an_error(pubmed, server):
    server.next_replies = [search_reply(count="10000", idlist=list(range(9_999)))]
    with pytest.raises(UnavailableError, match="counted 10,000 citations, but listed only 2"):
        pubmed.search("sea")


@pytest.mark.parametrize(
    ("query", "message"),
    [(" ", "is empty"), ("(sea", "Invalid query"), ("sea", "2 citations, over the limit of 1")],
)
def test_a_bad_query_is_not_retried(pubmed, server, query, message):
    with pytest.raises(BadQueryError, match=message):
        pubmed.search(query, most=1)
    assert len(server.requests) <= 1


def test_dois_find_their_one_record(pubmed, server):
    server.add(3, "A letter", doi="10.1000/letters")
    server.add(4, "Its reply", doi="10.1000/letters")
    found = pubmed.find_by_doi(
        ["10.1000/WALNUT(1)", "10.1000/letters", "10.1000/absent", '10.1/x" OR sea', ""]
    )
    assert {doi: record.pmid for doi, record in found.items()} == {"10.1000/WALNUT(1)": "1"}
    assert "sea" not in server.requests[0].parameters["term"]


def test_a_loose_match_for_a_doi_is_not_believed(pubmed, server):
    server.next_replies = [search_reply(count="1", idlist=["2"])]
    assert pubmed.find_by_doi(["10.1000/lime"]) == {}


@pytest.mark.parametrize(("key", "rate"), [("", 3), ("the-right-key", 10)])
def test_clients_together_keep_just_within_the_rate_limit(db, settings, server, key, rate):
    settings.PUBMED_URL, settings.PUBMED_API_KEY = server.url, key
    for _ in range(rate + 1):
        client().search("sea")
    assert len(server.requests) == rate + 1
    assert 1 < server.requests[-1].time - server.requests[0].time < 1.2


PASSING_FAULTS = [
    Reply(status=500),
    Reply(status=429),
    Reply(status=302, headers={"Location": "/elsewhere"}),
    Reply(""),
    Reply("[]"),
    Reply("<html><body>Sign in to the guest network</body></html>"),
    Reply('{"error": "API rate limit exceeded"}'),
    Reply('{"esearchresult": {"ERROR": "Search Backend failed:\nread timeout"}}'),
    Reply("<eFetchResult><ERROR>Cannot connect to the database</ERROR></eFetchResult>"),
    Reply("<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID>"),
    Reply("<Pubmed", headers={"Content-Length": 500}),
    search_reply(count="2", idlist=["1"]),
]


@pytest.mark.parametrize("fault", PASSING_FAULTS, ids=str)
def test_a_passing_fault_is_retried_and_a_lasting_one_is_reported(pubmed, server, fault):
    for call in (lambda: pubmed.search("sea").pmids, lambda: [r.pmid for r in pubmed.fetch(["1", "2"])]):
        server.next_replies = [fault] * 3
        assert call() == ["1", "2"]
        server.next_replies = [fault] * 4
        with pytest.raises(UnavailableError):
            call()


def test_the_wait_that_pubmed_asks_for_is_kept(pubmed, server):
    server.next_replies = [Reply(status=429, headers={"Retry-After": "20"})]
    pubmed.search("sea")
    assert 20 <= server.requests[1].time - server.requests[0].time < 21
    server.next_replies = [Reply(status=503, headers={"Retry-After": "3600"})]
    with pytest.raises(UnavailableError):
        pubmed.search("sea")


def test_offline_says_so(pubmed, server):
    server.offline = True
    with pytest.raises(UnavailableError, match="offline"):
        pubmed.search("sea")


def test_wrong_settings_are_told_from_an_outage(server):
    with pytest.raises(RefusedError, match="does not accept the API key"):
        PubMed(server.url, api_key="mistyped").search("sea")
    with pytest.raises(RefusedError, match="HTTP 404"):
        PubMed(server.url + "wrong/").search("sea")
    with pytest.raises(RefusedError, match="address is not valid"):
        PubMed("").search("sea")


@pytest.mark.parametrize("error", ["API key invalid: {}", "Invalid query for {}", "Backend failed on {}"])
def test_the_key_is_in_no_address_message_or_traceback(server, error):
    server.next_replies = [Reply(json.dumps({"error": error.format(server.api_key)}), 400)] * 4
    with pytest.raises(PubMedError) as caught:
        PubMed(server.url, api_key=server.api_key).search("sea")
    assert server.api_key not in "".join(traceback.format_exception(caught.value)) + server.requests[0].path
