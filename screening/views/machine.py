from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.finishing import machine as runs
from screening.actions.finishing.double_check import DOUBLE_CHECK, start_check
from screening.errors import Refused
from screening.models.projects import Membership, Role
from screening.models.stopping import Scope
from screening.queries.finishing.expectations import refresh_state
from screening.queries.finishing.machine import being_drawn, candidates, counts_under, is_working
from screening.queries.finishing.stopping import advice
from screening.queries.ranking.predictions import freshness
from screening.views.base import project_page


class ExcludeForm(forms.Form):
    scope = forms.ChoiceField(choices=[(scope, scope.label) for scope in runs.ON_REQUEST])
    threshold = forms.FloatField(required=False)


class CheckForm(forms.Form):
    member = forms.ModelChoiceField(Membership.objects.none(), label="Who reads them", empty_label=None)
    size = forms.IntegerField(label="How many", min_value=1, required=False)

    def __init__(self, lead: Membership, *args: Any) -> None:
        super().__init__(*args)
        team = lead.project.members.able().select_related("user").order_by("pk")
        self.fields["member"].queryset = team  # type: ignore[attr-defined]


@project_page(Role.LEAD)
def machine(request: HttpRequest, member: Membership) -> HttpResponse:
    form = CheckForm(member, request.POST or None)
    if form.is_valid():
        check = start_check(member, **form.cleaned_data)
        messages.success(request, f"{check.member} will get them on the screening page.")
        return redirect("machine", member.project_id)
    project = member.project
    # While a run is under way the page asks again and again, and shows its progress alone.
    advised = None if is_working(project) else advice(member)
    work = project.jobs.pending().filter(kind__in=[runs.MACHINE_RUN.name, DOUBLE_CHECK.name])
    context = {
        "advice": advised,
        "unscreened": advised and len(candidates(project, Scope.REST)),
        "counts_under": counts_under(project),
        "freshness": freshness(project),
        "refresh": refresh_state(project),
        "runs": project.machine_runs.select_related("member__user"),
        "under_way": not advised,
        "failure": work.exclude(error="").first(),
        "being_drawn": being_drawn(project),
        "form": form,
        "checked": advised and advised.checked,
    }
    return TemplateResponse(request, "machine/machine.html", context)


@project_page(Role.LEAD)
@require_POST
def exclude(request: HttpRequest, member: Membership) -> HttpResponse:
    form = ExcludeForm(request.POST)
    if not form.is_valid():
        raise Refused("Choose which citations to exclude.")
    scope, threshold = form.cleaned_data["scope"], form.cleaned_data["threshold"]
    runs.exclude(member, Scope(scope), threshold and threshold / 100)
    return redirect("machine", member.project_id)


@project_page(Role.LEAD)
@require_POST
def undo(request: HttpRequest, member: Membership, run_id: int) -> HttpResponse:
    runs.undo(member, get_object_or_404(member.project.machine_runs, pk=run_id))
    return redirect("machine", member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/machine/", machine, name="machine"),
    path("projects/<int:project_id>/machine/exclude/", exclude, name="exclude_by_machine"),
    path("projects/<int:project_id>/machine/<int:run_id>/undo/", undo, name="undo_machine_run"),
]
