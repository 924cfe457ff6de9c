"""Votes side by side. Nothing here checks blinding: callers do."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind
from screening.models.notes import Note, NoteKind
from screening.queries.deciding.acts import as_of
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


def remarks(decisions: Sequence[BaseDecision], until: datetime | None = None) -> dict[int, str]:
    """For each decision's id, its own note and what the voter has noted on that citation, up to a time."""
    noted = defaultdict(list)
    notes = Note.objects.filter(citation__in={each.citation_id for each in decisions}).order_by("pk")
    for note in notes.filter(saved_at__lte=until, carried=None) if until else notes:
        heading = "" if note.kind == NoteKind.GENERAL else f"{note.get_kind_display()}: "
        noted[note.citation_id, note.member_id].append(heading + note.text)
    said = {}
    for each in decisions:
        texts = noted[each.citation_id, each.member_id] if each.kind == DecisionKind.VOTE else []
        said[each.pk] = "\n".join(dict.fromkeys(filter(None, [each.note, *texts])))
    return said


def cases(stage: Stage, citations: Iterable[Citation], until: datetime | None = None) -> list[Case]:
    """For a page's worth of citations, as they stand or as they stood at a time."""
    found = {citation.pk: Case(citation) for citation in citations}
    rows = stage.decisions.objects.filter(citation__in=found).exclude(kind=DecisionKind.MACHINE)
    rows = rows.select_related("member__user", "stands_in_for__user", "reason").order_by("pk")
    decisions = [row for row in (as_of(rows.uncarried(), until) if until else rows.standing()) if row.current]
    said = remarks(decisions, until)
    for decision in decisions:
        opinion = Opinion(decision, said[decision.pk])
        if decision.kind == DecisionKind.VOTE:
            found[decision.citation_id].votes.append(opinion)
        else:
            found[decision.citation_id].ruling = opinion
    return list(found.values())
