"""Download the records of a PubMed query or a list of PMIDs, and hand them to the project's imports."""

from collections.abc import Iterator
from itertools import chain

from django.db import transaction

from screening.actions import jobs
from screening.actions.importing import import_files, pubmed
from screening.actions.importing.imports import IMPORTS
from screening.formats import FormatError, Record
from screening.models.imports import Import, ImportState
from screening.pubmed import BadQueryError, PubMedError
from screening.workers.leases import Lease


class _Withdrawn(Exception):
    """The lead has dropped the import."""


def run(lease: Lease) -> None:
    waiting = Import.objects.filter(pk=lease.job.target, state=ImportState.FETCHING)
    if not (import_ := waiting.first()):
        return

    def progress(done: int, total: int) -> None:
        if not waiting.update(progress=done / total, error=""):
            raise _Withdrawn

    try:
        fetch = pubmed.client().fetch(_found(import_) if import_.query else _listed(import_), progress)
        import_files.store_records(import_, fetch if import_.query else chain(fetch, _others(import_)))
        skipped = [
            *import_.skipped,
            *(f"PubMed has no record with the PMID {pmid}." for pmid in fetch.not_found),
        ]
        with transaction.atomic():
            lease.confirm()
            report = {
                "skipped": skipped,
                "warnings": import_.warnings,
                "format": import_.format or "PubMed query",
            }
            if not waiting.update(state=ImportState.WAITING, progress=0, error="", **report):
                raise _Withdrawn
            jobs.request(IMPORTS, import_.project_id)
    except (BadQueryError, FormatError, _Withdrawn) as error:
        waiting.update(state=ImportState.FAILED, error=str(error))
        import_files.discard(import_)
    except PubMedError as error:
        waiting.update(error=str(error))
        raise  # so that the job is kept, and retried


def _found(import_: Import) -> list[str]:
    search = pubmed.client().search(import_.query)
    import_.warnings = search.warnings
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
    return pmids


def _others(import_: Import) -> Iterator[Record]:
    """A zip may hold whole records beside a list."""
    with import_files.opened_file(import_) as reading:
        yield from (record for record in reading if not _is_bare(record))


def _is_bare(record: Record) -> bool:
    return bool(record.pmid) and not (record.title or record.abstract)
