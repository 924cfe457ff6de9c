"""Whom a conflict waits for, and who may see it.

None of this is stored, so it follows each change of the setting, the team or the votes at once. A conflict
that the chosen way cannot resolve waits for the leads.
"""

from collections import defaultdict

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from screening import access
from screening.models.assignments import QUEUED
from screening.models.citations import StageStatus
from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.models.discussions import Comment
from screening.models.projects import Membership, Project, Resolver
from screening.rules.consensus import Label, Status
from screening.stages import FULL_TEXTS, Stage


def takes_part(member: Membership) -> bool:
    """Whether conflicts can come to this member at all."""
    return member.is_lead or member.project.conflicts_resolved_by != Resolver.LEADS


def require_part(member: Membership) -> None:
    if not takes_part(member):
        raise PermissionDenied("Only a lead of this project can do that.")


def open_conflicts(stage: Stage, project: Project) -> QuerySet[StageStatus]:
    return stage.pool().filter(project=project, status=Status.CONFLICT)


def sides(stage: Stage) -> QuerySet[BaseDecision]:
    """The votes whose makers must agree. A maybe takes no side."""
    return stage.decisions.objects.votes().exclude(label=Label.MAYBE)


def proposals(stage: Stage) -> QuerySet[Comment]:
    """Those that stand. Any later vote or ruling ends one, since it answered another question."""
    later = stage.decisions.objects.filter(
        citation=OuterRef("citation"), created_at__gt=OuterRef("created_at")
    )
    standing = Comment.objects.filter(~Exists(later), on_full_text=stage is FULL_TEXTS, withdrawn=False)
    return standing.exclude(label="")


def for_consensus(stage: Stage, project: Project) -> QuerySet[StageStatus]:
    """The conflicts whose voters are to agree, which needs every one of them to be here still."""
    conflicts = open_conflicts(stage, project)
    if project.conflicts_resolved_by != Resolver.CONSENSUS:
        return conflicts.none()
    gone = sides(stage).filter(citation=OuterRef("pk")).exclude(member__in=project.members.able())
    return conflicts.filter(~Exists(gone))


def waiting_for(stage: Stage, project: Project, among: list[int] | None = None) -> dict[int, list[int]]:
    """For each conflict, the ids of the members who must act next. With none, it waits for the leads."""
    only = Q() if among is None else Q(pk__in=among)
    conflicts = open_conflicts(stage, project).filter(only)
    waited: dict[int, list[int]] = defaultdict(list)
    if project.conflicts_resolved_by == Resolver.THIRD_REVIEWER:
        thirds = conflicts.annotate(third=_third_reviewer(stage, project)).values_list("pk", "third")
        return {pk: [third] if third else [] for pk, third in thirds}
    unanswered = _unanswered(stage).filter(
        citation__in=for_consensus(stage, project).filter(only).values("pk")
    )
    for pk, member in unanswered.order_by("member").values_list("citation", "member"):
        waited[pk].append(member)
    return {pk: waited[pk] for pk in conflicts.values_list("pk", flat=True)}


def for_member(stage: Stage, member: Membership) -> QuerySet[StageStatus]:
    """The conflicts that wait for this member, as a reviewer or as a lead."""
    project = member.project
    conflicts = open_conflicts(stage, project).filter(access.not_withheld(member, stage, field="pk"))
    if project.conflicts_resolved_by == Resolver.THIRD_REVIEWER:
        own = Q(third=member.pk) | Q(third=None) if member.is_lead else Q(third=member.pk)
        return conflicts.alias(third=_third_reviewer(stage, project)).filter(own)
    if project.conflicts_resolved_by == Resolver.LEADS:
        return conflicts if member.is_lead else conflicts.none()
    to_agree = Q(pk__in=for_consensus(stage, project).values("pk"))
    own = to_agree & Q(Exists(_unanswered(stage).filter(citation=OuterRef("pk"), member=member)))
    return conflicts.filter(own | ~to_agree if member.is_lead else own)


def open_to_reviewer(stage: Stage, member: Membership) -> QuerySet[StageStatus]:
    """An exception to blinding: the conflicts that the member is to resolve, alone or with others."""
    if member.project.conflicts_resolved_by == Resolver.THIRD_REVIEWER:
        conflicts = open_conflicts(stage, member.project)
        return conflicts.alias(third=_third_reviewer(stage, member.project)).filter(third=member.pk)
    return for_consensus(stage, member.project).filter(_has_side(stage, member))


def resolved_by_reviewer(stage: Stage, member: Membership) -> QuerySet[StageStatus]:
    """Those that they resolved in the way that the project still uses, and so may see and reopen."""
    rulings = stage.decisions.objects.standing().filter(project=member.project_id, kind=DecisionKind.RULING)
    match member.project.conflicts_resolved_by:
        case Resolver.THIRD_REVIEWER:
            own = rulings.filter(origin=Origin.THIRD, member=member)
            return stage.pool().filter(pk__in=own.values("citation"))
        case Resolver.CONSENSUS:
            earlier = sides(stage).filter(
                citation=OuterRef("citation"), member=member, created_at__lte=OuterRef("created_at")
            )
            agreed = rulings.filter(Exists(earlier), origin=Origin.CONSENSUS)
            return stage.pool().filter(pk__in=agreed.values("citation"))
    return stage.statuses.objects.none()


def may_see(stage: Stage, member: Membership, citation_id: int) -> bool:
    """Its votes and its discussion."""
    if member.is_lead:
        return not access.withheld_among(member, [citation_id], stage)
    lists = open_to_reviewer(stage, member), resolved_by_reviewer(stage, member)
    return any(each.filter(pk=citation_id).exists() for each in lists)


def _has_side(stage: Stage, member: Membership) -> Exists:
    return Exists(sides(stage).filter(citation=OuterRef("pk"), member=member))


def _unanswered(stage: Stage) -> QuerySet[BaseDecision]:
    """The votes of those who have yet to propose or agree, or to reply to a comment."""
    theirs = proposals(stage).filter(citation=OuterRef("citation"), member=OuterRef("member"))
    said = Comment.objects.filter(citation=OuterRef("citation"), on_full_text=stage is FULL_TEXTS)
    replies = said.filter(pk__gte=OuterRef("pk"), member=OuterRef(OuterRef("member")))
    return sides(stage).filter(~Exists(theirs) | Exists(said.filter(~Exists(replies), label="")))


def _third_reviewer(stage: Stage, project: Project) -> Subquery:
    """The most expert member who has not voted on the citation, and is not asked to."""
    theirs = Q(citation=OuterRef(OuterRef("pk")), member=OuterRef("pk"))
    free = project.members.able().filter(
        ~Exists(stage.decisions.objects.votes().filter(theirs)),
        ~Exists(stage.assignments.objects.filter(theirs, kind__in=QUEUED)),
    )
    return Subquery(free.order_by("-expertise", "pk").values("pk")[:1])
