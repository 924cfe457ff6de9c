import re
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.duplicates import by_hand as actions
from screening.models.duplicates import DoubtfulPair
from screening.models.projects import Membership, Role
from screening.queries.duplicates.clusters import doubtful_pairs, merged
from screening.views.base import go_back, project_page

PAIRS_A_PAGE = 10
MERGES_A_PAGE = 50
COMPARED = ["title", "authors", "journal", "year", "volume", "issue", "pages", "doi", "pmid", "abstract"]
_PUNCTUATION = re.compile(r"[^\w<>≤≥=+±]")  # signs such as these tell studies apart


@project_page(Role.LEAD)
def duplicates(request: HttpRequest, member: Membership) -> HttpResponse:
    pairs = doubtful_pairs(member.project)
    lists: dict[str, tuple[str, Any]] = {
        "open": ("To judge", pairs.filter(distinct=False)),
        "merged": ("Merged", merged(member.project)),
        "apart": ("Kept apart", pairs.filter(distinct=True)),
    }
    show = request.GET.get("show", "") if request.GET.get("show") in lists else "open"
    size = MERGES_A_PAGE if show == "merged" else PAIRS_A_PAGE
    page = Paginator(lists[show][1], size).get_page(request.GET.get("page"))
    context = {
        "show": show,
        "lists": [(name, wording, items.count()) for name, (wording, items) in lists.items()],
        "page": page,
        "pairs": [] if show == "merged" else [(pair, _side_by_side(pair)) for pair in page],
    }
    return TemplateResponse(request, "duplicates/duplicates.html", context)


@project_page(Role.LEAD)
@require_POST
def unmerge(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponseBase:
    citation = access.citation(member, citation_id)
    actions.unmerge(member, citation)
    messages.success(request, f"“{str(citation)[:150]}” is a citation of its own again.")
    return go_back(request, member.project_id)


@project_page(Role.LEAD)
@require_POST
def judge(request: HttpRequest, member: Membership, pair_id: int) -> HttpResponseBase:
    pair = get_object_or_404(doubtful_pairs(member.project), pk=pair_id)
    verdict = request.POST.get("verdict")
    if verdict in ("first", "second"):
        kept, copy = (pair.first, pair.second) if verdict == "first" else (pair.second, pair.first)
        set_aside = actions.mark_duplicate(member, copy, kept)
        messages.success(request, f"Merged into “{str(kept)[:150]}”.")
        if set_aside:
            messages.warning(request, "The two had different decisions. The more inclusive one stands.")
    else:
        actions.judge_pair(member, pair, distinct=verdict == "distinct")
    return go_back(request, member.project_id)


def _side_by_side(pair: DoubtfulPair) -> list[dict[str, Any]]:
    rows = []
    for name in COMPARED:
        values = [getattr(citation, name) or "" for citation in (pair.first, pair.second)]
        texts = ["; ".join(value) if isinstance(value, list) else str(value) for value in values]
        if any(texts):
            differs = all(texts) and len({_PUNCTUATION.sub("", t.casefold()) for t in texts}) > 1
            label = name.upper() if name in ("doi", "pmid") else name.capitalize()
            rows.append({"label": label, "texts": texts, "differs": differs})
    return rows


_DUPLICATES = "projects/<int:project_id>/duplicates/"

urlpatterns = [
    path(_DUPLICATES, duplicates, name="duplicates"),
    path(f"{_DUPLICATES}<int:citation_id>/unmerge/", unmerge, name="unmerge_duplicate"),
    path(f"{_DUPLICATES}pairs/<int:pair_id>/", judge, name="judge_pair"),
]
