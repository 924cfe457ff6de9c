from typing import Any

from django.db import models
from django.utils import timezone

from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.projects import Project


class Event(models.Model):
    """One line of the paper trail, never edited. Decisions are their own trail and are not repeated here."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="events")
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", help_text="None for Winnow.")
    action = models.CharField(max_length=40)
    citation = models.ForeignKey(Citation, models.RESTRICT, null=True, blank=True, related_name="events")
    # A person is named only by reference, so that deleting their account takes their name out of the trail.
    subject = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    details = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.action

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("The paper trail is never edited.")
        super().save(*args, **kwargs)
