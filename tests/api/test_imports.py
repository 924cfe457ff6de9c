import io

import pytest

from screening.actions.importing.imports import undo_import
from screening.actions.team.projects import create_project
from screening.models.imports import Import
from screening.models.notes import Note
from tests.searches import DANCE, STATINS, TAI_CHI, after_jobs, import_rows, pool_of, table, votes_on
from tests.support import api, client_of, run_jobs

RAYYAN = table(
    TAI_CHI | {"notes": 'RAYYAN-INCLUSION: {"Ann"=>"Included", "Bo"=>"Maybe"} | RAYYAN-LABELS: rct,old'},
    STATINS
    | {
        "notes": 'RAYYAN-INCLUSION: {"Ann"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: mice'
        ' | USER-NOTES: {"Ann"=>["No."]}'
    },
    DANCE,
)


def upload(lead, text, **fields):
    file = io.BytesIO(text.encode())
    made = client_of(lead).post(api(lead.project, "imports/"), {"file": file, **fields}).json()
    run_jobs()
    route = api(lead.project, f"imports/{made['id']}/")
    return route, client_of(lead).get(route).json()


def go_on(lead, route, **sent):
    assert client_of(lead).put(f"{route}mapping/", sent, format="json").status_code == 200
    run_jobs()
    return client_of(lead).get(route).json()


def test_a_table_without_titles_shows_its_columns_and_imports_once_mapped(lead):
    route, report = upload(lead, "Headline,Blurb\nTai chi,Fewer fell.\nDance,They danced.\n")
    assert (report["state"], report["preview"]["columns"]) == ("needs_mapping", ["Headline", "Blurb"])
    assert not lead.project.citations.exists()
    assert "no column “Nope”" in go_on(lead, route, mapping={"title": "Nope"})["error"]
    assert go_on(lead, route, mapping={"title": "Headline", "abstract": "Blurb"})["added"] == 2
    assert pool_of(lead.project)[1].abstract == "They danced."


def test_no_column_is_read_as_a_decision_unless_it_is_mapped(lead):
    _, report = upload(lead, RAYYAN)
    assert (report["state"], lead.project.decisions.count()) == ("done", 0)
    assert "earlier decisions" in report["warnings"][0]


def test_mapped_work_comes_along_and_goes_when_the_import_is_undone(lead, reviewer):
    import_rows(lead, TAI_CHI)
    route, report = upload(lead, RAYYAN, ask="if_earlier_work")
    work = [
        c | {"person": reviewer.user.email} if c["person"] == "Ann" else c for c in report["preview"]["work"]
    ]
    report = go_on(lead, route, work=work)
    assert report["earlier_work"] == {"decisions": 3, "notes": 1, "tags": 2}
    tai_chi, statins, dance = pool_of(lead.project)
    assert (votes_on(tai_chi), tai_chi.taggings.count()) == ({"Reviewer": "relevant", "Bo": "maybe"}, 2)
    assert statins.decisions.values_list("origin", "reason__text").get() == ("imported", "mice")
    assert (statins.status, dance.status, Note.objects.get().text) == ("irrelevant", "unscreened", "No.")
    assert lead.project.members.active().count() == 2

    undo_import(lead, undone := Import.objects.get(pk=report["id"]))
    after_jobs(undone)
    upload(lead, RAYYAN)
    assert [(c.status, c.taggings.count(), c.notes.count()) for c in pool_of(lead.project)] == [
        ("unscreened", 0, 0)
    ] * 3


def test_a_value_that_is_not_mapped_is_named_by_line(lead):
    route, _ = upload(lead, table(TAI_CHI | {"Verdict": "in"}, DANCE | {"Verdict": "hm"}), ask="always")
    report = go_on(lead, route, work=[{"name": "Verdict", "kind": "decision", "values": {"in": "relevant"}}])
    assert [votes_on(citation) for citation in pool_of(lead.project)] == [{"Lead": "relevant"}, {}]
    assert "line 3: “hm”" in report["warnings"][-1]


def test_duplicates_are_listed_judged_marked_and_unmerged(lead, reviewer):
    import_ = import_rows(lead, TAI_CHI, TAI_CHI | {"doi": "10.5555/other"})
    client, pairs = client_of(lead), api(lead.project, "possible-duplicates/")
    (pair,) = client.get(pairs).json()["results"]
    assert client.patch(f"{pairs}{pair['id']}/", {"distinct": True}, format="json").json()["distinct"]
    link = api(lead.project, f"citations/{pair['second']}/duplicate-of/")
    assert client_of(reviewer).put(link, {"duplicate_of": pair["first"]}).status_code == 204
    merges = api(lead.project, "duplicates/")
    (copy,) = client.get(merges, {"import": import_.pk}).json()["results"]
    assert (copy["id"], copy["import"]) == (pair["second"], import_.pk)
    assert client.get(merges, {"import": import_.pk + 1}).json()["count"] == 0
    assert client.delete(link).status_code == 204
    assert len(pool_of(lead.project)) == 2


@pytest.mark.parametrize(
    ("route", "sent"),
    [
        ("imports/pubmed/", {}),
        ("imports/pubmed/", {"pmids": ["12x"]}),
        ("imports/pubmed/", {"query": "a\0"}),
        (
            "imports/{id}/mapping/",
            {"work": [{"name": "a", "kind": "decision", "values": {"\0": "relevant"}}]},
        ),
        ("imports/{id}/mapping/", {"mapping": []}),
        ("imports/{id}/retry/", {}),
        ("missing-abstracts/", {}),
    ],
)
def test_bad_requests_are_refused(lead, route, sent):
    _, report = upload(lead, "Headline,Blurb\nTai chi,Fewer fell.\nDance,They danced.\n")
    send = getattr(client_of(lead), "put" if "mapping" in route else "post")
    assert send(api(lead.project, route.format(**report)), sent, format="json").status_code == 400


def test_only_leads_import_and_no_id_reaches_into_another_project(lead, reviewer, outsider):
    theirs = import_rows(create_project(outsider, name="Other"), DANCE)
    ours = import_rows(lead, TAI_CHI)
    for route in ("imports/", "duplicates/", "possible-duplicates/", "archive/", "stand-ins/"):
        assert client_of(reviewer).get(api(lead.project, route)).status_code == 403
    client = client_of(lead)
    assert client.delete(api(lead.project, f"imports/{theirs.pk}/")).status_code == 404
    link = api(lead.project, f"citations/{ours.citations.get().pk}/duplicate-of/")
    assert client.put(link, {"duplicate_of": theirs.citations.get().pk}).status_code == 404
