import pytest
from django.http import QueryDict

from screening.actions.citations import tags
from screening.actions.deciding.decisions import decide
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.finishing import machine
from screening.actions.importing.searches import name_source
from screening.errors import Refused
from screening.models.citations import Citation
from screening.queries.citations.citation_filter import matching
from screening.stages import ABSTRACTS
from tests.support import add_citations, run_jobs


def found(member, query):
    return list(matching(member, QueryDict(query)).order_by("pk"))


def test_filters_by_record(lead, citations):
    bare = add_citations(lead.project, 2, abstract="", year=1999)
    name_source(lead, bare[0].batch, "Embase")
    Citation.objects.filter(pk=bare[1].pk).update(duplicate_of=citations[3])
    assert found(lead, "q=&status=&tag=&page=2") == [*citations, bare[0]]
    assert found(lead, "abstract=missing&year_from=1999&year_to=1999") == [bare[0]]
    assert found(lead, "year_from=2000") == []
    assert found(lead, "source=Embase") == [citations[3], bare[0]]
    assert found(lead, f"source=search.csv&id={bare[0].pk}&id={citations[1].pk}") == [citations[1]]


def test_a_citation_comes_from_the_source_of_its_copies_copies(lead, citations):
    [last] = add_citations(lead.project, 1)
    name_source(lead, last.batch, "Embase")
    for copy, kept in ((last, citations[2]), (citations[2], citations[1]), (citations[1], citations[0])):
        mark_duplicate(lead, copy, kept)
    assert (found(lead, "source=Embase"), found(lead, "source=Scopus")) == ([citations[0]], [])


def test_an_exclusion_by_machine_is_no_ones_decision(lead, reviewer, citations):
    decide(ABSTRACTS, lead, citations[0], "irrelevant")
    machine.exclude(lead, "rest")
    run_jobs()
    decide(ABSTRACTS, reviewer, citations[1], "relevant")
    assert found(lead, "vote=irrelevant") == found(lead, f"reviewer={lead.pk}") == [citations[0]]


def test_filters_by_decision_and_tag_respect_blinding(lead, reviewer, citations):
    reason = lead.project.reasons.create(text="Animals")
    decide(ABSTRACTS, lead, citations[0], "irrelevant", reason=reason)
    decide(ABSTRACTS, reviewer, citations[1], "relevant")
    tag = tags.make_tag(lead, "trial")
    tags.apply_tag(lead, tag, [citations[0].pk])
    for query in (f"reason={reason.pk}", "vote=irrelevant", f"tag={tag.pk}", "mine=irrelevant"):
        assert (found(lead, query), found(reviewer, query)) == ([citations[0]], [])
    assert found(lead, f"reviewer={reviewer.pk}") == found(reviewer, "mine=any") == [citations[1]]
    assert found(lead, "status=unscreened") == citations[2:]
    assert found(lead, "mine=none") == citations[1:]
    for query in ("status=unscreened", f"reviewer={lead.pk}"):
        with pytest.raises(Refused, match="blind"):
            found(reviewer, query)


@pytest.mark.parametrize("query", ["tag=x", f"tag={2**70}", "id=x", "status=odd", "source=%00"])
def test_a_bad_filter_is_named(lead, query):
    with pytest.raises(Refused, match=query.partition("=")[0]):
        found(lead, query)
