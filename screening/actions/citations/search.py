from datetime import timedelta

from screening.actions import jobs
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Project
from screening.queries.citations.search import is_current

INDEX = JobKind("search_index", Queue.IMPORTS)


def catch_up(project: Project, delay: timedelta | None = None) -> bool:
    """Have the search index filled if it is behind, as after an import or a restore. True if it is."""
    if is_current(project):
        return False
    jobs.request(INDEX, project.pk, delay=delay)
    return True
