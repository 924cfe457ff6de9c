"""Downloading and restoring a project, and handing people their work back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse

from screening.actions.archives import stand_ins
from screening.actions.archives.restores import start_restore
from screening.api.archive import GZIP
from screening.api.export import download
from screening.errors import Refused
from screening.models.projects import Membership, Role
from screening.models.restores import RestoreState
from screening.queries.archives.writing import EXTENSION, archive_for
from screening.views.base import SignedInRequest, project_page

RESTORES_SHOWN = 5


@project_page(Role.LEAD)
def archive(request: HttpRequest, member: Membership) -> HttpResponseBase:
    return download(member.project, archive_for(member), EXTENSION, GZIP)


@login_required
def restore(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            if not (files := request.FILES.getlist("file")):
                raise Refused("Choose an archive to restore.")
            start_restore(request.user, files[0])
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("restore")
    still_theirs = request.user.memberships.active().values("project")
    restores = request.user.restores.filter(~Q(state=RestoreState.DONE) | Q(project__in=still_theirs))
    restores = restores.select_related("project")[:RESTORES_SHOWN]
    return TemplateResponse(request, "archive/restore.html", {"restores": restores})


@project_page(Role.LEAD)
def hand_over(request: HttpRequest, member: Membership) -> HttpResponse:
    links = [
        (
            person,
            request.build_absolute_uri(
                reverse("take_over", args=[stand_ins.hand_over_token(member, person)])
            ),
        )
        for person in stand_ins.members_of(member.project)
    ]
    return TemplateResponse(
        request, "archive/hand_over.html", {"links": links, "days": stand_ins.LINK_LASTS.days}
    )


@login_required
def take_over(request: SignedInRequest, token: str) -> HttpResponse:
    try:
        if request.method == "POST":
            return redirect("project", stand_ins.take_over(request.user, token).project_id)
        lead, stand_in = stand_ins.offered(token)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    context = {"lead": lead, "stand_in": stand_in, "votes": stand_in.decisions.votes().count()}
    return TemplateResponse(request, "archive/take_over.html", context)


urlpatterns = [
    path("projects/<int:project_id>/export/archive/", archive, name="archive"),
    path("projects/<int:project_id>/imports/people/", hand_over, name="hand_over"),
    path("projects/restore/", restore, name="restore"),
    path("take-over/<str:token>/", take_over, name="take_over"),
]
