"""How far a project has come, and what waits for each member."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Min, Q

from screening import access
from screening.models.assignments import AssignmentKind
from screening.models.projects import Membership
from screening.queries.abstracts import shares
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.deciding.serving import awaiting_my_vote
from screening.rules.consensus import Status
from screening.stages import ABSTRACTS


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
    mine = member.decisions.votes().in_pool(project).count()
    return Progress(project.citation_count, screened, mine, by_status if access.sees_others(member) else None)


@dataclass(frozen=True)
class Awaiting:
    """What waits for one member."""

    queue: int  # pilot citations, routed maybes, assignments and checks
    pilot: int  # the part of the queue that is a pilot round's
    second_votes: int  # begun by others, and open to this member
    share_left: int | None  # None for a member who has no share
    due: date | None  # the earliest date for work that is not done
    conflicts: int | None  # this and the next two are None for a reviewer
    maybes: int | None  # those on the leads' list
    short: int | None  # citations that need a vote which no one is left to cast


def awaiting(member: Membership) -> Awaiting:
    project = member.project
    queue = (
        ABSTRACTS.queued()
        .filter(member=member)
        .aggregate(size=Count("*"), pilot=Count("pk", filter=Q(kind=AssignmentKind.PILOT)), due=Min("due"))
    )
    share_left = shares.votes_left(member, project)
    second_votes = 0
    if project.reviewers_per_citation > 1 and member.screens:
        second_votes = awaiting_my_vote(ABSTRACTS, member).count()
    dates = [queue["due"], member.due if share_left != 0 else None]
    conflicts, maybes, short = (
        conflict_list(ABSTRACTS, member, which).count() if member.is_lead else None
        for which in (ConflictList.CONFLICTS, ConflictList.MAYBES, ConflictList.SHORT)
    )
    due = min(filter(None, dates), default=None)
    return Awaiting(queue["size"], queue["pilot"], second_votes, share_left, due, conflicts, maybes, short)
