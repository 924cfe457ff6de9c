from datetime import datetime
from typing import Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.projects import Membership, Project


class AssignmentKind(models.TextChoices):
    RESERVATION = "lease", "Lease"  # from the pool, while it is served
    ASSIGNED = "assigned"  # chosen by a lead
    PILOT = "pilot"
    MAYBE = "maybe"  # routed
    RECHECK = "recheck"  # an expert's second look at a novice's decision
    MACHINE_CHECK = "machine_check"


# These wait for their member however long it takes, and are served in this order. The others expire.
QUEUED = (AssignmentKind.PILOT, AssignmentKind.MAYBE, AssignmentKind.ASSIGNED, AssignmentKind.MACHINE_CHECK)
# These each take up one of the votes that a citation needs.
FILLING_A_VOTE = (AssignmentKind.RESERVATION, AssignmentKind.ASSIGNED, AssignmentKind.PILOT)

Row = TypeVar("Row", bound="BaseAssignment")


class AssignmentQuerySet(models.QuerySet[Row]):
    def live(self, at: datetime | None = None) -> Self:
        return self.filter(Q(expires_at=None) | Q(expires_at__gt=at or timezone.now()))


class BaseAssignment(models.Model):
    """A citation that a member has been given and has not decided yet.

    Kept apart from the priority table, whose rewrites would drop it. An expired reservation stays
    for a while, so that a late decision is still known to have been served.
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

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["member", "served_at", "kind"], name="%(class)ss_by_member")]
        constraints = [models.UniqueConstraint(fields=["citation", "member"], name="one_%(class)s_each")]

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


class Suspect(models.Model):
    """A citation that novices decided against the trusted model. The lowest id is re-checked first."""

    derived = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"suspect citation {self.citation_id}"
