"""Merging by hand. Any member may, since duplicates turn up while screening, and any merge can be undone."""

from django.utils import timezone

from screening import access
from screening.actions import events, pool
from screening.actions.duplicates import merging
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.duplicates import BY_HAND, DoubtfulPair
from screening.models.imports import ImportState
from screening.models.projects import Membership
from screening.queries.duplicates.clusters import clusters


def mark_duplicate(member: Membership, citation: Citation, of: Citation) -> int:
    """Take `citation` out of the pool, and give its work and fuller fields to `of`. Safe to repeat.

    Returns how many decisions gave way to a more inclusive one, which a blind member must not be told.
    """
    if citation.pk == of.pk:
        raise Refused("A citation cannot be a duplicate of itself.")
    with locked(member.project) as project:
        _reload(member, citation, of)
        if citation.duplicate_of_id == of.pk:
            return 0
        if citation.duplicate_of_id:
            raise Refused("That citation is already marked as a duplicate of another. Undo that merge first.")
        if any(cluster[0].pk == citation.pk for cluster in clusters([of.pk])):
            raise Refused("These two citations are already merged.")
        citation.duplicate_of, citation.merged_at, citation.merge_reason = of, timezone.now(), BY_HAND
        citation.save(update_fields=merging.LINK)
        events.record(project, member.user, "duplicate marked", citation=citation, of=str(of))
        set_aside = merging.reconcile(project, [citation.pk])
        pool.changed(project)
    return 0 if access.withheld_among(member, [of.pk]) else set_aside


def unmerge(member: Membership, citation: Citation) -> None:
    """Return a duplicate to the pool with its own fields and work. Safe to repeat.

    The two are a pair again as they were before the merge, or else a pair that is kept apart.
    """
    with locked(member.project) as project:
        _reload(member, citation)
        if not (of := citation.duplicate_of):
            return
        reason = citation.merge_reason
        citation.duplicate_of, citation.merged_at, citation.merge_reason = None, None, ""
        citation.save(update_fields=merging.LINK)
        events.record(project, member.user, "merge undone", citation=citation, of=str(of))
        merging.reconcile(project, [citation.pk, of.pk])
        first, second = sorted(clusters([pk])[0][0].pk for pk in (citation.pk, of.pk))
        if not project.doubtful_pairs.filter(first=first, second=second).exists():
            project.doubtful_pairs.create(
                first_id=first, second_id=second, reason=f"{reason}, and then unmerged", distinct=True
            )
        pool.changed(project)


def judge_pair(lead: Membership, pair: DoubtfulPair, *, distinct: bool) -> None:
    """Keep both citations of a doubtful pair, or put the question again."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        same = project.doubtful_pairs.filter(first=pair.first_id, second=pair.second_id)
        if same.exclude(distinct=distinct).update(distinct=distinct):
            action = "possible duplicate kept" if distinct else "possible duplicate reopened"
            events.record(project, lead.user, action, citation=pair.second, of=str(pair.first))
    pair.distinct = distinct


def _reload(member: Membership, *citations: Citation) -> None:
    for citation in citations:
        citation.refresh_from_db()
        if citation.project_id != member.project_id or citation.batch.state != ImportState.DONE:
            raise Refused("That citation is not among this project's. Its import may have been undone.")
