"""Keeps each primary's fields and work equal to what the citations of its cluster have.

Merging, unmerging, importing and undoing an import only change who is whose duplicate, and then call
`reconcile`, which works the rest out afresh. So they can come in any order, and be repeated.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string

from screening.actions import bulk_sql
from screening.actions.duplicates import carried_decisions, carried_notes
from screening.formats import Record
from screening.formats.details import joined_details
from screening.models.citations import BIBLIOGRAPHIC, Citation
from screening.models.duplicates import DoubtfulPair
from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.queries.duplicates.clusters import Cluster, among, clusters
from screening.queries.duplicates.work import with_work
from screening.rules.chunks import chunks
from screening.rules.duplicates import fullest_fields
from screening.stages import STAGES

LINK = ["duplicate_of_id", "merged_at", "merge_reason"]


def reconcile(project: Project, citation_ids: Collection[int]) -> int:
    """Needs the project's lock, and `pool.changed` afterwards.

    Returns how many decisions on these citations differed from their maker's on another copy.
    """
    before = clusters(citation_ids)
    found = [_with_standing_primary(cluster) for cluster in before]
    _fill_fields(project, found)
    _move_doubts(found)
    worked_on = with_work(found)
    carried_notes.carry(project, worked_on)
    just_merged = {*citation_ids, *(cluster[0].pk for cluster in before)}
    differed = sum(carried_decisions.carry(stage, project, worked_on, just_merged) for stage in STAGES)
    for stage in STAGES:
        for path in stage.after_merge:
            import_string(path)(project, found)
    return differed


def _with_standing_primary(cluster: Cluster) -> Cluster:
    """A publication stays in the pool while any import that brought it stands."""
    undone = {citation.pk for citation in cluster if citation.batch.state == ImportState.UNDONE}
    primary = next((citation for citation in cluster if citation.pk not in undone), None)
    if primary is None or not undone:
        return cluster
    copies = [citation for citation in cluster if citation is not primary]
    moved = [copy for copy in copies if copy.duplicate_of_id is None or copy.duplicate_of_id in undone]
    if primary is not cluster[0]:
        cluster[0].merged_at, cluster[0].merge_reason = timezone.now(), primary.merge_reason
        primary.duplicate_of_id, primary.merged_at, primary.merge_reason = None, None, ""
    for copy in moved:
        copy.duplicate_of_id = primary.pk
    bulk_sql.update(Citation, LINK, [vars(citation) for citation in (primary, *moved)])
    return [primary, *copies]


def _fill_fields(project: Project, found: list[Cluster]) -> None:
    changed = []
    for primary, *copies in found:
        changed += [copy for copy in copies if _show(copy, copy.as_imported)]
        standing = [copy for copy in copies if copy.batch.state != ImportState.UNDONE]
        own = replace(
            Record(**{name: getattr(primary, name) for name in BIBLIOGRAPHIC}), **primary.as_imported
        )
        records: list[Any] = [own, *standing]
        if _show(
            primary, fullest_fields(records) | joined_details(records) if standing else primary.as_imported
        ):
            changed.append(primary)
    rows = [vars(citation) | {"edited_in": project.pool_version + 1} for citation in changed]
    bulk_sql.update(Citation, [*BIBLIOGRAPHIC, "as_imported", "edited_in"], rows)


def _show(citation: Citation, values: dict[str, object]) -> bool:
    """Returns whether anything changed."""
    new = {
        n: value for n, value in values.items() if n not in citation.edited and value != getattr(citation, n)
    }
    for name, value in new.items():
        citation.set_field(name, value)
    return bool(new)


def _move_doubts(found: list[Cluster]) -> None:
    """A doubtful pair with a copy is one with its primary, for as long as the two are merged."""
    primary_of = {citation.pk: cluster[0].pk for cluster in found for citation in cluster}
    for chunk in chunks(primary_of):
        for pair in DoubtfulPair.objects.filter(Q(first__in=among(chunk)) | Q(second__in=among(chunk))):
            before = [(pair.first_id, pair.first_copy_id), (pair.second_id, pair.second_copy_id)]
            ends = sorted((primary_of.get(copy or end, end), copy or end) for end, copy in before)
            after = [(end, None if end == own else own) for end, own in ends]
            if after != before:
                (pair.first_id, pair.first_copy_id), (pair.second_id, pair.second_copy_id) = after
                pair.save()
