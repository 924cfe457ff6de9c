from django.db import models

from screening.models.projects import Project


class FullText(models.Model):
    """The boxes of the PRISMA diagram that a lead types, for the current round. Null is not filled in yet."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    not_retrieved = models.PositiveIntegerField("reports not retrieved", null=True, blank=True)
    assessed = models.PositiveIntegerField("reports assessed for eligibility", null=True, blank=True)
    excluded = models.JSONField(default=list, blank=True, help_text="Objects with a reason and a count.")
    # The same three, in the column for other methods.
    other_not_retrieved = models.PositiveIntegerField(null=True, blank=True)
    other_assessed = models.PositiveIntegerField(null=True, blank=True)
    other_excluded = models.JSONField(default=list, blank=True)
    reports_included = models.PositiveIntegerField(null=True, blank=True)
    studies_included = models.PositiveIntegerField(null=True, blank=True)
    earlier_studies = models.PositiveIntegerField(
        "studies included in the previous version", null=True, blank=True
    )
    earlier_reports = models.PositiveIntegerField("reports of those studies", null=True, blank=True)

    def __str__(self) -> str:
        return f"full-text counts of project {self.pk}"
