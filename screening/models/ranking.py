from django.db import models
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.projects import Project


class RankingChoices(models.Model):
    """What the lead has chosen, as values of `learning.options`. A blank stands for the default."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    ordering = models.CharField(max_length=30, blank=True)
    form = models.CharField(max_length=30, blank=True)
    solver = models.CharField(max_length=30, blank=True)
    combination = models.CharField(max_length=30, blank=True)
    semantic = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"ranking choices of project {self.pk}"


class Ranking(models.Model):
    """What the priority table reflects."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="ranking")
    basis = models.CharField(max_length=10, default="random")
    decisions_used = models.PositiveIntegerField(default=0)
    ranked_at = models.DateTimeField(null=True, blank=True)
    size = models.PositiveIntegerField(default=0, help_text="How many citations the full order holds.")
    copied = models.PositiveIntegerField(default=0, help_text="How far into it the priority table reaches.")

    def __str__(self) -> str:
        return f"ranking of project {self.pk}"


class ModelPeriod(models.Model):
    """The model that ranked a project from this time until the next row's, for the methods text."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="model_periods")
    since = models.DateTimeField(default=timezone.now)
    version = models.CharField(max_length=40, help_text="Of Winnow.")
    fitted = models.JSONField(default=dict, help_text="A learning.fitted.Fitted.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"model of project {self.project_id} since {self.since:%Y-%m-%d}"


class FullOrder(models.Model):
    """Every ranked citation as arrays, because rewriting a row for each would hold the write lock."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    arrays = models.BinaryField()

    def __str__(self) -> str:
        return f"full order of project {self.pk}"


class Priority(models.Model):
    """The head of the queue, which is all that the screening page reads."""

    derived = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    position = models.PositiveIntegerField()
    citation = models.ForeignKey(
        Citation, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    score = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "position"], name="one_citation_a_position")
        ]

    def __str__(self) -> str:
        return f"position {self.position}"


class Explanation(models.Model):
    """What lets a page say why any citation ranks where it does."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    explainer = models.BinaryField(help_text="A learning.explanations.Explainer.")
    semantic = models.BooleanField(help_text="Whether the semantic view took part.")

    def __str__(self) -> str:
        return f"explanation of the ranking of project {self.pk}"


class Suggestions(models.Model):
    """Terms that tell the relevant citations from the irrelevant, best first."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    terms = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"suggested terms of project {self.pk}"
