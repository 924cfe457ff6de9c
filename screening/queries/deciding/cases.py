"""Votes side by side, less those withheld from a blind lead. Callers check what a reviewer may see."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from screening import access
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind
from screening.models.discussions import Comment
from screening.models.notes import Note, NoteKind
from screening.models.projects import Membership
from screening.queries.deciding import resolvers
from screening.queries.deciding.acts import as_of
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage


@dataclass(frozen=True)
class Opinion:
    decision: BaseDecision
    note: str


@dataclass
class Case:
    citation: Citation
    votes: list[Opinion] = field(default_factory=list)
    ruling: Opinion | None = None
    withheld: bool = False
    waiting_for: list[Membership] | None = None  # None unless it is a conflict, and empty for the leads
    proposal: Comment | None = None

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


def cases(
    stage: Stage, member: Membership, citations: Iterable[Citation], until: datetime | None = None
) -> list[Case]:
    """For a page's worth of citations, as they stand or as they stood at a time."""
    found = {citation.pk: Case(citation) for citation in citations}
    hidden = access.withheld_among(member, found, stage)
    for pk in hidden:
        found[pk].withheld = True
    rows = stage.decisions.objects.filter(citation__in=found.keys() - hidden)
    rows = rows.exclude(kind=DecisionKind.MACHINE).order_by("pk")
    rows = rows.select_related("member__user", "stands_in_for__user", "reason")
    decisions = [row for row in (as_of(rows.uncarried(), until) if until else rows.standing()) if row.current]
    said = remarks(decisions, until)
    unsafe = _assessed_out_of_sight(member, list(found)) if stage is ABSTRACTS and not until else set()
    for decision in decisions:
        is_safe = decision.member_id == member.pk or decision.citation_id not in unsafe
        opinion = Opinion(decision, said[decision.pk] if is_safe else decision.note)
        if decision.kind == DecisionKind.VOTE:
            found[decision.citation_id].votes.append(opinion)
        else:
            found[decision.citation_id].ruling = opinion
    return list(found.values())


def conflict_cases(stage: Stage, member: Membership, citations: Iterable[Citation]) -> list[Case]:
    """With whom each waits for, and the proposal that stands."""
    found = cases(stage, member, citations)
    shown = {case.citation.pk: case for case in found if not case.withheld}
    team = member.project.members.select_related("user").in_bulk()
    for pk, members in resolvers.waiting_for(stage, member.project, list(shown)).items():
        shown[pk].waiting_for = [team[each] for each in members]
    to_agree = resolvers.for_consensus(stage, member.project).filter(pk__in=shown).values("pk")
    standing = resolvers.proposals(stage).filter(citation__in=to_agree)
    for proposal in standing.select_related("member__user", "reason").order_by("-pk"):
        shown[proposal.citation_id].proposal = proposal
    return found


def _assessed_out_of_sight(member: Membership, ids: list[int]) -> set[int]:
    """A note belongs to no stage, so on these it may give away a vote on the full text."""
    if access.sees_others(member):
        return access.withheld_among(member, ids, FULL_TEXTS)
    return set(FULL_TEXTS.statuses.objects.filter(pk__in=ids).values_list("pk", flat=True))
