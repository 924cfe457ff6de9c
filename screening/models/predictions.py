from django.db import models

from screening.models.jobs import JobKind, Queue
from screening.models.projects import Project

PREDICT = JobKind("predict", Queue.BACKGROUND)
# The job's targets. Target 0 keeps to a pace; these two run whatever the pace.
NIGHTLY, ON_DEMAND = 1, 2


class Outlook(models.Model):
    """What the model last said of a project: probabilities, reading times and its learning curve."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    begun_at = models.DateTimeField(help_text="It reflects the project as it stood then.")
    finished_at = models.DateTimeField()
    pool_version = models.PositiveIntegerField()
    decisions_used = models.PositiveIntegerField()
    predictions = models.BinaryField()
    reading_seconds = models.BinaryField(help_text="For the same citations as the predictions.")
    learning_curve = models.BinaryField()

    def __str__(self) -> str:
        return f"predictions of project {self.pk}"
