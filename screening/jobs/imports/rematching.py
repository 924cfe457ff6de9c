"""Finding duplicates afresh for citations whose text was misread. What people decided about them stands."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from screening.actions import bulk_sql, pool
from screening.actions.batches import paced
from screening.actions.duplicates import merging
from screening.actions.locking import locked
from screening.formats import Record
from screening.models.citations import RECORD_FIELDS, Citation
from screening.models.duplicates import BY_HAND, DoubtfulPair
from screening.models.imports import Import
from screening.models.projects import Project
from screening.queries.duplicates.clusters import doubtful_pairs
from screening.rules.chunks import chunks
from screening.rules.duplicates import find_duplicates
from screening.workers.leases import Lease

from .kept_apart import ExportedRows
from .matching import Matches, Merge, match_fields

Link = tuple[int | None, str]  # the citation to be merged into, and why


def match_again(
    import_: Import, affected: list[int], exported: ExportedRows, ids: list[int], lease: Lease
) -> None:
    project = import_.project
    by_hand = set(import_.citations.filter(merge_reason=BY_HAND).values_list("pk", flat=True))
    affected = [pk for pk in affected if pk not in by_hand]
    found = _matches(project, affected)
    exported.separate(found, ids)
    judged = {
        frozenset(pair)
        for pair in project.doubtful_pairs.filter(distinct=True).values_list("first", "second")
    }
    links: dict[int, Link] = dict.fromkeys(affected, (None, ""))
    for merge in found.merges:
        links |= {pk: (merge.into, merge.reason) for pk in merge.copies if {pk, merge.into} not in judged}
    for pks in paced(affected):
        with locked(project):
            lease.confirm()
            _open_pairs_of(project, pks).delete()
    # Those that are to be primaries come first, so that the others can be merged into them.
    for chunk in paced(sorted(links.items(), key=lambda link: link[1][0] is not None)):
        with locked(project):
            lease.confirm()
            merging.reconcile(project, _relink(dict(chunk)))
            pool.changed(project)
    with locked(project):
        lease.confirm()
        _add_doubts(project, found)


def open_pairs(import_: Import) -> int:
    pairs = doubtful_pairs(import_.project).filter(distinct=False)
    return pairs.filter(Q(first__batch=import_) | Q(second__batch=import_)).count()


def _matches(project: Project, new: list[int]) -> Matches:
    known = sorted(set(project.citations.in_pool().values_list("pk", flat=True)).difference(new))
    ids, found = known + new, Matches()
    short = [
        match_fields({name: getattr(record, name) for name in RECORD_FIELDS}) for record in _records(ids)
    ]
    for group in find_duplicates(short, len(known), lambda indices: _records([ids[i] for i in indices])):
        first, *rest = (ids[index] for index in group.indices)
        if group.certain:
            found.merges.append(Merge(first, rest, group.reason, group.indices[0] >= len(known)))
        else:
            found.doubts.append((first, rest[0], group.reason))
    return found


def _records(ids: list[int]) -> Iterator[Record]:
    for chunk in chunks(ids):
        rows = {row.pop("pk"): row for row in _citations(chunk).values("pk", "original", *RECORD_FIELDS)}
        yield from (Record(**rows[pk]) for pk in chunk)


def _relink(links: dict[int, Link]) -> list[int]:
    """Returns the citations whose clusters changed. A merge that someone has made meanwhile goes first."""
    wanted = [into for into, _ in links.values() if into]
    primaries = set(_citations(wanted).filter(duplicate_of=None).values_list("pk", flat=True))
    stored = (
        _citations(list(links)).exclude(merge_reason=BY_HAND).values_list("pk", "duplicate_of", "merged_at")
    )
    stored_links = {pk: (parent, merged_at) for pk, parent, merged_at in stored}
    primaries |= {pk for pk in stored_links if links[pk][0] is None}
    rows = []
    touched: list[int] = []
    for pk, (parent, merged_at) in stored_links.items():
        into, reason = links[pk]
        if into != parent and (into is None or into in primaries):
            at = (merged_at or timezone.now()) if into else None
            rows.append({"id": pk, "duplicate_of_id": into, "merged_at": at, "merge_reason": reason})
            touched += filter(None, [pk, parent])
    bulk_sql.update(Citation, merging.LINK, rows)
    return touched


def _open_pairs_of(project: Project, ids: list[int]) -> QuerySet[DoubtfulPair]:
    pairs = project.doubtful_pairs.alias(
        one=Coalesce("first_copy", "first"), other=Coalesce("second_copy", "second")
    )
    return pairs.filter(Q(one__in=ids) | Q(other__in=ids), distinct=False)


def _add_doubts(project: Project, found: Matches) -> None:
    for *ends, reason in found.doubts:
        first, second = sorted(ends)
        project.doubtful_pairs.create(first_id=first, second_id=second, reason=reason)
    # Someone may have merged one of them meanwhile.
    merging.reconcile(project, {pk for first, second, _ in found.doubts for pk in (first, second)})
    pool.changed(project)


def _citations(ids: list[int]) -> QuerySet[Citation]:
    return Citation.objects.filter(pk__in=ids)
