from collections import Counter

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.lookups import key_papers as actions
from screening.models.lookups import LookupKind
from screening.models.projects import Membership, Role
from screening.queries.lookups import key_papers as queries
from screening.queries.lookups.wanted import latest
from screening.views.base import project_page, refusal_shown_on

PROBLEMS_SHOWN = 10


class KeyPapersForm(forms.Form):
    text = forms.CharField(
        label="Papers, one on each line",
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
        help_text="Give a DOI or PMID where you can. A title or a whole reference works too.",
    )


@project_page(Role.LEAD)
def key_papers(request: HttpRequest, member: Membership) -> HttpResponseBase:
    project, form = member.project, KeyPapersForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_shown_on(form):
            problems = actions.add(member, form.cleaned_data["text"])
            for problem in problems[:PROBLEMS_SHOWN]:
                messages.warning(request, f"{problem} The other papers were listed.")
            if more := problems[PROBLEMS_SHOWN:]:
                messages.warning(request, f"{len(more):,} more lines were not understood.")
            return redirect("key_papers", project.pk)
    found = queries.checked(member)
    context = {
        "form": form,
        "papers": sorted(found, key=lambda each: each.outcome == queries.FOUND),
        "counts": dict(Counter(each.outcome for each in found)),
        "to_vote_on": len(queries.to_vote_on(member, found)),
        "to_add": len(queries.missed_identifiers(member, found)),
        "to_look_up": queries.to_look_up(project).count(),
        "lookup": latest(project, LookupKind.KEY_PAPERS),
    }
    return TemplateResponse(request, "lookups/key_papers.html", context)


@project_page(Role.LEAD)
@require_POST
def use_key_papers(request: HttpRequest, member: Membership) -> HttpResponseBase:
    if "vote" in request.POST:
        actions.start_ranking(member)
        return redirect("citations", member.project_id)  # which says what was done, and can undo it
    if "add" in request.POST:
        actions.add_missed(member)
        return redirect("add_by_hand", member.project_id)
    actions.look_up(member)
    return redirect("key_papers", member.project_id)


@project_page(Role.LEAD)
@require_POST
def remove_key_paper(request: HttpRequest, member: Membership, key_paper_id: int) -> HttpResponseBase:
    paper = get_object_or_404(member.project.key_papers, pk=key_paper_id)
    actions.remove(member, paper)
    messages.success(request, f"Removed “{paper.text[:200]}”.")
    return redirect("key_papers", member.project_id)


_PAGE = "projects/<int:project_id>/key-papers/"
urlpatterns = [
    path(_PAGE, key_papers, name="key_papers"),
    path(f"{_PAGE}use/", use_key_papers, name="use_key_papers"),
    path(f"{_PAGE}<int:key_paper_id>/remove/", remove_key_paper, name="remove_key_paper"),
]
