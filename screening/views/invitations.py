from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from screening.actions.team import invitations
from screening.errors import Refused
from screening.models.projects import Membership, Role
from screening.queries.team.invitations import SESSION_KEY, pending_invitation
from screening.views.base import project_page


@require_safe
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """The session keeps the invitation through sign-up or sign-in, and the secret leaves the address bar."""
    invitation = invitations.find(secret)
    if invitation and request.user.is_authenticated:
        team = invitation.project.members.active()
        if team.filter(user=request.user).exists():
            return redirect("project", invitation.project_id)
    request.session.pop(SESSION_KEY, None)
    if invitation:
        request.session[SESSION_KEY] = invitation.pk
    return redirect("join")


def join(request: HttpRequest) -> HttpResponse:
    invitation = pending_invitation(request.session)
    if invitation and request.user.is_authenticated and not invitations.admits(invitation, request.user):
        return TemplateResponse(request, "team/join.html", {"has_left": True})
    # Another tab may have opened another link since this page was shown.
    if invitation and request.user.is_authenticated and request.POST.get("invitation") == str(invitation.pk):
        del request.session[SESSION_KEY]
        try:
            return redirect("project", invitations.accept(request.user, invitation).project_id)
        except Refused:
            invitation = None
    return TemplateResponse(request, "team/join.html", {"invitation": invitation})


@project_page(Role.LEAD)
@require_POST
def revoke(request: HttpRequest, member: Membership, invitation_id: int) -> HttpResponse:
    invitations.revoke(member, get_object_or_404(member.project.invitations, pk=invitation_id))
    messages.success(request, "That link no longer works.")
    return redirect("team", member.project_id)


urlpatterns = [
    path("join/", join, name="join"),
    path("join/<slug:secret>/", follow_link, name="invitation"),
    path(
        "projects/<int:project_id>/team/invitations/<int:invitation_id>/revoke/",
        revoke,
        name="revoke_invitation",
    ),
]
