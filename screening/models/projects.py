import secrets

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.utils import timezone

from screening.models.accounts import User
from screening.rules.criteria import Criterion, criteria

MAX_REVIEWERS_PER_CITATION = 10


def draw_seed() -> int:
    return secrets.randbelow(2**31)


class Resolver(models.TextChoices):
    LEADS = "leads", "A lead"
    CONSENSUS = "consensus", "The reviewers who disagree, by consensus"
    THIRD_REVIEWER = "third_reviewer", "A third reviewer"


class Project(models.Model):
    name = models.CharField(max_length=200)
    description = models.TextField(
        "research question",
        blank=True,
        max_length=10_000,
        help_text="Citations that resemble it come first, until your decisions have taught the model more.",
    )
    inclusion_criteria = models.TextField(blank=True, max_length=10_000)
    exclusion_criteria = models.TextField(blank=True, max_length=10_000)
    registration = models.CharField(
        "registration number",
        max_length=200,
        blank=True,
        default="",
        help_text="From PROSPERO or another register, if the review has one.",
    )
    reviewers_per_citation = models.PositiveSmallIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_REVIEWERS_PER_CITATION)],
        help_text="Choose 2 for independent dual screening. You can change this in mid-review.",
    )
    reviewers_per_full_text = models.PositiveSmallIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_REVIEWERS_PER_CITATION)],
        help_text="Choose 2 to have each full text assessed independently twice.",
    )
    blind = models.BooleanField(
        "blind screening",
        default=True,
        help_text="Reviewers see no one else's decisions, notes or reasons, nor the model's scores.",
    )
    blind_leads = models.BooleanField(
        "leads are blind too",
        default=False,
        help_text="While a citation still needs a vote, a lead must vote to see others' votes.",
    )
    conflicts_resolved_by = models.CharField(
        "conflicts are resolved by",
        max_length=20,
        choices=Resolver,
        default=Resolver.LEADS,
        help_text="In both stages. A lead can always step in.",
    )
    rechecks = models.BooleanField(
        "expert re-checks",
        default=False,
        help_text="Experts are sometimes given the novices' decisions that look least likely.",
    )
    second_look = models.BooleanField(
        "second look at exclusions",
        default=False,
        help_text="Between single and dual screening: with one reviewer per citation, the exclusions that "
        "look most like mistakes are read again.",
    )
    library_proxy = models.CharField(
        max_length=500,
        blank=True,
        default="",
        validators=[URLValidator(["http", "https"])],
        help_text="What your library puts before a link, such as https://proxy.example.edu/login?url=",
    )
    is_demo = models.BooleanField(default=False)
    seed = models.PositiveIntegerField(default=draw_seed)
    created_at = models.DateTimeField(default=timezone.now)

    # Kept by actions.pool, so that neither a decision nor a fit has to scan the citations.
    citation_count = models.PositiveIntegerField(default=0)
    pool_version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @property
    def takes_second_look(self) -> bool:
        return self.second_look and self.reviewers_per_citation == 1

    @property
    def criteria(self) -> list[Criterion]:
        return criteria(self.inclusion_criteria, self.exclusion_criteria)


class Role(models.TextChoices):
    REVIEWER = "reviewer"
    LEAD = "lead"


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> "MembershipQuerySet":
        return self.filter(left_at=None)

    def able(self) -> "MembershipQuerySet":
        """Those who can be given work: an admin has not locked them out."""
        return self.active().filter(user__is_active=True)

    def screening(self) -> "MembershipQuerySet":
        return self.able().exclude(share=0).exclude(quota=0)


class Membership(models.Model):
    """A person's place in a project. It outlives their leaving, because their decisions do."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.REVIEWER)
    expertise = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(10_000)])
    share = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(100)], help_text="Percent of all the votes."
    )
    quota = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MaxValueValidator(1_000_000)],
        help_text="A fixed number of citations.",
    )
    due = models.DateField(null=True, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def is_lead(self) -> bool:
        return self.role == Role.LEAD

    @property
    def screens(self) -> bool:
        """False for someone who is to get nothing from the pool."""
        return 0 not in (self.share, self.quota) and self.user.is_active


class ExclusionReason(models.Model):
    """A reason that has been used is retired rather than deleted."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="reasons")
    text = models.CharField(max_length=200)
    position = models.PositiveSmallIntegerField(default=0)
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.text
