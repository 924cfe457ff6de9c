"""Work through a project's dropped files, a few at a time, so that it can stop and carry on anywhere."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.db.models import QuerySet

from screening import storage
from screening.actions import jobs
from screening.actions.full_text import dropped_pdfs, drops, files
from screening.actions.locking import locked
from screening.errors import Refused, Unavailable
from screening.formats import FormatError
from screening.jobs.match_pdfs.exports import links_in
from screening.jobs.match_pdfs.zips import unpack
from screening.models.jobs import Job
from screening.models.pdf_drops import DroppedFile, DroppedKind, DroppedState, PdfDrop
from screening.models.projects import Project
from screening.pdfs import Contents, Inspector
from screening.pdfs.links import Links
from screening.pdfs.matching import Match, Matcher
from screening.queries.full_text.matcher import matcher_of
from screening.workers.leases import Lease
from screening.workers.turns import Turn

# Reading a large project's titles takes a while, and is done afresh in each turn.
TURN_SECONDS = 10
# PDFs are settled together, since taking the lock for each would hold up decisions.
PDFS_A_STEP, STEP_SECONDS = 25, 2


def run(lease: Lease) -> None:
    project = lease.job.project
    turn = Turn(drops.MATCH, project, TURN_SECONDS)
    dropped_pdfs.match_early_ones_again(project)
    with Inspector() as inspector:
        work = _Work(lease, turn, inspector)
        while dropped := _next(project):
            work.deal_with(dropped)
            if turn.gives_way():
                return


def give_up(job: Job) -> None:
    """Only on the file that it keeps failing at."""
    with locked(job.project):
        if dropped := _next(job.project):
            _delete(dropped, f"Winnow could not read this file. Drop it again. The cause: {job.error}")
            jobs.request(drops.MATCH, job.project_id)


def _waiting(project: Project) -> QuerySet[DroppedFile]:
    waiting = project.dropped_files.filter(state=DroppedState.WAITING)
    return waiting.select_related("drop__user").defer("drop__links").order_by("pk")


def _next(project: Project) -> DroppedFile | None:
    """Exports and zips come first, since they may say whose a PDF is."""
    return next(filter(None, (_waiting(project).filter(kind=kind).first() for kind in DroppedKind)), None)


def _delete(dropped: DroppedFile, cause: str = "", lease: Lease | None = None) -> None:
    with locked(dropped.project) as project:
        if lease:
            lease.made_progress()
        if cause:
            drops.refuse(dropped.drop, dropped.path, cause)
        dropped.delete()
        files.release(project)


@contextmanager
def _refusing(dropped: DroppedFile, lease: Lease) -> Iterator[None]:
    try:
        yield
    except Unavailable:
        raise  # so that the file is kept, and tried again
    except (Refused, FormatError) as refusal:
        _delete(dropped, str(refusal), lease)
    except FileNotFoundError:
        _delete(dropped, "This file is missing from the server's storage. Drop it again.", lease)


class _Work:
    def __init__(self, lease: Lease, turn: Turn, inspector: Inspector) -> None:
        self.lease, self.turn, self.inspector = lease, turn, inspector
        self.project = lease.job.project
        self._pool_version = self.project.pool_version  # that the matcher knows
        self._links: dict[int, Links] = {}
        # After a failure, one by one, so that `give_up` finds the file that causes it.
        self._pdfs_a_step = PDFS_A_STEP if lease.job.attempts <= 1 else 1

    @cached_property
    def matcher(self) -> Matcher:
        return matcher_of(self.project)

    def deal_with(self, dropped: DroppedFile) -> None:
        if dropped.kind == DroppedKind.PDF:
            self._match_some()
            return
        with _refusing(dropped, self.lease):
            if dropped.kind == DroppedKind.EXPORT:
                self._read_links(dropped)
            elif unpack(dropped, self.lease, self.turn):
                _delete(dropped, lease=self.lease)

    def _read_links(self, export: DroppedFile) -> None:
        links = links_in(export, self.matcher)
        with locked(self.project):
            drop = PdfDrop.objects.get(pk=export.drop_id)
            drop.links += links
            drop.save(update_fields=["links"])
            # Those that came before it.
            drop.files.filter(state=DroppedState.DOUBTFUL).update(state=DroppedState.WAITING)
            _delete(export, lease=self.lease)
        self._links.pop(drop.pk, None)

    def _match_some(self) -> None:
        matched, ends = [], time.monotonic() + STEP_SECONDS
        for dropped in _waiting(self.project).filter(kind=DroppedKind.PDF)[: self._pdfs_a_step]:
            with _refusing(dropped, self.lease):
                matched.append(self._match(dropped))
            if time.monotonic() > ends:
                break
        with locked(self.project) as project:
            self.lease.made_progress()
            if project.pool_version == self._pool_version:
                dropped_pdfs.settle(project, matched)
                return
        # A citation that has come or changed meanwhile may fit better, so the files are matched again.
        self._pool_version = project.pool_version
        vars(self).pop("matcher", None)

    def _match(self, dropped: DroppedFile) -> tuple[DroppedFile, Contents, Match]:
        with storage.local_copy(self.project.pk, dropped.digest) as path:
            contents = self.inspector.inspect(path)
        if contents.problem and not contents.is_readable:
            raise Refused(contents.problem.message)
        return dropped, contents, self.matcher.match(contents, self._linked_citation(dropped))

    def _linked_citation(self, dropped: DroppedFile) -> int | None:
        if dropped.drop_id not in self._links:
            self._links[dropped.drop_id] = Links(dropped.drop.links)
        links = self._links[dropped.drop_id]
        if links.citation_of(dropped.path) is None:
            return None
        namesakes = dropped.drop.files.filter(path__iendswith=dropped.name).exclude(pk=dropped.pk)
        return links.citation_of(dropped.path, list(namesakes.values_list("path", flat=True)))
