"""Adding by hand, and correcting."""

import pytest

from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.rules.identifiers import in_list
from tests.fake_openalex import SPENT
from tests.fake_web import Reply
from tests.searches import DANCE, TAI_CHI, import_rows, pool_of
from tests.support import api, client_of, run_jobs

from .support import a_day_later, ask, page, refusal, settled

LIST = "PMID: 101\nhttps://doi.org/10.5555/Dance\n10.5555/moss\n10.5555/nowhere, 999\nsee Berg 2019"


@pytest.fixture(autouse=True)
def papers(openalex, fake_pubmed):
    fake_pubmed.add(101, TAI_CHI["title"], doi=TAI_CHI["doi"])
    fake_pubmed.add(102, DANCE["title"], doi=DANCE["doi"])
    openalex.add(
        1,
        "Moss for sore knees",
        doi="10.5555/moss",
        abstract="We tried moss. We liked it.",
        publication_year=2019,
        language="de",
        type="book-chapter",
        authorships=[{"author": {"display_name": "Ada Berg"}}, {"author": None, "raw_author_name": "K Ito"}],
        biblio={"volume": "7", "issue": None, "first_page": "11", "last_page": "19"},
    )


def titles(lead):
    return sorted(citation.title for citation in pool_of(lead.project))


@pytest.mark.parametrize(
    ("text", "found", "wrong"),
    [
        ("1. 101\n- 0102;103456,104567", ["101", "102", "103456", "104567"], []),
        (
            "doi:10.5555/A.\nDOI 10.5555/a\n10.1002/(SICI)1:2<3::A>3.0.CO;2-H",
            ["10.5555/a", "10.1002/(SICI)1:2<3::A>3.0.CO;2-H"],
            [],
        ),
        ("https://pubmed.ncbi.nlm.nih.gov/101/?from=x PMC123", ["101"], ["PMC123"]),
        ("Berg A. Moss. Bog Med 2019;7:11. doi: 10.5555/moss.", ["10.5555/moss"], []),
        ("Berg A. Moss. Bog Med 2019 7 11. PMID: 101", ["101"], []),
        ("Berg 2019", [], ["Berg 2019"]),
    ],
)
def test_lists_as_people_paste_them(text, found, wrong):
    listed, others = in_list(text)
    assert (list(map(str, listed)), others) == (found, wrong)


def test_each_bad_or_unknown_identifier_is_named_and_the_rest_are_added(lead, openalex):
    page(lead, "imports/by-hand/")
    assert not openalex.requests
    found = ask(lead, "imports/identifiers/", {"text": LIST, "kind": "website", "source": "A charity"})
    assert titles(lead) == [DANCE["title"], "Moss for sore knees", TAI_CHI["title"]]
    assert found["problems"] == [
        "“see Berg 2019” is not a DOI or a PMID.",
        "Neither PubMed nor OpenAlex knows the DOI 10.5555/nowhere.",
        "PubMed does not know the PMID 999.",
    ]
    assert len(openalex.requests) == 2  # only the DOIs that PubMed lacks
    moss = lead.project.citations.get(doi="10.5555/moss")
    assert (moss.abstract, moss.authors) == ("We tried moss. We liked it.", ["Ada Berg", "K Ito"])
    assert (moss.year, moss.pages, moss.language, moss.publication_types) == (
        2019,
        "11-19",
        "de",
        ["Book Chapter"],
    )
    assert list(lead.project.searches.values_list("kind", "source")) == [("website", "A charity")]
    assert "Added 3 citations" in page(lead, "imports/by-hand/")


def test_the_same_list_twice_counts_once_and_more_lists_share_a_search(lead):
    for text in ("101", "101", "102"):
        ask(lead, "imports/identifiers/", {"text": text})
    boxes = client_of(lead).get(api(lead.project, "report/")).json()["flow"]
    assert (lead.project.searches.count(), len(titles(lead))) == (1, 2)
    assert boxes["other_methods"]["identified"] == 2


def test_a_spent_allowance_is_named_and_waited_for(lead, openalex, fake_pubmed):
    openalex.next_replies = [SPENT]
    found = ask(lead, "imports/identifiers/", {"text": LIST})
    assert "daily allowance" in found["error"]
    assert (bool(found["resumes_at"]), found["finished_at"], titles(lead)) == (True, None, [])
    assert "is under way" in refusal(lead, "imports/identifiers/", {"text": "101"})
    a_day_later(fake_pubmed)
    assert settled(lead, found["id"])["error"] == ""
    assert len(titles(lead)) == 3


def test_what_was_found_before_a_cancel_can_be_added_once(lead, openalex):
    openalex.next_replies = [Reply(status=503)]
    route = f"lookups/{ask(lead, 'imports/identifiers/', {'text': LIST})['id']}/"
    found = ask(lead, f"{route}run/", method="delete")
    assert (found["awaits_import"], found["left_over"]) == (True, ["10.5555/moss", "10.5555/nowhere", "999"])
    assert "First import or discard" in refusal(lead, "imports/identifiers/", {"text": "101"})
    for _ in range(2):
        ask(lead, f"{route}import/")
    assert (len(titles(lead)), lead.project.imports.count()) == (2, 1)


def test_a_refused_key_stops_it_and_it_goes_on_when_asked(lead, openalex):
    openalex.next_replies = [Reply({"error": "Bad key"}, 401)]
    found = ask(lead, "imports/identifiers/", {"text": LIST})
    assert "does not accept this site's key" in found["error"]
    assert ask(lead, f"lookups/{found['id']}/run/")["error"] == ""
    assert len(titles(lead)) == 3


def test_a_typed_reference_is_added_and_sends_nothing(lead, openalex, fake_pubmed):
    client, route = client_of(lead), f"/projects/{lead.project_id}/imports/by-hand/"
    typed = {
        "title": "Bog\r\nwalking",
        "authors": "Berg, A; Ito, K",
        "type": "Thesis",
        "kind": "other",
        "doi": "x",
    }
    assert "“x” is not a DOI" in client.post(route, {f"typed-{k}": v for k, v in typed.items()}).text
    client.post(route, {f"typed-{k}": v for k, v in (typed | {"doi": ""}).items()})
    run_jobs()
    (added,) = pool_of(lead.project)
    assert (added.title, added.authors, added.publication_types) == (
        "Bog walking",
        ["Berg, A", "Ito, K"],
        ["Thesis"],
    )
    assert (added.batch.source, openalex.requests, fake_pubmed.requests) == ("Added by hand", [], [])


def test_a_correction_keeps_the_original_is_in_the_trail_and_outlasts_a_merge(lead, reviewer):
    import_rows(lead, TAI_CHI, DANCE)
    first, second = pool_of(lead.project)
    client, route = client_of(reviewer), api(lead.project, f"citations/{first.pk}/reference/")
    for wrong in ({"doi": "tai.chi"}, {"year": 20}, {"title": " "}):
        assert client.patch(route, wrong, format="json").status_code == 400
    for _ in range(2):
        client.patch(route, {"title": "Tai chi", "doi": "https://doi.org/10.5555/new"}, format="json")
    mark_duplicate(lead, second, first)
    first.refresh_from_db()
    assert (first.title, first.doi, first.year) == ("Tai chi", "10.5555/new", 2020)
    unmerge(lead, second)
    first.refresh_from_db()
    assert first.as_imported == {"title": TAI_CHI["title"], "doi": TAI_CHI["doi"]}
    lines = first.events.filter(action__endswith="corrected").order_by("action")
    assert [(each.action, each.details["old"]) for each in lines] == [
        ("DOI corrected", TAI_CHI["doi"]),
        ("title corrected", TAI_CHI["title"]),
    ]
    assert f"As imported: {TAI_CHI['doi']}" in page(reviewer, f"citations/{first.pk}/correct/")
