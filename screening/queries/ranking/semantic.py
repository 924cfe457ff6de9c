"""How the semantic view is doing."""

from dataclasses import dataclass
from enum import StrEnum

from django.conf import settings

from screening.models.projects import Project
from screening.models.semantic import SemanticView
from screening.queries.ranking.options import choices

# The view stays in the ranking while no more than this share of the citations awaits embedding.
MAX_MISSING = 0.02


class Phase(StrEnum):
    OFF = "off"
    WORKING = "working"
    READY = "ready"
    FAILED = "failed"


@dataclass(frozen=True)
class SemanticState:
    phase: Phase
    embedded: int
    citations: int
    problem: str = ""


def semantic_state(project: Project) -> SemanticState:
    total = project.citation_count
    if not choices(project)["semantic"]:
        return SemanticState(Phase.OFF, 0, total)
    view = _view(project) or SemanticView()
    if view.problem:
        return SemanticState(Phase.FAILED, view.embedded, total, view.problem)
    is_ready = (view.pool_version, view.protocol) == (project.pool_version, protocol_text(project))
    phase = Phase.READY if is_ready else Phase.WORKING
    return SemanticState(phase, min(view.embedded, total), total)


def protocol_text(project: Project) -> str:
    return f"{project.description}\n{project.inclusion_criteria}".strip()


def usable_view(project: Project) -> SemanticView | None:
    """The view, if it is wanted and has been whole at some time."""
    view = _view(project)
    return view if view and view.pool_version is not None and choices(project)["semantic"] else None


def _view(project: Project) -> SemanticView | None:
    return SemanticView.objects.filter(project=project, model=settings.EMBEDDING_MODEL).first()
