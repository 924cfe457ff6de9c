"""The list of full texts."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path

from screening import access
from screening.actions.citations.search import catch_up
from screening.errors import Refused
from screening.models.projects import Membership
from screening.queries.citations.full_text_listing import (
    MINE_CHOICES,
    PDF_CHOICES,
    STATUS_CHOICES,
    FullTextListing,
)
from screening.queries.citations.notes import visible_tags
from screening.queries.team.progress import retrieval
from screening.rules.full_text_words import SET_ASIDE
from screening.stages import FULL_TEXTS
from screening.views.base import project_page
from screening.views.citations import PAGE_SIZE, last_change, without_blanks
from screening.views.stages import stage_context


class FilterForm(forms.Form):
    """Only draws the controls. The listing checks what they send."""

    def __init__(self, member: Membership, listing: FullTextListing) -> None:
        super().__init__(initial=listing.given)
        project, sees_others = member.project, access.sees_others(member)
        people = project.members.active().select_related("user").order_by("pk") if member.is_lead else []
        counted: dict[str, tuple[str, Any]] = {
            "status": ("Status", [each for each in STATUS_CHOICES if sees_others or each[0] in SET_ASIDE]),
            "mine": ("My decision", MINE_CHOICES),
            "reason": (
                "Excluded for" if sees_others else "I excluded for",
                list(project.reasons.values_list("pk", "text")),
            ),
            "pdf": ("PDF", PDF_CHOICES),
            "queue": ("In the queue of", [(each.pk, str(each)) for each in people]),
        }
        for name, (label, choices) in counted.items():
            counts = listing.counts(name)
            self._offer(
                name, label, [(value, f"{wording} ({counts[value]:,})") for value, wording in choices]
            )
        self._offer("tag", "Tag", [(tag.pk, tag.wording) for tag in visible_tags(member)])

    def _offer(self, name: str, label: str, choices: list[tuple[Any, str]]) -> None:
        if choices:
            self.fields[name] = forms.ChoiceField(
                label=label, choices=[("", "All"), *choices], required=False
            )


@project_page()
def full_texts(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    if (tidy := without_blanks(request.GET)) != request.GET:
        return redirect(f"{request.path}?{tidy.urlencode()}")
    context: dict[str, Any] = stage_context(FULL_TEXTS) | {
        "retrieval": retrieval(project),
        "catching_up": "q" in request.GET and catch_up(project),
        "last_change": last_change(FULL_TEXTS, member),
        "tags": visible_tags(member),
        "colleagues": project.members.able().select_related("user").order_by("pk"),
    }
    try:
        listing = FullTextListing(member, request.GET, partial=True)
    except Refused as refusal:
        context |= {"problem": refusal, "filters": FilterForm(member, FullTextListing(member, {}))}
        return TemplateResponse(request, "full_texts/list.html", context, status=400)
    context["filters"] = FilterForm(member, listing)
    context["page"] = Paginator(listing, PAGE_SIZE).get_page(request.GET.get("page"))  # type: ignore[arg-type]
    return TemplateResponse(request, "full_texts/list.html", context)


urlpatterns = [path("projects/<int:project_id>/full-texts/", full_texts, name="full_texts")]
