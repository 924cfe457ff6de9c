"""Every vote and ruling of a project, read at once for the report."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import IntegerField
from django.db.models.functions import Cast

from screening.models.decisions import DecisionKind
from screening.models.projects import Project
from screening.queries.columns import Microseconds, plain_rows, time_of
from screening.stages import Stage


class Act(NamedTuple):
    """The same as a decision's fields."""

    created_at: datetime
    pk: int
    citation_id: int
    member_id: int
    kind: str
    label: str
    origin: str
    score: float | None
    current: int
    in_bulk: int
    second_look: int


def by_people(stage: Stage, project: Project) -> list[Act]:
    """Oldest first, with the undos and what merges carried."""
    decisions = stage.decisions.objects.filter(project=project).exclude(kind=DecisionKind.MACHINE)
    # As numbers, which SQLite's driver does not pass through a converter.
    flags = [Cast(name, IntegerField()) for name in Act._fields[-3:]]
    rows = plain_rows(decisions, Microseconds("created_at"), *Act._fields[1:-3], *flags)
    return [Act(time_of(at), *rest) for at, *rest in sorted(rows)]
