from django.db import models
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.decisions import LABEL_CHOICES
from screening.models.projects import ExclusionReason, Membership
from screening.rules.full_text_words import LABEL_WORDS

MAX_COMMENT_LENGTH = 2_000
MAX_COMMENTS = 200  # in one discussion


class Comment(models.Model):
    """One entry in the discussion of a conflict. One with a label is also a proposal of how to settle it."""

    citation = models.ForeignKey(Citation, models.RESTRICT, related_name="comments")
    on_full_text = models.BooleanField(default=False)
    member = models.ForeignKey(Membership, models.RESTRICT, related_name="comments")
    text = models.TextField(blank=True)
    label = models.CharField(max_length=10, choices=LABEL_CHOICES, blank=True)
    reason = models.ForeignKey(ExclusionReason, models.RESTRICT, null=True, blank=True, related_name="+")
    withdrawn = models.BooleanField(default=False, help_text="A proposal that was taken back or replaced.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text or self.label

    @property
    def word(self) -> str:
        """Its label, as users and the API say it."""
        return LABEL_WORDS.get(self.label, "") if self.on_full_text else self.label
