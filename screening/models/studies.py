from django.db import models

from screening.models.citations import Citation
from screening.models.projects import Project


class DismissedLink(models.Model):
    """Two reports that were suggested as one study, and that a lead judged to be of different ones."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="dismissed_links")
    first = models.ForeignKey(Citation, models.CASCADE, related_name="+")
    second = models.ForeignKey(Citation, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"citations {self.first_id} and {self.second_id}"
