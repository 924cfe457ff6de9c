"""A pilot round, as a member may see it."""

from collections import Counter
from dataclasses import dataclass

from screening.models.assignments import AssignmentKind, Pilot
from screening.models.citations import Citation
from screening.models.decisions import Decision
from screening.models.projects import Membership
from screening.queries.deciding.agreement import TeamAgreement, agreement_among
from screening.queries.deciding.cases import Case, cases
from screening.stages import ABSTRACTS


@dataclass(frozen=True)
class Turnout:
    member: Membership
    screened: int


@dataclass(frozen=True)
class PilotReport:
    pilot: Pilot
    size: int
    left: int  # for this member to screen
    turnout: list[Turnout]
    differences: list[Case] | None  # None until a reviewer has finished
    agreement: TeamAgreement | None


def pilot_report(member: Membership, pilot: Pilot) -> PilotReport:
    """Blinding's one exception: a reviewer who has finished sees the votes on what they voted on."""
    project = member.project
    citations = Citation.objects.in_pool().filter(pk__in=pilot.entries.values("citation")).order_by("pk")
    ids = list(citations.values_list("pk", flat=True))
    votes = Decision.objects.votes().filter(citation__in=ids)
    cast = Counter(votes.values_list("member", flat=True))
    team = project.members.screening().select_related("user").order_by("pk")
    turnout = [Turnout(person, cast[person.pk]) for person in team]
    left = member.assignments.filter(kind=AssignmentKind.PILOT, citation__in=ids).count()
    if not member.is_lead:
        if left:
            return PilotReport(pilot, len(ids), left, turnout, None, None)
        own = list(votes.filter(member=member).values_list("citation", flat=True))
        citations, votes = citations.filter(pk__in=own), votes.filter(citation__in=own)
    differences = [case for case in cases(ABSTRACTS, citations) if case.differs]
    return PilotReport(pilot, len(ids), left, turnout, differences, agreement_among(project, votes))
