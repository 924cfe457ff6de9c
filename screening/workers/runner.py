"""Runs due jobs, and records how each ended."""

import ctypes
import gc
import logging
import sys
import time
from contextlib import suppress
from datetime import timedelta
from importlib import import_module

from django.db import connection
from django.db.models import Value
from django.db.models.functions import Greatest
from django.utils import timezone

from screening.models.jobs import Job, Queue
from screening.workers.leases import Lease, LeaseLost, claim

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 5  # for a job that has `give_up`, unless its module sets its own
REST_PER_RANKING = 2  # times as long as it took
MAX_REST_SECONDS = 1
LOOK_EVERY_SECONDS = 0.05
MAX_BACK_OFF = timedelta(minutes=10)


def run_due(queue: str) -> int:
    """Run the queue's jobs until none is due, and return how many ran."""
    count = 0
    while lease := claim(queue):
        began = time.monotonic()
        with suppress(LeaseLost):
            _run(lease)
        count += 1
        _release_memory()
        if queue == Queue.RANKING:
            _rest_before_repeating(lease.job, time.monotonic() - began)
    return count


def _rest_before_repeating(job: Job, worked: float) -> None:
    """Under steady screening a ranking is always due again, and would keep a core from the requests."""
    due = Job.objects.due().filter(queue=job.queue).values_list("pk", flat=True)
    ends = time.monotonic() + min(REST_PER_RANKING * worked, MAX_REST_SECONDS)
    while (left := ends - time.monotonic()) > 0 and list(due[:2]) == [job.pk]:
        time.sleep(min(left, LOOK_EVERY_SECONDS))


def _release_memory() -> None:
    """glibc would keep what a large job freed, for as long as the worker lives."""
    gc.collect(1)
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def back_off(attempts: int) -> timedelta:
    return min(timedelta(seconds=2 * 3 ** min(attempts - 1, 10)), MAX_BACK_OFF)


def _run(lease: Lease) -> None:
    job = lease.job
    about = {"job": job.kind, "project": job.project_id, "attempt": job.attempts}
    began = time.monotonic()
    released = {"lease": None, "leased_until": None}
    try:
        handler = import_module(f"screening.jobs.{job.kind}")
        if job.attempts > getattr(handler, "MAX_ATTEMPTS", MAX_ATTEMPTS) and hasattr(handler, "give_up"):
            job.error = job.error or "The worker stopped each time it tried. It may have run out of memory."
            handler.give_up(job)
            lease.update(done=job.wanted, attempts=0, error=job.error, **released)
            return
        with lease.kept_alive():
            handler.run(lease)
    except LeaseLost:
        raise
    except Exception as error:
        logger.exception("%s failed on attempt %d", job, job.attempts, extra=about)
        if not connection.in_atomic_block:
            connection.close_if_unusable_or_obsolete()
        retry_at = timezone.now() + back_off(job.attempts)
        lease.update(
            error=f"{type(error).__name__}: {error}".replace("\0", ""), not_before=retry_at, **released
        )
    else:
        seconds = round(time.monotonic() - began, 3)
        logger.info("%s took %s s", job, seconds, extra=about | {"seconds": seconds})
        # Going to the back of the queue keeps a busy project from starving the others.
        now = timezone.now()
        start = Greatest("not_before", Value(now))
        lease.update(done=job.wanted, attempts=0, error="", finished_at=now, not_before=start, **released)
