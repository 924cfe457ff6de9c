"""Look up missing abstracts in PubMed, by PMID or else by DOI. Other empty fields are filled on the way."""

from django.db.models import F
from django.utils import timezone

from screening.actions import events, pool
from screening.actions.citations import editing
from screening.actions.importing import pubmed
from screening.actions.locking import locked
from screening.formats import Record
from screening.models.citations import BIBLIOGRAPHIC, Citation
from screening.models.imports import AbstractSearch
from screening.models.jobs import Job
from screening.models.projects import Project
from screening.pubmed import PubMedError, UnavailableError
from screening.queries.importing.imports import without_abstract
from screening.rules.chunks import chunks
from screening.rules.duplicates import find_duplicates
from screening.workers.leases import Lease

CITATIONS_A_TURN = 200
MAX_ATTEMPTS = pubmed.MAX_ATTEMPTS


def run(lease: Lease) -> None:
    project = lease.job.project
    search = AbstractSearch.objects.filter(project=project, finished_at=None)
    if not (so_far := search.first()):
        return
    lacking = sorted(
        without_abstract(project).filter(pk__gt=so_far.last_citation_id).values_list("pk", flat=True)
    )
    refusal = ""
    for number, ids in enumerate(chunks(lacking, CITATIONS_A_TURN), 1):
        try:
            records = _look_up(list(Citation.objects.filter(pk__in=ids)))
        except UnavailableError as error:
            search.update(error=str(error))
            raise  # so that the job is kept, and retried
        except PubMedError as error:
            refusal = str(error)
            break
        with locked(project):
            lease.made_progress()
            progress = so_far.progress + (1 - so_far.progress) * min(
                1, number * CITATIONS_A_TURN / len(lacking)
            )
            filled = F("filled") + _fill(project, records)
            search.update(filled=filled, progress=progress, last_citation_id=ids[-1], error="")
    with locked(project):
        lease.confirm()
        _finish(search.get(), refusal)


def give_up(job: Job) -> None:
    with locked(job.project) as project:
        if search := AbstractSearch.objects.filter(project=project, finished_at=None).first():
            _finish(search, pubmed.given_up(search.error or job.error))


def _finish(search: AbstractSearch, error: str) -> None:
    search.finished_at, search.error = timezone.now(), error
    search.progress = search.progress if error else 1
    search.save()
    events.record(search.project, search.asked_by, "abstracts fetched from PubMed", filled=search.filled)
    pool.changed(search.project)


def _look_up(lacking: list[Citation]) -> dict[int, Record]:
    client = pubmed.client()
    by_pmid = {record.pmid: record for record in client.fetch(c.pmid for c in lacking if c.pmid)}
    by_doi = client.find_by_doi(c.doi for c in lacking if not c.pmid)
    found = {c: by_pmid.get(c.pmid) if c.pmid else by_doi.get(c.doi) for c in lacking}
    # A mistyped PMID, or one DOI for a whole meeting, would put another study's abstract before a reviewer.
    return {
        citation.pk: record
        for citation, record in found.items()
        if record and any(group.certain for group in find_duplicates([citation, record]))
    }


def _fill(project: Project, records: dict[int, Record]) -> int:
    filled = 0
    for citation in Citation.objects.filter(pk__in=records):
        values = {name: getattr(records[citation.pk], name) for name in BIBLIOGRAPHIC}
        if values := {name: value for name, value in values.items() if value and not getattr(citation, name)}:
            editing.supply(project, citation, values)
            filled += "abstract" in values
    return filled
