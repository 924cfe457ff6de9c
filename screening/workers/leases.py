"""A worker's claim on a job. It lapses soon after the worker dies, and another worker then takes over."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import F
from django.utils import timezone

from screening.actions import jobs
from screening.models.jobs import Job, JobKind, Queue

logger = logging.getLogger(__name__)

TERM = timedelta(seconds=30)
RENEW_EVERY_SECONDS = 5


class LeaseLost(Exception):
    """Another worker has the job now, or its project is gone."""


class Lease:
    def __init__(self, job: Job) -> None:
        self.job = job

    def confirm(self) -> None:
        """Call inside each transaction that writes results, so that a superseded worker writes none."""
        self.update(leased_until=timezone.now() + TERM)

    def made_progress(self) -> None:
        """For a job that resumes: earlier failures no longer count towards giving up."""
        self.job.attempts = 1
        self.update(attempts=1)

    def run_again_after(self, delay: timedelta) -> None:
        job = self.job
        jobs.request(JobKind(job.kind, Queue(job.queue)), job.project_id, job.target, delay)

    def update(self, **fields: object) -> None:
        if not Job.objects.filter(pk=self.job.pk, lease=self.job.lease).update(**fields):
            raise LeaseLost

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        finished = threading.Event()
        renewer = threading.Thread(target=self._renew_until, args=[finished], daemon=True)
        renewer.start()
        try:
            yield
        finally:
            finished.set()
            renewer.join()

    def _renew_until(self, finished: threading.Event) -> None:
        while not finished.wait(RENEW_EVERY_SECONDS):
            try:
                self.confirm()
            except LeaseLost:
                return
            except DatabaseError as error:
                logger.warning("Could not renew the lease on %s: %s", self.job, error)
            finally:
                connection.close()


def claim(queue: str) -> Lease | None:
    """Take the job that has waited longest. Of two workers that try at once, one gets it."""
    due = Job.objects.due().filter(queue=queue)
    for pk in due.order_by("not_before").values_list("pk", flat=True)[:10]:
        lease = uuid.uuid4()
        # The attempt is counted now, so that a job which kills its worker is counted too.
        claimed = due.filter(pk=pk).update(
            lease=lease, leased_until=timezone.now() + TERM, attempts=F("attempts") + 1
        )
        if claimed and (job := Job.objects.select_related("project").filter(pk=pk, lease=lease).first()):
            return Lease(job)
    return None


def release_all(queue: str) -> None:
    """For a worker that is its queue's only one: whatever is leased, its dead predecessor held."""
    Job.objects.filter(queue=queue, lease__isnull=False).update(lease=None, leased_until=None)
