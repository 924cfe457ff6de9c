from typing import Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.projects import ExclusionReason, Membership, Project
from screening.rules.consensus import Label

LABEL_CHOICES = [(label.value, label.capitalize()) for label in Label]

Row = TypeVar("Row", bound="BaseDecision")


class DecisionKind(models.TextChoices):
    VOTE = "vote"
    RULING = "ruling"
    MACHINE = "machine"


class Origin(models.TextChoices):
    """How the citation came before the reviewer. Stopping rules may trust only the served order."""

    SERVED = "served"
    PICKED = "picked"
    IMPORTED = "imported"
    ROUTED = "routed"  # someone else's maybe
    RECHECK = "recheck"  # a novice's decision, a colleague's exclusion, or a conflict
    CHECK = "check"  # a machine exclusion
    WITHDRAWN = "withdrawn"  # by the lead, on removing the reviewer
    TAKEN_BACK = "taken_back"  # withdrawn by its maker
    UNDO = "undo"  # cancels the latest act
    CONSENSUS = "consensus"  # a ruling that the voters agreed on, in the name of the last to agree
    THIRD = "third"  # a third reviewer's ruling


class DecisionQuerySet(models.QuerySet[Row]):
    def standing(self) -> Self:
        return self.filter(current=True)

    def past(self) -> Self:
        # Django writes `current=False` as NOT current, with which SQLite cannot search an index.
        return self.filter(current__in=[False])

    def votes(self) -> Self:
        return self.filter(current=True, kind=DecisionKind.VOTE)

    def uncarried(self) -> Self:
        """Without the rows that a merge added, in a stage whose decisions merges carry."""
        return self.filter(carried=None) if hasattr(self.model, "carried") else self

    def in_pool(self, project: Project) -> Self:
        """For tallies, in which a vote that a merge carried must count once."""
        return self.exclude(citation__in=project.citations.started().out_of_pool().values("pk"))


class BaseDecision(models.Model):
    """Append-only. A change of mind adds a row, and a withdrawal or an undo adds one with no label.

    `current` marks the row that counts, and is the only column that ever changes.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="%(class)ss", db_index=False)
    citation = models.ForeignKey(Citation, models.RESTRICT, related_name="%(class)ss", db_index=False)
    member = models.ForeignKey(Membership, models.RESTRICT, related_name="%(class)ss", db_index=False)
    kind = models.CharField(max_length=10, choices=DecisionKind, default=DecisionKind.VOTE)
    label = models.CharField(max_length=10, choices=LABEL_CHOICES, blank=True)
    current = models.BooleanField(default=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PICKED)
    reason = models.ForeignKey(
        ExclusionReason, models.RESTRICT, null=True, blank=True, related_name="%(class)ss"
    )
    note = models.TextField(blank=True)
    stands_in_for = models.ForeignKey(Membership, models.RESTRICT, null=True, blank=True, related_name="+")
    in_bulk = models.BooleanField(
        default=False, help_text="Cast on a whole list, by a member who had not voted on this citation alone."
    )
    second_look = models.BooleanField(
        default=False,
        help_text="At a colleague's exclusion if its origin is a re-check, or else at one's own.",
    )
    seconds = models.FloatField(null=True, blank=True, help_text="Time spent on the citation.")
    score = models.FloatField(null=True, blank=True, help_text="The model's score when it was served.")
    request_id = models.UUIDField(null=True, blank=True, help_text="Makes a repeated request count once.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        abstract = True
        indexes = [
            # The later columns let agreement and pace be counted from the indexes alone.
            models.Index(
                fields=["citation", "member", "kind", "current", "label", "origin"],
                name="%(class)ss_by_citation",
            ),
            models.Index(fields=["project", "current", "kind"], name="%(class)ss_by_project"),
            models.Index(
                fields=["member", "current", "kind", "created_at", "label", "seconds"],
                name="%(class)ss_by_member",
            ),
            models.Index(fields=["project", "created_at"], name="%(class)ss_by_time"),
            # Few decisions are of these kinds, and pages look for them.
            models.Index(
                fields=["project", "current", "kind"], condition=Q(in_bulk=True), name="%(class)ss_in_bulk"
            ),
            models.Index(
                fields=["project", "current", "kind"], condition=Q(second_look=True), name="%(class)ss_second"
            ),
        ]

    def __str__(self) -> str:
        return self.label or "undone"

    @property
    def word(self) -> str:
        """Its label, as users and the API say it."""
        return self.label

    @property
    def is_own_second_look(self) -> bool:
        return self.second_look and self.origin != Origin.RECHECK

    @property
    def counts_for(self) -> int:
        """The member whose maybe this vote answers, or else the voter."""
        return self.stands_in_for_id or self.member_id


def decision_constraints(prefix: str) -> list[models.BaseConstraint]:
    """For a stage's table. The prefix keeps their names apart from another stage's."""
    vote, current = Q(kind="vote"), Q(current=True)
    return [
        models.UniqueConstraint(
            fields=["citation", "member"], condition=current & vote, name=f"{prefix}one_vote_each"
        ),
        models.UniqueConstraint(
            fields=["citation", "kind"], condition=current & ~vote, name=f"{prefix}one_ruling"
        ),
        models.UniqueConstraint(fields=["request_id", "member"], name=f"{prefix}one_decision_a_request"),
    ]


class Decision(BaseDecision):
    """On a title and abstract."""

    class Meta(BaseDecision.Meta):
        constraints = decision_constraints("")
