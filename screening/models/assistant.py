"""A language model's work in a project. None of it is a decision, so no count of decisions can include it."""

from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project
from screening.outside.chat import MAX_MODEL_LENGTH, NoAnswer
from screening.rules.assistant import trials
from screening.rules.assistant.criteria import Asked
from screening.rules.assistant.replies import CriterionAnswer, speaks_against

ASSIST = JobKind("assistant", Queue.ASSISTANT)
DEFAULT_CAP, MAX_CAP = 1_000_000, 10**12


class Setup(models.Model):
    """One model with one prompt, which holds the criteria. A trial speaks of its own setup alone."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="setups")
    digest = models.CharField(max_length=64, help_text="Of the model's name and the prompts.")
    model = models.TextField()
    served_as = models.CharField(
        max_length=MAX_MODEL_LENGTH, blank=True, help_text="The server's name for it."
    )
    prompt_version = models.PositiveSmallIntegerField()
    prompt = models.TextField()
    passage_prompt = models.TextField()
    criteria = models.JSONField(help_text="Each one's kind and text.")
    tokens = models.PositiveBigIntegerField(default=0, help_text="Spent so far.")
    led_second_look = models.BooleanField(default=False, help_text="Exclusions that it disputed came first.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.model or self.served_as

    @property
    def asked(self) -> list[Asked]:
        return [Asked(*each) for each in self.criteria]


class Assistant(models.Model):
    """A project's use of the language model. It stays out of archives: a lead consented to one server."""

    local = True

    project = models.OneToOneField(Project, models.CASCADE, related_name="assistant")
    setup = models.ForeignKey(Setup, models.CASCADE, related_name="+")
    host = models.TextField(help_text="Where a lead agreed that the text may go.")
    on = models.BooleanField(default=True)
    paused = models.BooleanField(default=False)
    problem = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="Of requests, since the last that succeeded.")
    cap = models.PositiveBigIntegerField(
        "cap on tokens",
        default=DEFAULT_CAP,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_CAP)],
        help_text="For this project in all. Winnow sends no request that could go over it.",
    )
    threshold = models.PositiveSmallIntegerField(
        "sensitivity needed to vote (%)",
        default=trials.DEFAULT_THRESHOLD,
        validators=[MinValueValidator(trials.MIN_THRESHOLD), MaxValueValidator(trials.MAX_THRESHOLD)],
        help_text="The lower end of the trial's 95% interval must reach it. Choose it before the trial.",
    )
    reads_all = models.BooleanField(
        "read every citation",
        default=False,
        help_text="Its answers then help the ranking and the second look. People still read everything.",
    )
    votes = models.BooleanField(
        "act as the second reviewer",
        default=False,
        help_text="Where it agrees with the first person, no second person reads the citation.",
    )
    points_to_passages = models.BooleanField(
        "point to passages in full texts",
        default=False,
        help_text="The text of each PDF is sent too. Reviewers see the passages, and no opinion.",
    )

    def __str__(self) -> str:
        return f"language model of project {self.project_id}"


class AnswerQuerySet(models.QuerySet["Answer"]):
    def on_present_text(self) -> Self:
        return self.filter(text_version=F("citation__edited_in"))

    def in_use(self, project: Project) -> Self:
        """Those that the ranking and the second look may draw on."""
        setup = Assistant.objects.filter(project=project, on=True).values("setup")
        return self.filter(setup__in=setup).on_present_text()


class Answer(models.Model):
    setup = models.ForeignKey(Setup, models.CASCADE, related_name="answers", db_index=False)
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="answers")
    text_version = models.PositiveIntegerField(help_text="The citation's `edited_in` when it was read.")
    digest = models.CharField(max_length=64, help_text="Of the text, so that none is paid for twice.")
    label = models.CharField(max_length=10, blank=True, help_text="Relevant, irrelevant, unclear or none.")
    no_answer = models.CharField(max_length=10, blank=True, help_text="Why it has no label.")
    by_criterion = models.JSONField(default=list, blank=True, help_text="Each one's answer and quotation.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = AnswerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["setup", "citation", "text_version"], name="one_answer_a_text")
        ]
        indexes = [models.Index(fields=["setup", "digest"], name="answers_by_text")]

    def __str__(self) -> str:
        return self.label or "no answer"

    @property
    def why_none(self) -> str:
        return NoAnswer(self.no_answer).wording if self.no_answer else ""

    @property
    def criteria(self) -> list[tuple[Asked, CriterionAnswer]]:
        given = (CriterionAnswer(*each) for each in self.by_criterion)
        return list(zip(self.setup.asked, given, strict=False))

    @property
    def reasons(self) -> list[tuple[Asked, CriterionAnswer]]:
        """For which it would exclude the citation."""
        return [(asked, given) for asked, given in self.criteria if speaks_against(asked, given.answer)]


class Trial(models.Model):
    """One draw of cases. Its figures are of those together with the setup's earlier draws."""

    setup = models.ForeignKey(Setup, models.CASCADE, related_name="trials")
    threshold = models.PositiveSmallIntegerField(help_text="As it stood when the draw began.")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    relevant = models.PositiveIntegerField(default=0, help_text="Relevant cases that it answered.")
    kept = models.PositiveIntegerField(default=0, help_text="Those of them that it would not exclude.")
    irrelevant = models.PositiveIntegerField(default=0, help_text="Irrelevant cases that it answered.")
    excluded = models.PositiveIntegerField(default=0, help_text="Those of them that it would exclude.")
    unanswered = models.PositiveIntegerField(default=0)
    sensitivity_low = models.FloatField(default=0)
    sensitivity_high = models.FloatField(default=1)
    specificity_low = models.FloatField(default=0)
    specificity_high = models.FloatField(default=1)

    def __str__(self) -> str:
        return f"trial of {self.setup}"

    @property
    def sensitivity(self) -> float | None:
        return self.kept / self.relevant if self.relevant else None

    @property
    def specificity(self) -> float | None:
        return self.excluded / self.irrelevant if self.irrelevant else None

    def passes(self, threshold: int) -> bool:
        return trials.passes(self.sensitivity_low, self.specificity_low, threshold)


class TrialCase(models.Model):
    trial = models.ForeignKey(Trial, models.CASCADE, related_name="cases")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="trial_cases")
    label = models.CharField(max_length=10, help_text="What people had settled when it was drawn.")
    answer = models.ForeignKey(Answer, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"citation {self.citation_id} in a trial"


class Confirmation(models.Model):
    """The model's vote as second reviewer. It counts while the vote that it agrees with is the only one."""

    citation = models.ForeignKey(Citation, models.CASCADE, related_name="confirmations")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="confirmations")
    label = models.CharField(max_length=10)
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="+")
    trial = models.ForeignKey(Trial, models.CASCADE, related_name="confirmations")
    threshold = models.PositiveSmallIntegerField(help_text="That the trial had to pass.")
    created_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["citation"], condition=Q(withdrawn_at=None), name="one_confirmation"
            )
        ]

    def __str__(self) -> str:
        return f"{self.label}, confirmed by a language model"


class PassageSearch(models.Model):
    """The model's reading of one PDF, a part at a time."""

    setup = models.ForeignKey(Setup, models.CASCADE, related_name="passage_searches", db_index=False)
    digest = models.CharField(max_length=64, help_text="The PDF's.")
    lines_read = models.PositiveIntegerField(default=0)
    passages = models.JSONField(default=list, blank=True, help_text="Each one's criterion, page and words.")
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["setup", "digest"], name="one_search_a_pdf")]

    def __str__(self) -> str:
        return f"passages of {self.digest}"
