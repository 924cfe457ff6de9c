from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.abstracts import second_looks as actions
from screening.actions.team.projects import change_settings
from screening.models.decisions import LABEL_CHOICES
from screening.models.projects import Membership, Role
from screening.queries.abstracts import second_looks
from screening.queries.deciding.own_votes import latest_votes
from screening.queries.ranking.terms import learning_terms
from screening.queries.team.progress import progress
from screening.stages import ABSTRACTS
from screening.views.base import project_page, valid


class ReadingForm(forms.Form):
    label = forms.ChoiceField(label="Decision", choices=LABEL_CHOICES)


@project_page(Role.LEAD)
def second_look(request: HttpRequest, member: Membership) -> HttpResponse:
    status = second_looks.second_look(member)
    if status.state == second_looks.State.LISTING:
        actions.hurry(member.project)
    context = {
        "status": status,
        "is_alone": not second_looks.has_colleague(member),
        "has_own": second_looks.for_oneself(member).exists(),
        "has_colleagues": second_looks.for_colleague(member).exists(),
        "unscreened": progress(member).remaining,
    }
    return TemplateResponse(request, "second_look/second_look.html", context)


@project_page()
def read_again(request: HttpRequest, member: Membership) -> HttpResponse:
    own = second_looks.for_oneself(member)
    first = own.select_related("citation").first()
    is_alone = not second_looks.has_colleague(member)
    is_waiting = not first and is_alone and second_looks.is_being_listed(member.project)
    if is_waiting:
        actions.hurry(member.project)
    latest = latest_votes(ABSTRACTS, member, 1) if "saved" in request.GET else []
    context = {
        "citation": first and first.citation,
        "due": first and second_looks.due(member.project) - second_looks.for_colleague(member).count(),
        "is_waiting": is_waiting,
        "last": next((vote for vote in latest if vote.is_own_second_look), None),
        "terms": learning_terms(member.project),
    }
    headers = {"Refresh": "2"} if is_waiting else {}
    return TemplateResponse(request, "second_look/read_again.html", context, headers=headers)


@project_page()
@require_POST
def save(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    citation = access.citation(member, citation_id)
    if "undo" in request.POST:
        actions.undo_reading(member, citation)
        return redirect("read_again", member.project_id)
    actions.read_again(member, citation, **valid(ReadingForm(request.POST)))
    return redirect(reverse("read_again", args=[member.project_id]) + "?saved")


@project_page(Role.LEAD)
@require_POST
def turn_on(request: HttpRequest, member: Membership) -> HttpResponse:
    change_settings(member, second_look=True)
    return redirect("second_look", member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/second-look/", second_look, name="second_look"),
    path("projects/<int:project_id>/second-look/turn-on/", turn_on, name="turn_on_second_look"),
    path("projects/<int:project_id>/second-look/read/", read_again, name="read_again"),
    path("projects/<int:project_id>/second-look/read/<int:citation_id>/", save, name="save_second_look"),
]
