import pytest

from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.importing.imports import undo_import
from screening.actions.lookups.key_papers import add_missed
from screening.models.decisions import Origin
from tests.searches import DANCE, STATINS, TAI_CHI, import_rows, pool_of
from tests.support import api, client_of, run_jobs

from .support import ask, page, refusal

UNNUMBERED = {"title": "Yoga and sleep in night-shift nurses"}


@pytest.fixture
def search(lead):
    return import_rows(lead, TAI_CHI, STATINS, UNNUMBERED, name="embase.csv")


def listed(lead, *lines):
    route = api(lead.project, "key-papers/")
    problems = client_of(lead).post(route, {"text": "\n".join(lines)}).json()["problems"] if lines else []
    return [paper["outcome"] for paper in client_of(lead).get(route).json()["results"]], problems


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("https://doi.org/10.5555/TAI.CHI", "found"),
        ("TAI CHI AND FALLS IN FRAIL OLDER ADULTS.", "found"),
        ("Berg A, Ito K (2020). Yoga and sleep in night shift nurses. Bog Med, 7, 11.", "found"),
        ("Tai chi and falls in frail older adults: a protocol", "missed"),
        ("Tai chi and falls in frail older adults. Bog Med. doi:10.5555/other", "missed"),
        ("Tai chi and falls", "missed"),
        ("101", "missed"),
    ],
)
def test_a_paper_is_found_by_its_identifier_or_its_whole_title(lead, search, line, outcome):
    assert listed(lead, line) == ([outcome], [])


def test_a_bad_line_is_named_and_a_repeat_is_listed_once(lead, search):
    outcomes, problems = listed(lead, "10.5555/tai.chi 10.5555/dance", "doi:10.5555/Dance", "PMC12")
    assert (outcomes, problems) == (["found", "missed"], ["“PMC12” is not a DOI, a PMID or a title."])
    assert "Your searches found 1 of 2" in page(lead, "key-papers/")
    assert "Give at least one paper" in refusal(lead, "key-papers/", {"text": "?"})


def test_the_answer_follows_merges_and_undone_imports(lead, search):
    listed(lead, STATINS["doi"])
    first, second, _ = pool_of(lead.project)
    mark_duplicate(lead, second, first)
    assert client_of(lead).get(api(lead.project, "key-papers/")).json()["results"][0]["citation"] == first.pk
    undo_import(lead, search)
    run_jobs()
    assert listed(lead)[0] == ["missed"]


def test_a_look_up_finds_a_record_without_identifiers(lead, search, openalex, fake_pubmed):
    fake_pubmed.add(104, UNNUMBERED["title"] + ".")
    assert (listed(lead, "104", "999")[0], fake_pubmed.requests) == (["missed"] * 2, [])
    assert ask(lead, "key-papers/lookup/")["problems"] == ["PubMed does not know the PMID 999."]
    assert listed(lead)[0] == ["found", "missed"]


def test_one_that_is_added_by_hand_was_still_missed_by_the_search(lead, search, openalex):
    openalex.add(1, DANCE["title"], doi=DANCE["doi"])
    listed(lead, DANCE["doi"])
    add_missed(lead)
    run_jobs()
    assert listed(lead)[0] == ["other_method"]
    assert "Your searches found 0 of 1" in page(lead, "key-papers/")


def test_starting_the_ranking_casts_hand_picked_votes_once_and_can_be_undone(lead, search):
    listed(lead, TAI_CHI["doi"], DANCE["doi"])
    client = client_of(lead)
    change = client.post(api(lead.project, "key-papers/votes/")).json()
    assert list(lead.decisions.votes().values_list("citation__doi", "label", "origin")) == [
        (TAI_CHI["doi"], "relevant", Origin.PICKED)
    ]
    assert "has your vote already" in refusal(lead, "key-papers/votes/")
    client.post(api(lead.project, f"bulk-changes/{change['id']}/undo/"))
    assert not lead.decisions.votes().exists()
