"""Keeping a finished review up to date."""

from django.db import models

from screening.models.citations import Citation
from screening.models.imports import Import
from screening.models.projects import Membership, Project

LONGEST_QUERY = 20_000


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


class SavedSearch(models.Model):
    """A PubMed query that runs again by itself."""

    local = True  # No other install should call PubMed unasked.

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="saved_search")
    saved_by = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    query = models.TextField(max_length=LONGEST_QUERY)
    every_days = models.PositiveSmallIntegerField()
    next_run_at = models.DateTimeField()
    last_run_at = models.DateTimeField(null=True, blank=True)
    last_new = models.PositiveIntegerField(default=0, help_text="Records that the project did not hold.")
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.query
