from typing import Any

from screening import access
from screening.actions import events
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.projects import Membership
from screening.queries.finishing.report import full_text

MAX_REPORTS = 1_000_000
MAX_REASONS = 30
MAX_REASON_LENGTH = 200
BY_REASON = ("excluded", "other_excluded")


def fill_in(lead: Membership, **counts: Any) -> None:
    """Counts that do not add up are kept too: the report says so, as it does when decisions change later."""
    access.require_lead(lead)
    if any(len(counts.get(name, [])) > MAX_REASONS for name in BY_REASON):
        raise Refused(f"The diagram has room for {MAX_REASONS} reasons. Combine some of them.")
    with locked(lead.project) as project:
        filled = full_text(project)
        for name, count in counts.items():
            setattr(filled, name, count)
        filled.save()
        for name in counts.keys() & BY_REASON:
            counts[name] = ", ".join(f"{each['name']} ({each['count']})" for each in counts[name])
        events.record(project, lead.user, "full-text counts changed", **counts)
