from django.db import models
from django.utils import timezone

from screening.models.projects import Membership, Project

MAX_TERM_LENGTH = 200
MAX_TERMS = 2_000  # each is looked for in every abstract that is shown


class Level(models.IntegerChoices):
    STRONGLY_RELEVANT = 2, "Strongly relevant"
    RELEVANT = 1, "Relevant"
    IRRELEVANT = -1, "Irrelevant"
    STRONGLY_IRRELEVANT = -2, "Strongly irrelevant"


class LabelledTerm(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="terms")
    text = models.CharField(max_length=MAX_TERM_LENGTH)
    key = models.TextField(help_text="The same for spellings that match the same text.")
    level = models.SmallIntegerField(choices=Level)
    created_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-level", "key"]
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_level_a_term")]

    def __str__(self) -> str:
        return self.text
