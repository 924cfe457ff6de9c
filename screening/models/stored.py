from django.db import models
from django.utils import timezone

from screening.models.projects import Project


class StoredPdf(models.Model):
    """Bytes that a project has put in storage. Made before them, so that none are ever lost track of."""

    local = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64)
    put_at = models.DateTimeField(default=timezone.now, help_text="The latest time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_copy_of_a_pdf")]

    def __str__(self) -> str:
        return self.digest
