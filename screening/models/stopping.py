"""The recall target, exclusions by machine, and people's checks of those."""

from django.db import models
from django.utils import timezone

from screening.models.citations import Citation
from screening.models.decisions import Decision
from screening.models.projects import Membership, Project

DEFAULT_RECALL_TARGET = 0.95
MIN_RECALL_TARGET = 0.5


class StoppingSettings(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    recall_target = models.FloatField(default=DEFAULT_RECALL_TARGET)

    def __str__(self) -> str:
        return f"stopping settings of project {self.pk}"


class Scope(models.TextChoices):
    """Which of the unscreened citations a run excludes."""

    REST = "rest", "All the rest"
    THRESHOLD = "threshold", "Those under a threshold"
    COMMITTEE = "committee", "Those that the committee would not read"
    EARLIER = "earlier", "Those that an earlier review excluded by machine"


class RunState(models.TextChoices):
    EXCLUDING = "excluding"
    DONE = "done"
    UNDOING = "undoing"
    UNDONE = "undone"


class MachineRun(models.Model):
    """One order to exclude citations by machine, with the evidence as it stood, for the methods section."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="machine_runs")
    member = models.ForeignKey(Membership, models.RESTRICT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    scope = models.CharField(max_length=20, choices=Scope)
    threshold = models.FloatField(null=True, blank=True)
    state = models.CharField(max_length=20, choices=RunState, default=RunState.EXCLUDING)
    chosen = models.PositiveIntegerField(help_text="How many citations it was to exclude.")
    excluded = models.PositiveIntegerField(default=0, help_text="Fewer, if people got to some first.")

    screened = models.PositiveIntegerField(default=0)
    found = models.PositiveIntegerField(null=True, blank=True, help_text="Release 1.0.0 did not keep it.")
    left_out = models.PositiveIntegerField(
        default=0, help_text="Citations of earlier versions of the review, which the evidence is not about."
    )
    recall_target = models.FloatField(default=DEFAULT_RECALL_TARGET)
    p_value = models.FloatField(null=True, blank=True, help_text="Null with too little evidence.")
    remaining_low = models.PositiveIntegerField(null=True, blank=True)
    remaining_high = models.PositiveIntegerField(null=True, blank=True)
    chance = models.FloatField(
        null=True, blank=True, help_text="That the target was reached. Release 1.0.0's estimate gave none."
    )
    estimate_met = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_scope_display()

    @property
    def is_under_way(self) -> bool:
        return self.state in (RunState.EXCLUDING, RunState.UNDOING)

    @property
    def stands(self) -> bool:
        return self.state in (RunState.EXCLUDING, RunState.DONE)

    @property
    def blob_name(self) -> str:
        return f"machine/{self.pk}"


class MachineExclusion(models.Model):
    """Which run made a machine decision, so that each run can be undone by itself."""

    decision = models.OneToOneField(Decision, models.CASCADE, primary_key=True, related_name="exclusion")
    run = models.ForeignKey(MachineRun, models.CASCADE, related_name="exclusions")

    def __str__(self) -> str:
        return f"exclusion by run {self.run_id}"


class DoubleCheck(models.Model):
    """A random draw from all that stood excluded by machine. Only the latest one can bound recall."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="double_checks")
    member = models.ForeignKey(Membership, models.RESTRICT, related_name="+", help_text="Who reads them.")
    created_at = models.DateTimeField(default=timezone.now)
    excluded = models.PositiveIntegerField(help_text="How many citations it drew from.")
    size = models.PositiveIntegerField()
    is_drawn = models.BooleanField(default=True, help_text="False until every draw is stored and assigned.")

    def __str__(self) -> str:
        return f"check of {self.size} citations"

    @property
    def blob_name(self) -> str:
        return f"check/{self.pk}"


class Draw(models.Model):
    double_check = models.ForeignKey(DoubleCheck, models.CASCADE, related_name="draws")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"draw {self.position}"


class OutsideCheck(models.Model):
    """A citation that the machine had excluded, but that was decided or out of the pool at a check's draw.

    An undo can make it a machine exclusion again, of which that check then says nothing.
    """

    double_check = models.ForeignKey(DoubleCheck, models.CASCADE, related_name="outside")
    citation = models.ForeignKey(Citation, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"citation {self.citation_id} outside a check"
