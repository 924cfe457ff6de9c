"""What the methods text says of look-ups, and of what was added or corrected by hand."""

import re

import pytest
from django.utils import timezone

from screening.actions.citations.editing import correct
from screening.actions.deciding.decisions import decide
from screening.actions.importing.imports import undo_import
from screening.actions.lookups import key_papers
from screening.actions.lookups.adding import add_reference
from screening.actions.updates.rounds import start_update
from screening.queries.archives.writing import archive
from screening.queries.finishing.methods import citation_searching, methods, methods_paragraph
from screening.rules.wording import day
from screening.stages import FULL_TEXTS
from tests.fake_openalex import SPENT
from tests.finishing import served
from tests.full_texts import send_on
from tests.jobs.test_restore import restored
from tests.methods import SEARCHES, said
from tests.searches import DANCE, STATINS, TAI_CHI, import_rows, pool_of
from tests.support import api, client_of, run_jobs

from .support import ask

TOPICS = re.compile("OpenAlex|by hand|key paper|retract|corrected|Other methods")


@pytest.fixture
def pool(lead, openalex):
    """Tai chi cites statins and moss. OpenAlex does not know dance."""
    import_rows(lead, TAI_CHI | {"authors": "Berg A"}, STATINS | {"authors": "Ito K"}, DANCE)
    openalex.add(1, TAI_CHI["title"], doi=TAI_CHI["doi"], cites=[2, 3])
    openalex.add(2, STATINS["title"], doi=STATINS["doi"], cites=[1], is_retracted=True, abstract="Mice.")
    openalex.add(3, "Moss for sore knees", doi="10.5555/moss")
    return pool_of(lead.project)


def include(lead, *citations):
    for citation in send_on(lead, citations):
        decide(FULL_TEXTS, lead, citation, "relevant")


def text(lead):
    return methods_paragraph(lead).replace(day(timezone.localdate()), "DAY")


def test_each_citation_search_is_told_while_it_stands(lead, pool, monkeypatch):
    tai_chi, statins, dance = pool
    include(lead, tai_chi, dance)
    found = ask(lead, "citation-searches/", {"citing": False})
    assert not TOPICS.search(text(lead))
    import_id = ask(lead, f"lookups/{found['id']}/import/")["import_made"]
    assert (
        "Other methods identified 2 records from citation searching (OpenAlex, searched on DAY). "
        "On DAY, OpenAlex was searched for the references of 1 included report (Berg 2020). "
        "No such search was completed from 1 included report. "
        "In all, 1 duplicate was removed by Winnow's automatic matching"
    ) in text(lead)

    include(lead, statins)
    ask(lead, "citation-searches/")  # which finds nothing new
    assert "the references of, and the papers that cite, 1 included report (Ito 2019)." in text(lead)
    heir = restored(lead.user, b"".join(archive(lead.project))).project.members.get(user=lead.user)
    assert said(heir, "citation_search", SEARCHES) == said(lead, "citation_search", SEARCHES)
    monkeypatch.setattr(citation_searching, "MAX_NAMED", 0)
    assert "1 included report (see the search appendix)" in text(lead)

    undo_import(lead, lead.project.imports.get(pk=import_id))
    run_jobs()
    assert len(said(lead, "citation_search", SEARCHES)) == 1
    assert said(lead, "not_searched_from", SEARCHES) == [{"seeds": 2}]
    undo_import(lead, lead.project.imports.latest("pk"))
    run_jobs()
    assert not TOPICS.search(text(lead))
    assert ask(lead, "citation-searches/")["total"] == 3


def test_a_citation_search_that_was_cut_short_is_not_told_as_made(lead, pool, openalex):
    send_on(lead, pool[:1])
    openalex.next_replies = [None, None, SPENT]
    route = f"lookups/{ask(lead, 'citation-searches/')['id']}/"
    ask(lead, f"{route}run/", method="delete")
    ask(lead, f"{route}import/")
    assert "A citation search in OpenAlex from 1 relevant record was stopped before its end." in text(lead)
    assert "was searched for" not in text(lead)


def test_records_added_by_hand_are_told_by_their_source(lead, pool):
    add_reference(lead, title="Lichen tea and sleep")
    run_jobs()
    assert "Other methods identified 1 record added by hand. " in text(lead)
    add_reference(lead, "organisation", "Bog Trust", title="Peat against gout")
    add_reference(lead, title="Fern baths in winter")
    run_jobs()
    assert "identified 3 records: 2 added by hand and 1 added by hand from Bog Trust. " in text(lead)


def test_key_papers_are_hand_picked_unless_winnow_served_them(lead, pool):
    key_papers.add(lead, f"{TAI_CHI['doi']}\n{STATINS['doi']}\n10.5555/moss\n10.5555/lost")
    assert "listed 4 key papers to test the searches. Databases and registers gave 2 of these. " in text(lead)
    key_papers.add_missed(lead)
    run_jobs()
    assert "1 record added by hand from the list of key papers." in text(lead)
    assert "gave 2 of these, and other methods 1 more." in text(lead)
    served(lead, pool[0], "relevant")
    assert said(lead, "key_papers_picked") == []
    change = client_of(lead).post(api(lead.project, "key-papers/votes/")).json()
    assert said(lead, "key_papers_picked") == [{"papers": 2}]
    client_of(lead).post(api(lead.project, f"bulk-changes/{change['id']}/undo/"))
    assert said(lead, "key_papers_picked") == []


def test_only_the_changes_to_records_that_stand_are_told(lead, pool):
    tai_chi, statins, dance = pool
    correct(lead, tai_chi, year=2018, journal="Bog Medicine")
    correct(lead, dance, retracted=True)
    for year in (2001, STATINS["year"]):
        correct(lead, statins, year=year)
    client_of(lead).post(api(lead.project, "missing-abstracts/"), {"openalex": True}, format="json")
    run_jobs()
    assert "details of 1 record. Winnow fetched 1 missing abstract from OpenAlex." in text(lead)


def test_the_latest_check_for_retractions_is_told_from_the_paper_trail(lead, pool, openalex):
    include(lead, pool[0])
    ask(lead, "retraction-checks/")
    assert text(lead).endswith(
        "On DAY, 1 relevant record was checked in OpenAlex, which takes its retractions from the Retraction "
        "Watch database. It listed none as retracted."
    )
    found = ask(lead, "retraction-checks/", {"everything": True})
    client_of(lead).delete(api(lead.project, f"lookups/{found['id']}/"))
    openalex.next_replies = [SPENT]
    ask(lead, f"lookups/{ask(lead, 'retraction-checks/')['id']}/run/", method="delete")
    include(lead, pool[1])
    assert [(each.kind, each.figures) for each in methods(lead).sections[-1].sentences] == [
        ("retraction_check", {"day": timezone.localdate(), "checked": 2, "retracted": 1}),
        ("not_checked", {"records": 1}),
        ("retracted", {"reports": 1}),
    ]


def test_an_update_claims_nothing_that_was_done_for_the_previous_version(lead, pool):
    include(lead, pool[0])
    key_papers.add(lead, TAI_CHI["doi"])
    correct(lead, pool[0], year=2018)
    ask(lead, f"lookups/{ask(lead, 'citation-searches/')['id']}/import/")
    ask(lead, "retraction-checks/")
    assert {*TOPICS.findall(text(lead))} == {"OpenAlex", "key paper", "retract", "corrected", "Other methods"}
    start_update(lead)
    assert not TOPICS.search(text(lead))
