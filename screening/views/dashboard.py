from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path

from screening.models.projects import Membership, Role
from screening.queries.deciding.conflicts import waited_on
from screening.queries.team import dashboard as figures
from screening.queries.team.progress import retrieval
from screening.rules.consensus import Status
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.base import project_page
from screening.views.stages import of_full_texts, stage_context

# From settled to untouched, as the bar draws them.
STATUSES = [
    Status.RELEVANT,
    Status.IRRELEVANT,
    Status.MACHINE_EXCLUDED,
    Status.CONFLICT,
    Status.MAYBE,
    Status.AWAITING_VOTE,
    Status.UNSCREENED,
]


def _segments(counts: dict[str, int]) -> list[dict[str, Any]]:
    """The progress bar's parts, in percent of its width."""
    scale, start, parts = 100 / max(1, sum(counts.values())), 0, []
    for status in STATUSES:
        if count := counts[status]:
            parts.append({"status": status, "count": count, "x": start * scale, "width": count * scale})
            start += count
    return parts


@project_page(Role.LEAD)
def dashboard(request: HttpRequest, member: Membership, stage: Stage = ABSTRACTS) -> HttpResponse:
    board = figures.dashboard(member, stage)
    context = stage_context(stage) | {
        "votes_needed": stage.votes_needed(member.project),
        "retrieval": retrieval(member.project) if stage is FULL_TEXTS else None,
        "board": board,
        "waited_on": waited_on(stage, member),
        "segments": _segments(board.progress.by_status or {}),
        "awaiting_with_maybe": board.maybe_citations - (board.progress.by_status or {})[Status.MAYBE],
        "busiest_day": max(day.votes for day in board.days),
        "most_votes": max((work.votes for work in board.team), default=0),
    }
    return TemplateResponse(request, "team/dashboard.html", context)


urlpatterns = [
    path("projects/<int:project_id>/dashboard/", dashboard, name="dashboard"),
    path(
        "projects/<int:project_id>/full-texts/dashboard/",
        of_full_texts(dashboard),
        name="full_text_dashboard",
    ),
]
