"""Dropping many PDFs. The page uploads through the API, a few files at a time."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.full_text import dropped_pdfs
from screening.models.full_texts import sought
from screening.models.pdf_drops import DroppedState
from screening.models.projects import Membership
from screening.pdfs import limits
from screening.queries.full_text import drops
from screening.views.base import go_back, project_page, valid

FILES_A_PAGE = 25
LISTS = {"doubtful": "To check", "attached": "Attached", "refused": "Refused", "discarded": "Discarded"}
ATTACHING = ("attach", "replace", "supplement")


class AnswerForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in (*ATTACHING, "discard", "undo")])
    citation = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


@project_page()
def full_text_pdfs(request: HttpRequest, member: Membership) -> HttpResponseBase:
    project = member.project
    counts = drops.counts(project)
    shown = request.GET.get("show", "")
    shown = shown if shown in LISTS else next((name for name in LISTS if counts[name]), "")
    rows: Any = drops.listed(project).filter(state=shown)
    if shown == "refused":
        rows = project.refused_files.order_by("-drop", "path")
    page = Paginator(rows, FILES_A_PAGE).get_page(request.GET.get("page"))
    latest = project.pdf_drops.filter(user=member.user).defer("links").last()
    context = {
        "lists": [(name, wording, counts[name]) for name, wording in LISTS.items()],
        "shown": shown,
        "page": page,
        "suggestions": drops.suggestions(project, page) if shown == DroppedState.DOUBTFUL else {},
        "waiting": counts[DroppedState.WAITING],
        "latest": latest,
        "outcome": latest and drops.counts(project, latest),
        "sought": project.full_texts.filter(sought(project)).count(),
        "supplied": project.full_texts.filter(sought(project), article__isnull=False).count(),
        "limits": limits,
    }
    return TemplateResponse(request, "full_texts/drops/pdfs.html", context)


@project_page()
def dropped_pdf(request: HttpRequest, member: Membership, dropped_id: int) -> HttpResponseBase:
    project = member.project
    dropped = get_object_or_404(drops.listed(project), pk=dropped_id)
    if request.method != "POST":
        text = request.GET.get("q", "").strip()
        found = drops.search(project, text) if text else drops.suggestions(project, [dropped])[dropped.pk]
        context = {"dropped": dropped, "text": text, "choices": found, "most": drops.MAX_FOUND}
        return TemplateResponse(request, "full_texts/drops/find.html", context)
    answer = valid(AnswerForm(request.POST))
    if (action := answer["action"]) in ATTACHING:
        options = {"supplement": action == "supplement", "replace": action == "replace"}
        dropped_pdfs.confirm(member, dropped, answer["citation"] or 0, **options)
        messages.success(request, f"Attached “{dropped}”.")
    elif action == "discard":
        dropped_pdfs.discard(member, dropped)
        messages.success(request, f"Discarded “{dropped}”.")
    else:
        dropped_pdfs.ask_again(member, dropped)
        messages.success(request, f"“{dropped}” is back among the PDFs to check.")
    return redirect("full_text_pdfs", project.pk) if "found" in request.POST else go_back(request, project.pk)


@project_page()
@require_POST
def clear(request: HttpRequest, member: Membership) -> HttpResponseBase:
    if "discarded" in request.POST:
        dropped_pdfs.clear_discarded(member)
    else:
        dropped_pdfs.clear_refused(member)
    return redirect("full_text_pdfs", member.project_id)


_PDFS = "projects/<int:project_id>/full-texts/pdfs/"
urlpatterns = [
    path(_PDFS, full_text_pdfs, name="full_text_pdfs"),
    path(f"{_PDFS}clear/", clear, name="clear_dropped_files"),
    path(f"{_PDFS}<int:dropped_id>/", dropped_pdf, name="dropped_pdf"),
]
