"""The project's navigation, in the order of the work."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse

from screening.models.projects import Membership
from screening.queries.deciding.resolvers import takes_part
from screening.queries.team.checklist import is_new
from screening.queries.team.next_action import next_action
from screening.queries.team.pipeline import Pipeline
from screening.queries.team.to_do import Kind, to_do

register = template.Library()

ALL, LEADS, LEADS_WITH_A_MODEL, WHOM_IT_WAITS_FOR = range(4)
SCREENING = ("screen", "screen_full_texts")
CONFLICTS = ("conflicts", "full_text_conflicts")

# Under each heading: a route's name, its wording, and who has it. A heading of None makes a plain link.
# Whoever has something to do on a page gets its link too.
MENUS: list[tuple[str | None, list[tuple[str, str, int]]]] = [
    (None, [("project", "Overview", ALL)]),
    (
        "Set up",
        [
            ("protocol", "Protocol", LEADS),
            ("imports", "Import", LEADS),
            ("add_by_hand", "Add by hand", LEADS),
            ("key_papers", "Key papers", LEADS),
            ("duplicates", "Duplicates", LEADS),
            ("ranking", "Ranking", LEADS),
            ("assistant", "Language model", LEADS_WITH_A_MODEL),
        ],
    ),
    (None, [("screen", "Screen", ALL)]),
    (
        "Abstracts",
        [
            ("citations", "Citations", ALL),
            ("terms", "Terms", ALL),
            ("tags", "Tags", ALL),
            ("pilot", "Pilot round", ALL),
            ("conflicts", "Conflicts", LEADS),
            ("maybes", "Maybes", LEADS),
            ("second_look", "Second look", LEADS),
            ("read_again", "Read again", WHOM_IT_WAITS_FOR),
            ("stopping", "Can we stop?", LEADS),
            ("machine", "Finish by machine", LEADS),
        ],
    ),
    (
        "Full texts",
        [
            ("full_text_pdfs", "Add PDFs", ALL),
            ("missing_full_texts", "Missing PDFs", ALL),
            ("screen_full_texts", "Screen full texts", ALL),
            ("full_texts", "All full texts", ALL),
            ("full_text_conflicts", "Full-text conflicts", LEADS),
            ("studies", "Studies", LEADS),
        ],
    ),
    (
        "Finish",
        [
            ("citation_search", "Citation searching", LEADS),
            ("retractions", "Retractions", LEADS),
            ("hindsight", "Stopping in hindsight", LEADS),
            ("report", "Report", LEADS),
            ("export", "Export", ALL),
            ("update", "Update the review", LEADS),
        ],
    ),
    (
        "Team",
        [
            ("team", "Members", LEADS),
            ("dashboard", "Dashboard", LEADS),
            ("full_text_dashboard", "Full-text dashboard", LEADS),
            ("trail", "Paper trail", LEADS),
            ("leave", "Leave the project", ALL),
        ],
    ),
]


@dataclass
class Link:
    name: str
    wording: str
    url: str
    count: int
    is_current: bool = False


@dataclass
class Menu:
    heading: str | None
    links: list[Link]

    @property
    def count(self) -> int:
        # A full text that lacks its PDF is also one to screen, and must not count twice.
        counts = {link.name: link.count for link in self.links}
        missing, to_screen = counts.pop("missing_full_texts", 0), counts.pop("screen_full_texts", 0)
        return sum(counts.values()) + (to_screen or missing)


@register.inclusion_tag("frame/navigation.html", takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    member: Membership = context["member"]
    request = context["request"]
    if "X-Refresh" in request.headers:  # a page that polls for a card does not use the navigation
        return {}
    counts = Counter[str]()
    # On a screening page, counts would soon be out of date, and could hint at colleagues' votes.
    is_screening = request.resolver_match.url_name in SCREENING
    for each in [] if is_screening else context["to_do"] if "to_do" in context else to_do(member):
        page = "maybes" if each.kind == Kind.MAYBES else each.page.partition("?")[0]
        if not each.is_with_others:
            counts[page] += each.count
    menus = []
    for heading, pages in MENUS:
        links = [
            Link(name, wording, reverse(name, args=[member.project_id]), counts[name])
            for name, wording, who in pages
            if who == ALL
            or (who == LEADS and member.is_lead)
            or (who == LEADS_WITH_A_MODEL and member.is_lead and _has_model(member))
            or counts[name]
            or (name in CONFLICTS and takes_part(member))
        ]
        if links:
            menus.append(Menu(heading, links))
    overview, *others = (link for menu in menus for link in menu.links)
    above = [link for link in others if request.path.startswith(link.url)]
    if above or request.path == overview.url:
        max([overview, *above], key=lambda link: len(link.url)).is_current = True
    return {"menus": menus, "total": sum(menu.count for menu in menus)}


def _has_model(member: Membership) -> bool:
    """Its votes can be withdrawn even where no server is named any more."""
    return bool(settings.LLM_URL) or member.project.setups.exists()


@register.inclusion_tag("frame/next_step.html", takes_context=True)
def next_step(context: template.Context, *, is_primary: bool = False) -> dict[str, Any]:
    """The overview's next action, on a page that a new project's lead has finished with."""
    member: Membership = context["member"]
    action = next_action(Pipeline(member)) if is_new(member.project) else None
    if action and action.page in ("", context["request"].resolver_match.url_name):
        action = None
    return {"action": action, "project_id": member.project_id, "is_primary": is_primary}


@register.filter
def in_project(page: str, project_id: int) -> str:
    """The address of a route's name, which may be followed by a query."""
    name, mark, query = page.partition("?")
    return reverse(name, args=[project_id]) + mark + query
