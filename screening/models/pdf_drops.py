"""Many PDFs dropped at once. An archive holds those that were attached, and none of these rows."""

from django.db import models
from django.utils import timezone

from screening.models.accounts import User
from screening.models.full_texts import FullTextFile
from screening.models.projects import Project

MAX_PATH_LENGTH = 500
# The doubt of a PDF that came early.
NOT_SOUGHT = "It fits a citation whose full text is not sought. Winnow attaches it if that changes."


class PdfDrop(models.Model):
    """One upload, which may take many requests."""

    local = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="pdf_drops")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    received = models.PositiveIntegerField(default=0, help_text="Files, with those inside its zips.")
    size = models.PositiveBigIntegerField(default=0, help_text="Of those files, in bytes.")
    repeats = models.PositiveIntegerField(default=0, help_text="PDFs that the project had already.")
    links = models.JSONField(default=list, help_text="From its exports: each attachment's path and citation.")

    def __str__(self) -> str:
        return f"drop {self.pk}"


class DroppedKind(models.TextChoices):
    """In the order in which they are dealt with."""

    EXPORT = "export"
    ZIP = "zip"
    PDF = "pdf"


class DroppedState(models.TextChoices):
    WAITING = "waiting"
    DOUBTFUL = "doubtful"
    ATTACHED = "attached"
    DISCARDED = "discarded"


class DroppedFile(models.Model):
    """Its bytes are in storage, under their digest. A zip or an export is deleted once it has been read."""

    local = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="dropped_files", db_index=False)
    drop = models.ForeignKey(PdfDrop, models.CASCADE, related_name="files")
    path = models.CharField(max_length=MAX_PATH_LENGTH, help_text="Within the upload.")
    digest = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=10, choices=DroppedKind, default=DroppedKind.PDF)
    state = models.CharField(max_length=10, choices=DroppedState, default=DroppedState.WAITING)
    unpacked = models.PositiveIntegerField(default=0, help_text="Of a zip's files.")
    pages = models.PositiveIntegerField(null=True, blank=True)
    is_scanned = models.BooleanField(default=False)
    heading = models.TextField(blank=True, help_text="What seems to be its title.")
    doubt = models.TextField(blank=True, help_text="Why it was not attached unasked.")
    suggestions = models.JSONField(default=list, help_text="Ids of citations, the likeliest first.")
    was_undone = models.BooleanField(default=False, help_text="So it is never attached unasked again.")
    file = models.ForeignKey(FullTextFile, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_drop_of_a_file")]
        indexes = [models.Index(fields=["project", "state", "kind"], name="dropped_files_by_state")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class RefusedFile(models.Model):
    """Its bytes are not kept."""

    local = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="refused_files", db_index=False)
    drop = models.ForeignKey(PdfDrop, models.CASCADE, related_name="refused_files")
    path = models.CharField(max_length=MAX_PATH_LENGTH)
    cause = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "path"], name="one_refusal_of_a_path")]

    def __str__(self) -> str:
        return self.path
