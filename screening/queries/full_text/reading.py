"""What the two screening pages need to know of the second stage."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from screening.models.decisions import Decision, DecisionKind
from screening.models.full_texts import (
    FullTextFile,
    FullTextStatus,
    sought,
)
from screening.models.projects import Membership
from screening.queries.duplicates.clusters import clusters
from screening.queries.full_text.work import has_work


def reports(member: Membership, citation_ids: Iterable[int]) -> dict[int, FullTextStatus]:
    """For those of these citations that have ever been sought."""
    return member.project.full_texts.select_related("article", "citation").in_bulk(list(citation_ids))


def files_by_citation(citation_ids: list[int]) -> dict[int, list[FullTextFile]]:
    """With those of the copies that were merged into each, oldest first."""
    primaries = {each.pk: cluster[0].pk for cluster in clusters(citation_ids) for each in cluster}
    found = defaultdict(list)
    for file in FullTextFile.objects.filter(citation__in=primaries).order_by("pk"):
        found[primaries[file.citation_id]].append(file)
    return found


def work_resting_on_votes(member: Membership, citation_ids: Iterable[int]) -> set[int]:
    """Those of these citations that have full-text work, and are sought because of their abstracts' votes.

    It tells neither what the work is nor whose, so a blind member may know it.
    """
    ruled = Decision.objects.standing().filter(citation=OuterRef("pk"), kind=DecisionKind.RULING)
    found = member.project.full_texts.filter(sought(), has_work(), ~Exists(ruled), pk__in=citation_ids)
    return set(found.values_list("pk", flat=True))
