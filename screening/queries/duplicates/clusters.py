"""Citations that were merged, and those that may need to be."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from screening.models.citations import Citation
from screening.models.duplicates import DoubtfulPair
from screening.models.imports import Import, ImportState
from screening.models.projects import Project
from screening.queries.columns import among
from screening.rules.chunks import chunks

# The citations of one publication: the primary, then its copies, each after the one that it was merged into.
Cluster = list[Citation]

_ONCE_VISIBLE = (ImportState.DONE, ImportState.UNDONE)
_MERGED_INTO = """
    WITH RECURSIVE above (id) AS (
        SELECT duplicate_of_id FROM screening_citation
        WHERE batch_id IN ({imports}) AND duplicate_of_id IS NOT NULL
        UNION
        SELECT merged.duplicate_of_id FROM above JOIN screening_citation merged ON merged.id = above.id
        WHERE merged.duplicate_of_id IS NOT NULL
    )
    SELECT id FROM above
"""


def clusters(citation_ids: Iterable[int]) -> list[Cluster]:
    """The clusters of these citations, without copies that another import is still writing."""
    cluster_of: dict[int, Cluster] = {}
    found: list[Cluster] = []
    imports: dict[int, Import] = {}
    generation = _where("pk", _primaries(citation_ids))
    while generation:
        unread = {citation.batch_id for citation in generation} - imports.keys()
        imports |= Import.objects.only("state", "finished_at", "search", "file_name").in_bulk(unread)
        joined = []
        for citation in generation:
            citation.batch = imports[citation.batch_id]
            if citation.duplicate_of_id is None:
                found.append(cluster := [])
            else:
                cluster = cluster_of[citation.duplicate_of_id]
                if citation.batch.state not in _ONCE_VISIBLE and citation.batch_id != cluster[0].batch_id:
                    continue
            cluster.append(citation)
            cluster_of[citation.pk] = cluster
            joined.append(citation.pk)
        generation = _where("duplicate_of", joined)
    return found


def in_a_cluster() -> Q:
    """A filter on citations: the copies, and those that have one."""
    return Q(duplicate_of__isnull=False) | Q(Exists(Citation.objects.filter(duplicate_of=OuterRef("pk"))))


def merged_into(import_ids: list[int]) -> RawSQL:
    """For an `__in` lookup: every citation that has a copy from these imports, however far down."""
    return RawSQL(_MERGED_INTO.format(imports=among(import_ids).sql or "NULL"), [])


def doubtful_pairs(project: Project) -> QuerySet[DoubtfulPair]:
    """Those whose citations are both in the pool, judged or not. Of several about the same two, one."""
    same = DoubtfulPair.objects.filter(first=OuterRef("first"), second=OuterRef("second"))
    rather = Q(distinct__gt=OuterRef("distinct")) | Q(distinct=OuterRef("distinct"), pk__lt=OuterRef("pk"))
    pairs = project.doubtful_pairs.exclude(first=F("second")).exclude(Exists(same.filter(rather)))
    # Naming the few that are outside the pool spares a look at each pair's citations.
    hidden = Citation.objects.filter(batch__in=project.imports.exclude(state=ImportState.DONE).values("pk"))
    standing = pairs.exclude(first__in=hidden.values("pk")).exclude(second__in=hidden.values("pk"))
    return standing.select_related("first__batch__search", "second__batch__search")


def merged(project: Project) -> QuerySet[Citation]:
    """The copies, latest merge first."""
    standing = project.imports.filter(state=ImportState.DONE).values("pk")
    copies = Citation.objects.filter(duplicate_of__gt=0, batch__in=standing)
    return copies.prefetch_related("batch", "duplicate_of__batch").order_by("-merged_at", "pk")


def _primaries(citation_ids: Iterable[int]) -> list[int]:
    parents: dict[int, int | None] = {}
    unread = set(citation_ids)
    while unread:
        links: dict[int, int | None] = {}
        for chunk in chunks(unread):
            links.update(Citation.objects.filter(pk__in=among(chunk)).values_list("pk", "duplicate_of"))
        parents |= links
        unread = {parent for parent in links.values() if parent and parent not in parents}
    return [pk for pk, parent in parents.items() if parent is None]


def _where(field: str, ids: list[int]) -> list[Citation]:
    citations = Citation.objects.defer("original")
    found = [
        citation for chunk in chunks(ids) for citation in citations.filter(**{f"{field}__in": among(chunk)})
    ]
    return sorted(found, key=lambda citation: citation.pk)
