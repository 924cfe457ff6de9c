from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from screening.models.projects import Project


class Queue(models.TextChoices):
    """Each queue has its own worker, so that long work never holds up re-ranking."""

    RANKING = "ranking"
    IMPORTS = "imports"
    BACKGROUND = "background"
    ASSISTANT = "assistant"

    @classmethod
    def in_use(cls) -> list[str]:
        return [queue for queue in cls.values if queue != cls.ASSISTANT or settings.LLM_URL]


class JobKind(NamedTuple):
    name: str  # the module of screening.jobs that does the work
    queue: Queue


class JobQuerySet(models.QuerySet["Job"]):
    def pending(self) -> "JobQuerySet":
        return self.filter(wanted__gt=F("done"))

    def due(self) -> "JobQuerySet":
        now = timezone.now()
        return self.pending().filter(Q(leased_until=None) | Q(leased_until__lt=now), not_before__lte=now)


class Job(models.Model):
    """Background work. A request raises `wanted`, and a worker runs the job while `done` is lower.

    So a burst of requests becomes one run, and a request made during a run is never lost.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs", db_index=False)
    kind = models.CharField(max_length=30)
    target = models.PositiveBigIntegerField(default=0, help_text="The id of what it works on, if anything.")
    queue = models.CharField(max_length=20, choices=Queue)
    wanted = models.PositiveBigIntegerField(default=1)
    done = models.PositiveBigIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now, help_text="Also its place in the queue.")
    lease = models.UUIDField(null=True, blank=True)
    leased_until = models.DateTimeField(null=True, blank=True)
    attempts = models.PositiveIntegerField(default=0, help_text="Runs begun since the last that succeeded.")
    error = models.TextField(blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "kind", "target"], name="one_job_a_target")]
        indexes = [
            models.Index(
                fields=["queue", "not_before"], condition=Q(wanted__gt=F("done")), name="pending_jobs"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} for project {self.project_id}"

    @property
    def is_pending(self) -> bool:
        return self.wanted > self.done
