"""Which citations have full-text work that would stop counting if they stopped being relevant."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from screening import access
from screening.models.decisions import Decision
from screening.models.full_texts import FullTextDecision, FullTextFile, FullTextState, FullTextStatus, sought
from screening.models.projects import Membership
from screening.stages import ABSTRACTS


def has_work() -> Q:
    """A filter on FullTextStatus."""
    return (
        Exists(FullTextDecision.objects.standing().filter(citation=OuterRef("pk")))
        | Exists(FullTextFile.objects.filter(citation=OuterRef("pk")))
        | Q(article__isnull=False)
        | ~Q(state=FullTextState.TO_ASSESS)
        | Q(study__isnull=False)
    )


def worked_on(member: Membership, *, most: bool = False) -> QuerySet[FullTextStatus]:
    """Those to warn the member about. Before a blind member's own vote, a warning would give away others'.

    `most` is for a query that reads most of them.
    """
    found = member.project.full_texts.filter(sought(member.project if most else None), has_work())
    if access.sees_others(member):
        return found.filter(access.not_withheld(member, ABSTRACTS, field="pk"))
    return found.filter(Exists(Decision.objects.votes().filter(citation=OuterRef("pk"), member=member)))
