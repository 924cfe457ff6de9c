"""Possible duplicates, one pair at a time, and the lists of what has been decided."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.duplicates import by_hand as actions
from screening.models.duplicates import DoubtfulPair
from screening.models.projects import Membership, Role
from screening.queries.citations.listing import row
from screening.queries.duplicates.clusters import doubtful_pairs, merged
from screening.rules.differences import compare
from screening.views.base import go_back, project_page

PAGE_SIZE = 50
COMPARED = [
    "title",
    "authors",
    "journal",
    "year",
    "volume",
    "issue",
    "pages",
    "doi",
    "pmid",
    "registrations",
    "abstract",
]
MORE_INCLUSIVE = "The two had different decisions. The one that is closer to relevant now counts."


@project_page(Role.LEAD)
def duplicates(request: HttpRequest, member: Membership) -> HttpResponse:
    """`merged` or `apart` in the address names the last act, which the page offers to undo."""
    pairs = doubtful_pairs(member.project)
    lists: dict[str, tuple[str, Any]] = {
        "open": ("To check", pairs.filter(distinct=False)),
        "merged": ("Merged", merged(member.project)),
        "apart": ("Different", pairs.filter(distinct=True)),
    }
    show = request.GET.get("show", "") if request.GET.get("show") in lists else "open"
    page = Paginator(lists[show][1], 1 if show == "open" else PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "show": show,
        "lists": [(name, wording, items.count()) for name, (wording, items) in lists.items()],
        "page": page,
    }
    for name in ("merged", "apart"):
        if (pk := request.GET.get(name, "")).isdecimal() and len(pk) < 19:
            context[f"last_{name}"] = lists[name][1].filter(pk=pk).first()
    if show == "open" and page:
        pair = page[0]
        sides = [row(member, citation) for citation in (pair.first, pair.second)]
        context |= {"pair": pair, "fields": _side_by_side(pair), "sides": sides}
    return TemplateResponse(request, "duplicates/duplicates.html", context)


@project_page(Role.LEAD)
@require_POST
def unmerge(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponseBase:
    citation = access.citation(member, citation_id)
    kept = citation.duplicate_of_id
    actions.unmerge(member, citation)
    if "undo" in request.POST:
        ends = [citation.pk, kept]
        pair = doubtful_pairs(member.project).filter(first__in=ends, second__in=ends).first()
        return _to_pair(member, pair.pk if pair else 0)
    messages.success(request, f"“{str(citation)[:150]}” is a separate citation again.")
    return go_back(request, member.project_id)


@project_page(Role.LEAD)
@require_POST
def judge(request: HttpRequest, member: Membership, pair_id: int) -> HttpResponseBase:
    pair = get_object_or_404(doubtful_pairs(member.project), pk=pair_id)
    verdict = request.POST.get("verdict")
    if verdict in ("first", "second"):
        kept, copy = (pair.first, pair.second) if verdict == "first" else (pair.second, pair.first)
        if actions.mark_duplicate(member, copy, kept):
            messages.warning(request, MORE_INCLUSIVE)
        return _to_pair(member, pair.pk, merged=copy.pk)
    actions.judge_pair(member, pair, distinct=verdict == "distinct")
    return _to_pair(member, pair.pk, apart=pair.pk) if pair.distinct else _to_pair(member, pair.pk)


def _to_pair(lead: Membership, pair_id: int, **last_act: int) -> HttpResponse:
    """To that pair if it is open, or else to the next one. After the last comes the first."""
    waiting = doubtful_pairs(lead.project).filter(distinct=False)
    before = waiting.filter(pk__lt=pair_id).count() if waiting.filter(pk__gte=pair_id).exists() else 0
    query = urlencode({"page": before + 1} | last_act)
    return redirect(f"{reverse('duplicates', args=[lead.project_id])}?{query}")


def _side_by_side(pair: DoubtfulPair) -> list[dict[str, Any]]:
    fields = []
    for name in COMPARED:
        values = [getattr(citation, name) or "" for citation in (pair.first, pair.second)]
        if any(values):
            sides = compare(
                *("; ".join(value) if isinstance(value, list) else str(value) for value in values)
            )
            label = name.upper() if name in ("doi", "pmid") else name.capitalize()
            differs = any(piece.differs for side in sides for piece in side)
            fields.append(
                {
                    "name": name,
                    "label": label,
                    "sides": sides,
                    "differs": differs,
                    "is_equal": values[0] == values[1],
                }
            )
    return fields


_DUPLICATES = "projects/<int:project_id>/duplicates/"

urlpatterns = [
    path(_DUPLICATES, duplicates, name="duplicates"),
    path(f"{_DUPLICATES}<int:citation_id>/unmerge/", unmerge, name="unmerge_duplicate"),
    path(f"{_DUPLICATES}pairs/<int:pair_id>/", judge, name="judge_pair"),
]
