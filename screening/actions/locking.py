from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from screening.models.projects import Project


@contextmanager
def locked(project: Project) -> Iterator[Project]:
    """A transaction in which no one else changes this project. It reloads the project.

    PostgreSQL locks the project's row; SQLite has one writer at a time anyway. Every decision
    waits for this lock, so do nothing slow under it.
    """
    with transaction.atomic():
        project.refresh_from_db(from_queryset=Project.objects.select_for_update(no_key=True))
        yield project
