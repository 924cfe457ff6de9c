from datetime import datetime
from typing import ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project


class AssignmentKind(models.TextChoices):
    RESERVATION = "lease", "Lease"  # from the pool, while it is served
    ASSIGNED = "assigned"  # chosen by a lead
    PILOT = "pilot"
    MAYBE = "maybe"  # routed
    CONFLICT = "conflict"  # given by a lead, for one more opinion
    RECHECK = "recheck"  # by an expert, of a novice's decision
    SECOND_LOOK = "second_look"  # at a colleague's exclusion
    MACHINE_CHECK = "machine_check"


# These wait for their member however long it takes, and are served in this order. The others expire.
QUEUED = (
    AssignmentKind.PILOT,
    AssignmentKind.MAYBE,
    AssignmentKind.CONFLICT,
    AssignmentKind.ASSIGNED,
    AssignmentKind.MACHINE_CHECK,
)
# The citation is settled, and the member is not told so.
CHECKING_A_COLLEAGUE = (AssignmentKind.RECHECK, AssignmentKind.SECOND_LOOK)
BY_A_LEAD = (AssignmentKind.ASSIGNED, AssignmentKind.CONFLICT)
# These each take up one of the votes that a citation needs.
FILLING_A_VOTE = (AssignmentKind.RESERVATION, AssignmentKind.ASSIGNED, AssignmentKind.PILOT)

Row = TypeVar("Row", bound="BaseAssignment")


class AssignmentQuerySet(models.QuerySet[Row]):
    def live(self, at: datetime | None = None) -> Self:
        return self.filter(Q(expires_at=None) | Q(expires_at__gt=at or timezone.now()))


class ActiveAssignments(models.Manager[Row]):
    def get_queryset(self) -> AssignmentQuerySet[Row]:
        # Django writes `active=True` as a bare column, with which SQLite cannot search an index.
        return AssignmentQuerySet(self.model, using=self._db).filter(active__in=[True])

    def live(self, at: datetime | None = None) -> AssignmentQuerySet[Row]:
        return self.get_queryset().live(at)


class BaseAssignment(models.Model):
    """A citation that a member has been given and has not decided yet.

    Kept apart from the priority table, whose rewrites would drop it. An expired reservation stays
    for a while, so that a late decision is still known to have been served.

    A queued assignment that is no longer needed is suspended rather than deleted, and becomes active again
    if the decision that ended it is undone.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="%(class)ss")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="%(class)ss", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="%(class)ss", db_index=False)
    kind = models.CharField(max_length=20, choices=AssignmentKind, default=AssignmentKind.RESERVATION)
    score = models.FloatField(null=True, blank=True, help_text="The model's score when it was handed out.")
    stands_in_for = models.ForeignKey(
        Membership, models.CASCADE, null=True, blank=True, related_name="+", help_text="Whose maybe it is."
    )
    due = models.DateField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    served_at = models.DateTimeField(null=True, blank=True, help_text="Set while it is being served.")
    skipped_at = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    # Null rather than false, so that the constraint allows a member several suspended ones.
    active = models.BooleanField(null=True, default=True, help_text="Null while it is suspended.")

    objects: ClassVar[ActiveAssignments[Self]] = ActiveAssignments()
    with_suspended = AssignmentQuerySet.as_manager()

    class Meta:
        abstract = True
        indexes = [
            models.Index(fields=["member", "active", "served_at", "kind"], name="%(class)ss_by_member")
        ]
        constraints = [
            models.UniqueConstraint(fields=["citation", "member", "active"], name="one_%(class)s_each")
        ]

    def __str__(self) -> str:
        return f"{self.kind} of citation {self.citation_id}"


class Assignment(BaseAssignment):
    """Of a title and abstract."""


class Pilot(models.Model):
    """A round in which everyone screens the same citations."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="pilots")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"pilot round of {self.started_at:%Y-%m-%d}"


class PilotCitation(models.Model):
    pilot = models.ForeignKey(Pilot, models.CASCADE, related_name="entries")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="pilot_entries")

    def __str__(self) -> str:
        return f"citation {self.citation_id} in a pilot round"


RECHECKS = JobKind("rechecks", Queue.BACKGROUND)  # lists the suspects


class Suspect(models.Model):
    """A citation whose decision a model doubts. The lowest id is read again first."""

    derived = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="+")
    second_look = models.BooleanField(default=False, help_text="Or else it is for an expert's re-check.")

    def __str__(self) -> str:
        return f"suspect citation {self.citation_id}"


class SecondLookList(models.Model):
    """What the suspects for a second look leave unsaid."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    unlisted = models.PositiveIntegerField(help_text="Exclusions that are due, after the suspects.")
    since_last_mistake = models.PositiveIntegerField(
        help_text="How far the list goes beyond its last mistake."
    )

    def __str__(self) -> str:
        return f"second looks of project {self.project_id}"
