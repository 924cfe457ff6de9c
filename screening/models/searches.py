"""The search log: what was searched, and for which version of the review.

Count from it through `queries.finishing.identification`, which holds these rules:

- A search is reported if one of its imports is done, or if it was logged by hand. A citation search may
  replace the imports of another, which is then reported only while a citation counts under it.
- It identified the records of its imports that are done and not replaced (`Import.replaced_by`), and those
  that were removed before import.
- A citation counts once: in the first round that found it, and there under a database or a register before
  any other method. Every other record of it is a duplicate.
- A citation that only a replaced import had stays in the pool, and still counts under that search.
- An import with no search was inherited from an earlier project, and belongs to round 1.
"""

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from screening.models.projects import Project

MAX_SOURCE_LENGTH = 100
MAX_STRATEGY_LENGTH = 100_000
MAX_COUNT = 10_000_000


class Round(models.Model):
    """One version of the review. The last is the current one, and all before it are the previous version.

    A project has none until its first search. One that started from earlier projects has them as round 1.
    What the previous version made of each citation is in `updates.PreviousOutcome`.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    started_at = models.DateTimeField(default=timezone.now)

    # Totals over all the rounds before this one, as they stood when it started. Null is not known.
    previous_studies = models.PositiveIntegerField(
        "studies included in the previous version",
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_COUNT)],
    )
    previous_reports = models.PositiveIntegerField(
        "reports of those studies", null=True, blank=True, validators=[MaxValueValidator(MAX_COUNT)]
    )
    previous_counted = models.BooleanField(
        default=False, help_text="Those two were counted from full-text decisions, and not typed."
    )
    previous_boxes = models.JSONField(
        default=dict, blank=True, help_text="The full-text counts that were typed for the round before."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"Update {self.number - 1}" if self.is_update else "Original review"

    @property
    def is_update(self) -> bool:
        return self.number > 1


class SearchKind(models.TextChoices):
    DATABASE = "database"
    REGISTER = "register"
    CITATION_SEARCHING = "citation_searching", "Citation searching"
    WEBSITE = "website"
    ORGANISATION = "organisation"
    OTHER = "other"


class Search(models.Model):
    """One search of one source. Its records may come in several imports, since databases cap an export."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="searches")
    round = models.ForeignKey(Round, models.RESTRICT, related_name="searches")
    kind = models.CharField(max_length=20, choices=SearchKind, default=SearchKind.DATABASE)
    source = models.CharField(max_length=MAX_SOURCE_LENGTH, blank=True, help_text="Such as Embase.")
    platform = models.CharField(max_length=MAX_SOURCE_LENGTH, blank=True, help_text="Such as Ovid.")
    searched_on = models.DateField(
        "date searched", null=True, blank=True, help_text="The last day on which it was run."
    )
    strategy = models.TextField(
        blank=True, max_length=MAX_STRATEGY_LENGTH, help_text="Exactly as it was run, with any limits."
    )
    translation = models.TextField(
        "PubMed's translation",
        blank=True,
        max_length=MAX_STRATEGY_LENGTH,
        help_text="How PubMed read the query.",
    )
    duplicates_removed = models.PositiveIntegerField(
        "duplicates removed before import", default=0, validators=[MaxValueValidator(MAX_COUNT)]
    )
    removed_for_other_reasons = models.PositiveIntegerField(
        "removed before import for other reasons", default=0, validators=[MaxValueValidator(MAX_COUNT)]
    )
    by_hand = models.BooleanField(default=False, help_text="A lead logged it, so it needs no import.")

    class Meta:
        db_table = "screening_search_log"  # the index of words has the plain name
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or "Source not named"

    @property
    def name(self) -> str:
        """Empty while the source is still to be named. Citation searching needs no other name."""
        return self.source or (self.get_kind_display() if self.kind == SearchKind.CITATION_SEARCHING else "")

    @property
    def is_other_method(self) -> bool:
        """PRISMA draws these in a column of their own, beside databases and registers."""
        return self.kind not in (SearchKind.DATABASE, SearchKind.REGISTER)
