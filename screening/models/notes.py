"""Tags and notes. Each is saved by itself, apart from the others and from any decision."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.projects import Membership, Project

MAX_TAG_LENGTH = 100
MAX_NOTE_LENGTH = 10_000


class Tag(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=MAX_TAG_LENGTH)
    key = models.TextField(help_text="The name, case-folded.")
    owner = models.ForeignKey(
        Membership,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Set for a private tag.",
    )

    class Meta:
        ordering = ["key", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "key"], condition=Q(owner=None), name="one_shared_tag"
            ),
            models.UniqueConstraint(fields=["owner", "key"], name="one_private_tag"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_private(self) -> bool:
        return self.owner_id is not None

    @property
    def wording(self) -> str:
        return f"{self.name} (private)" if self.is_private else self.name


class Tagging(models.Model):
    """One for each member who applies a tag, because a tag can give away a blinded opinion."""

    tag = models.ForeignKey(Tag, models.CASCADE, related_name="taggings")
    citation = models.ForeignKey(Citation, models.RESTRICT, related_name="taggings", db_index=False)
    member = models.ForeignKey(Membership, models.RESTRICT, related_name="taggings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["citation", "tag", "member"], name="one_tagging_each")]

    def __str__(self) -> str:
        return f"tag {self.tag_id} on citation {self.citation_id}"


class NoteKind(models.TextChoices):
    GENERAL = "general", "Note"
    POPULATION = "population"
    INTERVENTION = "intervention", "Intervention or comparator"
    OUTCOME = "outcome"


class Note(models.Model):
    citation = models.ForeignKey(Citation, models.RESTRICT, related_name="notes", db_index=False)
    member = models.ForeignKey(Membership, models.RESTRICT, related_name="notes")
    kind = models.CharField(max_length=20, choices=NoteKind, default=NoteKind.GENERAL)
    text = models.TextField()
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["citation", "member", "kind"], name="one_note_a_kind")]

    def __str__(self) -> str:
        return self.text
