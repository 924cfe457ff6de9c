"""Who may see and do what. Pages, the API and exports all come through here."""

from collections.abc import Iterable
from functools import lru_cache

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from screening import prepared
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.assignments import AssignmentKind
from screening.models.citations import Citation, StageStatus
from screening.models.decisions import DecisionKind
from screening.models.full_texts import FullTextStatus
from screening.models.projects import Membership, Role
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.stages import FULL_TEXTS, STAGES, Stage


def membership(user: User | AnonymousUser, project_id: int, role: Role = Role.REVIEWER) -> Membership:
    """Outsiders, site admins among them, get 404; members without the role get 403."""
    found = _memberships(user.pk, project_id) if user.is_authenticated else []
    if not found:
        raise Http404("No such project.")
    [member] = found
    if role == Role.LEAD:
        require_lead(member)
    return member


def require_lead(member: Membership) -> None:
    if not member.is_lead:
        raise PermissionDenied("Only a lead of this project can do that.")


def reload_colleague(lead: Membership, member: Membership) -> None:
    """Bring the member up to date under the project's lock, and refuse one who is not in the team."""
    member.refresh_from_db(from_queryset=Membership.objects.select_related("user"))
    if member.left_at or member.project_id != lead.project_id:
        raise Refused("That person is not in this project.")


def sees_others(member: Membership) -> bool:
    """Whether statuses, the model's scores and others' decisions, notes and reasons may be shown.

    A blind lead sees them on every citation but those that are `withheld`.
    """
    return member.is_lead or not member.project.blind


def is_blind_lead(member: Membership) -> bool:
    return member.is_lead and member.project.blind_leads


def withheld(stage: Stage, member: Membership) -> QuerySet[StageStatus]:
    """The citations on which a blind lead may see no one else's work, with their copies.

    A colleague has voted on each, if only to undo it, and it still needs a vote which the lead could cast.
    """
    if not is_blind_lead(member):
        return stage.statuses.objects.none()
    return _withheld(stage, member.project_id, member.pk).all()


@lru_cache(maxsize=256)
def _withheld(stage: Stage, project: int, member: int) -> QuerySet[StageStatus]:
    """Only the query is kept. A page asks for it many times, and it is slow to build."""
    rows, decisions = stage.statuses.objects, stage.decisions.objects
    undone = decisions.past().filter(project=project, kind=DecisionKind.VOTE).exclude(member=member)
    pilot = stage.assignments.objects.filter(member=member, kind=AssignmentKind.PILOT)
    found = rows.filter(
        Q(project=project, status=Status.AWAITING_VOTE)
        | Q(status=Status.UNSCREENED, pk__in=undone.values("citation"))
        | (Q(pk__in=pilot.values("citation")) & ~Q(status=Status.UNSCREENED)),  # everyone votes in a pilot
        ~Exists(decisions.votes().filter(citation=OuterRef("pk"), member=member)),
    )
    # SQLite has an index for each alternative, but given this would go through the whole project.
    found = found.filter(project=project) if connection.vendor == "postgresql" else found
    copies = Citation.objects.filter(duplicate_of__isnull=False)
    return found.exclude(pk__in=copies.exclude(duplicate_of__in=found.values("pk")).values("pk"))


def withheld_among(member: Membership, citation_ids: Iterable[int], *stages: Stage) -> set[int]:
    """Of a few hundred at most, in any of these stages. Naming none means both."""
    ids = list(citation_ids)
    found = (withheld(stage, member).filter(pk__in=ids) for stage in stages or STAGES)
    return {pk for rows in found for pk in rows.values_list("pk", flat=True)}


def not_withheld(member: Membership, *stages: Stage, field: str = "citation") -> Q:
    """A filter on rows whose `field` is a citation. Naming no stage means both."""
    if not is_blind_lead(member):
        return Q()
    return Q(*(~Q((f"{field}__in", withheld(stage, member).values("pk"))) for stage in stages or STAGES))


def own_or_not_withheld(member: Membership, *stages: Stage) -> Q:
    """A filter on decisions, notes or taggings."""
    return Q(member=member) | not_withheld(member, *stages) if is_blind_lead(member) else Q()


def sees_status(member: Membership, status: str, is_withheld: bool) -> bool:
    """That a citation needs a vote gives nothing away. In a pilot, one that is withheld may need none."""
    return sees_others(member) and (not is_withheld or status in NEEDING_A_VOTE)


def citation(member: Membership, citation_id: int) -> Citation:
    """Any citation of the project, even one that has left the pool since it was served."""
    if found := _citations(member.project_id, citation_id):
        return found[0]
    raise Http404("No such citation.")


def full_text(member: Membership, citation_id: int) -> FullTextStatus:
    """With its citation. Any that has been sought, even one that has stopped being so since it was served."""
    rows = FullTextStatus.objects.select_related("citation", "article")
    if found := rows.filter(project=member.project_id, citation__id=citation_id).first():
        return found
    raise Http404("No such full text.")


def in_stage(stage: Stage, member: Membership, citation_id: int) -> Citation:
    """A citation that has reached the stage."""
    return full_text(member, citation_id).citation if stage is FULL_TEXTS else citation(member, citation_id)


@prepared.select
def _memberships(user_id: int, project_id: int) -> QuerySet[Membership]:
    members = Membership.objects.active().select_related("project", "user")
    return members.filter(project=project_id, user=user_id)


@prepared.select
def _citations(project_id: int, citation_id: int) -> QuerySet[Citation]:
    return Citation.objects.filter(project=project_id, pk=citation_id)
