"""Take a project's next import one stage on: read it, or undo it.

Citations are written out of sight, and one transaction brings them all into the pool. Only after that are
other imports' citations touched, in short steps that a new run repeats if this one is cut off.
"""

from django.db.models import Q, QuerySet
from django.utils import timezone

from screening.actions import events, import_files, jobs, merging, pool
from screening.actions.batches import paced
from screening.actions.imports import IMPORTS
from screening.actions.locking import locked
from screening.formats import FormatError, limits
from screening.formats.errors import LimitError
from screening.models.citations import Citation
from screening.models.imports import Import, ImportState
from screening.models.jobs import Job
from screening.workers.leases import Lease

from . import preparing, writing

UNREAD = (ImportState.WAITING, ImportState.RUNNING)


def run(lease: Lease) -> None:
    if not (upload := _due(lease.job).first()):
        return
    if upload.state in UNREAD:
        _read(upload, lease)
    elif upload.undoing:
        with locked(upload.project) as project:
            lease.confirm()
            upload.change(state=ImportState.UNDONE, reconciling=True)
            pool.changed(project)
    if upload.reconciling:
        _reconcile(upload, lease)
    _go_on(lease.job)


def give_up(job: Job) -> None:
    if (upload := _due(job).first()) and upload.state in UNREAD:
        _fail(upload, f"The import kept failing on the server. {job.error}")
    _go_on(job)


def _due(job: Job) -> QuerySet[Import]:
    due = job.project.imports.filter(Q(state__in=UNREAD) | Q(undoing=True) | Q(reconciling=True))
    return due.order_by("-reconciling", "-undoing", "pk")


def _go_on(job: Job) -> None:
    """One import a run, so that other projects get their turn in between."""
    if _due(job).exists():
        jobs.request(IMPORTS, job.project_id)


def _read(upload: Import, lease: Lease) -> None:
    if not Import.objects.filter(pk=upload.pk, state__in=UNREAD).update(state=ImportState.RUNNING):
        return
    writing.clear(upload)  # what an interrupted run left
    try:
        if preparing.is_ready(upload):
            _publish(upload, writing.write(upload, lease), lease)
            import_files.discard(upload)
    except FormatError as error:
        _fail(upload, str(error))


def _publish(upload: Import, report: writing.Report, lease: Lease) -> None:
    links = _links_to_other_imports(upload)
    with locked(upload.project) as project:
        lease.confirm()
        if project.citation_count + report.added > limits.MAX_CITATIONS:
            raise LimitError("The project would hold more than", limits.MAX_CITATIONS, "citations")
        upload.change(
            **vars(report),
            state=ImportState.DONE,
            progress=1,
            finished_at=timezone.now(),
            reconciling=bool(links),
        )
        pool.changed(project)
        counts = {"added": report.added, "merged": report.merged}
        events.record(project, upload.created_by, "file imported", file=upload.file_name, **counts)  # type: ignore[arg-type]


def _reconcile(upload: Import, lease: Lease) -> None:
    for chunk in paced(_links_to_other_imports(upload)):
        with locked(upload.project) as project:
            lease.confirm()
            merging.reconcile(project, chunk)
    with locked(upload.project) as project:
        lease.confirm()
        upload.change(reconciling=False)
        if upload.state == ImportState.UNDONE:
            upload.change(undoing=False)
        pool.changed(project)


def _links_to_other_imports(upload: Import) -> list[int]:
    """The copies that tie this import's citations to another's, in either direction."""
    copies = Citation.objects.filter(duplicate_of__gt=0)
    outward = copies.filter(batch=upload).exclude(duplicate_of__batch=upload)
    inward = copies.filter(duplicate_of__batch=upload).exclude(batch=upload)
    return [*outward.values_list("pk", flat=True), *inward.values_list("pk", flat=True)]


def _fail(upload: Import, cause: str) -> None:
    writing.clear(upload)
    upload.change(state=ImportState.FAILED, error=cause)
    import_files.discard(upload)
