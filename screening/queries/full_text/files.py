"""The PDFs of a full text."""

from django.db.models import QuerySet
from django.http import Http404

from screening import access
from screening.models.full_texts import FullTextDecision, FullTextFile, FullTextStatus
from screening.models.projects import Membership
from screening.queries.duplicates.clusters import clusters


def files_of(citation_id: int) -> QuerySet[FullTextFile]:
    """Its own and those of the copies that were merged into it, oldest first. Removed ones are among them."""
    [cluster] = clusters([citation_id])
    ids = [citation.pk for citation in cluster] if cluster[0].pk == citation_id else [citation_id]
    return FullTextFile.with_removed.filter(citation__in=ids).order_by("pk")


def file_of(full_text: FullTextStatus, file_id: int) -> FullTextFile:
    if found := files_of(full_text.pk).filter(pk=file_id).first():
        return found
    raise Http404("No such file.")


def replaced_after_votes(member: Membership, full_text: FullTextStatus) -> bool:
    """Whether a vote that this member may know of was cast on another PDF than today's."""
    if not full_text.replaced_at:
        return False
    votes = FullTextDecision.objects.standing().filter(
        citation=full_text.pk, created_at__lte=full_text.replaced_at
    )
    return (votes if access.sees_others(member) else votes.filter(member=member)).exists()
