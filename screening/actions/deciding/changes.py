"""What follows a change to decisions, or to the team and settings that they depend on."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.module_loading import import_string

from screening.actions import jobs
from screening.actions.deciding import routing, status
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Project
from screening.rules.chunks import chunks
from screening.stages import Stage

RESETTLE = JobKind("resettle", Queue.BACKGROUND)
MAX_AT_ONCE = 2000


def follow_up(stage: Stage, project: Project, citation_ids: Iterable[int]) -> None:
    """Derive these citations' statuses, update their assignments, and do what the stage adds to that.

    Needs the project's lock.
    """
    for chunk in chunks(citation_ids):
        states = status.refresh(stage, chunk, stage.votes_needed(project))
        routing.update_assignments(stage, project, states)
        statuses = {pk: state.verdict.status for pk, state in states.items()}
        for path in stage.after_change:
            import_string(path)(stage, project, statuses)


def follow_up_soon(stage: Stage, project: Project, citation_ids: QuerySet) -> None:
    """Like `follow_up`, but leaves to a job whatever would keep the lock for long."""
    first = list(citation_ids[:MAX_AT_ONCE])
    follow_up(stage, project, first)
    if len(first) == MAX_AT_ONCE:
        jobs.request(RESETTLE, project.pk)


def under_way(stage: Stage, project: Project) -> QuerySet:
    """The ids of every citation that has a decision or an assignment."""
    started = stage.statuses.objects.filter(project=project).started().values_list("pk", flat=True)
    return started.union(stage.assignments.objects.filter(project=project).values_list("citation", flat=True))
