"""Which citations have full-text work that would stop counting if they stopped being relevant."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from screening import access
from screening.models.decisions import Decision
from screening.models.full_texts import FullTextDecision, FullTextState, FullTextStatus, sought
from screening.models.projects import Membership


def worked_on(member: Membership) -> QuerySet[FullTextStatus]:
    """Those to warn the member about. Before a blind member's own vote, a warning would give away others'."""
    decided = Exists(FullTextDecision.objects.standing().filter(citation=OuterRef("pk")))
    untouched = Q(~decided, article=None, study=None, state=FullTextState.TO_ASSESS)
    found = member.project.full_texts.filter(sought()).exclude(untouched)
    if access.sees_others(member):
        return found
    return found.filter(Exists(Decision.objects.votes().filter(citation=OuterRef("pk"), member=member)))
