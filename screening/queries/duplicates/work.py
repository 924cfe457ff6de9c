"""The decisions, tags and notes on the citations of clusters."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import F, Model, QuerySet

from screening.models.citations import Citation
from screening.models.imports import ImportState
from screening.models.notes import Note, Tagging
from screening.queries.duplicates.clusters import Cluster, among
from screening.rules.chunks import chunks
from screening.stages import STAGES


def with_work(clusters: list[Cluster]) -> list[Cluster]:
    worked_on: set[int] = set()
    tables: list[type[Model]] = [*(stage.decisions for stage in STAGES), Note, Tagging]
    for chunk in chunks(citation.pk for cluster in clusters for citation in cluster):
        for model in tables:
            rows = model._default_manager.filter(citation__in=among(chunk))
            worked_on.update(rows.values_list("citation", flat=True))
    return [cluster for cluster in clusters if any(citation.pk in worked_on for citation in cluster)]


def work_on(clusters: list[Cluster], work: QuerySet) -> Iterator[Any]:
    """Each citation's rows, oldest first. `is_carried` is set on those that a merge made."""
    for chunk in chunks(citation.pk for cluster in clusters for citation in cluster):
        yield from work.filter(citation__in=among(chunk)).annotate(is_carried=F("carried")).order_by("pk")


def still_counts(copy: Citation, made_at: datetime | None) -> bool:
    """Work that came in a file goes when its import is undone. What people did afterwards stays."""
    finished_at = copy.batch.finished_at
    return not (copy.batch.state == ImportState.UNDONE and made_at and finished_at and made_at <= finished_at)
