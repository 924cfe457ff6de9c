"""Keeping a finished review up to date."""

from django.db import models
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.imports import Import
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Project
from screening.models.searches import Round

COMMITTEE = JobKind("committee", Queue.BACKGROUND)
INHERIT = JobKind("carry_over", Queue.IMPORTS)


class EarlierReview(models.Model):
    """Marks an import as the citations of another project, rather than a search."""

    batch = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="earlier_review")

    def __str__(self) -> str:
        return f"earlier review in import {self.pk}"


class Outcome(models.TextChoices):
    """From the furthest that a citation can come, to the least far."""

    INCLUDED = "included"
    SOUGHT = "sought"  # and assessed outside Winnow, so only the typed totals say what came of it
    ONGOING = "ongoing"
    AWAITING_CLASSIFICATION = "awaiting_classification", "Awaiting classification"
    UNASSESSED = "unassessed"  # sought, with its full text undecided
    NOT_RETRIEVED = "not_retrieved", "Not retrieved"
    EXCLUDED = "excluded"  # as a full text
    UNDECIDED = "undecided"  # on its title and abstract


class PreviousOutcome(models.Model):
    """What the previous version had made of a citation when a round started. It never changes.

    A citation of an earlier round with no row was excluded on its title and abstract, perhaps by machine.
    A later merge may make the citation a copy, so read these through `queries.finishing.identification`.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="previous_outcomes")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="+")
    outcome = models.CharField(max_length=30, choices=Outcome)

    def __str__(self) -> str:
        return self.outcome


class CommitteeTraining(models.Model):
    """What the committee had learnt from when it made some marks, and how it did on those same citations."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="committee_trainings")
    created_at = models.DateTimeField(default=timezone.now)
    relevant = models.PositiveIntegerField()
    irrelevant = models.PositiveIntegerField()
    kept = models.PositiveIntegerField(
        null=True, blank=True, help_text="Of the relevant, in a cross-validation. Null with too few for one."
    )

    def __str__(self) -> str:
        return f"training of the committee on {self.created_at:%Y-%m-%d}"


class CommitteeMark(models.Model):
    """The committee's view of a new citation. It is kept when the citation is screened."""

    citation = models.OneToOneField(Citation, models.CASCADE, primary_key=True, related_name="committee_mark")
    project = models.ForeignKey(Project, models.CASCADE, related_name="committee_marks")
    votes = models.PositiveSmallIntegerField(help_text="How many of the voters would read it.")
    voters = models.PositiveSmallIntegerField()
    needs_reading = models.BooleanField()
    training = models.ForeignKey(
        CommitteeTraining,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="marks",
        help_text="Release 1.0.0 kept none.",
    )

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
