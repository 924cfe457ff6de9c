"""The second stage. Its rows stay when a citation stops being relevant, and count again if it returns."""

from django.db import connection, models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from screening.models.accounts import User
from screening.models.assignments import BaseAssignment
from screening.models.citations import Citation, StageStatus, pooled
from screening.models.decisions import BaseDecision, Decision, Origin, decision_constraints
from screening.models.projects import Project
from screening.models.updates import Outcome, PreviousOutcome
from screening.pdfs.contents import Problem
from screening.rules import full_text_words
from screening.rules.consensus import Status

MAX_PASSAGE_LENGTH = 2_000
MAX_PAGE = 100_000
MAX_STUDY_NAME_LENGTH = 200
MAX_FILE_NAME_LENGTH = 255


class NotRemoved(models.Manager["FullTextFile"]):
    def get_queryset(self) -> models.QuerySet["FullTextFile"]:
        return super().get_queryset().filter(removed_at=None)


class FullTextFile(models.Model):
    """A PDF of a citation, which keeps it through a merge. Its bytes are in screening.storage."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="full_text_files")
    citation = models.ForeignKey(Citation, models.RESTRICT, related_name="full_text_files")
    digest = models.CharField(max_length=64, help_text="The file's SHA-256.")
    name = models.CharField(max_length=MAX_FILE_NAME_LENGTH, help_text="As it was uploaded.")
    size = models.PositiveBigIntegerField()
    pages = models.PositiveIntegerField(null=True, blank=True)
    problem = models.CharField(max_length=30, blank=True, help_text="Such as damaged, locked or scanned.")
    is_supplement = models.BooleanField(default=False)
    added_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    chosen_at = models.DateTimeField(default=timezone.now, help_text="The latest is the article.")
    removed_at = models.DateTimeField(null=True, blank=True)

    objects = NotRemoved()
    with_removed = models.Manager()  # noqa: DJ012

    def __str__(self) -> str:
        return self.name

    @property
    def is_readable(self) -> bool:
        """By a person, as far as is known."""
        return self.problem in ("", Problem.SCANNED)

    @property
    def problem_text(self) -> str:
        return Problem(self.problem).message if self.problem else ""

    @property
    def awaits_inspection(self) -> bool:
        return self.pages is None and not self.problem and not self.removed_at


class Study(models.Model):
    """Several reports of one piece of research. An included report with no study is a study of its own."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="studies")
    name = models.CharField(
        max_length=MAX_STUDY_NAME_LENGTH, blank=True, help_text="Empty while it goes by the proposed name."
    )

    def __str__(self) -> str:
        return self.name or f"study {self.pk}"


class FullTextState(models.TextChoices):
    """Only one that is to be assessed is served, or counts as included or excluded."""

    TO_ASSESS = "to_assess"
    NOT_RETRIEVED = "not_retrieved", "Not retrieved"
    AWAITING_CLASSIFICATION = "awaiting_classification", "Awaiting classification"
    ONGOING = "ongoing"


class FullTextStatus(StageStatus):
    """Made when its citation first settles as relevant. Here relevant means included."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="full_texts", db_index=False)
    citation = models.OneToOneField(Citation, models.CASCADE, primary_key=True, related_name="full_text")
    state = models.CharField(max_length=30, choices=FullTextState, default=FullTextState.TO_ASSESS)
    own_state = models.CharField(max_length=30, blank=True, help_text="Set while a merge decides the state.")
    marked_at = models.DateTimeField(null=True, blank=True, help_text="When its own state was last set.")
    article = models.ForeignKey(
        FullTextFile,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The PDF that is read.",
    )
    replaced_at = models.DateTimeField(
        null=True, blank=True, help_text="Votes up to this time were cast on another PDF."
    )
    voted_on = models.CharField(max_length=64, blank=True, help_text="That PDF's digest, if there was one.")
    # A link on a copy counts too, so read studies through queries.full_text.studies.
    study = models.ForeignKey(Study, models.SET_NULL, null=True, blank=True, related_name="reports")
    linked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["project", "status"], name="full_texts_by_status")]

    def __str__(self) -> str:
        return f"full text of citation {self.pk}"

    @property
    def wording(self) -> str:
        return full_text_words.wording(full_text_words.status_word(self.status, self.state))


def sought(project: Project | None = None) -> Q:
    """A filter on FullTextStatus. Naming the project speeds up a query that reads most of its rows.

    Not a report that the previous version assessed outside Winnow, unless it is decided relevant again.
    """
    later = {"citation": OuterRef("citation"), "created_at__gt": OuterRef("round__started_at")}
    again = Decision.objects.standing().filter(**later).exclude(origin=Origin.IMPORTED)
    elsewhere = PreviousOutcome.objects.filter(
        ~Exists(again), citation=OuterRef("pk"), outcome=Outcome.SOUGHT
    )
    # PostgreSQL does well by itself, and with stale statistics would run the subquery for each row.
    if project and connection.vendor == "sqlite":
        relevant = project.citations.in_pool().filter(status=Status.RELEVANT)
        return Q(~Exists(elsewhere), pk__in=relevant.values("pk"))
    return pooled("citation__") & Q(~Exists(elsewhere), citation__status=Status.RELEVANT)


def to_assess(project: Project | None = None) -> Q:
    return sought(project) & Q(state=FullTextState.TO_ASSESS)


class FullTextDecision(BaseDecision):
    passage = models.TextField(blank=True, help_text="The words of the report that an exclusion rests on.")
    page = models.PositiveIntegerField(null=True, blank=True, help_text="Of the passage, from 1.")

    class Meta(BaseDecision.Meta):
        constraints = decision_constraints("full_text_")

    @property
    def word(self) -> str:
        return full_text_words.LABEL_WORDS.get(self.label, "")

    @property
    def on_earlier_pdf(self) -> bool:
        """Whether it counts, though the PDF has been replaced or removed since."""
        full_text = getattr(self.citation, "full_text", None)  # a merge may carry votes to one that has none
        replaced_at = full_text and full_text.replaced_at
        return bool(self.current and replaced_at and self.created_at <= replaced_at)

    @property
    def quotation(self) -> str:
        """The passage with its page, on one line."""
        return ", ".join(
            filter(None, [self.passage and f"“{self.passage}”", f"page {self.page}" if self.page else ""])
        )


class FullTextAssignment(BaseAssignment):
    """Of a full text."""
