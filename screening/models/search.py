"""The full-text index. A hand-written migration hangs FTS5 or a tsvector on `SearchText`.

SQLite drops a table's triggers when a migration rebuilds it, so one that alters `SearchText` must make
them again.
"""

from django.db import models

from screening.models.from_text import FromText
from screening.models.projects import Project


class SearchText(FromText):
    words = models.TextField(help_text="Already folded and split, so that every database reads them alike.")

    def __str__(self) -> str:
        return f"words of citation {self.pk}"


class SearchIndex(models.Model):
    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    pool_version = models.PositiveIntegerField(help_text="The last that was indexed in full.")

    def __str__(self) -> str:
        return f"search index of project {self.pk}"
