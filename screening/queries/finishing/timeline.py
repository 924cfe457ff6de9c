"""What was in force when, from the paper trail."""

from bisect import bisect_right
from datetime import datetime
from operator import itemgetter
from typing import Any, NamedTuple

from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.queries.ranking.options import choices

_SINCE = itemgetter(0)


class Period(NamedTuple):
    since: datetime
    value: Any


def periods(project: Project, setting: str, present: object) -> list[Period]:
    """Each value that a setting has had, oldest first."""
    changes = list(project.events.filter(details__setting=setting).order_by("pk"))
    first = Period(project.created_at, changes[0].details["old"] if changes else present)
    return [first, *(Period(change.created_at, change.details["new"]) for change in changes)]


def value_at(history: list[Period], time: datetime) -> Any:
    return history[bisect_right(history, time, lo=1, key=_SINCE) - 1].value


def ranking_choice(project: Project, name: str) -> list[Period]:
    return periods(project, name, choices(project)[name])


def orderings(project: Project) -> list[Period]:
    return ranking_choice(project, "ordering")


def import_times(project: Project) -> dict[int, datetime]:
    """When each import's citations joined the pool."""
    done = project.imports.filter(state=ImportState.DONE).values_list("pk", "finished_at", "created_at")
    return {pk: finished_at or created_at for pk, finished_at, created_at in done}


def earlier_reviews(project: Project) -> list[int]:
    """The imports that were inherited from other projects, and are no search of this one."""
    return list(project.imports.filter(earlier_review__isnull=False).values_list("pk", flat=True))


def is_importing(project: Project) -> bool:
    """Not while it only waits for the lead, or for PubMed to come back."""
    unfinished = project.imports.filter(error="").exclude(state=ImportState.DONE).only("state", "undoing")
    return any(import_.is_under_way for import_ in unfinished)
