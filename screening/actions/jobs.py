"""Asking for background work."""

import logging
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.core.cache import caches
from django.db import transaction
from django.db.models import Case, F, Q, When
from django.db.models.lookups import GreaterThan
from django.utils import timezone

from screening import prepared
from screening.models.jobs import Job, JobKind, Queue

logger = logging.getLogger(__name__)

FEATURES = JobKind("features", Queue.IMPORTS)
RANK = JobKind("rank", Queue.RANKING)


def request(kind: JobKind, project_id: int, target: int = 0, delay: timedelta | None = None) -> None:
    """Have the job run after the caller's transaction commits.

    A delay puts the next run off, unless one is due sooner already. That bounds how often a job runs,
    and lets one that is running schedule itself.
    """
    now = timezone.now()
    if not delay and _join_waiting(project_id, kind.name, target, now):
        return
    start = now + (delay or timedelta())
    with transaction.atomic(savepoint=False):
        if not _want_again(project_id, kind.name, target, now, start):
            idle = Job(project_id=project_id, kind=kind.name, target=target, queue=kind.queue, wanted=0)
            Job.objects.bulk_create([idle], ignore_conflicts=True)
            _want_again(project_id, kind.name, target, now, start)
        if not delay:
            transaction.on_commit(partial(wake, kind.queue))


@prepared.update
def _join_waiting(project_id: int, kind: str, target: int, now: datetime) -> prepared.Change:
    """A worker has been woken for a job that is due or running, and looks again when it has run it."""
    job = Job.objects.filter(project=project_id, kind=kind, target=target)
    return job.pending().filter(not_before__lte=now), {"wanted": F("wanted") + 1}


@prepared.update
def _want_again(project_id: int, kind: str, target: int, now: datetime, start: datetime) -> prepared.Change:
    idle = Q(wanted__lte=F("done"))
    delayed_while_running = Q(GreaterThan(start, now), leased_until__gt=now, not_before__lte=now)
    # A job that is backing off after a failure is not brought forward.
    due_later = Q(error="", not_before__gt=start)
    not_before = Case(When(idle | delayed_while_running | due_later, then=start), default="not_before")
    job = Job.objects.filter(project=project_id, kind=kind, target=target)
    return job, {"wanted": F("wanted") + 1, "not_before": not_before}


def bring_forward(kind: JobKind, project_id: int) -> None:
    """End the delay of a job that is wanted, unless it is backing off after a failure."""
    now = timezone.now()
    delayed = Job.objects.pending().filter(project=project_id, kind=kind.name, error="", not_before__gt=now)
    if delayed.update(not_before=now):
        transaction.on_commit(partial(wake, kind.queue))


def retry_now(job: Job) -> None:
    """Run the job again without waiting out its back-off."""
    Job.objects.filter(pk=job.pk).update(wanted=F("wanted") + 1, attempts=0, not_before=timezone.now())
    transaction.on_commit(partial(wake, job.queue))


def wake(queue: str) -> None:
    """Tell Celery's workers that work is due. Embedded workers poll, and need no telling."""
    if not settings.REDIS_URL or caches["process"].get("redis-is-down"):
        return
    from kombu.exceptions import KombuError
    from redis import RedisError

    from screening.config.celery import RUN_DUE_JOBS, app

    try:
        app.send_task(RUN_DUE_JOBS, [queue], queue=queue, expires=60)
    except (KombuError, RedisError, OSError) as error:
        logger.warning("Could not wake the %s worker; the next sweep will: %s", queue, error)
        # So that only one request in a while waits to find out.
        caches["process"].set("redis-is-down", True, timeout=5)
