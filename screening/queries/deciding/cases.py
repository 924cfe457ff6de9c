"""Votes side by side. Nothing here checks blinding: callers do."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind
from screening.models.notes import Note, NoteKind
from screening.stages import Stage


@dataclass(frozen=True)
class Opinion:
    decision: BaseDecision
    note: str


@dataclass
class Case:
    citation: Citation
    votes: list[Opinion] = field(default_factory=list)
    ruling: Opinion | None = None

    @property
    def differs(self) -> bool:
        return len({vote.decision.label for vote in self.votes}) > 1


def remarks(decisions: Sequence[BaseDecision]) -> dict[int, str]:
    """For each decision's id, its own note and what the voter has noted on that citation."""
    noted = defaultdict(list)
    for note in Note.objects.filter(citation__in={each.citation_id for each in decisions}).order_by("pk"):
        heading = "" if note.kind == NoteKind.GENERAL else f"{note.get_kind_display()}: "
        noted[note.citation_id, note.member_id].append(heading + note.text)
    said = {}
    for each in decisions:
        notes = noted[each.citation_id, each.member_id] if each.kind == DecisionKind.VOTE else []
        said[each.pk] = "\n".join(dict.fromkeys(filter(None, [each.note, *notes])))
    return said


def cases(stage: Stage, citations: Iterable[Citation]) -> list[Case]:
    """For a page's worth of citations."""
    found = {citation.pk: Case(citation) for citation in citations}
    standing = (
        stage.decisions.objects.standing().filter(citation__in=found).exclude(kind=DecisionKind.MACHINE)
    )
    decisions = list(standing.select_related("member__user", "stands_in_for__user", "reason").order_by("pk"))
    said = remarks(decisions)
    for decision in decisions:
        opinion = Opinion(decision, said[decision.pk])
        if decision.kind == DecisionKind.VOTE:
            found[decision.citation_id].votes.append(opinion)
        else:
            found[decision.citation_id].ruling = opinion
    return list(found.values())
