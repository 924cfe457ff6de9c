from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.abstracts import pilots
from screening.errors import Refused
from screening.models.projects import Membership, Role
from screening.queries.abstracts.pilots import pilot_report
from screening.views.base import project_page


class PilotForm(forms.Form):
    size = forms.IntegerField(
        label="Number of citations", min_value=1, max_value=pilots.MAX_SIZE, initial=pilots.DEFAULT_SIZE
    )


@project_page()
def pilot(request: HttpRequest, member: Membership, pilot_id: int | None = None) -> HttpResponse:
    rounds = member.project.pilots.order_by("pk")
    latest = rounds.last()
    shown = latest if pilot_id is None else get_object_or_404(rounds, pk=pilot_id)
    context = {
        "rounds": rounds,
        "report": pilot_report(member, shown) if shown else None,
        "form": PilotForm() if member.is_lead and (not latest or latest.ended_at) else None,
    }
    return TemplateResponse(request, "team/pilot.html", context)


@project_page(Role.LEAD)
@require_POST
def start(request: HttpRequest, member: Membership) -> HttpResponse:
    form = PilotForm(request.POST)
    if not form.is_valid():
        raise Refused(f"A pilot round has from 1 to {pilots.MAX_SIZE} citations.")
    pilots.start_pilot(member, **form.cleaned_data)
    messages.success(request, "The pilot round has started. Its citations come first for everyone.")
    return redirect("pilot", member.project_id)


@project_page(Role.LEAD)
@require_POST
def end(request: HttpRequest, member: Membership) -> HttpResponse:
    pilots.end_pilot(member)
    return redirect("pilot", member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/pilot/", pilot, name="pilot"),
    path("projects/<int:project_id>/pilot/<int:pilot_id>/", pilot, name="pilot_round"),
    path("projects/<int:project_id>/pilot/start/", start, name="start_pilot"),
    path("projects/<int:project_id>/pilot/end/", end, name="end_pilot"),
]
