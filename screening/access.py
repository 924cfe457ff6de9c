"""Who may see and do what. Pages, the API and exports all come through here."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.projects import Membership, Role


def membership(user: User | AnonymousUser, project_id: int, role: Role = Role.REVIEWER) -> Membership:
    """Outsiders, site admins among them, get 404; members without the role get 403."""
    members = Membership.objects.active().select_related("project", "user")
    member = None
    if user.is_authenticated and project_id < 2**63:  # SQLite raises on a larger number
        member = members.filter(project=project_id, user=user.pk).first()
    if member is None:
        raise Http404("No such project.")
    if role == Role.LEAD:
        require_lead(member)
    return member


def require_lead(member: Membership) -> None:
    if not member.is_lead:
        raise PermissionDenied("Only a lead of this project can do that.")


def sees_others(member: Membership) -> bool:
    """Whether statuses, the model's scores and others' decisions, notes and reasons may be shown."""
    return member.is_lead or not member.project.blind


def citation(member: Membership, citation_id: int) -> Citation:
    """Any citation of the project, even one that has left the pool since it was served."""
    return get_object_or_404(Citation, project=member.project_id, pk=citation_id)
