"""The page of one citation."""

from typing import Any
from uuid import uuid4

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
from screening.actions.deciding.outbox import vote_as_seen
from screening.actions.duplicates import by_hand
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import LABEL_CHOICES
from screening.models.imports import ImportState
from screening.models.notes import MAX_NOTE_LENGTH, NoteKind
from screening.models.projects import Membership, Role
from screening.queries.citations import notes
from screening.queries.citations.history import history
from screening.queries.citations.listing import row
from screening.queries.citations.lookalikes import first_search, lookalikes
from screening.queries.citations.sources import source_names
from screening.queries.deciding.own_votes import earlier_votes, own_votes
from screening.queries.duplicates.clusters import clusters
from screening.queries.ranking.explanations import why_ranked
from screening.queries.ranking.terms import learning_terms
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS
from screening.views.base import project_page, valid
from screening.views.editing import EditForm
from screening.views.rulings import rule_as_seen, standing_ruling
from screening.views.screen.owner import owner_key
from screening.views.tags import TagForm


class VerdictForm(forms.Form):
    """A vote or a ruling. Without a label it is taken back."""

    label = forms.ChoiceField(choices=LABEL_CHOICES, required=False)
    reason = forms.IntegerField(required=False)
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)


class AbstractForm(EditForm, forms.Form):
    abstract = forms.CharField(
        max_length=MAX_ABSTRACT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 14, "dir": "auto"}),
        help_text="The whole team will see it. Leave it empty to bring back the one that was imported.",
    )


class DuplicateForm(forms.Form):
    of = forms.IntegerField(label="The citation that stays")


@project_page()
def citation(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    shown = access.citation(member, citation_id)
    own_notes = notes.own_notes(member, [shown.pk])[shown.pk]
    others_notes = notes.visible_notes(member).filter(citation=shown).exclude(member=member)
    context = {
        "citation": shown,
        "row": row(member, shown),
        "in_pool": shown.duplicate_of_id is None and shown.batch.state == ImportState.DONE,
        "terms": learning_terms(member.project),
        "labels": LABEL_CHOICES,
        "reasons": member.project.reasons.all(),
        "ruling": standing_ruling(shown) if member.is_lead else None,
        "earlier_votes": earlier_votes(ABSTRACTS, member, [shown.pk])[shown.pk],
        "owner": owner_key(member),
        "own_tags": notes.tags_on(member, [shown.pk], own=True)[shown.pk],
        "tags": notes.visible_tags(member),
        "own_notes": [(kind, name, own_notes.get(kind, "")) for kind, name in NoteKind.choices],
        "max_note_length": MAX_NOTE_LENGTH,
        "others_notes": others_notes.select_related("member__user").order_by("member", "pk"),
        "sources": source_names(member, undone=True),
        "history": history(member, shown),
        "copies": []
        if shown.duplicate_of_id
        else [c for cluster in clusters([shown.pk]) for c in cluster[1:]],
        "why": why_ranked(member, shown) if member.is_lead else None,
    }
    return TemplateResponse(
        request, "citations/citation.html", context | _search_for_copies(request, member, shown)
    )


def _search_for_copies(request: HttpRequest, member: Membership, shown: Citation) -> dict[str, Any]:
    if "like" not in request.GET:
        return {"like": first_search(shown)}
    context: dict[str, Any] = {"like": request.GET["like"], "searched": True}
    try:
        return context | {"lookalikes": lookalikes(member, shown, request.GET["like"])}
    except Refused as refusal:
        return context | {"problem": refusal}


def _verdict(request: HttpRequest, member: Membership) -> dict[str, Any]:
    verdict = valid(VerdictForm(request.POST))
    reason = verdict["reason"] if verdict["label"] == Label.IRRELEVANT else None
    return verdict | {"reason": member.project.reasons.filter(pk=reason).first() if reason else None}


@project_page()
@require_POST
def decide(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    shown, verdict = access.citation(member, citation_id), _verdict(request, member)
    standing = own_votes(ABSTRACTS, member, [shown.pk]).get(shown.pk)
    if standing and standing.label == verdict["label"]:
        verdict["note"] = standing.note  # it explains that label, and no other
    if not standing or (standing.label, standing.reason) != (verdict["label"], verdict["reason"]):
        seen = request.POST.get("seen", standing and standing.label) or None
        withdraw = "withdraw" in request.POST
        vote_as_seen(ABSTRACTS, member, shown, request_id=uuid4(), seen=seen, withdraw=withdraw, **verdict)
    return redirect("citation", member.project_id, citation_id)


@project_page(Role.LEAD)
@require_POST
def rule(request: HttpRequest, lead: Membership, citation_id: int) -> HttpResponse:
    rule_as_seen(request, lead, access.citation(lead, citation_id), **_verdict(request, lead))
    return redirect("citation", lead.project_id, citation_id)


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
    return redirect("citation", member.project_id, citation_id)


@project_page()
@require_POST
def duplicate(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    shown = access.citation(member, citation_id)
    if "unmerge" in request.POST:
        by_hand.unmerge(member, shown)
        messages.success(request, "This is a citation of its own again.")
        return redirect("citation", member.project_id, citation_id)
    kept = access.citation(member, valid(DuplicateForm(request.POST))["of"])
    if by_hand.mark_duplicate(member, shown, kept) and access.sees_others(member):
        messages.warning(request, "The two had different decisions. The more inclusive one stands.")
    messages.success(
        request, "Merged. This citation now stands for both, with their decisions, tags and notes."
    )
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
