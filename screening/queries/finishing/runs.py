"""What became of each exclusion by machine. Decisions are append-only, so they are its record."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from screening.models.decisions import Decision, DecisionKind
from screening.models.stopping import MachineRun
from screening.models.updates import CommitteeMark, CommitteeTraining


def undone_at(run: MachineRun) -> datetime | None:
    """None while it stands, and for one that was undone before it had excluded anything."""
    if run.stands or not (first := run.exclusions.select_related("decision").order_by("pk").first()):
        return None
    later = Decision.objects.filter(citation=first.decision.citation_id, pk__gt=first.pk).order_by("pk")
    undoing = later.filter(kind=DecisionKind.MACHINE, label="").first()
    return undoing.created_at if undoing else timezone.now()


@dataclass(frozen=True)
class CommitteeEvidence:
    voters: int
    trainings: list[CommitteeTraining]  # oldest first. Empty unless one was recorded for every mark.


def committee_evidence(run: MachineRun) -> CommitteeEvidence | None:
    """From the marks that the run acted on, which never change."""
    marks = CommitteeMark.objects.filter(citation__in=run.exclusions.values("decision__citation"))
    if not (used := dict(marks.values_list("training", "voters").distinct())):
        return None
    trainings = [] if None in used else list(CommitteeTraining.objects.filter(pk__in=used).order_by("pk"))
    return CommitteeEvidence(max(used.values()), trainings)
