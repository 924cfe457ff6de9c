"""Which full texts a reviewer gets: those with a PDF first, and among them those that others have begun."""

from django.db.models import Q

from screening.actions.deciding.serving import reservation
from screening.models.assignments import BaseAssignment
from screening.models.projects import Membership
from screening.queries.deciding.open_to import OpenTo, open_to_arguments
from screening.rules.consensus import NEEDING_A_VOTE
from screening.stages import FULL_TEXTS


def choose(
    member: Membership, current: list[BaseAssignment], passed: set[int], count: int
) -> list[BaseAssignment]:
    if not member.screens:
        return []
    waiting = member.project.full_texts.filter(FULL_TEXTS.eligible(None), status__in=NEEDING_A_VOTE)
    free = waiting.exclude(pk__in=passed).filter(OpenTo(FULL_TEXTS, *open_to_arguments(FULL_TEXTS, member)))
    ordered = free.alias(lacks_pdf=Q(article__isnull=True)).order_by("lacks_pdf", "-votes", "pk")
    return [
        reservation(FULL_TEXTS, member, (pk, None)) for pk in ordered.values_list("pk", flat=True)[:count]
    ]
