from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path

from learning.optional import why_missing
from screening.actions.deciding.reasons import add_starter_reasons
from screening.actions.ranking.options import choose
from screening.actions.team.projects import create_project
from screening.models.projects import Membership, Project
from screening.queries.finishing.stopping import recall_target
from screening.queries.ranking.state import ranking_state
from screening.queries.team.checklist import checklist
from screening.queries.team.next_action import next_action
from screening.queries.team.pipeline import Pipeline
from screening.views.base import SignedInRequest, project_page
from screening.views.protocol import WithRecallTarget, save_recall_target


class NewProjectForm(WithRecallTarget):
    semantic = forms.BooleanField(
        label="Rank by meaning too",
        required=False,
        help_text="Usually finds the relevant citations a little sooner. Winnow downloads a small embedding "
        "model once, and reads about 1,000 citations a minute while you screen. None leaves this server.",
    )

    class Meta:
        model = Project
        fields = [
            "name",
            "description",
            "reviewers_per_citation",
            "reviewers_per_full_text",
            "second_look",
            "recall_target",
            "blind_leads",
        ]
        widgets = {"description": forms.Textarea({"rows": 2}), "name": forms.TextInput({"autofocus": True})}


@login_required
def new_project(request: SignedInRequest) -> HttpResponse:
    form = NewProjectForm(request.POST or None, initial={"blind_leads": True})
    if why_missing("onnxruntime"):
        del form.fields["semantic"]
    if form.is_valid():
        target, semantic = form.cleaned_data.pop("recall_target"), form.cleaned_data.pop("semantic", False)
        with transaction.atomic():
            lead = create_project(request.user, **form.cleaned_data)
            save_recall_target(lead, target)
            add_starter_reasons(lead)
            choose(lead, semantic=semantic)
        return redirect("imports", lead.project_id)
    return TemplateResponse(request, "projects/new.html", {"form": form})


@project_page()
def overview(request: HttpRequest, member: Membership) -> HttpResponse:
    pipeline = Pipeline(member)
    action = next_action(pipeline)
    context = {
        "pipeline": pipeline,
        "action": action,
        "to_do": pipeline.to_do,
        "also_waiting": [each for each in pipeline.to_do if each != action.to_do],
        "checklist": [] if pipeline.abstracts_are_done else checklist(member),
        "ranking": ranking_state(member) if pipeline.abstracts.remaining else None,
        "recall_target": recall_target(member.project),
    }
    return TemplateResponse(request, "projects/overview.html", context)


urlpatterns = [
    path("projects/new/", new_project, name="new_project"),
    path("projects/<int:project_id>/", overview, name="project"),
]
