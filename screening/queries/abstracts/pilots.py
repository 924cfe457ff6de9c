"""A pilot round, as a member may see it."""

from collections import Counter
from dataclasses import dataclass

from django.utils import timezone

from screening import access
from screening.models.assignments import AssignmentKind, Pilot
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Membership
from screening.queries.deciding.acts import as_of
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
    """An exception to blinding: a reviewer who has finished sees the round's votes on what they voted on.

    Nothing that was done after the round ended is part of it.
    """
    project, until = member.project, pilot.ended_at or timezone.now()
    citations = Citation.objects.in_pool().filter(pk__in=pilot.entries.values("citation")).order_by("pk")
    ids = list(citations.values_list("pk", flat=True))
    written = Decision.objects.filter(citation__in=ids, kind=DecisionKind.VOTE).uncarried()
    rows = as_of(written.order_by("pk"), until)
    cast = Counter(row.member_id for row in rows if row.current)
    team = project.members.screening().select_related("user").order_by("pk")
    turnout = [Turnout(person, cast[person.pk]) for person in team]
    owed = member.assignments.filter(kind=AssignmentKind.PILOT, citation__in=ids)
    left = 0 if pilot.ended_at else owed.count()
    if left and (not member.is_lead or access.is_blind_lead(member)):
        return PilotReport(pilot, len(ids), left, turnout, None, None)
    if hidden := access.withheld_among(member, ids, ABSTRACTS):
        citations, rows = citations.exclude(pk__in=hidden), [r for r in rows if r.citation_id not in hidden]
    if not member.is_lead:
        own = {row.citation_id for row in rows if row.current and row.member_id == member.pk}
        citations, rows = citations.filter(pk__in=own), [row for row in rows if row.citation_id in own]
    differences = [case for case in cases(ABSTRACTS, member, citations, until) if case.differs]
    if access.sees_others(member):
        for case, now in zip(
            differences, cases(ABSTRACTS, member, [case.citation for case in differences]), strict=True
        ):
            case.ruling = now.ruling
    return PilotReport(pilot, len(ids), left, turnout, differences, agreement_among(project, rows))
