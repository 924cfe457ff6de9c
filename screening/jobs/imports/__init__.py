"""Take a project's next import one stage on: read it, read it again, or undo it.

Citations are written out of sight, and one transaction brings them all into the pool. Only after that are
other imports' citations touched, in short steps that a new run repeats if this one is cut off.
"""

from django.db.models import Q, QuerySet
from django.utils import timezone

from screening.actions import events, jobs, pool
from screening.actions.batches import paced
from screening.actions.duplicates import merging
from screening.actions.importing import import_files, placing
from screening.actions.importing.imports import IMPORTS
from screening.actions.locking import locked
from screening.formats import FormatError, limits
from screening.formats.errors import LimitError
from screening.models.citations import Citation
from screening.models.imports import Import, ImportState
from screening.models.jobs import Job
from screening.models.searches import Search
from screening.workers.leases import Lease

from . import mended, preparing, rereading, writing

UNREAD = (ImportState.WAITING, ImportState.RUNNING)


def run(lease: Lease) -> None:
    if not (import_ := _due(lease.job).first()):
        return
    if import_.state in UNREAD:
        _read(import_, lease)
    elif import_.undoing:
        with locked(import_.project) as project:
            lease.confirm()
            import_.change(state=ImportState.UNDONE, reconciling=True)
            placing.date_by_fetches(import_.search_id)
            pool.changed(project)
    elif import_.next_encoding and not import_.reconciling:
        rereading.read_again(import_, lease)
    if import_.reconciling:
        _reconcile(import_, lease)
    _go_on(lease.job)


def give_up(job: Job) -> None:
    if (import_ := _due(job).first()) and import_.state in UNREAD:
        _fail(import_, f"The import kept failing on the server. {job.error}")
    elif import_ and import_.next_encoding:
        rereading.refuse(import_, f"Reading kept failing on the server, and may be half done. {job.error}")
    _go_on(job)


def _due(job: Job) -> QuerySet[Import]:
    due = Q(state__in=UNREAD) | Q(undoing=True) | Q(reconciling=True) | ~Q(next_encoding="")
    return job.project.imports.filter(due).order_by("-reconciling", "-undoing", "pk")


def _go_on(job: Job) -> None:
    """One import a run, so that other projects get their turn in between."""
    if _due(job).exists():
        jobs.request(IMPORTS, job.project_id)


def _read(import_: Import, lease: Lease) -> None:
    if not Import.objects.filter(pk=import_.pk, state__in=UNREAD).update(state=ImportState.RUNNING):
        return
    import_.state = ImportState.RUNNING
    writing.clear(import_)  # what an interrupted run left
    try:
        preparing.prepare(import_)
        if import_.state == ImportState.RUNNING:
            _publish(import_, writing.write(import_, lease), lease)
            if not import_files.may_be_misread(import_):
                import_files.discard(import_)
    except writing.UnmappedWork:
        writing.clear(import_)
        preparing.ask(import_)
    except FormatError as error:
        _fail(import_, str(error))


def _publish(import_: Import, report: writing.Report, lease: Lease) -> None:
    links, earlier = _links_to_other_imports(import_), mended.earlier_version(import_)
    with locked(import_.project) as project:
        lease.confirm()
        if project.citation_count + report.added > limits.MAX_CITATIONS:
            raise LimitError("The project would hold more than", limits.MAX_CITATIONS, "citations")
        import_.change(
            **vars(report),
            state=ImportState.DONE,
            progress=1,
            finished_at=timezone.now(),
            reconciling=bool(links),
        )
        import_.refresh_from_db(fields=["search", "replaced_by"])  # a lead may have moved it
        if earlier and (search := Search.objects.filter(imports=earlier).first()):
            placing.join(import_, search, replaces=earlier)
        placing.date_by_fetches(import_.search_id)
        pool.changed(project)
        counts = {"added": report.added, "merged": report.merged}
        events.record(project, import_.created_by, "file imported", file=import_.file_name, **counts)  # type: ignore[arg-type]


def _reconcile(import_: Import, lease: Lease) -> None:
    for chunk in paced(_links_to_other_imports(import_)):
        with locked(import_.project) as project:
            lease.confirm()
            merging.reconcile(project, chunk)
    with locked(import_.project) as project:
        lease.confirm()
        import_.change(reconciling=False)
        if import_.state == ImportState.UNDONE:
            import_.change(undoing=False)
        pool.changed(project)


def _links_to_other_imports(import_: Import) -> list[int]:
    """The copies that tie this import's citations to another's, in either direction."""
    copies = Citation.objects.filter(duplicate_of__gt=0)
    outward = copies.filter(batch=import_).exclude(duplicate_of__batch=import_)
    inward = copies.filter(duplicate_of__batch=import_).exclude(batch=import_)
    return [*outward.values_list("pk", flat=True), *inward.values_list("pk", flat=True)]


def _fail(import_: Import, cause: str) -> None:
    writing.clear(import_)
    import_.change(state=ImportState.FAILED, error=cause)
    import_files.discard(import_)
