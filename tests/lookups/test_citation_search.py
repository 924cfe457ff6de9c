import pytest

from screening.actions.deciding.decisions import decide
from screening.actions.importing.imports import undo_import
from screening.actions.updates.rounds import start_update
from screening.jobs.lookups import citation_search
from screening.outside import openalex as client
from screening.queries.archives.writing import archive
from screening.queries.finishing.report import report
from screening.queries.lookups.seeds import ways_to
from screening.queries.updates.search_log import entries
from screening.stages import FULL_TEXTS
from tests.fake_openalex import SPENT
from tests.full_texts import send_on
from tests.jobs.test_restore import restored
from tests.searches import DANCE, STATINS, TAI_CHI, import_rows, pool_of
from tests.support import api, client_of, run_jobs

from .support import a_day_later, ask, page, refusal, settled

SEARCH = "citation-searches/"
NEW = ["Moss for sore knees", "Lichen tea and sleep", "Fern baths in winter", "Peat against gout"]


@pytest.fixture(autouse=True)
def review(lead, openalex, monkeypatch):
    """Tai chi is included. It cites statins, moss and a lost work, and the other three cite it."""
    for module in (client, citation_search):
        monkeypatch.setattr(module, "PAGE", 2)
    import_rows(lead, TAI_CHI, STATINS, DANCE)
    tai_chi, _, dance = pool_of(lead.project)
    send_on(lead, [tai_chi, dance])
    decide(FULL_TEXTS, lead, tai_chi, "relevant")
    openalex.add(1, TAI_CHI["title"], doi=TAI_CHI["doi"], cites=[2, 10, 99])
    openalex.add(2, STATINS["title"], doi=STATINS["doi"])
    openalex.add(3, DANCE["title"], doi=DANCE["doi"], cites=[10])
    for number, title in enumerate(NEW, 10):
        openalex.add(number, title, doi=f"10.5555/{number}", cites=[1] * (number > 10))


def imported(lead, **body):
    return ask(lead, f"lookups/{ask(lead, SEARCH, body)['id']}/import/")


def in_diagram(lead):
    """The records that other methods identified, and the duplicates among them. All can be listed."""
    found = report(lead)
    boxes = [found.number(key) for key in ("other_identified", "other_duplicates")]
    assert [box.listed for box in boxes] == [box.item.number for box in boxes]
    return tuple(box.listed for box in boxes)


def logged(lead):
    """How many reports each citation search in the log started from."""
    shown = [entry.search for entry in entries(lead) if entry.is_reported]
    assert shown == [count.search for count in report(lead).identification.searches]
    return [search.strategy.count("\n") for search in shown if search.is_other_method]


def ways(member, title):
    citation = member.project.citations.in_pool().get(title=title)
    return [(way.seed.title, way.is_reference) for way in ways_to(member, citation)]


def test_the_count_is_shown_first_and_then_the_new_papers_are_imported_as_another_method(lead, reviewer):
    found = ask(lead, SEARCH)
    assert (found["found"], found["held"], found["awaits_import"]) == (5, 1, True)
    assert found["problems"] == [f"OpenAlex has no record of 1 reference of “{TAI_CHI['title']}”."]
    assert lead.project.citation_count == 3
    assert "Import 4 new papers" in page(lead, "citation-search/")
    for _ in range(2):
        ask(lead, f"lookups/{found['id']}/import/")
    search = lead.project.searches.get(kind="citation_searching")
    assert sorted(each.title for each in pool_of(lead.project)[3:]) == sorted(NEW)
    assert (search.platform, in_diagram(lead)) == ("OpenAlex", (5, 1))
    assert search.strategy.split("\n") == [
        "OpenAlex was searched for the references of, and the papers that cite, 1 included report:",
        f"{TAI_CHI['title']} (10.5555/tai.chi)",
    ]
    assert [ways(lead, title) for title in NEW[:2]] == [
        [(TAI_CHI["title"], True)],
        [(TAI_CHI["title"], False)],
    ]
    assert ways(reviewer, NEW[0]) == []
    heir = restored(lead.user, b"".join(archive(lead.project))).project.members.get(user=lead.user)
    assert ways(heir, NEW[0]) == ways(lead, NEW[0])


def test_one_direction_alone(lead):
    assert ask(lead, SEARCH, {"citing": False})["found"] == 2


def test_a_repeat_starts_from_the_newly_included_and_is_logged_though_nothing_is_new(lead, openalex):
    imported(lead)
    assert "has been searched from" in refusal(lead, SEARCH)
    decide(FULL_TEXTS, lead, pool_of(lead.project)[2], "relevant")
    openalex.requests.clear()
    found = ask(lead, SEARCH)
    assert (found["total"], found["found"], found["held"], found["awaits_import"]) == (1, 1, 1, False)
    assert TAI_CHI["doi"] not in " ".join(openalex.requests)
    assert lead.project.searches.filter(kind="citation_searching").count() == 2
    assert "has been searched from" in refusal(lead, SEARCH)


def test_a_search_from_the_same_reports_replaces_the_count_until_it_is_undone(lead, openalex):
    imported(lead)
    ask(lead, SEARCH, {"again": True})
    assert (in_diagram(lead), logged(lead)) == ((5, 1), [1])
    decide(FULL_TEXTS, lead, pool_of(lead.project)[2], "relevant")
    ask(lead, SEARCH)
    assert (in_diagram(lead), logged(lead)) == ((6, 2), [1, 1])
    openalex.add(20, "Bark for a stiff neck", doi="10.5555/20", cites=[3])
    last = imported(lead, again=True)["import_made"]
    assert (in_diagram(lead), logged(lead)) == ((6, 1), [2])
    undo_import(lead, lead.project.imports.get(pk=last))
    run_jobs()
    assert (in_diagram(lead), logged(lead)) == ((6, 2), [1, 1])


def test_a_search_replaces_none_of_the_other_direction_or_of_the_previous_version(lead):
    imported(lead, citing=False)
    imported(lead, references=False, again=True)
    assert (in_diagram(lead), logged(lead)) == ((5, 1), [1, 1])
    both = ask(lead, SEARCH, {"again": True})["import_made"]
    assert (in_diagram(lead), logged(lead)) == ((5, 1), [1])
    start_update(lead, imports=[lead.project.imports.get(pk=both)])
    assert [count.identified for count in report(lead).identification.searches] == [3, 2, 3, 5]
    ask(lead, SEARCH, {"again": True})
    assert (in_diagram(lead), logged(lead)) == ((5, 5), [1, 1, 1])


def test_after_an_undo_the_search_can_be_made_again_and_counts_once(lead):
    undo_import(lead, lead.project.imports.get(pk=imported(lead)["import_made"]))
    run_jobs()
    assert len(pool_of(lead.project)) == 3
    imported(lead)
    assert (len(pool_of(lead.project)), lead.project.searches.filter(kind="citation_searching").count()) == (
        7,
        1,
    )
    assert ways(lead, NEW[0]) == [(TAI_CHI["title"], True)]


def test_a_discarded_search_leaves_nothing(lead):
    client_of(lead).delete(api(lead.project, f"lookups/{ask(lead, SEARCH)['id']}/"))
    assert (lead.project.searches.count(), ask(lead, SEARCH)["found"]) == (1, 5)


@pytest.mark.parametrize("requests", range(5))
def test_it_goes_on_from_any_step_at_which_the_allowance_was_spent(lead, openalex, fake_pubmed, requests):
    openalex.next_replies = [None] * requests + [SPENT]
    found = ask(lead, SEARCH)
    assert "daily allowance" in found["error"]
    a_day_later(fake_pubmed)
    assert settled(lead, found["id"])["found"] == 5
    assert len(openalex.requests) == len(set(openalex.requests)) + 1


def test_a_cancelled_search_claims_no_report_that_it_did_not_finish(lead, openalex):
    openalex.next_replies = [None, None, SPENT]
    route = f"lookups/{ask(lead, SEARCH)['id']}/"
    assert ask(lead, f"{route}run/", method="delete")["found"] == 2
    ask(lead, f"{route}import/")
    strategy = lead.project.searches.get(kind="citation_searching").strategy
    assert "0 included reports" in strategy
    assert "stopped part of the way" in strategy
    assert ways(lead, NEW[0]) == [(TAI_CHI["title"], True)]
    assert ask(lead, SEARCH)["total"] == 1


def test_a_report_that_cannot_be_searched_from_is_named_and_not_claimed(lead, openalex):
    decide(FULL_TEXTS, lead, pool_of(lead.project)[2], "relevant")
    openalex.works["W1"]["display_name"] = "Quarks at high energy"
    assert "the DOI or PMID of another paper" in imported(lead)["problems"][0]
    assert TAI_CHI["title"] not in lead.project.searches.get(kind="citation_searching").strategy
