from datetime import timedelta
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.utils import timezone

from screening.actions.deciding.decisions import decide, decide_many, undo
from screening.models.decisions import Decision
from screening.queries.deciding.in_bulk import decided_in_bulk
from screening.stages import ABSTRACTS
from tests.migrated import migration


def test_a_citation_is_decided_in_bulk_until_someone_votes_on_it_alone(lead, reviewer, project, citations):
    ids = [citation.pk for citation in citations[:4]]
    decide(ABSTRACTS, lead, citations[0], "maybe")
    decide_many(ABSTRACTS, lead, ids, "relevant")
    decide_many(ABSTRACTS, lead, ids, "irrelevant")
    assert set(decided_in_bulk(project)) == set(citations[1:4])
    decide(ABSTRACTS, lead, citations[1], "irrelevant")
    decide(ABSTRACTS, reviewer, citations[2], "irrelevant")
    assert set(decided_in_bulk(project)) == {citations[3]}
    undo(ABSTRACTS, lead, citations[1])
    assert set(decided_in_bulk(project)) == {citations[1], citations[3]}


def test_an_upgrade_recognises_bulk_votes_by_their_times(lead, project, citations):
    start = timezone.now()
    # The citation, milliseconds from the start, and seconds of reading.
    cast = [(0, 0, None), (1, 20, 9), (2, 20.1, 9), (0, 90, None), (3, 90.1, None), (4, 90.2, None)]
    cast += [(5, 200, None), (6, 200, None)]  # a vote, and its repeat after a merge
    for number, milliseconds, seconds in cast:
        at = start + timedelta(milliseconds=milliseconds)
        Decision.objects.create(
            project=project,
            member=lead,
            citation=citations[number],
            label="irrelevant",
            current=milliseconds > 0,
            created_at=at,
            seconds=seconds,
        )
    migration("votes_in_bulk").mark(apps, SimpleNamespace(connection=connection))
    assert set(decided_in_bulk(project)) == {citations[3], citations[4]}
