from django.db import models
from django.utils import timezone

from screening.models.notes import Tag
from screening.models.projects import Membership


class BulkKind(models.TextChoices):
    TAG = "tag"
    UNTAG = "untag"
    ASSIGN = "assign"
    DECIDE = "decide"


class BulkChange(models.Model):
    """What one action on many citations changed, kept so that it can be undone."""

    local = True

    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=BulkKind)
    of_full_texts = models.BooleanField(default=False)
    tag = models.ForeignKey(Tag, models.CASCADE, null=True, blank=True, related_name="+")
    assignee = models.ForeignKey(Membership, models.CASCADE, null=True, blank=True, related_name="+")
    label = models.CharField(max_length=10, blank=True)
    selected = models.PositiveIntegerField()
    changed = models.PositiveIntegerField()
    arrays = models.BinaryField(help_text="The ids of what it changed.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} of {self.changed} citations"
