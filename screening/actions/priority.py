"""Writing the priority table."""

from math import isnan

from django.utils import timezone

from screening import arrays
from screening.models.projects import Project
from screening.models.ranking import FullOrder, Priority, Ranking
from screening.queries.ranking import Order, full_order

# Long enough to outlast any fit, short enough to rewrite in a few milliseconds.
HEAD = 250


def swap(project: Project, order: Order, basis: str, decisions_used: int) -> None:
    """Replace the whole ranking at once. Needs the project's lock."""
    Priority.objects.filter(project=project).delete()
    FullOrder(project=project, arrays=arrays.pack(**order._asdict())).save()
    copied = _copy(project, order, 0)
    Ranking(
        project=project,
        basis=basis,
        decisions_used=decisions_used,
        ranked_at=timezone.now(),
        size=len(order.ids),
        copied=copied,
    ).save()


def refill(project: Project) -> bool:
    """Extend a priority table that has run out, if the full order has more. Needs the project's lock."""
    ranking = Ranking.objects.filter(project=project).first()
    if not ranking or ranking.copied >= ranking.size or not (order := full_order(project)):
        return False
    Priority.objects.filter(project=project, citation__in=project.citations.started()).delete()
    ranking.copied = _copy(project, order, ranking.copied)
    ranking.save(update_fields=["copied"])
    return True


def _copy(project: Project, order: Order, start: int) -> int:
    head = slice(start, start + HEAD)
    rows = zip(order.ids[head].tolist(), order.scores[head].tolist(), strict=True)
    written = Priority.objects.bulk_create(
        Priority(
            project_id=project.pk, position=position, citation_id=pk, score=None if isnan(score) else score
        )
        for position, (pk, score) in enumerate(rows, start)
    )
    return start + len(written)
