"""How far a project has come."""

from dataclasses import dataclass

from django.db.models import Count

from screening import access
from screening.models.projects import Membership
from screening.rules.consensus import Status


@dataclass(frozen=True)
class Progress:
    citations: int
    screened: int  # those that need no further vote
    mine: int
    by_status: dict[str, int] | None  # None for a member who is blind to the others

    @property
    def remaining(self) -> int:
        return self.citations - self.screened


def progress(member: Membership) -> Progress:
    project = member.project
    started = dict(project.citations.in_pool().started().values_list("status").annotate(count=Count("*")))
    by_status = {status.value: started.get(status, 0) for status in Status}
    by_status[Status.UNSCREENED] = project.citation_count - sum(started.values())
    screened = project.citation_count - by_status[Status.UNSCREENED] - by_status[Status.AWAITING_VOTE]
    mine = member.decisions.votes().count()
    return Progress(project.citation_count, screened, mine, by_status if access.sees_others(member) else None)
