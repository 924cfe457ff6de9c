from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.terms import label_term, remove_term
from screening.models.projects import Membership
from screening.models.terms import LONGEST_TERM, Level
from screening.views.base import project_page


class TermForm(forms.Form):
    text = forms.CharField(label="Word or phrase", max_length=LONGEST_TERM)
    level = forms.TypedChoiceField(choices=Level.choices, coerce=int, initial=Level.RELEVANT)


@project_page()
def terms(request: HttpRequest, member: Membership) -> HttpResponse:
    form = TermForm(request.POST or None)
    if form.is_valid():
        label_term(member, **form.cleaned_data)
        return redirect("terms", member.project_id)
    return TemplateResponse(request, "terms/terms.html", {"form": form, "terms": member.project.terms.all()})


@project_page()
@require_POST
def remove(request: HttpRequest, member: Membership, term_id: int) -> HttpResponse:
    remove_term(member, get_object_or_404(member.project.terms, pk=term_id))
    return redirect("terms", member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/terms/", terms, name="terms"),
    path("projects/<int:project_id>/terms/<int:term_id>/remove/", remove, name="remove_term"),
]
