"""How conflicts were resolved. A ruling's origin records it, and its member by whom."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, TextChoices

from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.models.projects import Project
from screening.queries.deciding.agreement import pooled_decisions
from screening.rules.consensus import Label, Status
from screening.stages import Stage


class Resolution(TextChoices):
    LEAD = "lead", "by a lead"
    CONSENSUS = "consensus", "by consensus"
    THIRD_REVIEWER = "third_reviewer", "by a third reviewer"
    IMPORTED = "imported", "in earlier screening"


_BY_ORIGIN: dict[str, Resolution] = {
    Origin.CONSENSUS: Resolution.CONSENSUS,
    Origin.THIRD: Resolution.THIRD_REVIEWER,
    Origin.IMPORTED: Resolution.IMPORTED,
}


def resolution_of(ruling: BaseDecision) -> Resolution:
    return _BY_ORIGIN.get(ruling.origin, Resolution.LEAD)


@dataclass(frozen=True)
class Resolutions:
    """Counts of eligible citations. Imported rulings are in none of them."""

    by_consensus: int
    by_third_reviewer: int
    by_lead: int  # rulings on votes that disagree
    other_rulings: int  # a lead's, on a maybe, on too few votes, or on votes that agree
    open: int  # conflicts that wait


def resolutions(stage: Stage, project: Project) -> Resolutions:
    votes = stage.decisions.objects.votes().exclude(label=Label.MAYBE)
    differs = ~Q(label=OuterRef("label"))
    if stage.exclusion_needs_reason:
        differs |= Q(reason__gt=OuterRef("reason"))
    opposed = votes.filter(Exists(votes.filter(differs, citation=OuterRef("citation"))))
    disputed = Exists(opposed.filter(citation=OuterRef("citation")))
    by_a_lead = ~Q(origin__in=list(_BY_ORIGIN))
    rulings = pooled_decisions(stage, project).standing().filter(kind=DecisionKind.RULING)
    counts = rulings.aggregate(
        by_consensus=Count("pk", filter=Q(origin=Origin.CONSENSUS)),
        by_third_reviewer=Count("pk", filter=Q(origin=Origin.THIRD)),
        by_lead=Count("pk", filter=by_a_lead & Q(disputed)),
        other_rulings=Count("pk", filter=by_a_lead & ~Q(disputed)),
    )
    return Resolutions(**counts, open=stage.pool().filter(project=project, status=Status.CONFLICT).count())
