"""Fill a new project from an archive, and let its lead in only when all of it is there."""

from screening import storage
from screening.actions import bulk_sql, events, jobs, pool
from screening.actions.abstracts import pilots
from screening.actions.archives import stand_ins, uploads
from screening.actions.batches import paced
from screening.actions.deciding import changes
from screening.actions.finishing import double_check
from screening.actions.full_text.files import INSPECT
from screening.actions.importing.imports import IMPORTS
from screening.actions.locking import locked
from screening.actions.team import digests, members
from screening.errors import Refused, Unavailable
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.full_texts import FullTextStatus
from screening.models.imports import ImportState
from screening.models.jobs import Job
from screening.models.projects import Project, Role
from screening.models.ranking import RankingChoices
from screening.models.restores import Restore, RestoreState
from screening.queries.archives.tables import archived_tables, references, rows_of
from screening.rules import bulk_votes
from screening.rules.consensus import Status
from screening.workers.leases import Lease

from .loading import Loader
from .reading import tables

ENDED = (ImportState.DONE, ImportState.FAILED, ImportState.UNDONE)


def run(lease: Lease) -> None:
    if restore := _running(lease.job):
        _clear(restore.project)  # what an interrupted run left
        try:
            _open(restore, _load(restore, lease), lease)
        except Unavailable:
            raise  # to be tried again
        except Refused as refusal:
            _fail(restore, str(refusal))
    uploads.discard(lease.job.project_id)


def give_up(job: Job) -> None:
    if restore := _running(job):
        _fail(restore, f"Restoring kept failing on the server. {job.error}")
    uploads.discard(job.project_id)


def _running(job: Job) -> Restore | None:
    return Restore.objects.filter(project=job.project_id, state=RestoreState.RUNNING).first()


def _load(restore: Restore, lease: Lease) -> list[int]:
    """Returns the accounts whose memberships are to be opened."""
    if not (file := uploads.fetch(restore.project_id)):
        raise Refused("The uploaded archive is gone. Please upload it again.")
    with file:
        size = file.seek(0, 2)
        loader = Loader(restore, lease)
        for name, rows in tables(file):
            loader.load(name, rows)
            Restore.objects.filter(pk=restore.pk).update(progress=file.tell() / size)
    loader.finish()
    _seek_relevant(restore.project)
    _mark_bulk_votes(restore.project)
    bulk_sql.analyse(Citation)
    return loader.waiting


def _seek_relevant(project: Project) -> None:
    """Release 1.0.0 had no second stage."""
    unsought = project.citations.filter(status=Status.RELEVANT, full_text=None)
    for chunk in paced(list(unsought.values_list("pk", flat=True))):
        FullTextStatus.objects.bulk_create(FullTextStatus(project=project, citation_id=pk) for pk in chunk)


def _mark_bulk_votes(project: Project) -> None:
    """Release 1.0.0 did not mark them."""
    if not project.decisions.filter(in_bulk=True).exists():
        votes = project.decisions.filter(kind=DecisionKind.VOTE).exclude(origin=Origin.IMPORTED)
        for chunk in paced(bulk_votes.recognised(votes.exclude(label="").values_list(*bulk_votes.COLUMNS))):
            Decision.objects.filter(pk__in=chunk).update(in_bulk=True)


def _open(restore: Restore, waiting: list[int], lease: Lease) -> None:
    with locked(restore.project) as project:
        lease.confirm()
        project.members.filter(user__in=waiting).update(left_at=None)
        lead, _ = project.members.update_or_create(
            user=restore.user, defaults={"role": Role.LEAD, "left_at": None}
        )
        events.record(project, restore.user, "project restored from an archive")
        # As for anyone who leaves, their votes stay and the citations that they held go to others.
        for absent in project.members.active().filter(user__is_active=False):
            members.remove_member(lead, absent)
        # Release 1.0.0 kept no suspended assignments.
        for member in project.members.active():
            pilots.enrol(member)
        double_check.suspend_for_earlier_votes(project)
        unfinished = project.imports.exclude(state__in=ENDED)
        unfinished.update(state=ImportState.FAILED, error="It had not finished when the archive was made.")
        # The semantic view may download a model, which no one here has asked for yet.
        RankingChoices.objects.filter(project=project).update(semantic=False)
        jobs.request(IMPORTS, project.pk)
        jobs.request(INSPECT, project.pk)
        jobs.request(changes.RESETTLE, project.pk)  # the archive may have been made while one was under way
        digests.schedule(project.pk)
        pool.changed(project)
        Restore.objects.filter(pk=restore.pk).update(state=RestoreState.DONE, progress=1)


def _fail(restore: Restore, cause: str) -> None:
    _clear(restore.project)
    Restore.objects.filter(pk=restore.pk).update(state=RestoreState.FAILED, error=cause)


def _clear(project: Project) -> None:
    for table in reversed(archived_tables()[1:]):
        ids = list(rows_of(table, project.pk).values_list("pk", flat=True))
        unlinked = {name: None for name, target in references(table).items() if target is table}
        for chunk in paced(ids if unlinked else []):
            table._base_manager.filter(pk__in=chunk).update(**unlinked)
        for chunk in paced(ids):
            table._base_manager.filter(pk__in=chunk).only("pk").delete()
    stand_ins.accounts_of(project).delete()
    storage.erase_project(project.pk)
