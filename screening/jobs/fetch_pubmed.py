"""Download the records of a PubMed query or a list of PMIDs, and hand them to the project's imports."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from screening.actions import jobs
from screening.actions.importing import import_files, pubmed
from screening.actions.importing.downloads import Downloads
from screening.actions.importing.imports import IMPORTS
from screening.formats import FormatError, Record
from screening.models.imports import Import, ImportState
from screening.models.jobs import Job
from screening.models.searches import MAX_STRATEGY_LENGTH, Search
from screening.pubmed import FETCH_BATCH, BadQueryError, PubMedError, UnavailableError, distinct
from screening.rules.chunks import chunks
from screening.workers.leases import Lease

MAX_ATTEMPTS = pubmed.MAX_ATTEMPTS


class _Withdrawn(Exception):
    """The lead has dropped the import."""


def run(lease: Lease) -> None:
    waiting, downloads = _waiting(lease.job), Downloads(lease.job.project_id, lease.job.target)
    if import_ := waiting.first():
        try:
            _fetch(lease, import_, downloads)
        except UnavailableError as error:
            waiting.update(error=str(error))
            raise  # so that the job is kept, and retried
        except (PubMedError, FormatError, _Withdrawn) as error:
            waiting.update(state=ImportState.FAILED, error=str(error))
            import_files.discard(import_)
    downloads.discard()


def give_up(job: Job) -> None:
    if import_ := _waiting(job).first():
        _waiting(job).update(state=ImportState.FAILED, error=pubmed.given_up(import_.error or job.error))
        import_files.discard(import_)
    Downloads(job.project_id, job.target).discard()


def _waiting(job: Job) -> QuerySet[Import]:
    return Import.objects.filter(pk=job.target, state=ImportState.FETCHING)


def _fetch(lease: Lease, import_: Import, downloads: Downloads) -> None:
    waiting, not_found = _waiting(lease.job), []
    if import_.query:
        pmids, import_.warnings = downloads.once(import_.query, lambda: (_found(import_), import_.warnings))
    else:
        pmids = _listed(import_)

    def download(batch: list[str], done: int) -> tuple[list[dict[str, Any]], list[str]]:
        fetch = pubmed.client().fetch(batch)
        records = [asdict(record) for record in fetch]
        if not waiting.update(progress=done / len(pmids), error=""):
            raise _Withdrawn
        lease.made_progress()
        return records, fetch.not_found

    def fetched() -> Iterator[Record]:
        done = 0
        for batch in chunks(pmids, FETCH_BATCH):
            done += len(batch)
            records, missing = downloads.once(batch, partial(download, batch, done))
            not_found.extend(missing)
            yield from (Record(**fields) for fields in records)

    import_files.store_records(import_, fetched() if import_.query else chain(fetched(), _others(import_)))
    report = {
        "skipped": [*import_.skipped, *(f"PubMed has no record with the PMID {pmid}." for pmid in not_found)],
        "warnings": import_.warnings,
        "format": import_.format or "PubMed query",
    }
    with transaction.atomic():
        lease.confirm()
        if not waiting.update(state=ImportState.WAITING, progress=0, error="", **report):
            raise _Withdrawn
        jobs.request(IMPORTS, import_.project_id)


def _found(import_: Import) -> list[str]:
    search = pubmed.client().search(import_.query)
    import_.warnings = search.warnings
    import_.change(found=len(search.pmids))
    Search.objects.filter(imports=import_).update(translation=search.translation[:MAX_STRATEGY_LENGTH])
    if not import_.only_new:
        if not search.pmids:
            raise BadQueryError(" ".join(["PubMed found nothing for this query.", *search.warnings]))
        return search.pmids
    standing = import_.project.imports.filter(state=ImportState.DONE)
    held = set(import_.project.citations.filter(batch__in=standing).values_list("pmid", flat=True))
    return [pmid for pmid in search.pmids if pmid not in held]


def _listed(import_: Import) -> list[str]:
    with import_files.opened_file(import_) as reading:
        pmids = [record.pmid for record in reading if _is_bare(record)]
        import_.skipped = [str(problem) for problem in reading.problems]
    return distinct(pmids)


def _others(import_: Import) -> Iterator[Record]:
    """A zip may hold whole records beside a list."""
    with import_files.opened_file(import_) as reading:
        yield from (record for record in reading if not _is_bare(record))


def _is_bare(record: Record) -> bool:
    return bool(record.pmid) and not (record.title or record.abstract)
