from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from screening.actions.locking import locked
from screening.actions.ranking.options import choose, retry_semantic
from screening.models.projects import Membership, Role
from screening.queries.ranking.options import OFFERED, choices
from screening.queries.ranking.semantic import semantic_state
from screening.queries.ranking.state import ranking_state
from screening.views.base import project_page
from screening.views.editing import EditForm


def _offered(name: str, label: str) -> forms.ChoiceField:
    explained = [
        (value, format_html('<span>{} <span class="muted small">{}</span></span>', *wording))
        for value, wording in OFFERED[name].items()
    ]
    return forms.ChoiceField(label=label, choices=explained, widget=forms.RadioSelect)


class ChoicesForm(EditForm, forms.Form):
    ordering = _offered("ordering", "Which citations come first")
    form = _offered("form", "How labelled terms constrain the SVM")
    solver = _offered("solver", "Solver")
    combination = _offered("combination", "How probabilities are combined")


@project_page(Role.LEAD)
def ranking(request: HttpRequest, lead: Membership) -> HttpResponse:
    form = ChoicesForm(request, partial(choices, lead.project))
    if form.saved(locked(lead.project), partial(choose, lead)):
        messages.success(request, "Saved. Every decision so far still counts.")
        return redirect("ranking", lead.project_id)
    context = {"form": form, "ranking": ranking_state(lead), "semantic": semantic_state(lead.project)}
    return TemplateResponse(request, "ranking/ranking.html", context)


@project_page(Role.LEAD)
@require_POST
def semantic(request: HttpRequest, lead: Membership) -> HttpResponse:
    if "retry" in request.POST:
        retry_semantic(lead)
    else:
        choose(lead, semantic="on" in request.POST)
    return redirect("ranking", lead.project_id)


urlpatterns = [
    path("projects/<int:project_id>/ranking/", ranking, name="ranking"),
    path("projects/<int:project_id>/ranking/semantic/", semantic, name="semantic_view"),
]
