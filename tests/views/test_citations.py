import re

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from screening.actions.citations import tags
from screening.actions.citations.notes import save_note
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.team.projects import change_settings
from screening.models.citations import Citation
from screening.queries.citations import listing
from screening.queries.ranking.predictions import Predictions
from screening.stages import ABSTRACTS
from tests.support import add_citations, api, client_of, navigation_queries, run_jobs, status_of


def page(member, route=""):
    return f"/projects/{member.project_id}/citations/{route}"


def listed(member, query):
    rows = client_of(member).get(api(member.project, f"citations/?{query}")).json()["results"]
    return [row["citation"]["id"] for row in rows]


@pytest.fixture
def predicted(citations, monkeypatch):
    """Rising with the id, and missing for the last citation."""
    values = np.linspace(0.07, 0.87, len(citations) - 1)
    known = Predictions(np.array([c.pk for c in citations[:-1]]), values, values - 0.05, values + 0.05)
    monkeypatch.setattr(listing, "predictions", lambda project: known)


def test_sorting(lead, citations, predicted):
    ids = [citation.pk for citation in citations]
    Citation.objects.filter(pk=ids[4]).update(year=2020, title="aardvarks")
    Citation.objects.filter(pk=ids[7]).update(year=1990, title="Zebras")
    for pk in (ids[2], ids[9]):
        decide_many(ABSTRACTS, lead, [pk], "maybe")
    assert listed(lead, "page_size=5&page=2") == ids[5:10]
    assert listed(lead, "sort=probability") == [*ids[-2::-1], ids[-1]]
    assert listed(lead, "sort=improbability") == ids
    assert listed(lead, "sort=decided")[:3] == [ids[9], ids[2], ids[0]]
    assert listed(lead, "sort=newest")[:2] == listed(lead, "sort=oldest")[1::-1] == [ids[4], ids[7]]
    by_title = listed(lead, "sort=title")
    assert by_title.index(ids[4]) < by_title.index(ids[7]) == len(ids) - 1


def test_a_blind_reviewers_pages_are_the_same_whatever_others_do(lead, reviewer, citations, predicted):
    tag = tags.make_tag(lead, "shared")
    reason = lead.project.reasons.create(text="Animals")
    one = f"{citations[0].pk}/"
    routes = [page(lead), page(lead, one), page(lead, f"?tag={tag.pk}"), page(lead, f"?reason={reason.pk}")]
    routes += [f"/projects/{lead.project_id}/tags/"]
    routes += [
        api(lead.project, f"citations/{route}") for route in ("", one, f"{one}history/", "?vote=irrelevant")
    ]

    def seen(member):
        run_jobs()
        texts = [client_of(member).get(route).text for route in routes]
        # How many are left to screen says nothing of what was decided.
        noise = r'csrfmiddlewaretoken" value="\w+|\d+ waiting"|class="count" aria-hidden="true">\d+'
        return [re.sub(noise, "", text) for text in texts]

    before = seen(reviewer), seen(lead)
    decide(ABSTRACTS, lead, citations[0], "irrelevant", reason=reason, note="A hunch")
    tags.apply_tag(lead, tag, [citations[0].pk])
    save_note(lead, citations[0], "general", "Rats")
    assert seen(reviewer) == before[0]
    assert all(then != now for then, now in zip(before[1], seen(lead), strict=True))
    assert "87% likely" in before[1][0] and "87% likely" not in before[0][0]
    assert client_of(reviewer).get(page(lead, "?sort=probability")).status_code == 400


def test_the_url_keeps_only_filters_that_are_set_and_a_bad_one_is_explained(lead, citations):
    client = client_of(lead)
    assert client.get(page(lead, "?q=falls&tag=&sort=")).url == page(lead, "?q=falls")
    assert "year_from" in client.get(page(lead, "?year_from=soon")).context["problem"].args[0]
    assert "Search is not ready" in client.get(page(lead, "?q=falls")).text
    run_jobs()
    answer = client.get(page(lead, "?q=(falls+OR&page=99")).text
    assert "OR needs a word" in answer and "not ready" not in answer


def test_the_number_of_queries_does_not_grow_with_what_is_shown(lead, reviewer):
    def add(count):
        made = add_citations(lead.project, count)
        for member in (lead, reviewer):
            reason = lead.project.reasons.create(text="Animals")
            decide_many(ABSTRACTS, member, [c.pk for c in made], "irrelevant", reason=reason)
            tags.apply_tag(member, tags.make_tag(member, f"tag {count}"), [c.pk for c in made])
        run_jobs()
        return made

    def queries(route):
        client = client_of(lead)
        with CaptureQueriesContext(connection) as made:
            assert client.get(route).status_code == 200
        return len(made)

    routes = [page(lead), page(lead, "?q=NOT+zebra&sort=probability"), page(lead, f"{add(2)[0].pk}/")]
    routes.append(api(lead.project, "citations/"))
    few = [queries(route) for route in routes]
    add(60)
    assert [queries(route) for route in routes] == few
    assert max(few) <= 33 + navigation_queries(lead)


def test_deciding_ruling_tagging_and_merging_from_a_citations_page(lead, reviewer, citations):
    first, second = citations[:2]
    reason = lead.project.reasons.create(text="Animals")

    def post(member, route, **data):
        return client_of(member).post(page(lead, f"{first.pk}/{route}/"), data, follow=True)

    assert "Animals" in post(reviewer, "decide", label="irrelevant", reason=reason.pk).text
    assert post(reviewer, "rule", label="relevant").status_code == 403
    post(lead, "rule", label="relevant", reason=reason.pk)
    assert status_of(first) == "relevant"
    assert "ruling withdrawn" in post(lead, "rule", label="").text
    assert status_of(first) == "irrelevant"
    assert "&lt;b&gt; (private)" in post(reviewer, "tag", name="<b>", private="on").text
    assert not post(reviewer, "tag", name="<b>", private="on", remove="").context["own_tags"]
    run_jobs()
    assert (
        second
        in client_of(lead)
        .get(page(lead, f"{first.pk}/"), {"like": f'"{second.title}"'})
        .context["lookalikes"]
    )
    assert post(lead, "duplicate", of=second.pk).context["copies"] == [first]
    assert post(lead, "duplicate", unmerge="").context["in_pool"]


def test_export_takes_the_ticked_rows_or_everything_that_matches(lead, citations):
    decide_many(ABSTRACTS, lead, [citation.pk for citation in citations[:3]], "maybe")

    def exported(**ticked):
        route = page(lead, "bulk/?mine=none&page=1&sort=title")
        return client_of(lead).post(route, {"action": "export", **ticked}, follow=True).context["count"]

    assert exported(id=[citations[4].pk, citations[5].pk]) == 2
    assert exported(id=[citations[4].pk], everything="on") == 9


def test_a_bulk_change_that_changes_nothing_says_so_and_leaves_the_last_undo_on_offer(lead, citations):
    client, url = client_of(lead), f"/projects/{lead.project_id}/citations/bulk/"
    sent = {"id": [citations[0].pk], "action": "decide", "label": "irrelevant"}
    client.post(url, sent)
    assert "Nothing was changed: they are like that already." in client.post(url, sent, follow=True).text
    page = client.post(url, sent | {"action": "assign", "assignee": lead.pk}, follow=True).text
    assert "Nothing was changed: they need no more votes" in page
    assert "You marked 1 citation irrelevant" in page


def test_a_blind_reviewer_never_sees_the_name_of_a_file(lead, reviewer, citations):
    lead.project.imports.update(file_name="excluded.csv")
    mark_duplicate(lead, citations[1], citations[0])
    run_jobs()
    root, first = f"/projects/{lead.project_id}/citations/", citations[0].pk
    history, export = api(lead.project, f"citations/{first}/history/"), api(lead.project, "export/?type=csv")
    for member, name, hidden in ((lead, "excluded.csv", "Import 1"), (reviewer, "Import 1", "excluded.csv")):
        for url in (root, f"{root}{first}/?like=effect", history, export):
            text = b"".join(client_of(member).get(url)).decode()
            assert (name in text, hidden in text) == (True, False), url
        found = client_of(member).get(api(lead.project, "citations/"), {"source": name}).json()
        assert found["count"] == 11


def test_a_search_keeps_the_facets_and_each_filter_can_be_removed(lead, citations):
    run_jobs()
    shown = client_of(lead).get(page(lead, "?status=unscreened&q=falls&page=2&year_to=2020")).context
    assert shown["chosen"] == [
        ("Search: falls", "?status=unscreened&year_to=2020"),
        ("Status: Unscreened", "?q=falls&year_to=2020"),
        ("To 2020", "?status=unscreened&q=falls"),
    ]
    assert ("status", "unscreened") in shown["kept"]


def test_a_citations_story_has_the_decisions_that_count_and_one_act(lead, reviewer, citations):
    def story():
        shown = client_of(lead).get(page(lead, f"{citations[0].pk}/"))
        votes = [(each.who, each.label) for each in shown.context["standing"]["abstract"]]
        return votes, re.findall(r'<form class="card".*\s*<h2>(.*?)<', shown.text)

    change_settings(lead, reviewers_per_citation=2, blind_leads=True)
    for label in ("maybe", "irrelevant"):
        decide(ABSTRACTS, reviewer, citations[0], label)
    assert story() == ([], ["Your vote"])
    decide(ABSTRACTS, lead, citations[0], "relevant")
    assert story() == ([("Reviewer", "irrelevant"), ("Lead", "relevant")], ["Ruling"])
