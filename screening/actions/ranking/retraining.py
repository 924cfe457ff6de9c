from datetime import timedelta

from screening.actions import jobs
from screening.models.assignments import RECHECKS
from screening.models.projects import Project
from screening.stages import Stage

RECHECKS_EVERY = timedelta(minutes=2)
SECOND_LOOKS_EVERY = timedelta(minutes=1)


def after_decisions(stage: Stage, project: Project, statuses: dict[int, str]) -> None:
    """Ask for a new ranking, and for a new list of the decisions that should be read again."""
    jobs.request(jobs.RANK, project.pk)
    request_rechecks(project)


def after_full_texts(stage: Stage, project: Project, statuses: dict[int, str]) -> None:
    """Their outcomes weight the relevant citations."""
    jobs.request(jobs.RANK, project.pk)


def request_rechecks(project: Project) -> None:
    if project.takes_second_look:
        jobs.request(RECHECKS, project.pk, delay=SECOND_LOOKS_EVERY)
    elif project.rechecks:
        jobs.request(RECHECKS, project.pk, delay=RECHECKS_EVERY)
