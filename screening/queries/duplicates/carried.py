"""Which of one person's decisions on merged citations stands, now and after an undo."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from screening.models.citations import Citation
from screening.models.decisions import BaseDecision
from screening.models.projects import Membership
from screening.queries.columns import among
from screening.queries.deciding.own_votes import earlier_acts, own_votes
from screening.queries.duplicates.clusters import clusters
from screening.queries.duplicates.work import still_counts
from screening.rules.consensus import Label
from screening.stages import Stage

INCLUSIVENESS = ["", Label.IRRELEVANT, Label.MAYBE, Label.RELEVANT]


def inclusiveness(decision: BaseDecision) -> int:
    return INCLUSIVENESS.index(decision.label)


def is_later(on_primary: BaseDecision | None, copy: Citation, other: BaseDecision) -> bool:
    """Whether a decision on the primary came after both the merge and the other decision."""
    since = max(copy.merged_at or other.created_at, other.created_at)
    return bool(on_primary and on_primary.created_at > since)


def competes(on_primary: BaseDecision | None, copy: Citation, theirs: BaseDecision) -> bool:
    """Whether a decision on a copy may stand on the primary, given the same person's latest act there."""
    counts = bool(theirs.label) and still_counts(copy, theirs.created_at)
    return counts and not is_later(on_primary, copy, theirs)


def earlier_votes(
    stage: Stage, member: Membership, citation_ids: Iterable[int]
) -> dict[int, list[BaseDecision | None]]:
    """For each citation, what successive undos would leave standing, the next first. None is no vote."""
    acts = earlier_acts(stage, member, citation_ids)
    found = {pk: [act if act and act.label else None for act in each] for pk, each in acts.items()}
    for primary, *copies in clusters(_with_copies(stage, member, [pk for pk in acts if acts[pk]])):
        votes = own_votes(stage, member, [citation.pk for citation in (primary, *copies)])
        if (standing := votes.get(primary.pk)) and hasattr(standing, "carried"):
            continue  # its undo withdraws it
        brought = [(copy, votes[copy.pk]) for copy in copies if copy.pk in votes]
        for depth, act in enumerate(acts.get(primary.pk, [])):
            rivals = [vote for copy, vote in brought if competes(act, copy, vote)]
            if (best := max(filter(None, [act, *rivals]), key=inclusiveness, default=None)) is not act:
                found[primary.pk][depth:] = [best, None]
                break
    return found


def _with_copies(stage: Stage, member: Membership, citation_ids: list[int]) -> Iterable[int]:
    """Those on whose copies the member may have voted. Most copies were merged on arrival."""
    if not citation_ids:
        return []
    voted = Exists(stage.decisions.objects.filter(citation=OuterRef("pk"), member=member))
    has_copies = Exists(Citation.objects.filter(duplicate_of=OuterRef("pk")))
    copies = Citation.objects.filter(voted | has_copies, duplicate_of__in=among(citation_ids))
    return copies.values_list("duplicate_of", flat=True)
