from django.db import models
from django.db.models import Q
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.projects import Membership, Project


class AssignmentKind(models.TextChoices):
    LEASE = "lease"


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def live(self) -> "AssignmentQuerySet":
        return self.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()))


class Assignment(models.Model):
    """A citation that a member holds and has not decided yet.

    Kept apart from the priority table, whose rewrites would drop it. An expired lease stays until
    its holder asks for more, so that a late decision is still known to have been served.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="assignments")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="assignments", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="assignments")
    kind = models.CharField(max_length=20, choices=AssignmentKind, default=AssignmentKind.LEASE)
    score = models.FloatField(null=True, blank=True, help_text="The model's score when it was handed out.")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["citation", "member"], name="one_assignment_each")]

    def __str__(self) -> str:
        return f"{self.kind} of citation {self.citation_id}"
