"""The pages that add what the searches missed and check for retractions, and a look-up's buttons."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.citations.editing import MAX_ABSTRACT_LENGTH, MAX_FIELD_LENGTH
from screening.actions.lookups import adding, records, running
from screening.errors import Refused
from screening.models.lookups import LookupKind
from screening.models.projects import Membership, Role
from screening.models.searches import MAX_SOURCE_LENGTH, SearchKind
from screening.queries.lookups.retractions import retracted
from screening.queries.lookups.seeds import seeds
from screening.queries.lookups.wanted import count_to_check, latest
from screening.views.base import go_back, project_page, refusal_shown_on
from screening.views.corrections import ReferenceForm

PAGE_SIZE = 25
_ACTS = {
    "resume": running.resume,
    "cancel": running.cancel,
    "import": running.import_found,
    "discard": running.discard,
}


class SourceForm(forms.Form):
    kind = forms.ChoiceField(
        label="How did you find it?",
        initial=SearchKind.OTHER,
        choices=[
            (SearchKind.OTHER, "In another way"),
            (SearchKind.CITATION_SEARCHING, "In a reference list"),
            (SearchKind.WEBSITE, "On a website"),
            (SearchKind.ORGANISATION, "From an organisation"),
            (SearchKind.DATABASE, "In a database"),
            (SearchKind.REGISTER, "In a trial register"),
        ],
    )
    source = forms.CharField(
        label="Name of the source",
        required=False,
        max_length=MAX_SOURCE_LENGTH,
        help_text="Such as “Contact with experts”. Your report lists it.",
    )


class IdentifiersForm(SourceForm):
    text = forms.CharField(
        label="DOIs or PMIDs",
        widget=forms.Textarea({"rows": 6}),
        help_text="One on each line. Links and whole references work too, if they hold a DOI or PMID.",
    )
    field_order = ["text"]


class TypedForm(ReferenceForm, SourceForm):
    type = forms.ChoiceField(choices=[(name, name.capitalize()) for name in adding.TYPES])
    volume = forms.CharField(required=False, max_length=100)
    issue = forms.CharField(required=False, max_length=100)
    pages = forms.CharField(required=False, max_length=100)
    url = forms.URLField(label="Link", required=False, max_length=MAX_FIELD_LENGTH, assume_scheme="https")
    abstract = forms.CharField(
        required=False, max_length=MAX_ABSTRACT_LENGTH, widget=forms.Textarea({"rows": 5, "dir": "auto"})
    )
    field_order = [
        "title",
        "authors",
        "type",
        "journal",
        "year",
        "volume",
        "issue",
        "pages",
        "doi",
        "pmid",
        "url",
        "abstract",
    ]


@project_page(Role.LEAD)
def add_by_hand(request: HttpRequest, member: Membership) -> HttpResponseBase:
    pasted = IdentifiersForm(request.POST if "pasted-text" in request.POST else None, prefix="pasted")
    typed = TypedForm(request.POST if "typed-title" in request.POST else None, prefix="typed")
    if pasted.is_valid():
        with refusal_shown_on(pasted):
            adding.add_identifiers(member, **pasted.cleaned_data)
            return redirect("add_by_hand", member.project_id)
    if typed.is_valid():
        with refusal_shown_on(typed):
            import_ = adding.add_reference(member, **typed.cleaned_data)
            return redirect("import", member.project_id, import_.pk)
    context = {"pasted": pasted, "typed": typed, "lookup": latest(member.project, LookupKind.IDENTIFIERS)}
    return TemplateResponse(request, "lookups/add_by_hand.html", context)


@project_page(Role.LEAD)
def citation_search(request: HttpRequest, member: Membership) -> HttpResponseBase:
    if request.method == "POST":
        adding.search_citations(
            member, **{name: name in request.POST for name in ("references", "citing", "again")}
        )
        return redirect("citation_search", member.project_id)
    lookup = latest(member.project, LookupKind.CITATION_SEARCH)
    context: dict[str, Any] = {"lookup": lookup}
    if lookup and lookup.awaits_import:
        new = lookup.records.filter(is_held=False).order_by("pk")
        context["page"] = Paginator(new, PAGE_SIZE).get_page(request.GET.get("page"))
    elif not lookup or not lookup.is_under_way:
        context["seeds"] = seeds(member)
    return TemplateResponse(request, "lookups/citation_search.html", context)


@project_page(Role.LEAD)
def retractions(request: HttpRequest, member: Membership) -> HttpResponseBase:
    project = member.project
    if request.method == "POST":
        records.check_retractions(member, everything="everything" in request.POST)
        return redirect("retractions", project.pk)
    lookup = latest(project, LookupKind.RETRACTIONS)
    context: dict[str, Any] = {"lookup": lookup}
    if not lookup or not lookup.is_under_way:
        context |= {
            "page": Paginator(retracted(member), PAGE_SIZE).get_page(request.GET.get("page")),
            "relevant": count_to_check(project, everything=False),
            "everything": count_to_check(project, everything=True),
        }
    return TemplateResponse(request, "lookups/retractions.html", context)


@project_page(Role.LEAD)
@require_POST
def change_lookup(request: HttpRequest, member: Membership, lookup_id: int) -> HttpResponseBase:
    lookup = get_object_or_404(member.project.lookups, pk=lookup_id)
    if not (act := _ACTS.get(request.POST.get("act", ""))):
        raise Refused("Choose what to do with this look-up.")
    act(member, lookup)
    if act is running.discard:
        messages.success(request, "Discarded. Nothing was imported.")
    return go_back(request, member.project_id)


_PROJECT = "projects/<int:project_id>"
urlpatterns = [
    path(f"{_PROJECT}/imports/by-hand/", add_by_hand, name="add_by_hand"),
    path(f"{_PROJECT}/citation-search/", citation_search, name="citation_search"),
    path(f"{_PROJECT}/retractions/", retractions, name="retractions"),
    path(f"{_PROJECT}/lookups/<int:lookup_id>/", change_lookup, name="change_lookup"),
]
