"""The page of one full text."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.full_text.seeking import set_state
from screening.models.full_texts import MAX_PASSAGE_LENGTH, FullTextState, sought
from screening.models.projects import Membership
from screening.queries.citations.full_text_listing import rows
from screening.stages import FULL_TEXTS
from screening.views.base import project_page, valid
from screening.views.own_work import decide, rule, work_context
from screening.views.stages import of_full_texts


class StateForm(forms.Form):
    state = forms.ChoiceField(choices=FullTextState.choices)


@project_page()
def full_text(request: HttpRequest, member: Membership, full_text_id: int) -> HttpResponse:
    shown = access.full_text(member, full_text_id)
    context = work_context(FULL_TEXTS, member, shown.citation) | {
        "full_text": shown,
        "row": rows(member, [shown])[0],
        "is_sought": member.project.full_texts.filter(sought(), pk=shown.pk).exists(),
        "states": FullTextState.choices,
        "max_passage_length": MAX_PASSAGE_LENGTH,
    }
    return TemplateResponse(request, "full_texts/full_text.html", context)


@project_page()
@require_POST
def change_state(request: HttpRequest, member: Membership, full_text_id: int) -> HttpResponse:
    set_state(member, access.full_text(member, full_text_id).citation, **valid(StateForm(request.POST)))
    return redirect("full_text", member.project_id, full_text_id)


_PAGE = "projects/<int:project_id>/full-texts/<int:full_text_id>/"
urlpatterns = [
    path(_PAGE, full_text, name="full_text"),
    path(f"{_PAGE}decide/", of_full_texts(decide), name="decide_full_text"),
    path(f"{_PAGE}rule/", of_full_texts(rule), name="rule_on_full_text"),
    path(f"{_PAGE}state/", change_state, name="set_full_text_state"),
]
