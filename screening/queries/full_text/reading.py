"""What the two screening pages need to know of the second stage."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, Q

from screening.models.decisions import Decision, DecisionKind
from screening.models.full_texts import (
    FullTextDecision,
    FullTextFile,
    FullTextState,
    FullTextStatus,
    sought,
)
from screening.models.projects import Membership
from screening.queries.duplicates.clusters import clusters
from screening.queries.full_text.work import has_work
from screening.rules.consensus import NEEDING_A_VOTE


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


def reading_progress(member: Membership) -> dict[str, int]:
    """One that is marked, as not retrieved for instance, needs no vote and so counts as screened."""
    all_sought = member.project.full_texts.filter(sought())
    waiting = Q(state=FullTextState.TO_ASSESS, status__in=NEEDING_A_VOTE)
    counts = all_sought.aggregate(citations=Count("pk"), screened=Count("pk", filter=~waiting))
    mine = FullTextDecision.objects.votes().filter(member=member, citation__in=all_sought.values("pk"))
    return counts | {"mine": mine.count()}


def work_resting_on_votes(member: Membership, citation_ids: Iterable[int]) -> set[int]:
    """Those of these citations that have full-text work, and are sought because of their abstracts' votes.

    It tells neither what the work is nor whose, so a blind member may know it.
    """
    ruled = Decision.objects.standing().filter(citation=OuterRef("pk"), kind=DecisionKind.RULING)
    found = member.project.full_texts.filter(sought(), has_work(), ~Exists(ruled), pk__in=citation_ids)
    return set(found.values_list("pk", flat=True))
