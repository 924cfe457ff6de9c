"""The page of one citation."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.citations.editing import MAX_ABSTRACT_LENGTH, set_abstract
from screening.actions.citations.tags import set_tag
from screening.actions.duplicates import by_hand
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import DecisionKind
from screening.models.full_texts import sought
from screening.models.imports import ImportState
from screening.models.projects import Membership
from screening.queries.citations import full_text_listing
from screening.queries.citations.history import Happening
from screening.queries.citations.listing import Row, row
from screening.queries.citations.lookalikes import first_search, lookalikes
from screening.queries.citations.model_answers import answers_on, settling
from screening.queries.citations.sources import source_names
from screening.queries.duplicates.clusters import clusters
from screening.queries.full_text.work import worked_on
from screening.queries.lookups.seeds import ways_to
from screening.queries.ranking.explanations import why_ranked
from screening.rules.consensus import Status
from screening.stages import ABSTRACTS
from screening.views.base import project_page, valid
from screening.views.duplicates import MORE_INCLUSIVE
from screening.views.editing import EditForm
from screening.views.own_work import decide, rule, work_context
from screening.views.tags import TagForm


class AbstractForm(EditForm, forms.Form):
    abstract = forms.CharField(
        max_length=MAX_ABSTRACT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 14, "dir": "auto"}),
        help_text="The whole team will see it. Leave it empty to restore the imported abstract.",
    )


class DuplicateForm(forms.Form):
    of = forms.IntegerField(label="The citation that stays")


@project_page()
def citation(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    shown = access.citation(member, citation_id)
    copies = [] if shown.duplicate_of_id else [c for cluster in clusters([shown.pk]) for c in cluster[1:]]
    context: dict[str, Any] = work_context(ABSTRACTS, member, shown) | {
        "row": row(member, shown),
        "in_pool": shown.duplicate_of_id is None and shown.batch.state == ImportState.DONE,
        "sources": source_names(member, undone=True),
        "copies": copies,
        "ways": ways_to(member, shown),
        "why": why_ranked(member, shown) if member.is_lead else None,
        "has_full_text_work": worked_on(member).filter(pk=shown.pk).exists(),
        "answer": answers_on(member, [shown.pk]).get(shown.pk),
    }
    if context["answer"] and context["row"].status:
        context["model_voted"] = settling(member.project).filter(citation=shown).exists()
    context |= _story(member, context["row"], context["history"]) | _search_for_copies(request, member, shown)
    standing = [each for each in (shown, *copies) if each.batch.state == ImportState.DONE]
    context["found_in"] = list(dict.fromkeys(context["sources"][each.batch_id] for each in standing))
    return TemplateResponse(request, "citations/citation.html", context)


def _story(member: Membership, shown: Row, history: list[Happening]) -> dict[str, Any]:
    """The decisions that count in each stage. They come from the history, which respects blinding."""
    standing = [each for each in reversed(history) if each.current and each.label]
    if shown.status != Status.MACHINE_EXCLUDED:  # any vote outranks the machine
        standing = [each for each in standing if each.kind != DecisionKind.MACHINE]
    full_texts = member.project.full_texts.filter(sought(), pk=shown.citation.pk)
    found = list(full_texts) if shown.status or shown.vote else []
    return {
        "standing": {
            "abstract": [each for each in standing if not each.of_full_text],
            "full_text": [each for each in standing if each.of_full_text],
        },
        "full_text": full_text_listing.rows(member, found)[0] if found else None,
    }


def _search_for_copies(request: HttpRequest, member: Membership, shown: Citation) -> dict[str, Any]:
    if "like" not in request.GET:
        return {"like": first_search(shown)}
    context: dict[str, Any] = {"like": request.GET["like"], "searched": True}
    try:
        return context | {"lookalikes": lookalikes(member, shown, request.GET["like"])}
    except Refused as refusal:
        return context | {"problem": refusal}


@project_page()
def edit_abstract(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    shown = access.citation(member, citation_id)
    form = AbstractForm(request, lambda: {"abstract": access.citation(member, citation_id).abstract})
    if form.saved(locked(member.project), lambda abstract: set_abstract(member, shown, abstract)):
        return redirect("citation", member.project_id, citation_id)
    return TemplateResponse(request, "citations/abstract.html", {"form": form, "citation": shown})


@project_page()
@require_POST
def tag(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    shown = access.citation(member, citation_id)
    set_tag(member, shown, **valid(TagForm(request.POST)), on="remove" not in request.POST)
    return redirect(
        "full_text" if "of_full_text" in request.POST else "citation", member.project_id, citation_id
    )


@project_page()
@require_POST
def duplicate(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    shown = access.citation(member, citation_id)
    if "unmerge" in request.POST:
        by_hand.unmerge(member, shown)
        messages.success(request, "This is a separate citation again.")
        return redirect("citation", member.project_id, citation_id)
    kept = access.citation(member, valid(DuplicateForm(request.POST))["of"])
    if by_hand.mark_duplicate(member, shown, kept) and access.sees_others(member):
        messages.warning(request, MORE_INCLUSIVE)
    messages.success(request, "Merged. This citation now has the decisions, tags and notes of both.")
    return redirect("citation", member.project_id, kept.pk)


_PAGE = "projects/<int:project_id>/citations/<int:citation_id>/"
urlpatterns = [
    path(_PAGE, citation, name="citation"),
    path(f"{_PAGE}abstract/", edit_abstract, name="edit_abstract"),
    path(f"{_PAGE}decide/", decide, name="decide_citation"),
    path(f"{_PAGE}rule/", rule, name="rule_on_citation"),
    path(f"{_PAGE}tag/", tag, name="tag_citation"),
    path(f"{_PAGE}duplicate/", duplicate, name="mark_citation_duplicate"),
]
