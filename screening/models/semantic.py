"""The semantic view: a sentence embedding for each citation."""

from django.db import models

from screening.models.from_text import FromText
from screening.models.projects import Project


class Embedding(FromText):
    """It outlasts its citation, so that a file which is imported again is not embedded again."""

    key = models.CharField(max_length=32, db_index=True, help_text="Stands for the text and the model.")
    vector = models.BinaryField()

    def __str__(self) -> str:
        return f"embedding of citation {self.pk}"


class SemanticView(models.Model):
    """How far the embedding has come."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    model = models.TextField(help_text="The embedding model that made the embeddings.")
    embedded = models.PositiveIntegerField(default=0)
    pool_version = models.PositiveIntegerField(null=True, help_text="The last that was embedded in full.")
    problem = models.TextField(blank=True, help_text="Why it stopped. It waits for the lead to try again.")
    protocol = models.TextField(
        blank=True, default="", help_text="The text that `protocol_vector` stands for."
    )
    protocol_vector = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"semantic view of project {self.pk}"
