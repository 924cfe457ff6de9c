"""Maybes that no one has answered yet."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from screening import access
from screening.models.assignments import Assignment
from screening.models.decisions import Decision
from screening.models.projects import Membership, Project
from screening.queries.deciding.cases import remarks
from screening.rules.consensus import WITH_OPEN_MAYBES, Label


@dataclass(frozen=True)
class Maybe:
    vote: Decision
    note: str
    holder: Membership | None  # None while it is on the leads' list


def open_maybes(project: Project) -> QuerySet[Decision]:
    """The maybes that `rules.consensus.counted_votes` counts, found by the database."""
    votes = Decision.objects.votes().annotate(seat_id=Coalesce("stands_in_for", "member"))
    answers = votes.filter(
        ~Q(label=Label.MAYBE) | Q(pk__gt=OuterRef("pk")),
        citation=OuterRef("citation"),
        seat_id=OuterRef("seat_id"),
    )
    waiting = project.citations.in_pool().filter(status__in=WITH_OPEN_MAYBES).values("pk")
    return votes.filter(~Exists(answers), citation__in=waiting, label=Label.MAYBE)


def unheld_maybes(project: Project) -> QuerySet[Decision]:
    holds = Assignment.objects.filter(citation=OuterRef("citation"), stands_in_for=OuterRef("seat_id"))
    return open_maybes(project).filter(~Exists(holds))


def waiting_maybes(lead: Membership) -> QuerySet[Decision]:
    """Oldest first. `described` adds the notes and holders to a page of them."""
    access.require_lead(lead)
    return open_maybes(lead.project).select_related("citation", "member__user").order_by("pk")


def described(page: Iterable[Decision]) -> list[Maybe]:
    votes = list(page)
    holds = Assignment.objects.filter(citation__in=[vote.citation_id for vote in votes])
    holders = {
        (hold.citation_id, hold.stands_in_for_id): hold.member
        for hold in holds.select_related("member__user")
    }
    said = remarks(votes)
    return [Maybe(vote, said[vote.pk], holders.get((vote.citation_id, vote.seat))) for vote in votes]
