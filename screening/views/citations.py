"""The citations list, and what can be done to many citations from it."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.citations import bulk_changes
from screening.actions.citations.search import catch_up
from screening.errors import Refused
from screening.models.bulk import BulkChange, BulkKind
from screening.models.decisions import LABEL_CHOICES
from screening.models.projects import Membership
from screening.queries.citations import citation_filter
from screening.queries.citations.facets import Counted, facets
from screening.queries.citations.listing import Listing, sorts_for
from screening.queries.citations.notes import visible_tags
from screening.queries.citations.search import indexed_count
from screening.queries.columns import ids_of
from screening.queries.full_text.work import worked_on
from screening.rules.consensus import Label
from screening.rules.search.parsing import parse
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.templatetags.site import with_filter
from screening.views.base import go_back, project_page, valid
from screening.views.stages import PAGES, of_full_texts, stage_context

PAGE_SIZE = 50
UNDO_OFFERED_FOR = timedelta(hours=1)
# What to call a filter that no facet shows.
OTHER_FILTERS = {
    "q": "Search: {}",
    "mine": "Decided by you",
    "year_from": "From {}",
    "year_to": "To {}",
    "id": "Selected citations",
}


class BulkForm(forms.Form):
    action = forms.ChoiceField(choices=BulkKind.choices)
    expected = forms.IntegerField(required=False)
    tag = forms.CharField(required=False)
    private = forms.BooleanField(required=False)
    assignee = forms.IntegerField(required=False)
    due = forms.DateField(required=False)
    label = forms.ChoiceField(choices=LABEL_CHOICES, required=False)
    reason = forms.IntegerField(required=False)


@project_page()
def citations(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    if (tidy := without_blanks(request.GET)) != request.GET:
        return redirect(f"{request.path}?{tidy.urlencode()}")
    change, with_work = last_change(ABSTRACTS, member), worked_on(member, most=True).values("pk")
    context: dict[str, Any] = stage_context(ABSTRACTS) | {
        "sees_others": access.sees_others(member),
        "with_abstracts": "abstracts" in request.GET,
        "sorts": sorts_for(member),
        "indexed": indexed_count(project) if catch_up(project) else None,
        "last_change": change,
        "tags": visible_tags(member),
        "reasons": project.reasons.filter(retired=False),
        "colleagues": project.members.able().select_related("user").order_by("pk"),
    }
    if change and change.label == Label.RELEVANT:
        votes = member.decisions.votes().filter(citation__in=with_work).values_list("pk", flat=True)
        context["undo_reverses"] = len(set(votes).intersection(bulk_changes.votes_of(member, change)))
    try:
        listing = Listing(member, request.GET, partial=True)
    except Refused as refusal:
        return TemplateResponse(request, "citations/list.html", context | {"problem": refusal}, status=400)
    context["page"] = Paginator(listing, PAGE_SIZE).get_page(request.GET.get("page"))  # type: ignore[arg-type]
    context["worked_on"] = set(listing.among(ids_of(with_work)))
    context["hints"] = parse(request.GET["q"]).hints if "q" in request.GET else []
    counted = facets(member, request.GET, listing.ids)
    return TemplateResponse(request, "citations/list.html", context | _filters(request.GET, counted))


def _filters(parameters: QueryDict, counted: list[Counted]) -> dict[str, Any]:
    """The facets, the filters that are set with a link that removes each, and what a new search keeps."""
    wordings = {
        each.facet.name: f"{each.facet.title}: {option.wording}"
        for each in counted
        for option in each.options
        if option.is_chosen
    }
    typed = {"q", "sort", "page"}
    if any(each.facet.name == "decade" for each in counted):
        typed |= {"year_from", "year_to"}
    return {
        "facets": counted,
        "chosen": [
            (
                wordings.get(name) or OTHER_FILTERS.get(name, "Another filter").format(value),
                with_filter(parameters, name),
            )
            for name, value in citation_filter.chosen(parameters).items()
            if name in parameters
        ],
        "has_years": "year_from" in parameters or "year_to" in parameters,
        "kept": [
            (name, value) for name, values in parameters.lists() if name not in typed for value in values
        ],
    }


def last_change(stage: Stage, member: Membership) -> BulkChange | None:
    """The one whose undo the stage's list offers."""
    recent = BulkChange.objects.filter(
        member=member,
        of_full_texts=stage is FULL_TEXTS,
        changed__gt=0,
        created_at__gt=timezone.now() - UNDO_OFFERED_FOR,
    )
    return recent.defer("arrays").select_related("tag", "assignee__user").order_by("pk").last()


def without_blanks(parameters: QueryDict) -> QueryDict:
    """A form sends every control, and a URL that people share should hold only those that are set."""
    tidy = QueryDict(mutable=True)
    for name, values in parameters.lists():
        if kept := [value for value in values if value.strip()]:
            tidy.setlist(name, kept)
    return tidy


@project_page()
@require_POST
def bulk(request: HttpRequest, member: Membership, stage: Stage = ABSTRACTS) -> HttpResponseBase:
    """The list's own parameters come in the URL, and the ticked rows in the body."""
    everything = "everything" in request.POST
    filters = request.GET.copy() if everything else QueryDict(mutable=True)
    if not everything:
        if "id" not in request.POST:
            raise Refused(f"Select some {stage.noun}s first.")
        filters.setlist("id", request.POST.getlist("id"))
        if "queue" in request.GET:  # whom an assignment is to relieve
            filters["queue"] = request.GET["queue"]
    if stage is ABSTRACTS and request.POST.get("action") == "export":
        for name in ("page", "sort"):
            filters.pop(name, None)
        return redirect(f"{reverse('export', args=[member.project_id])}?{filters.urlencode()}")
    wanted = valid(BulkForm(request.POST))
    if stage is FULL_TEXTS and wanted["action"] == BulkKind.DECIDE:
        raise Refused("Full texts are decided one at a time.")
    if not everything:
        del wanted["expected"]
    if wanted["label"] != "irrelevant":
        del wanted["reason"]
    change = bulk_changes.apply(member, filters, stage=stage, **wanted)
    if not change.changed:
        why = f"they need no more votes, or {change.assignee} has voted on them or has them already"
        messages.warning(
            request, f"Nothing was changed: {why if change.assignee else 'they are like that already'}."
        )
    return redirect(f"{reverse(PAGES[stage].listing, args=[member.project_id])}?{request.GET.urlencode()}")


@project_page()
@require_POST
def undo(request: HttpRequest, member: Membership, change_id: int) -> HttpResponseBase:
    if not (change := BulkChange.objects.filter(member=member, pk=change_id).first()):
        raise Refused("That change has been undone already.")
    count = bulk_changes.undo(member, change)
    left = (
        f" {change.changed - count:,} had been changed again, and were left as they are."
        if count < change.changed
        else ""
    )
    noun = (FULL_TEXTS if change.of_full_texts else ABSTRACTS).noun
    messages.success(request, f"Undone for {count:,} {noun}{pluralize(count)}.{left}")
    return go_back(request, member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/citations/", citations, name="citations"),
    path("projects/<int:project_id>/citations/bulk/", bulk, name="bulk_change"),
    path("projects/<int:project_id>/full-texts/bulk/", of_full_texts(bulk), name="change_full_texts"),
    path("projects/<int:project_id>/citations/bulk/<int:change_id>/undo/", undo, name="undo_bulk_change"),
]
