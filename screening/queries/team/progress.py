"""How far a project has come, and what waits for each member."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Min, Q

from screening import access
from screening.models.assignments import AssignmentKind
from screening.models.decisions import DecisionQuerySet
from screening.models.full_texts import sought
from screening.models.projects import Membership, Project
from screening.queries.abstracts import shares
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.deciding.resolvers import takes_part
from screening.queries.deciding.serving import awaiting_my_vote
from screening.rules.consensus import Status
from screening.rules.full_text_words import SET_ASIDE
from screening.stages import ABSTRACTS, Stage


@dataclass(frozen=True)
class Progress:
    citations: int
    screened: int  # those that need no further vote
    mine: int
    by_status: dict[str, int] | None  # None for a member who is blind to the others

    @property
    def remaining(self) -> int:
        return self.citations - self.screened


def statuses(stage: Stage, project: Project) -> Counter[str]:
    """How many of the stage's eligible citations have each status. Does not check blinding."""
    pool = stage.whole_pool(project)
    size = project.citation_count if stage is ABSTRACTS else pool.count()
    counts = Counter(dict(pool.started().values_list("status").annotate(count=Count("*"))))  # type: ignore[attr-defined]
    counts[Status.UNSCREENED] = size - counts.total()
    return counts


def progress(member: Membership, stage: Stage = ABSTRACTS) -> Progress:
    project = member.project
    counts = statuses(stage, project)
    size, by_status = counts.total(), {status.value: counts[status] for status in Status}
    screened = size - by_status[Status.UNSCREENED] - by_status[Status.AWAITING_VOTE]
    mine = counting(stage, project, stage.decisions.objects.votes().filter(member=member)).count()
    return Progress(size, screened, mine, by_status if access.sees_others(member) else None)


def counting(stage: Stage, project: Project, votes: DecisionQuerySet) -> DecisionQuerySet:
    """Those on the stage's eligible citations."""
    if stage is ABSTRACTS:  # where nearly all are, so it is quicker to name the others
        return votes.in_pool(project)
    return votes.filter(citation__in=stage.whole_pool(project).values("pk"))


@dataclass(frozen=True)
class Retrieval:
    """Of the full texts. None of it is hidden from a blind member."""

    sought: int
    without_pdf: int  # of those that are to be assessed
    set_aside: dict[str, int]  # by state


def retrieval(project: Project) -> Retrieval:
    figures = project.full_texts.filter(sought(project)).aggregate(
        sought=Count("*"),
        without_pdf=Count("pk", filter=Q(article=None) & ~Q(state__in=SET_ASIDE)),
        **{state: Count("pk", filter=Q(state=state)) for state in SET_ASIDE},
    )
    return Retrieval(figures.pop("sought"), figures.pop("without_pdf"), figures)


@dataclass(frozen=True)
class Awaiting:
    """What waits for one member."""

    queue: int  # pilot citations, routed maybes, assignments and checks
    pilot: int  # the part of the queue that is a pilot round's
    second_votes: int  # begun by others, and open to this member
    share_left: int | None  # None for a member who has no share
    due: date | None  # the earliest date for work that is not done
    conflicts: int | None  # None for a reviewer, while leads resolve them
    maybes: int | None  # those on the leads' list; this and the next are None for a reviewer
    short: int | None  # citations that need a vote which no one is left to cast


def awaiting(member: Membership, stage: Stage = ABSTRACTS) -> Awaiting:
    project = member.project
    queue = (
        stage.queued()
        .filter(member=member)
        .aggregate(size=Count("*"), pilot=Count("pk", filter=Q(kind=AssignmentKind.PILOT)), due=Min("due"))
    )
    share_left = shares.votes_left(member, project) if stage is ABSTRACTS else None
    second_votes = 0
    if stage.votes_needed(project) > 1 and member.screens:
        second_votes = awaiting_my_vote(stage, member).count()
    dates = [queue["due"], member.due if stage is ABSTRACTS and share_left != 0 else None]
    conflicts = conflict_list(stage, member, ConflictList.MINE).count() if takes_part(member) else None
    maybes, short = (
        conflict_list(stage, member, which).count() if member.is_lead else None
        for which in (ConflictList.MAYBES, ConflictList.SHORT)
    )
    due = min(filter(None, dates), default=None)
    return Awaiting(queue["size"], queue["pilot"], second_votes, share_left, due, conflicts, maybes, short)
