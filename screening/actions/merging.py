"""Keeps each citation that stands for several records equal to what those records hold.

Merging, unmerging, importing and undoing an import only change who is whose duplicate, and then call
`reconcile`, which works the rest out afresh. So they can come in any order, and be repeated.
"""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Q
from django.utils import timezone

from screening.actions import bulk, carried_work
from screening.formats import Record
from screening.models.citations import BIBLIOGRAPHIC, Citation
from screening.models.duplicates import DoubtfulPair
from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.queries.duplicates import Family, among, families
from screening.rules.chunks import chunks
from screening.rules.duplicates import fullest_fields

LINK = ["duplicate_of_id", "merged_at", "merge_reason"]


def reconcile(project: Project, citation_ids: Collection[int]) -> int:
    """Needs the project's lock, and `pool.changed` afterwards.

    Returns how many decisions on these citations differed from their maker's on another copy.
    """
    before = families(citation_ids)
    found = [_headed_by_one_that_stands(family) for family in before]
    _fill_fields(project, found)
    _move_doubts(found)
    return carried_work.carry(project, found, {*citation_ids, *(family[0].pk for family in before)})


def _headed_by_one_that_stands(family: Family) -> Family:
    """A publication stays in the pool while any import that brought it stands."""
    undone = {citation.pk for citation in family if citation.batch.state == ImportState.UNDONE}
    head = next((citation for citation in family if citation.pk not in undone), None)
    if head is None or not undone:
        return family
    copies = [citation for citation in family if citation is not head]
    moved = [copy for copy in copies if copy.duplicate_of_id is None or copy.duplicate_of_id in undone]
    if head is not family[0]:
        family[0].merged_at, family[0].merge_reason = timezone.now(), head.merge_reason
        head.duplicate_of_id, head.merged_at, head.merge_reason = None, None, ""
    for copy in moved:
        copy.duplicate_of_id = head.pk
    bulk.update(Citation, LINK, [vars(citation) for citation in (head, *moved)])
    return [head, *copies]


def _fill_fields(project: Project, found: list[Family]) -> None:
    changed = []
    for head, *copies in found:
        changed += [copy for copy in copies if _show(copy, copy.as_imported)]
        standing = [copy for copy in copies if copy.batch.state != ImportState.UNDONE]
        own = replace(Record(**{name: getattr(head, name) for name in BIBLIOGRAPHIC}), **head.as_imported)
        if _show(head, fullest_fields([own, *standing]) if standing else head.as_imported):
            changed.append(head)
    rows = [vars(citation) | {"edited_in": project.pool_version + 1} for citation in changed]
    bulk.update(Citation, [*BIBLIOGRAPHIC, "as_imported", "edited_in"], rows)


def _show(citation: Citation, values: dict[str, object]) -> bool:
    """Returns whether anything changed."""
    new = {
        n: value for n, value in values.items() if n not in citation.edited and value != getattr(citation, n)
    }
    for name, value in new.items():
        citation.set_field(name, value)
    return bool(new)


def _move_doubts(found: list[Family]) -> None:
    """A doubt about a copy becomes one about the citation that stands for it."""
    head_of = {copy.pk: head.pk for head, *copies in found for copy in copies}
    for chunk in chunks(head_of):
        for pair in DoubtfulPair.objects.filter(Q(first__in=among(chunk)) | Q(second__in=among(chunk))):
            pair.first_id, pair.second_id = sorted(
                head_of.get(pk, pk) for pk in (pair.first_id, pair.second_id)
            )
            same = DoubtfulPair.objects.filter(first=pair.first_id, second=pair.second_id).exclude(pk=pair.pk)
            if pair.first_id == pair.second_id or same.exists():
                pair.delete()
            else:
                pair.save()
