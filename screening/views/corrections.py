"""Correcting a citation's reference."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.utils.html import format_html

from screening import access
from screening.actions.citations.editing import MAX_FIELD_LENGTH, correct
from screening.actions.locking import locked
from screening.formats.writers.cells import cell_value
from screening.models.citations import CORRECTABLE
from screening.models.projects import Membership
from screening.views.base import project_page
from screening.views.editing import EditForm


class ReferenceForm(forms.Form):
    title = forms.CharField(max_length=MAX_FIELD_LENGTH, widget=forms.Textarea({"rows": 2, "dir": "auto"}))
    authors = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
        help_text="With a semicolon between them, as in: Berg, Ada; Ito, Ken",
    )
    journal = forms.CharField(label="Journal or book", required=False, max_length=MAX_FIELD_LENGTH)
    year = forms.IntegerField(required=False)
    doi = forms.CharField(label="DOI", required=False, max_length=MAX_FIELD_LENGTH)
    pmid = forms.CharField(label="PMID", required=False, max_length=MAX_FIELD_LENGTH)


class CorrectionForm(EditForm, ReferenceForm):
    retracted = forms.BooleanField(label="This paper has been retracted", required=False)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["title"].required = bool(self.initial["title"])


@project_page()
def correct_citation(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    def stored() -> dict[str, Any]:
        citation = access.citation(member, citation_id)
        return {name: cell_value(getattr(citation, name)) for name in CORRECTABLE}

    shown, form = access.citation(member, citation_id), CorrectionForm(request, stored)
    if form.saved(locked(member.project), partial(correct, member, shown)):
        return redirect("citation", member.project_id, citation_id)
    for name in (CORRECTABLE.keys() & shown.as_imported.keys()) - {"retracted"}:
        imported = cell_value(shown.as_imported[name])
        form.fields[name].help_text = format_html("As imported: {}", imported or "nothing")
    return TemplateResponse(request, "citations/correct.html", {"form": form, "citation": shown})


urlpatterns = [
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/correct/",
        correct_citation,
        name="correct_citation",
    )
]
