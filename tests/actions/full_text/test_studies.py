import pytest
from django.urls import reverse

from screening.actions.citations.editing import correct
from screening.actions.deciding.decisions import decide
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.full_text.seeking import set_state
from screening.actions.full_text.studies import link, rename, unlink
from screening.actions.importing.imports import undo_import
from screening.errors import Refused
from screening.models.citations import Citation
from screening.queries.finishing.report import flow
from screening.queries.full_text.studies import studies
from screening.queries.full_text.suggested_links import suggested_links
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.full_texts import send_on
from tests.support import api, client_of, import_text, run_jobs


@pytest.fixture
def reports(lead, citations):
    for citation, author in zip(citations, ["Ames", "Berg", "Cole", "Dask"], strict=False):
        Citation.objects.filter(pk=citation.pk).update(authors=[f"{author} A"], year=2019)
    return send_on(lead, citations[:4])


def include(lead, *reports):
    for report in reports:
        decide(FULL_TEXTS, lead, report, "relevant")


def named(lead):
    return {study.name: [report.pk for report in study.reports] for study in studies(lead)}


def counts(lead):
    found = flow(lead)
    return found.studies_included, found.reports_included


def states(lead, *reports):
    return [lead.project.full_texts.get(pk=report.pk).state for report in reports]


def test_linking_is_reversible_and_safe_to_repeat(lead, project, reports):
    a, b, c, d = (report.pk for report in reports)
    apart = named(lead)
    for _ in range(2):
        link(lead, [b, a])
    link(lead, [c, b])
    assert named(lead) == {"Ames 2019": [a, b, c], "Dask 2019": [d]}
    for pk in (a, a, c):
        unlink(lead, pk)
    assert named(lead) == apart
    assert not project.studies.exists()
    assert project.events.filter(action="report unlinked").count() == 2


def test_a_chosen_name_is_distinct_and_outlasts_linking(lead, reports):
    a, b, c, _ = (report.pk for report in reports)
    rename(lead, b, " STEADY  trial")
    with pytest.raises(Refused, match="Another study is called"):
        rename(lead, c, "steady trial")
    link(lead, [a, b])
    assert named(lead)["STEADY trial"] == [a, b]
    rename(lead, a, "")
    assert named(lead)["Ames 2019"] == [a, b]


def test_a_study_counts_once_and_only_while_a_report_is_included(lead, project, reports):
    a, b, c, _ = reports
    link(lead, [a.pk, b.pk])
    include(lead, c)
    assert counts(lead) == (1, 1)
    include(lead, a, b)
    assert counts(lead) == (2, 3)
    decide(ABSTRACTS, lead, a, "irrelevant")
    set_state(lead, b, "ongoing")
    assert counts(lead) == (1, 1)
    with pytest.raises(Refused, match="not among the full texts"):
        link(lead, [a.pk, c.pk])
    decide(ABSTRACTS, lead, a, "relevant")
    set_state(lead, b, "to_assess")
    assert counts(lead) == (2, 3)


def test_two_studies_are_one_while_a_merge_gives_them_a_report_in_common(lead, reports):
    a, b, c, d = reports
    include(lead, *reports)
    link(lead, [a.pk, b.pk])
    link(lead, [c.pk, d.pk])
    before = named(lead)
    mark_duplicate(lead, c, b)
    assert counts(lead) == (1, 3)
    unmerge(lead, c)
    assert named(lead) == before
    mark_duplicate(lead, c, b)
    unlink(lead, b.pk)
    assert named(lead) == {"Ames 2019": [a.pk, d.pk], "Berg 2019": [b.pk]}


def test_a_state_follows_a_merge_but_hides_no_assessed_report(lead, reports, citations):
    a, b, c, _ = reports
    set_state(lead, a, "ongoing")
    mark_duplicate(lead, a, unscreened := citations[5])
    assert states(lead, unscreened) == ["ongoing"]
    unmerge(lead, a)
    assert states(lead, a, unscreened) == ["ongoing", "to_assess"]

    include(lead, b)
    set_state(lead, c, "not_retrieved")
    mark_duplicate(lead, b, c)
    assert counts(lead) == (1, 1)
    unmerge(lead, b)
    assert states(lead, b, c) == ["to_assess", "not_retrieved"]

    mark_duplicate(lead, a, c)
    set_state(lead, c, "to_assess")
    assert states(lead, a, c) == ["ongoing", "to_assess"]


def test_links_and_states_return_with_an_import_that_was_undone(lead, project):
    text = "title,year,doi\nA protocol for tai chi,2018,10.1000/a\nFalls after yoga,2020,10.1000/b\n"
    first = import_text(lead, text, "search.csv")
    protocol, results = send_on(lead, list(first.citations.order_by("pk")))
    link(lead, [protocol.pk, results.pk])
    set_state(lead, protocol, "ongoing")
    undo_import(lead, first)
    run_jobs()
    assert named(lead) == {}
    import_text(lead, text, "search.csv")
    [study] = studies(lead)
    assert [report.state for report in study.reports] == ["ongoing", "to_assess"]


def test_suggestions_are_dismissed_reopened_and_linked_through_the_api(lead, project, reports):
    a, b, c, d = (report.pk for report in reports)
    Citation.objects.filter(pk__in=[a, b]).update(abstract="Registered as ISRCTN12345678.")
    Citation.objects.filter(pk__in=[c, d]).update(authors=["Cole A", "Ito K"])
    client, url = client_of(lead), api(project, "studies/suggestions/")

    def suggested():
        found = client.get(url).json()["results"]
        return [(s["first"]["id"], s["second"]["id"], *s["evidence"], s["dismissed"]) for s in found]

    by_authors = (c, d, "Both are by Cole and Ito", False)
    for dismissed in (True, True, False):
        client.put(url, {"first": b, "second": a, "dismissed": dismissed}, format="json")
        assert suggested() == [(a, b, "Both mention ISRCTN12345678", dismissed), by_authors]
    linked = client.post(api(project, "studies/"), {"reports": [a, b]}, format="json").json()
    assert (linked["name"], linked["included"], len(linked["reports"])) == ("Ames 2019", False, 2)
    assert suggested() == [by_authors]
    assert client.put(url, {"first": a, "second": b, "dismissed": True}, format="json").status_code == 400
    study = api(project, f"full-texts/{b}/study/")
    assert client.put(study, {"name": "STEADY"}, format="json").json()["name"] == "STEADY"
    assert client.delete(study).status_code == 204
    assert list(named(lead)) == ["Berg 2019", "Cole 2019a", "Cole 2019b", "STEADY"]


def test_the_report_warns_of_included_studies_that_may_be_one(lead, project, reports):
    Citation.objects.update(abstract="Registered as NCT01234567.")
    include(lead, *reports[:2])
    client, page = client_of(lead), f"/projects/{project.pk}/"
    assert "Judge 1 suggested link<" in client.get(f"{page}report/").text
    client.post(f"{page}studies/links/", {"first": reports[0].pk, "second": reports[1].pk})
    assert "suggested link" not in client.get(f"{page}report/").text
    assert counts(lead) == (1, 2)


def test_a_name_that_changed_in_another_tab_is_not_overwritten(lead, project, reports):
    rename(lead, reports[0].pk, "STEADY")
    url = f"/projects/{project.pk}/full-texts/{reports[0].pk}/study/"
    client_of(lead).post(url, {"name": "Mine", "initial-name": "Ames 2019"})
    assert "STEADY" in named(lead)
    client_of(lead).post(url, {"name": "Mine", "initial-name": "STEADY"})
    assert "Mine" in named(lead)


def test_a_corrected_author_renames_the_study_and_changes_what_is_suggested(lead, reports):
    assert ("Berg 2019" in named(lead), suggested_links(lead.project, studies(lead))) == (True, [])
    for report in reports[:2]:
        correct(lead, report, authors=["Ames A", "Ito K"])
    assert list(named(lead))[:2] == ["Ames 2019a", "Ames 2019b"]
    assert [link.evidence for link in suggested_links(lead.project, studies(lead))] == [
        ["Both are by Ames and Ito"]
    ]


def test_a_title_stays_text_among_the_studies_to_link(lead, reports):
    correct(lead, reports[0], title="</select><b>Moss")
    page = client_of(lead).get(reverse("studies", args=[lead.project_id])).text
    assert (page.count("Ames 2019: &lt;/select&gt;&lt;b&gt;Moss</option>"), "<b>Moss" in page) == (2, False)
