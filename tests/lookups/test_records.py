"""Retractions and missing abstracts."""

from screening.actions.deciding.decisions import decide
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.outside import openalex as client
from screening.stages import FULL_TEXTS
from tests.fake_web import Reply
from tests.full_texts import send_on
from tests.searches import DANCE, STATINS, TAI_CHI, import_rows, pool_of
from tests.support import api, client_of, run_jobs

from .support import ask, page, refusal

YOGA = {"title": "Yoga and sleep in night-shift nurses", "pmid": "104"}


def retracted(lead):
    return [citation.title for citation in pool_of(lead.project) if citation.retracted]


def test_a_check_marks_the_retracted_and_names_what_it_could_not_check(lead, openalex):
    odd = {"title": "Moss, fern and lichen for knees", "doi": "10.5555/a,b|c"}
    import_rows(lead, TAI_CHI, STATINS, DANCE, YOGA, odd)
    openalex.add(1, f"RETRACTED: {TAI_CHI['title']}", doi=TAI_CHI["doi"], is_retracted=True)
    openalex.add(2, "Quarks at high energy", doi=STATINS["doi"], is_retracted=True)
    openalex.add(3, YOGA["title"], pmid="104", is_retracted=True)
    openalex.add(4, odd["title"], doi=odd["doi"], is_retracted=True)
    assert "No relevant citation" in refusal(lead, "retraction-checks/")
    send_on(lead, pool_of(lead.project)[:1])
    assert (ask(lead, "retraction-checks/")["total"], retracted(lead)) == (1, [TAI_CHI["title"]])
    found = ask(lead, "retraction-checks/", {"everything": True})
    assert (found["found"], retracted(lead)) == (3, [TAI_CHI["title"], YOGA["title"], odd["title"]])
    other, unknown = found["problems"]
    assert "another retracted paper: “Quarks at high energy”" in other
    assert unknown == f"OpenAlex does not know “{DANCE['title']}” (10.5555/dance)."
    assert "3 retracted citations" in page(lead, "retractions/")


def test_the_mark_follows_a_citation_into_a_merge(lead, openalex):
    import_rows(lead, TAI_CHI, DANCE)
    openalex.add(1, DANCE["title"], doi=DANCE["doi"], is_retracted=True)
    ask(lead, "retraction-checks/", {"everything": True})
    first, second = pool_of(lead.project)
    mark_duplicate(lead, second, first)
    assert len(retracted(lead)) == 1


def test_long_lists_go_in_batches_and_a_refused_batch_goes_one_by_one(lead, openalex, monkeypatch):
    monkeypatch.setattr(client, "MAX_FILTER_BYTES", 45)
    rows = [TAI_CHI, STATINS, DANCE]
    import_rows(lead, *rows)
    for number, row in enumerate(rows):
        openalex.add(number, row["title"], doi=row["doi"], is_retracted=True)
    openalex.next_replies = [Reply({"error": "Invalid"}, 400)]
    assert ask(lead, "retraction-checks/", {"everything": True})["found"] == 3
    assert ["filter=" in request for request in openalex.requests] == [True, True, False, False]


def test_an_empty_or_unreadable_reply_marks_nothing_and_is_tried_again(lead, openalex):
    import_rows(lead, TAI_CHI)
    openalex.add(1, TAI_CHI["title"], doi=TAI_CHI["doi"], is_retracted=True)
    openalex.next_replies = [Reply(b""), Reply({"results": [{"id": 5}]})]
    found = ask(lead, "retraction-checks/", {"everything": True})
    for _ in range(2):
        assert (found["error"], found["done"]) == ("OpenAlex sent a reply that Winnow cannot read.", 0)
        found = ask(lead, f"lookups/{found['id']}/run/")
    assert (found["error"], found["found"]) == ("", 1)


def test_openalex_fills_the_abstracts_that_pubmed_lacks_if_the_lead_allows_it(lead, openalex, fake_pubmed):
    import_rows(lead, TAI_CHI, STATINS, DANCE)
    fake_pubmed.add(101, TAI_CHI["title"], doi=TAI_CHI["doi"], abstract="From PubMed.")
    fake_pubmed.add(102, STATINS["title"], doi=STATINS["doi"])
    openalex.add(1, STATINS["title"], doi=STATINS["doi"], abstract="Mice and more mice.")
    openalex.add(2, "Abstracts of the annual meeting", doi=DANCE["doi"], abstract="Another study.")
    client_, route = client_of(lead), api(lead.project, "missing-abstracts/")
    for body, filled in [({}, ""), ({"openalex": True}, "Mice and more mice.")]:
        client_.post(route, body, format="json")
        run_jobs()
        assert [citation.abstract for citation in pool_of(lead.project)] == ["From PubMed.", filled, ""]
        assert (client_.get(route).json()["filled"], bool(openalex.requests)) == (1, bool(filled))


def test_a_retracted_citation_is_flagged_wherever_it_shows_and_the_report_warns(lead):
    import_rows(lead, TAI_CHI | {"Publication Type": "Letter; Retracted", "Language": "ger"}, DANCE)
    first, second = send_on(lead, pool_of(lead.project))
    for route in (
        "citations/",
        f"citations/{first.pk}/",
        "full-texts/",
        f"full-texts/{first.pk}/",
        "studies/?show=all",
    ):
        assert page(lead, route).count('badge error">Retracted') == 1, route
    for wanted in ("retracted=yes", "language=de", "publication_type=Letter"):
        listed = client_of(lead).get(api(lead.project, f"citations/?{wanted}")).json()["results"]
        assert [row["citation"]["id"] for row in listed] == [first.pk]
    for label, warned in [("relevant", [first.pk]), ("irrelevant", [])]:
        reason = lead.project.reasons.get_or_create(text="Retracted")[0] if label == "irrelevant" else None
        decide(FULL_TEXTS, lead, second, "relevant")
        decide(FULL_TEXTS, lead, first, label, reason=reason)
        assert client_of(lead).get(api(lead.project, "report/")).json()["retracted"] == warned
        assert ("1 report in your review has been retracted" in page(lead, "report/")) == bool(warned)
