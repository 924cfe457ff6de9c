"""Each import belongs to a search, and a search counts once however often it is imported."""

import io
from datetime import timedelta

import pytest
from django.utils import timezone

from screening.actions.archives.restores import start_restore
from screening.actions.deciding.decisions import decide
from screening.actions.importing.imports import import_records, search_pubmed, undo_import
from screening.actions.importing.placing import move_import
from screening.actions.importing.searches import edit_search, log_search, name_source, remove_search
from screening.actions.team.projects import create_project
from screening.actions.updates import saved_search
from screening.actions.updates.rounds import start_update
from screening.errors import Refused
from screening.formats import Record
from screening.queries.archives.writing import archive
from screening.queries.finishing.report import flow
from screening.queries.updates.search_log import entries
from screening.stages import ABSTRACTS
from tests.fake_pubmed import fake_pubmed
from tests.finishing import skip_the_wait
from tests.forms import form_with
from tests.prisma import numbers, pool, search_file
from tests.searches import after_jobs, import_bytes
from tests.support import api, client_of, run_jobs, status_of

__all__ = ["fake_pubmed"]


def imported(lead, start, end, source="", **place):
    return import_bytes(lead, search_file(start, end).read(), f"{start}-{end}.csv", source=source, **place)


def log(lead):
    """Each reported search, with what it found and how many of those are new."""
    rows = [(str(each.search), each.identified, each.citations) for each in entries(lead) if each.is_reported]
    current = [each.identified for each in entries(lead) if each.search.round == lead.project.rounds.last()]
    assert flow(lead).in_both_columns("identified") == sum(current)
    return rows


def undone(lead, import_):
    undo_import(lead, import_)
    run_jobs()


@pytest.fixture
def pubmed(fake_pubmed, settings):
    settings.PUBMED_URL = fake_pubmed.url
    fake_pubmed.add(1, "Yoga and falls in the very old")
    fake_pubmed.add(2, "Dancing prevents falls")
    return fake_pubmed


def test_a_pubmed_query_is_logged_whole_and_counts_once(lead, project, pubmed, midday):
    after_jobs(search_pubmed(project, lead.user, "falls"))
    pubmed.add(3, "Falls at night")
    again = after_jobs(search_pubmed(project, lead.user, "falls"))
    search = project.searches.get()
    assert (search.platform, search.strategy, search.translation) == ("PubMed", "falls", "falls[All Fields]")
    assert (search.searched_on, log(lead)) == (timezone.localdate(), [("PubMed", 3, 3)])
    undone(lead, again)
    assert log(lead) == [("PubMed", 2, 2)]


def test_a_saved_search_counts_what_it_found_and_did_not_fetch(lead, project, pubmed):
    after_jobs(search_pubmed(project, lead.user, "falls"))
    start_update(lead)
    pubmed.add(3, "Falls at night")
    saved_search.save_search(lead, "falls", 7)
    skip_the_wait("saved_search")
    assert log(lead) == [("PubMed", 2, 2), ("PubMed", 3, 1)]
    pubmed.add(4, "Falls by day")
    saved_search.run_now(lead)
    skip_the_wait("saved_search")
    assert log(lead) == [("PubMed", 2, 2), ("PubMed", 4, 2)]


def test_the_same_file_again_counts_once_whichever_is_undone(lead):
    first, second, third = (imported(lead, 0, 5, "Embase") for _ in range(3))
    for import_ in (second, third):
        assert log(lead) == [("Embase", 5, 5)]
        undone(lead, import_)
    assert log(lead) == [("Embase", 5, 5)]
    undone(lead, first)
    assert log(lead) == []


def test_a_mended_file_is_recognised(lead):
    whole = search_file(0, 20).read()
    header, _, *rest = whole.splitlines(keepends=True)
    name_source(lead, import_bytes(lead, b"".join([header, *rest]), "cut.csv"), "Embase")
    import_bytes(lead, whole, "mended.csv")
    assert log(lead) == [("Embase", 20, 20)]


def test_another_source_with_the_same_records_is_another_search(lead):
    imported(lead, 0, 20, "Embase")
    imported(lead, 0, 21, "CINAHL")
    assert log(lead) == [("Embase", 20, 20), ("CINAHL", 21, 1)]


def test_a_replacement_loses_no_citation_and_no_decision(lead):
    old = imported(lead, 0, 5, "Embase")
    decide(ABSTRACTS, lead, kept := pool(lead, 3, 4)[0], "relevant")
    imported(lead, 2, 8, replaces=old)
    assert (log(lead), status_of(kept)) == ([("Embase", 8, 8)], "relevant")
    assert "Only a replaced import has 2" in client_of(lead).get(page(old.search)).text
    undone(lead, old)
    assert (log(lead), pool(lead, 3, 4)[0].status) == ([("Embase", 6, 6)], "relevant")


def test_an_import_moves_between_searches(lead):
    first, second = imported(lead, 0, 5, "Embase"), imported(lead, 0, 7)
    edit_search(lead, second.search, strategy="exp Falls/", duplicates_removed=3)
    move_import(lead, second, search=first.search)
    assert (log(lead), lead.project.searches.get().strategy) == ([("Embase", 15, 7)], "exp Falls/")
    move_import(lead, second, replaces=first)
    assert log(lead) == [("Embase", 10, 7)]
    move_import(lead, first, replaces=second)
    move_import(lead, second)
    assert log(lead) == [("Embase", 8, 5), ("Embase", 7, 2)]
    with pytest.raises(Refused, match="cannot replace itself"):
        move_import(lead, first, replaces=first)
    with pytest.raises(Refused, match="in another search already"):
        imported(lead, 0, 5, search=second.search)


def test_given_records_are_imported_in_a_given_search(lead, project):
    search = log_search(lead, kind="citation_searching")
    for title in ("Yoga and falls in the very old", "Statins and bone density in ageing mice"):
        after_jobs(import_records(project, lead.user, [Record(title=title)], "By hand", search))
    assert (log(lead), flow(lead).other_methods.identified) == ([("Citation searching", 2, 2)], 2)
    with pytest.raises(Refused, match="has imports"):
        remove_search(lead, search)


def page(search):
    return f"/projects/{search.project_id}/imports/searches/{search.pk}/"


def test_the_page_takes_parts_and_totals_them(lead, project):
    client, url = client_of(lead), f"/projects/{project.pk}/imports/"
    files = [search_file(0, 4), search_file(4, 9)]
    client.post(url, {"file": files, "parts": "on"}, format="multipart")
    run_jobs()
    imported(lead, 7, 10, "<b>ISRCTN")
    first, second = project.searches.all()
    form_with(client, page(first), "strategy").send(source="Embase", duplicates_removed=6)
    assert (log(lead), second.kind) == ([("Embase", 15, 9), ("<b>ISRCTN", 3, 1)], "register")
    shown = client.get(url)
    assert shown.context["rounds"][0].totals == {
        "identified": 18,
        "duplicates": 8,
        "removed": 0,
        "citations": 10,
    }
    assert "<b>ISRCTN" not in shown.text


def test_the_api_keeps_the_log(lead, project):
    client, url = client_of(lead), api(project, "searches/")
    later = str(timezone.localdate() + timedelta(days=3))
    for wrong in ({}, *({"source": "A"} | each for each in ({"searched_on": later}, {"round": 2}))):
        assert client.post(url, wrong, format="json").status_code == 400
    made = client.post(url, {"source": "WHO ICTRP", "searched_on": "2024-05-01"}, format="json").json()
    assert (made["kind"], made["round"], made["counts"]["identified"]) == ("register", 1, 0)

    sent = {"file": search_file(0, 3), "search": made["id"]}
    import_id = client.post(api(project, "imports/"), sent, format="multipart").json()["id"]
    run_jobs()
    changed = client.patch(f"{url}{made['id']}/", {"duplicates_removed": 2}, format="json").json()
    assert (changed["imports"], changed["searched_on"]) == ([import_id], "2024-05-01")
    assert changed["counts"] == {"identified": 5, "duplicates": 2, "removed": 0, "citations": 3}

    elsewhere = log_search(create_project(lead.user, name="Other"), source="Embase")
    move = api(project, f"imports/{import_id}/search/")
    assert client.put(move, {"search": elsewhere.pk}, format="json").status_code == 404
    own = client.post(url, {"source": "Embase"}, format="json").json()["id"]
    assert client.put(move, {"search": own}, format="json").json()["source"] == "Embase"
    assert client.delete(f"{url}{made['id']}/").status_code == 204
    assert [each["id"] for each in client.get(url).json()["results"]] == [own]


def test_an_archive_carries_the_log_and_the_rounds(lead, project):
    first = imported(lead, 0, 5, "Embase")
    imported(lead, 0, 7, replaces=first)
    decide(ABSTRACTS, lead, pool(lead, 0, 1)[0], "relevant")
    start_update(lead, previous_studies=1, previous_reports=1)
    edit_search(lead, imported(lead, 5, 9, "CINAHL").search, strategy="MH Falls", duplicates_removed=2)
    copy = start_restore(lead.user, io.BytesIO(b"".join(archive(project)))).project
    run_jobs()
    restored = copy.members.get(user=lead.user)
    assert log(restored) == log(lead) == [("Embase", 7, 7), ("CINAHL", 6, 2)]
    assert (numbers(restored), copy.searches.last().strategy) == (numbers(lead), "MH Falls")
