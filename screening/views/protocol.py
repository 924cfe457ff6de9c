from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from screening.actions.deciding import reasons
from screening.actions.locking import locked
from screening.actions.team import projects
from screening.models.projects import ExclusionReason, Membership, Project, Role
from screening.stages import STAGES
from screening.views.base import project_page, valid
from screening.views.editing import EditForm, values_of

TEXTS = ["description", "inclusion_criteria", "exclusion_criteria"]


class ProtocolForm(EditForm, forms.ModelForm):
    class Meta:
        model = Project
        fields = [
            "name",
            *TEXTS,
            "reviewers_per_citation",
            "reviewers_per_full_text",
            "blind",
            "blind_leads",
            "rechecks",
        ]
        widgets = dict.fromkeys(TEXTS, forms.Textarea({"rows": 4}))


class ReasonForm(forms.ModelForm):
    class Meta:
        model = ExclusionReason
        fields = ["text"]
        labels = {"text": "Reason"}


class RewordForm(EditForm, ReasonForm):
    pass


@project_page(Role.LEAD)
def protocol(request: HttpRequest, member: Membership) -> HttpResponse:
    form = ProtocolForm(request, lambda: forms.model_to_dict(member.project))
    if form.saved(locked(member.project), partial(projects.change_settings, member)):
        messages.success(request, "Saved.")
        return redirect("protocol", member.project_id)
    context = {"form": form, "reasons": member.project.reasons.filter(retired=False)}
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
    path("projects/<int:project_id>/protocol/reasons/<int:reason_id>/", edit_reason, name="edit_reason"),
    path("projects/<int:project_id>/protocol/delete/", delete_project, name="delete_project"),
]
