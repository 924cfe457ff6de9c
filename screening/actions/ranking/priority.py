"""Writing the priority table."""

from math import isnan

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone

from screening import arrays, prepared
from screening.actions import bulk_sql
from screening.models.projects import Project
from screening.models.ranking import FullOrder, Priority, Ranking
from screening.queries.ranking.state import Order, full_order
from screening.rules.consensus import Status

# Longer than a large team's reserves together, and short enough to rewrite in a few milliseconds.
HEAD = 750


def swap(project: Project, order: Order, basis: str, decisions_used: int) -> None:
    """Replace the whole ranking at once. Needs a transaction, but not the project's lock."""
    is_first = not _locked_ranking(project.pk)
    Priority.objects.filter(project=project).delete()
    FullOrder(project=project, arrays=arrays.pack(**order._asdict())).save()
    copied = _copy(project, order, np.arange(len(order.ids)))
    Ranking(
        project=project,
        basis=basis,
        decisions_used=decisions_used,
        ranked_at=timezone.now(),
        size=len(order.ids),
        copied=copied,
    ).save()
    if is_first:
        bulk_sql.analyse(Priority)


def refill(project: Project) -> bool:
    """Extend a priority table that has run out, if the full order has more. Needs the project's lock."""
    ranking = next(iter(_locked_ranking(project.pk)), None)
    if not ranking or ranking.copied >= ranking.size or not (order := full_order(project)):
        return False
    unscreened = project.citations.in_pool().filter(status=Status.UNSCREENED).values_list("pk", flat=True)
    # In one step, however many have been decided or excluded since they were ranked.
    left = np.flatnonzero(np.isin(order.ids, np.fromiter(unscreened, np.int64)))
    Priority.objects.filter(project=project, citation__in=project.citations.started()).delete()
    ranking.copied = _copy(project, order, left[left >= ranking.copied])
    ranking.save(update_fields=["copied"])
    return True


@prepared.select
def _locked_ranking(project_id: int) -> QuerySet[Ranking]:
    """Keeps a swap and a refill apart, while decisions go on."""
    return Ranking.objects.select_for_update().filter(project=project_id)


def _copy(project: Project, order: Order, positions: np.ndarray) -> int:
    """Write the first of these positions, and return how far into the order the table then reaches."""
    head = positions[:HEAD]
    rows = zip(head.tolist(), order.ids[head].tolist(), order.scores[head].tolist(), strict=True)
    bulk_sql.insert(
        Priority,
        [
            {
                "project_id": project.pk,
                "position": position,
                "citation_id": pk,
                "score": None if isnan(score) else score,
            }
            for position, pk, score in rows
        ],
    )
    return int(positions[HEAD]) if len(positions) > HEAD else len(order.ids)
