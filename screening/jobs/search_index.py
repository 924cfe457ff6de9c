"""Bring a project's search index in line with its pool of citations."""

from django.db import transaction

from screening.actions import bulk_sql
from screening.actions.citations.search import INDEX
from screening.models.citations import Citation
from screening.models.search import SearchIndex, SearchText
from screening.rules.chunks import chunks
from screening.rules.search.dialects import indexed_words
from screening.workers.leases import Lease
from screening.workers.turns import Turn

BATCH = 40  # a decision may have to wait for one batch
_FIELDS = ["title", "abstract", "journal", "doi", "pmid", "source_id"]


def run(lease: Lease) -> None:
    project = lease.job.project
    outdated, gone = SearchText.compare(project)
    turn = Turn(INDEX, project)
    for ids, in_pool in [(gone, False), (outdated, True)]:
        for batch in chunks(ids, BATCH):
            fresh = _read(project.pk, batch) if in_pool else []
            stale = SearchText.objects.filter(pk__in=batch)
            with transaction.atomic():
                lease.confirm()
                stale.delete()
                bulk_sql.insert(SearchText, fresh)
            if turn.gives_way():
                return
    with transaction.atomic():
        lease.confirm()
        SearchIndex(project=project, pool_version=project.pool_version).save()


def _read(project_id: int, ids: list[int]) -> list[bulk_sql.Row]:
    rows = Citation.objects.filter(pk__in=ids).values_list("pk", "edited_in", "keywords", "authors", *_FIELDS)
    return [
        {
            "citation_id": pk,
            "project_id": project_id,
            "edited_in": edited_in,
            "words": indexed_words(project_id, [*fields, *keywords, *authors]),
        }
        for pk, edited_in, keywords, authors, *fields in rows
    ]
