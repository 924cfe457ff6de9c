from django.db import models
from django.utils import timezone

from screening.models.accounts import User
from screening.models.projects import Project


class ImportState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Import(models.Model):
    """One uploaded file. Its citations are written in batches, and appear together when it is done."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    file_name = models.CharField(max_length=255)
    source = models.CharField("source database", max_length=100, blank=True)
    format = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=20, choices=ImportState, default=ImportState.WAITING)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    added = models.PositiveIntegerField(default=0)
    skipped = models.JSONField(default=list)
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file_name

    @property
    def is_under_way(self) -> bool:
        return self.state in (ImportState.WAITING, ImportState.RUNNING)

    @property
    def blob_name(self) -> str:
        return f"upload/{self.pk}"
