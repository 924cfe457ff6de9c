from datetime import datetime

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.projects import Membership, Project


class AssignmentKind(models.TextChoices):
    LEASE = "lease"  # from the pool
    ASSIGNED = "assigned"  # chosen by a lead
    PILOT = "pilot"
    MAYBE = "maybe"  # routed
    RECHECK = "recheck"  # an expert's second look at a novice's decision
    MACHINE_CHECK = "machine_check"


# These wait for their holder however long it takes, and are served in this order. The others expire.
QUEUED = (AssignmentKind.PILOT, AssignmentKind.MAYBE, AssignmentKind.ASSIGNED, AssignmentKind.MACHINE_CHECK)
# These each take up one of the votes that a citation needs.
FILLING_A_VOTE = (AssignmentKind.LEASE, AssignmentKind.ASSIGNED, AssignmentKind.PILOT)


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def live(self, at: datetime | None = None) -> "AssignmentQuerySet":
        return self.filter(Q(expires_at=None) | Q(expires_at__gt=at or timezone.now()))

    def queued(self) -> "AssignmentQuerySet":
        pooled = Citation.objects.filter(pk=OuterRef("citation")).in_pool()
        return self.filter(Exists(pooled), kind__in=QUEUED)


class Assignment(models.Model):
    """A citation that a member holds and has not decided yet.

    Kept apart from the priority table, whose rewrites would drop it. An expired lease stays for a
    while, so that a late decision is still known to have been served.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="assignments")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="assignments", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="assignments", db_index=False)
    kind = models.CharField(max_length=20, choices=AssignmentKind, default=AssignmentKind.LEASE)
    score = models.FloatField(null=True, blank=True, help_text="The model's score when it was handed out.")
    stands_in_for = models.ForeignKey(
        Membership, models.CASCADE, null=True, blank=True, related_name="+", help_text="Whose maybe it is."
    )
    due = models.DateField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    served_at = models.DateTimeField(null=True, blank=True, help_text="Set while it is on the member's desk.")
    skipped_at = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["member", "served_at", "kind"], name="assignments_by_member")]
        constraints = [models.UniqueConstraint(fields=["citation", "member"], name="one_assignment_each")]

    def __str__(self) -> str:
        return f"{self.kind} of citation {self.citation_id}"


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
