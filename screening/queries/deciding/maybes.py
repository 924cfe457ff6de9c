"""Maybes that no one has answered yet."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from screening import access
from screening.models.assignments import AssignmentKind, BaseAssignment
from screening.models.decisions import BaseDecision
from screening.models.projects import Membership, Project
from screening.queries.deciding.cases import remarks
from screening.rules.consensus import WITH_OPEN_MAYBES, Label
from screening.stages import Stage


@dataclass(frozen=True)
class Maybe:
    vote: BaseDecision
    note: str
    assignee: Membership | None  # None while it is on the leads' list


def open_maybes(stage: Stage, project: Project) -> QuerySet[BaseDecision]:
    """The maybes that `rules.consensus.counted_votes` counts, found by the database."""
    votes = stage.decisions.objects.votes().annotate(counts_for_id=Coalesce("stands_in_for", "member"))
    answers = votes.filter(
        ~Q(label=Label.MAYBE) | Q(pk__gt=OuterRef("pk")),
        citation=OuterRef("citation"),
        counts_for_id=OuterRef("counts_for_id"),
    )
    waiting = stage.pool().filter(project=project, status__in=WITH_OPEN_MAYBES).values("pk")
    return votes.filter(~Exists(answers), citation__in=waiting, label=Label.MAYBE)


def unrouted_maybes(stage: Stage, project: Project) -> QuerySet[BaseDecision]:
    """Those on the leads' list."""
    routed = stage.assignments.objects.filter(
        citation=OuterRef("citation"), kind=AssignmentKind.MAYBE, stands_in_for=OuterRef("counts_for_id")
    )
    return open_maybes(stage, project).filter(~Exists(routed))


def waiting_maybes(stage: Stage, lead: Membership) -> QuerySet[BaseDecision]:
    """Oldest first. `described` adds the notes and assignees to a page of them."""
    access.require_lead(lead)
    seen = open_maybes(stage, lead.project).filter(access.not_withheld(lead, stage))
    return seen.select_related("citation", "member__user").order_by("pk")


def maybes_for_leads(stage: Stage, lead: Membership) -> QuerySet[BaseDecision]:
    """The unrouted ones that this lead may see."""
    return unrouted_maybes(stage, lead.project).filter(access.not_withheld(lead, stage))


def visible_queues(stage: Stage, lead: Membership) -> QuerySet[BaseAssignment]:
    """What waits in the members' own queues, less any maybe or conflict that is withheld from the lead."""
    queued = stage.queued().filter(project=lead.project_id)
    if not access.is_blind_lead(lead):
        return queued
    telling = Q(kind__in=(AssignmentKind.MAYBE, AssignmentKind.CONFLICT))
    return queued.filter(~telling | access.not_withheld(lead, stage))


def described(stage: Stage, page: Iterable[BaseDecision]) -> list[Maybe]:
    votes = list(page)
    assignments = stage.assignments.objects.filter(
        citation__in=[vote.citation_id for vote in votes], kind=AssignmentKind.MAYBE
    )
    assignees = {
        (each.citation_id, each.stands_in_for_id): each.member
        for each in assignments.select_related("member__user")
    }
    said = remarks(votes)
    return [Maybe(vote, said[vote.pk], assignees.get((vote.citation_id, vote.counts_for))) for vote in votes]
