from datetime import timedelta

from screening.actions import jobs
from screening.models.jobs import Job, JobKind, Queue


def again_after(job: Job, delay: timedelta) -> None:
    """Have a running job of target 0 or 1 run again after a while.

    A delay holds only for a job that is idle, which a running one is not, so the two targets take turns.
    """
    jobs.request(JobKind(job.kind, Queue(job.queue)), job.project_id, 1 - job.target, delay)
