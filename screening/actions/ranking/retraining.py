from datetime import timedelta

from screening.actions import jobs
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Project
from screening.stages import Stage

RECHECKS = JobKind("rechecks", Queue.BACKGROUND)
RECHECKS_EVERY = timedelta(minutes=2)


def after_decisions(stage: Stage, project: Project, statuses: dict[int, str]) -> None:
    """Ask for a new ranking, and for a new list of the decisions that experts should re-check."""
    jobs.request(jobs.RANK, project.pk)
    request_rechecks(project)


def request_rechecks(project: Project) -> None:
    if project.rechecks:
        jobs.request(RECHECKS, project.pk, delay=RECHECKS_EVERY)
