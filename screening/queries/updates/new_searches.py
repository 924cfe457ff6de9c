"""The searches that came after a review's screening, and what the committee made of them."""

from dataclasses import dataclass

from django.db.models import Count, Min, Q, QuerySet

from screening.models.citations import CitationQuerySet
from screening.models.imports import Import, ImportState
from screening.models.projects import Project
from screening.models.updates import COMMITTEE, CommitteeMark, CommitteeRefusal
from screening.queries.finishing.identification import current_round
from screening.queries.finishing.timeline import is_importing
from screening.queries.importing.search_log import replacements
from screening.rules.consensus import SETTLED, Status


def later_searches(project: Project) -> QuerySet[Import]:
    """The imports of the update or, if none has been started, those since screening began."""
    done = project.imports.filter(state=ImportState.DONE)
    if (round_ := current_round(project)).is_update:
        return done.filter(search__round=round_)
    began = project.decisions.aggregate(at=Min("created_at"))["at"]
    return done.filter(created_at__gt=began) if began else done.none()


def to_judge(project: Project) -> CitationQuerySet:
    return project.citations.in_pool().filter(status=Status.UNSCREENED, batch__in=later_searches(project))


def to_learn_from(project: Project) -> CitationQuerySet:
    return project.citations.in_pool().filter(status__in=SETTLED)


def marks(project: Project) -> QuerySet[CommitteeMark]:
    """Most votes first."""
    in_pool = project.committee_marks.filter(citation__in=project.citations.in_pool())
    shown = ["votes", "voters", "needs_reading", "project", "citation__title", "citation__status"]
    return in_pool.select_related("citation").only(*shown).order_by("-votes", "citation")


@dataclass(frozen=True)
class UpdateSummary:
    records: int  # in the later searches
    recognised: int  # as citations that the project held
    to_read: int  # This and the next two count the unscreened alone.
    to_skip: int
    unmarked: int
    older_unscreened: int
    working: bool
    problem: str  # why the committee has not voted

    @property
    def new(self) -> int:
        return self.records - self.recognised

    @property
    def unscreened(self) -> int:
        return self.to_read + self.to_skip + self.unmarked


def update_summary(project: Project) -> UpdateSummary:
    counting = later_searches(project).exclude(pk__in=list(replacements(project)))
    arrived = project.citations.filter(batch__in=counting)
    new = project.citations.filter(batch__in=later_searches(project), duplicate_of=None).count()
    records = max(arrived.count(), new)
    judged = to_judge(project).aggregate(
        to_read=Count("pk", filter=Q(committee_mark__needs_reading=True)),
        to_skip=Count("pk", filter=Q(committee_mark__needs_reading=False)),
        unmarked=Count("pk", filter=Q(committee_mark=None)),
    )
    unscreened = project.citations.in_pool().filter(status=Status.UNSCREENED).count()
    pending = list(project.jobs.pending().filter(kind=COMMITTEE.name))
    refusals = CommitteeRefusal.objects.filter(project=project).values_list("reason", flat=True)
    return UpdateSummary(
        records=records,
        recognised=records - new,
        **judged,
        older_unscreened=unscreened - sum(judged.values()),
        working=is_importing(project) or any(not job.error for job in pending),
        problem=next(filter(None, [*(job.error for job in pending), *refusals]), ""),
    )
