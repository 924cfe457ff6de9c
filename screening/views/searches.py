"""One search of the log: what is known of it, and its imports."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.importing import searches as actions
from screening.actions.locking import locked
from screening.models.projects import Membership, Project, Role
from screening.models.searches import Search, SearchKind
from screening.queries.importing.search_log import open_rounds
from screening.queries.updates.search_log import entries
from screening.views.base import project_page, refusal_shown_on
from screening.views.editing import EditForm, values_of

SUGGESTIONS = {
    "sources": [
        *("PubMed", "MEDLINE", "Embase", "CENTRAL", "CINAHL", "PsycInfo", "Scopus", "Web of Science"),
        *("ClinicalTrials.gov", "WHO ICTRP"),
    ],
    "platforms": ["Ovid", "EBSCOhost", "ProQuest", "PubMed", "Embase.com", "Cochrane Library"],
}


def _field(name: str, **options: Any) -> Any:
    return Search._meta.get_field(name).formfield(**options)  # type: ignore[union-attr]


class SearchForm(forms.Form):
    source = _field("source", widget=forms.TextInput({"list": "sources"}))
    platform = _field("platform", widget=forms.TextInput({"list": "platforms"}))
    kind = forms.ChoiceField(
        choices=SearchKind.choices,
        help_text="PRISMA shows databases and registers separately from other sources.",
    )
    searched_on = _field("searched_on", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    strategy = _field("strategy", widget=forms.Textarea({"rows": 5}))
    translation = _field("translation", widget=forms.Textarea({"rows": 3}))
    duplicates_removed = _field(
        "duplicates_removed", initial=None, required=False, help_text="For example in EndNote."
    )
    removed_for_other_reasons = _field(
        "removed_for_other_reasons", initial=None, required=False, help_text="For example by language."
    )
    round: forms.Field = forms.ModelChoiceField(None, label="Version of the review", empty_label=None)

    def offer(self, project: Project, *, with_translation: bool) -> None:
        rounds = open_rounds(project).reverse()
        self.fields["round"].queryset = rounds  # type: ignore[attr-defined]
        if len(rounds) < 2:
            del self.fields["round"]
        if not with_translation:
            del self.fields["translation"]

    def clean_duplicates_removed(self) -> int:
        return self.cleaned_data["duplicates_removed"] or 0

    def clean_removed_for_other_reasons(self) -> int:
        return self.cleaned_data["removed_for_other_reasons"] or 0


class EditSearchForm(EditForm, SearchForm):
    pass


@project_page(Role.LEAD)
def new(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SearchForm(request.POST if request.method == "POST" else None)
    form.offer(member.project, with_translation=False)
    if form.is_valid():
        with refusal_shown_on(form):
            messages.success(request, f"Logged {actions.log_search(member, **form.cleaned_data)}.")
            return redirect("imports", member.project_id)
    return TemplateResponse(request, "imports/search.html", {"form": form, "suggestions": SUGGESTIONS})


@project_page(Role.LEAD)
def edit(request: HttpRequest, member: Membership, search_id: int) -> HttpResponse:
    project = member.project
    search = get_object_or_404(project.searches, pk=search_id)
    form = EditSearchForm(request, values_of(project.searches.filter(pk=search_id), *actions.EDITABLE))
    form.offer(project, with_translation=bool(search.translation) or "pubmed" in search.source.casefold())
    if form.saved(locked(project), partial(actions.edit_search, member, search)):
        messages.success(request, f"Saved {search}.")
        return redirect("imports", project.pk)
    if not (entry := next((each for each in entries(member) if each.search.pk == search_id), None)):
        raise Http404
    context = {"form": form, "entry": entry, "suggestions": SUGGESTIONS}
    return TemplateResponse(request, "imports/search.html", context)


@project_page(Role.LEAD)
@require_POST
def remove(request: HttpRequest, member: Membership, search_id: int) -> HttpResponse:
    actions.remove_search(member, get_object_or_404(member.project.searches, pk=search_id))
    return redirect("imports", member.project_id)


_SEARCHES = "projects/<int:project_id>/imports/searches/"

urlpatterns = [
    path(f"{_SEARCHES}new/", new, name="log_search"),
    path(f"{_SEARCHES}<int:search_id>/", edit, name="logged_search"),
    path(f"{_SEARCHES}<int:search_id>/remove/", remove, name="remove_search"),
]
