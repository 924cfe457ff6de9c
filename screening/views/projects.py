from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path

from screening.actions.team.projects import create_project
from screening.models.projects import Membership, Project
from screening.queries.ranking.state import ranking_state
from screening.queries.team.checklist import checklist
from screening.queries.team.progress import awaiting, progress
from screening.views.base import SignedInRequest, project_page


class NewProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "description", "reviewers_per_citation"]
        widgets = {"description": forms.Textarea({"rows": 3}), "name": forms.TextInput({"autofocus": True})}


@login_required
def new_project(request: SignedInRequest) -> HttpResponse:
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        return redirect("imports", create_project(request.user, **form.cleaned_data).project_id)
    return TemplateResponse(request, "projects/new.html", {"form": form})


@project_page()
def overview(request: HttpRequest, member: Membership) -> HttpResponse:
    done = progress(member)
    context = {
        "progress": done,
        "awaiting": awaiting(member),
        "ranking": ranking_state(member),
        "checklist": checklist(member, done.screened),
    }
    return TemplateResponse(request, "projects/overview.html", context)


urlpatterns = [
    path("projects/new/", new_project, name="new_project"),
    path("projects/<int:project_id>/", overview, name="project"),
]
