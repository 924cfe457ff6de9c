import uuid

from django.db import models

from screening.models.projects import Project


class Blob(models.Model):
    """A file kept in the database, where a worker on any machine can reach it. See screening.blobs."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=100)
    version = models.UUIDField(default=uuid.uuid4, help_text="Unlike the id, never reused after a restore.")
    size = models.PositiveBigIntegerField(null=True, help_text="Set once every part is written.")

    class Meta:
        indexes = [models.Index(fields=["project", "name"], name="blobs_by_name")]

    def __str__(self) -> str:
        return self.name


class BlobPart(models.Model):
    blob = models.ForeignKey(Blob, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"part of blob {self.blob_id}"
