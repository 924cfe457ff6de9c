"""What waits for one member, in both stages. Every page shows it, so it only counts, and from indexes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from screening.models.assignments import AssignmentKind
from screening.models.full_texts import FullTextState, sought
from screening.models.imports import ImportState
from screening.models.pdf_drops import DroppedState
from screening.models.projects import Membership, Project, Resolver
from screening.models.report import FullText
from screening.queries.abstracts import second_looks, shares
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.deciding.maybes import visible_queues
from screening.queries.deciding.open_to import OpenTo, open_to_arguments
from screening.queries.deciding.resolvers import takes_part
from screening.queries.deciding.serving import awaiting_my_vote, queue_size
from screening.queries.duplicates.clusters import doubtful_pairs
from screening.queries.full_text.outcomes import is_in_use
from screening.queries.team.dashboard import DAYS
from screening.queries.team.progress import statuses
from screening.rules.consensus import NEEDING_A_VOTE, WITH_OPEN_MAYBES, Status
from screening.rules.wording import counted
from screening.stages import ABSTRACTS, FULL_TEXTS, STAGES, Stage


class Kind(StrEnum):
    MAPPING = "mapping"
    DUPLICATES = "duplicates"
    QUEUE = "queue"  # with the member's own checks, which are never named to them
    CONFLICTS = "conflicts"
    MAYBES = "maybes"
    TO_SCREEN = "to_screen"  # with second looks at colleagues' exclusions, which are never named either
    READ_AGAIN = "read_again"
    SHORT = "short"
    DOUBTFUL_PDFS = "doubtful_pdfs"
    MISSING_PDFS = "missing_pdfs"
    OTHERS_CONFLICTS = "others_conflicts"
    CHECKS = "checks"
    SECOND_LOOKS = "second_looks"
    ABSENT = "absent"


# What is counted (the stage's noun, if empty), what is said of it, and the page for each stage.
_TOLD: dict[Kind, tuple[str, str, str, str]] = {
    Kind.MAPPING: ("file", "with columns to name", "imports", ""),
    Kind.DUPLICATES: ("possible duplicate", "to check", "duplicates", ""),
    Kind.QUEUE: ("", "in your own queue", "screen", "screen_full_texts"),
    Kind.CONFLICTS: ("", "in conflict", "conflicts", "full_text_conflicts"),
    Kind.MAYBES: ("", "marked maybe, for a lead to decide", "conflicts?show=maybes", ""),
    Kind.SHORT: ("", "with no one left to vote", "conflicts?show=short", "full_text_conflicts?show=short"),
    Kind.TO_SCREEN: ("", "to screen", "screen", "screen_full_texts"),
    Kind.READ_AGAIN: ("exclusion", "of your own to read again", "read_again", ""),
    Kind.DOUBTFUL_PDFS: ("PDF", "to match to a citation", "", "full_text_pdfs"),
    Kind.MISSING_PDFS: ("", "without a PDF", "", "missing_full_texts"),
    Kind.OTHERS_CONFLICTS: (
        "",
        "in conflict, for colleagues to resolve",
        "conflicts?show=conflicts",
        "full_text_conflicts?show=conflicts",
    ),
    Kind.CHECKS: ("machine exclusion", "for a colleague to double-check", "machine", ""),
    Kind.SECOND_LOOKS: ("exclusion", "for a colleague's second look", "second_look", ""),
    Kind.ABSENT: (
        "",
        f"waiting for a colleague who has not screened for {DAYS} days",
        "dashboard",
        "full_text_dashboard",
    ),
}


@dataclass(frozen=True)
class ToDo:
    kind: Kind
    stage: Stage
    count: int

    @property
    def wording(self) -> str:
        noun, said, *_ = _TOLD[self.kind]
        return f"{counted(self.count, noun or self.stage.noun)} {said}"

    @property
    def page(self) -> str:
        """The name of a route, with any query after a question mark."""
        return _TOLD[self.kind][2 + STAGES.index(self.stage)]

    @property
    def is_with_others(self) -> bool:
        """A lead should know of it, but it is a colleague's work."""
        return self.kind in (Kind.OTHERS_CONFLICTS, Kind.CHECKS, Kind.SECOND_LOOKS, Kind.ABSENT)


Counts = Iterator[tuple[Kind, int]]


def to_do(member: Membership) -> list[ToDo]:
    """In the order of the review, and within a stage first what others depend on. No count is 0.

    A blind member learns nothing from it of what colleagues decided.
    """
    absent = _absent(member) if member.is_lead else []
    found = [
        ToDo(kind, stage, count)
        for stage, counts in ((ABSTRACTS, _of_abstracts), (FULL_TEXTS, _of_full_texts))
        for kind, count in counts(member, absent)
        if count
    ]
    return sorted(found, key=lambda each: (STAGES.index(each.stage), list(Kind).index(each.kind)))


def assessed_elsewhere(project: Project) -> bool:
    """Whether the lead has typed the outcome of the full texts, and no one decides on them here."""
    typed = FullText.objects.filter(project=project, studies_included__isnull=False)
    return typed.exists() and not is_in_use(project)


def _of_abstracts(member: Membership, absent: list[int]) -> Counts:
    project = member.project
    by_status = statuses(ABSTRACTS, project)
    counts = Counter(dict(_of_stage(ABSTRACTS, member, by_status, absent)))
    if project.takes_second_look:
        counts.update(dict(_of_second_looks(member)))
    yield from counts.items()
    if member.is_lead:
        yield Kind.MAPPING, project.imports.filter(state=ImportState.NEEDS_MAPPING).count()
        if project.doubtful_pairs.filter(distinct=False).exists():
            yield Kind.DUPLICATES, doubtful_pairs(project).filter(distinct=False).count()
        if by_status[Status.MACHINE_EXCLUDED]:
            checks = ABSTRACTS.queued().filter(project=project, kind=AssignmentKind.MACHINE_CHECK)
            yield Kind.CHECKS, checks.exclude(member=member).count()


def _of_second_looks(member: Membership) -> Counts:
    served, own = second_looks.for_colleague(member).count(), second_looks.for_oneself(member).count()
    due = second_looks.due(member.project)
    yield Kind.TO_SCREEN, served
    yield Kind.READ_AGAIN, own and due - served
    if member.is_lead and not own:
        yield Kind.SECOND_LOOKS, due - served


def _of_full_texts(member: Membership, absent: list[int]) -> Counts:
    project = member.project
    yield Kind.DOUBTFUL_PDFS, project.dropped_files.filter(state=DroppedState.DOUBTFUL).count()
    groups = list(
        project.full_texts.filter(sought(project))
        .values_list("state", "status")
        .annotate(count=Count("*"), without_pdf=Count("pk", filter=Q(article=None)))
    )
    if not groups or assessed_elsewhere(project):
        return
    by_status, missing, is_needed = Counter[str](), 0, False
    for state, status, count, without_pdf in groups:
        missing += without_pdf if state != FullTextState.NOT_RETRIEVED else 0
        if state == FullTextState.TO_ASSESS:
            by_status[status] += count
            is_needed |= bool(without_pdf) and status in NEEDING_A_VOTE
    # A team that has read them all on paper needs no PDF.
    yield Kind.MISSING_PDFS, missing if is_needed else 0
    yield from _of_stage(FULL_TEXTS, member, by_status, absent)


def _of_stage(stage: Stage, member: Membership, by_status: Counter[str], absent: list[int]) -> Counts:
    """`by_status` says which lists are empty, and so need no query."""
    if queue_size(stage, member):
        yield Kind.QUEUE, stage.queued().filter(member=member).count()
    if member.screens:
        yield Kind.TO_SCREEN, _to_screen(stage, member, by_status)
    if by_status[Status.CONFLICT] and takes_part(member):
        own = conflict_list(stage, member, ConflictList.MINE).count()
        yield Kind.CONFLICTS, own
        if member.is_lead and member.project.conflicts_resolved_by != Resolver.LEADS:
            yield Kind.OTHERS_CONFLICTS, conflict_list(stage, member, ConflictList.CONFLICTS).count() - own
    if not member.is_lead:
        return
    if stage is ABSTRACTS and any(by_status[status] for status in WITH_OPEN_MAYBES):
        yield Kind.MAYBES, conflict_list(stage, member, ConflictList.MAYBES).count()
    if by_status[Status.AWAITING_VOTE]:
        yield Kind.SHORT, conflict_list(stage, member, ConflictList.SHORT).count()
    if absent:
        yield Kind.ABSENT, _waiting_for(stage, member, absent)


def _to_screen(stage: Stage, member: Membership, by_status: Counter[str]) -> int:
    """How many the member would be served from the pool, if no one else screened."""
    project = member.project
    left = shares.votes_left(member, project) if stage is ABSTRACTS else None
    if left == 0:
        if (unfinished := shares.unfinished(project)) is None:
            return 0
        if unfinished:
            return awaiting_my_vote(stage, member, unfinished).count()
    count = awaiting_my_vote(stage, member).count() if by_status[Status.AWAITING_VOTE] else 0
    if by_status[Status.UNSCREENED]:
        # Only an assignment can close an unscreened citation, and those are few.
        closed = stage.pool().filter(pk=OuterRef("citation"), status=Status.UNSCREENED)
        closed = closed.exclude(OpenTo(stage, *open_to_arguments(stage, member)))
        taken = stage.assignments.objects.filter(Exists(closed), project=project)
        count += by_status[Status.UNSCREENED] - taken.values("citation").distinct().count()
    return min(count, left) if left else count


def _absent(lead: Membership) -> list[int]:
    """The colleagues who have been members for the last two weeks, and have not voted in them."""
    since = timezone.now() - timedelta(days=DAYS)
    colleagues = lead.project.members.active().filter(joined_at__lt=since).exclude(pk=lead.pk)
    for stage in STAGES:
        # Django writes `current=True` as a bare column, with which SQLite cannot search an index.
        votes = stage.decisions.objects.votes().filter(member=OuterRef("pk"), current__in=[True])
        colleagues = colleagues.exclude(Exists(votes.filter(created_at__gte=since)))
    return list(colleagues.values_list("pk", flat=True))


def _waiting_for(stage: Stage, lead: Membership, absent: list[int]) -> int:
    """Those in an absent member's queue, and those that need a vote which only such members could cast."""
    project = lead.project
    queued = visible_queues(stage, lead).filter(member__in=absent).values("citation")
    screening = set(project.members.screening().values_list("pk", flat=True))
    present, count = screening - set(absent), queued.distinct().count()
    if present == screening or len(present) >= stage.votes_needed(project):
        return count
    votes = stage.decisions.objects.votes().filter(citation=OuterRef("pk"))
    begun = stage.pool().filter(project=project, status=Status.AWAITING_VOTE).exclude(pk__in=queued)
    begun = begun.filter(*(Exists(votes.filter(member=pk)) for pk in present))
    return count + begun.exclude(Q(*(Exists(votes.filter(member=pk)) for pk in screening - present))).count()
