from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path

from screening import access
from screening.formats import EXPORTS
from screening.models.projects import Membership
from screening.queries.citations import citation_filter
from screening.queries.team.progress import statuses
from screening.rules.consensus import SETTLED, Status
from screening.stages import ABSTRACTS, FULL_TEXTS
from screening.views.base import project_page

USES = {
    "csv": "For R, Stata or any spreadsheet.",
    "xlsx": "The same columns, for Excel.",
    "ris": "For EndNote, Zotero or Covidence.",
    "ris-parts": "A zip of files that are small enough for Covidence.",
    "abstrackr": "For scripts written for abstrackr.",
}


@project_page()
def export(request: HttpRequest, member: Membership) -> HttpResponse:
    """Takes the citation list's filters, and passes them on to the download."""
    chosen = citation_filter.chosen(request.GET)
    offered = {"mine": ("Your vote", citation_filter.MINE_CHOICES)}
    if access.sees_others(member):
        offered = {"status": ("Status", citation_filter.STATUS_CHOICES)} | offered
    context = {
        "formats": [(name, kind.label, USES.get(name, "")) for name, kind in EXPORTS.items()],
        "selects": [(name, label, choices, chosen.get(name)) for name, (label, choices) in offered.items()],
        "passed_on": [(name, v) for name in chosen if name not in offered for v in request.GET.getlist(name)],
        "is_filtered": bool(chosen),
        "count": citation_filter.matching(member, request.GET).count(),
        "sees_others": access.sees_others(member),
    }
    return TemplateResponse(request, "export/export.html", context | _presets(member))


def _presets(member: Membership) -> dict[str, object]:
    """How much each ready-made export holds."""
    project = member.project
    name = "status" if access.sees_others(member) else "mine"
    context: dict[str, object] = {
        "only_relevant": f"{name}=relevant",
        "relevant": citation_filter.matching(member, {name: "relevant"}).count(),
    }
    if access.sees_others(member):
        counts = statuses(ABSTRACTS, project)
        decided = sum(counts[status] for status in (*SETTLED, Status.MACHINE_EXCLUDED))
        context["undecided"] = counts.total() - decided
    if member.is_lead:
        counts = statuses(FULL_TEXTS, project)
        context |= {"included": counts[Status.RELEVANT], "excluded": counts[Status.IRRELEVANT]}
    return context


urlpatterns = [path("projects/<int:project_id>/export/", export, name="export")]
