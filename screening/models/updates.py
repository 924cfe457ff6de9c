"""Keeping a finished review up to date."""

from django.db import models
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.imports import Import
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Project

COMMITTEE = JobKind("committee", Queue.BACKGROUND)


class EarlierReview(models.Model):
    """Marks an import as the citations of another project, rather than a search."""

    batch = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="earlier_review")

    def __str__(self) -> str:
        return f"earlier review in import {self.pk}"


class CommitteeMark(models.Model):
    """The committee's view of a new citation. It is kept when the citation is screened."""

    citation = models.OneToOneField(Citation, models.CASCADE, primary_key=True, related_name="committee_mark")
    project = models.ForeignKey(Project, models.CASCADE, related_name="committee_marks")
    votes = models.PositiveSmallIntegerField(help_text="How many of the voters would read it.")
    voters = models.PositiveSmallIntegerField()
    needs_reading = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.votes} of {self.voters}"


class CommitteeRefusal(models.Model):
    """Why the committee could not vote when it was last asked."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    reason = models.TextField()

    def __str__(self) -> str:
        return self.reason


class SavedSearch(models.Model):
    """A PubMed query that runs again by itself."""

    local = True  # No other install should call PubMed unasked.

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="saved_search")
    query = models.TextField()
    every_days = models.PositiveSmallIntegerField()
    next_run_at = models.DateTimeField()
    latest = models.ForeignKey(Import, models.SET_NULL, null=True, blank=True, related_name="+")
    reported = models.BooleanField(default=True, help_text="The leads have been told of the latest run.")

    def __str__(self) -> str:
        return self.query

    @property
    def is_running(self) -> bool:
        if self.latest and self.latest.error:
            return False
        return not self.reported or self.next_run_at <= timezone.now()
