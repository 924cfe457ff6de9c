from collections.abc import Iterable

from screening.actions import bulk_sql
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.events import Event
from screening.models.projects import Project


def record(
    project: Project,
    actor: User | None,
    action: str,
    *,
    citation: Citation | None = None,
    subject: User | None = None,
    **details: object,
) -> None:
    """Add a line to the paper trail, in the caller's transaction. `action` reads like "term labelled"."""
    Event.objects.create(
        project=project, actor=actor, action=action, citation=citation, subject=subject, details=details
    )


def record_many(lines: Iterable[bulk_sql.Row]) -> None:
    bulk_sql.insert(Event, list(lines))
