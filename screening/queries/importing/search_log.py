"""The searches of a project, each with its imports."""

from django.db.models import QuerySet

from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.models.searches import Round
from screening.rules.searches import replaced


def is_inherited(project: Project) -> bool:
    """Whether round 1 stands for earlier projects."""
    return project.imports.filter(search=None).exists()


def open_rounds(project: Project) -> QuerySet[Round]:
    """Those that can hold a search."""
    return project.rounds.exclude(number=1) if is_inherited(project) else project.rounds.all()


def replacements(project: Project) -> dict[int, int]:
    """For each replaced import, the one that counts in its place."""
    rows = list(project.imports.values_list("pk", "replaced_by", "state"))
    done = {pk for pk, _, state in rows if state == ImportState.DONE}
    return replaced({pk: later for pk, later, _ in rows}, done)
