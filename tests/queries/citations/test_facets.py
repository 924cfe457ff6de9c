import pytest
from django.http import QueryDict
from django.urls import reverse

from screening.actions.abstracts.pilots import start_pilot
from screening.actions.citations import tags
from screening.actions.citations.editing import set_abstract
from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.team.projects import change_settings
from screening.queries.citations.citation_filter import matching
from screening.queries.citations.facets import FACETS, facets
from screening.queries.citations.listing import Listing
from screening.stages import ABSTRACTS
from tests.support import add_citations, api, client_of


def counts(member, query=""):
    member.project.refresh_from_db()
    parameters = QueryDict(f"{query}&more=on")
    return {
        each.facet.name: {option.value: option.size for option in each.options}
        for each in facets(member, parameters, Listing(member, parameters).ids)
    }


@pytest.mark.parametrize("query", ["", "status=irrelevant&decade=2010", "q=falls&vote=relevant", "mine=none"])
def test_each_count_is_what_its_filter_selects(furnished, query):
    lead, reviewer = furnished.lead, furnished.reviewer
    assign(ABSTRACTS, lead, reviewer, [furnished.unscreened[-1].pk])
    decide_many(ABSTRACTS, reviewer, [furnished.unscreened[-2].pk], "irrelevant")
    decide_many(ABSTRACTS, lead, [furnished.unscreened[-2].pk], "irrelevant")
    change_settings(lead, blind_leads=True)
    for member in (lead, reviewer) if "status" not in query else (lead,):
        found = counts(member, query)
        for name, sizes in found.items():
            for value, size in sizes.items():
                assert size == matching(member, QueryDict(query).dict() | {name: value}).count(), (
                    name,
                    value,
                )
        if not query and member.is_lead:
            assert list(found) == [facet.name for facet in FACETS]
            assert sum(found["status"].values()) == lead.project.citation_count


def test_counts_follow_edits_and_merges(lead):
    first, second = add_citations(lead.project, 2, year=1999, abstract="")
    [third] = add_citations(lead.project, 1, year=2000, abstract="")
    third.batch.file_name = "other.csv"
    third.batch.save()
    assert counts(lead)["decade"] == {"2000": 1, "1990": 2}
    set_abstract(lead, first, "Some text")
    assert counts(lead)["abstract"] == {"missing": 2, "present": 1}
    mark_duplicate(lead, third, second)
    mark_duplicate(lead, second, first)
    assert counts(lead)["source"] == {"other.csv": 1, "search.csv": 1}
    unmerge(lead, second)
    assert counts(lead)["source"] == {"other.csv": 1, "search.csv": 2}


def test_a_blind_leads_counts_are_the_same_whatever_a_colleague_voted(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=1, blind_leads=True)
    piloted = start_pilot(lead, 2).entries.first().citation
    reason = lead.project.reasons.create(text="Animals")
    decide(ABSTRACTS, reviewer, piloted, "relevant")
    before = counts(lead)
    decide(ABSTRACTS, reviewer, piloted, "irrelevant", reason=reason)
    tags.apply_tag(reviewer, tags.make_tag(lead, "Mice"), [piloted.pk])
    assert counts(lead) == before
    assert before["status"] == {"unscreened": 11}
    decide(ABSTRACTS, lead, piloted, "irrelevant")
    assert counts(lead)["reason"] == {str(reason.pk): 1}


def test_a_blind_lead_can_set_every_filter_at_once(furnished):
    """SQLite before 3.46 refuses a query that is nested too deeply."""
    lead = furnished.lead
    change_settings(lead, blind_leads=True)
    ids = {"reviewer": furnished.reviewer.pk, "queue": furnished.reviewer.pk, "reason": 1, "tag": 1}
    words = {
        "status": "irrelevant",
        "vote": "relevant",
        "mine": "none",
        "decided": "in_bulk",
        "source": "PubMed",
    }
    given = ids | words | {"q": "falls", "decade": 2010, "more": "on"}
    for url in (reverse("citations", args=[lead.project_id]), api(lead.project, "export/")):
        for sort in ("imported", "title"):
            response = client_of(lead).get(url, given | {"sort": sort})
            assert (response.status_code, bool(b"".join(response))) == (200, True)
    assert matching(lead, given).count() == 0
