from decimal import Decimal
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from screening.actions.deciding import reasons
from screening.actions.finishing.stopping import set_recall_target
from screening.actions.locking import locked
from screening.actions.team import projects
from screening.models.projects import ExclusionReason, Membership, Project, Role
from screening.models.stopping import DEFAULT_RECALL_TARGET, MIN_RECALL_TARGET
from screening.queries.finishing.stopping import recall_target
from screening.rules.criteria import PICO
from screening.stages import STAGES
from screening.views.base import project_page, valid
from screening.views.editing import EditForm, values_of

TEXTS = ["description", "inclusion_criteria", "exclusion_criteria"]


class WithRecallTarget(forms.ModelForm):
    recall_target = forms.DecimalField(
        label="Recall target (%)",
        initial=round(100 * DEFAULT_RECALL_TARGET),
        required=False,
        min_value=round(100 * MIN_RECALL_TARGET),
        max_value=100,
        decimal_places=1,
        help_text="The share of the relevant citations that you must find before you stop screening. "
        "Choose it before you start. 95 is usual.",
    )


def save_recall_target(lead: Membership, percent: Decimal | None) -> None:
    if percent is not None:
        set_recall_target(lead, float(percent / 100))


class ProtocolForm(EditForm, WithRecallTarget):
    class Meta:
        model = Project
        fields = [
            "name",
            *TEXTS,
            "registration",
            "reviewers_per_citation",
            "reviewers_per_full_text",
            "second_look",
            "recall_target",
            "blind",
            "blind_leads",
            "conflicts_resolved_by",
            "rechecks",
        ]
        widgets = dict.fromkeys(TEXTS, forms.Textarea({"rows": 9, "dir": "auto"})) | {
            "description": forms.Textarea({"rows": 2, "dir": "auto"})
        }


class ReasonForm(forms.ModelForm):
    class Meta:
        model = ExclusionReason
        fields = ["text"]
        labels = {"text": "Reason"}


class RewordForm(EditForm, ReasonForm):
    pass


@project_page(Role.LEAD)
def protocol(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project

    def stored() -> dict[str, Any]:
        return forms.model_to_dict(project) | {"recall_target": f"{100 * recall_target(project):g}"}

    def save(**fields: Any) -> None:
        save_recall_target(member, fields.pop("recall_target"))
        projects.change_settings(member, **fields)

    form = ProtocolForm(request, stored)
    if form.saved(locked(project), save):
        messages.success(request, "Saved.")
        return redirect("protocol", member.project_id)
    context = {
        "form": form,
        "settings": [field for field in form if field.name not in ["name", "registration", *TEXTS]],
        "reasons": project.reasons.filter(retired=False),
        "starter_reasons": reasons.STARTER_REASONS,
        "pico": PICO,
        "has_begun": project.decisions.exists(),
    }
    return TemplateResponse(request, "projects/protocol.html", context)


@project_page(Role.LEAD)
@require_POST
def edit_reason(request: HttpRequest, member: Membership, reason_id: int | None = None) -> HttpResponse:
    if reason_id is None:
        reasons.add_reason(member, **valid(ReasonForm(request.POST)))
    else:
        listed = member.project.reasons.filter(pk=reason_id, retired=False)
        reason = get_object_or_404(listed)
        if "remove" in request.POST:
            reasons.remove_reason(member, reason)
        else:
            position = max(0, reason.position - 1) if "up" in request.POST else None
            RewordForm(request, values_of(listed, "text")).save_or_refuse(
                locked(member.project), partial(reasons.change_reason, member, reason, position=position)
            )
    return redirect(reverse("protocol", args=[member.project_id]) + "#reasons")


@project_page(Role.LEAD)
@require_POST
def add_starter_reasons(request: HttpRequest, member: Membership) -> HttpResponse:
    reasons.add_starter_reasons(member)
    return redirect(reverse("protocol", args=[member.project_id]) + "#reasons")


@project_page(Role.LEAD)
def delete_project(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        projects.delete_project(member, request.POST.get("name", ""))
        messages.success(request, f"{member.project} has been deleted.")
        return redirect("home")
    votes = sum(stage.decisions.objects.votes().filter(project=member.project).count() for stage in STAGES)
    context = {"votes": votes, "pdfs": member.project.full_text_files.count()}
    return TemplateResponse(request, "team/delete.html", context)


urlpatterns = [
    path("projects/<int:project_id>/protocol/", protocol, name="protocol"),
    path("projects/<int:project_id>/protocol/reasons/", edit_reason, name="add_reason"),
    path(
        "projects/<int:project_id>/protocol/reasons/starter/", add_starter_reasons, name="add_starter_reasons"
    ),
    path("projects/<int:project_id>/protocol/reasons/<int:reason_id>/", edit_reason, name="edit_reason"),
    path("projects/<int:project_id>/protocol/delete/", delete_project, name="delete_project"),
]
