from django.db import models

from screening.models.citations import Citation
from screening.models.decisions import Decision
from screening.models.full_texts import FullTextDecision
from screening.models.notes import Note, Tagging
from screening.models.projects import Project

BY_HAND = "Marked by a person"  # a citation's merge_reason


class DoubtfulPair(models.Model):
    """Two citations that may be one publication, for a person to judge.

    `first` and `second` follow merges, so they can be one citation, or the same two as another pair's.
    `queries.duplicates.clusters.doubtful_pairs` leaves those out.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="doubtful_pairs")
    first = models.ForeignKey(Citation, models.CASCADE, related_name="+")
    second = models.ForeignKey(Citation, models.CASCADE, related_name="+")
    # While an end stands for a copy that was merged into it: that copy, to which an unmerge returns it.
    first_copy = models.ForeignKey(Citation, models.CASCADE, null=True, blank=True, related_name="+")
    second_copy = models.ForeignKey(Citation, models.CASCADE, null=True, blank=True, related_name="+")
    reason = models.TextField()
    distinct = models.BooleanField(default=False, help_text="A lead found them to be two publications.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.reason


class Carried(models.Model):
    """Marks a decision, a tag or the end of a note that a merge put on a citation, and may take off again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    decision = models.OneToOneField(Decision, models.CASCADE, null=True, blank=True)
    full_text_decision = models.OneToOneField(FullTextDecision, models.CASCADE, null=True, blank=True)
    tagging = models.OneToOneField(Tagging, models.CASCADE, null=True, blank=True)
    note = models.OneToOneField(Note, models.CASCADE, null=True, blank=True)
    text = models.TextField(blank=True, help_text="What was added to the note.")

    def __str__(self) -> str:
        return f"work carried by a merge in project {self.project_id}"
