"""Who may see and do what. Pages, the API and exports all come through here."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from screening import prepared
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.full_texts import FullTextStatus
from screening.models.projects import Membership, Role
from screening.stages import FULL_TEXTS, Stage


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
    """Whether statuses, the model's scores and others' decisions, notes and reasons may be shown."""
    return member.is_lead or not member.project.blind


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
