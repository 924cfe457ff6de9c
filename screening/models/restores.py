from django.db import models

from screening.models.accounts import User
from screening.models.projects import Project


class RestoreState(models.TextChoices):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Restore(models.Model):
    """An archive on its way into a new project, which no one can open until all of it is in."""

    local = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(
        User, models.PROTECT, related_name="restores", help_text="Will lead the project."
    )
    link_accounts = models.BooleanField(
        default=False, help_text="Give people's work to the accounts with their addresses. For admins only."
    )
    state = models.CharField(max_length=10, choices=RestoreState, default=RestoreState.RUNNING)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["-project_id"]

    def __str__(self) -> str:
        return f"restoring of project {self.pk}"
