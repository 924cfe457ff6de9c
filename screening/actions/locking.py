from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from screening import prepared
from screening.models.projects import Project


@contextmanager
def locked(project: Project) -> Iterator[Project]:
    """A transaction in which no one else changes this project. It reloads the project.

    PostgreSQL locks the project's row; SQLite has one writer at a time anyway. Every decision
    waits for this lock, so do nothing slow under it.
    """
    with transaction.atomic():
        if not (found := _for_update(project.pk)):
            raise Project.DoesNotExist
        vars(project).update(vars(found[0]))
        yield project


@prepared.select
def _for_update(project_id: int) -> QuerySet[Project]:
    return Project.objects.select_for_update(no_key=True).filter(pk=project_id)
