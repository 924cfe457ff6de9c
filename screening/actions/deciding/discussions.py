"""Discussing a conflict, and resolving it by consensus: one voter proposes, and the others agree."""

from screening.actions import events
from screening.actions.deciding import rulings
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import DecisionKind, Origin
from screening.models.discussions import MAX_COMMENT_LENGTH, MAX_COMMENTS, Comment
from screening.models.projects import ExclusionReason, Membership
from screening.queries.deciding import resolvers
from screening.queries.deciding.discussions import require_sight
from screening.stages import FULL_TEXTS, Stage


def comment(stage: Stage, member: Membership, citation: Citation, text: str) -> Comment:
    """Safe to repeat."""
    if not (text := text.strip()):
        raise Refused("Write your comment first.")
    with locked(member.project):
        require_sight(stage, member, citation)
        said = citation.comments.filter(on_full_text=stage is FULL_TEXTS)
        if (last := said.order_by("pk").last()) and (last.member, last.text) == (member, text):
            return last
        if said.count() >= MAX_COMMENTS:
            raise Refused(f"A discussion can have {MAX_COMMENTS} comments at most. Ask a lead to rule.")
        return citation.comments.create(on_full_text=stage is FULL_TEXTS, member=member, text=text)


def propose(
    stage: Stage,
    member: Membership,
    citation: Citation,
    label: str,
    *,
    reason: ExclusionReason | None = None,
    note: str = "",
) -> None:
    """Agree with the proposal that stands if this is the same, or else replace it. Safe to repeat.

    When every voter has agreed, it becomes the ruling. The votes stay as they were cast.
    """
    if len(note) > MAX_COMMENT_LENGTH:
        raise Refused(f"The note on a proposal can have {MAX_COMMENT_LENGTH:,} characters at most.")
    rulings.check_ruling(stage, member, label, reason)
    with locked(member.project) as project:
        require_sight(stage, member, citation)
        same = {"label": label} | ({"reason": reason} if stage.exclusion_needs_reason else {})
        ruled = stage.decisions.objects.standing().filter(citation=citation, kind=DecisionKind.RULING)
        if ruled.filter(origin=Origin.CONSENSUS, **same).exists():
            return
        voters = set(resolvers.sides(stage).filter(citation=citation).values_list("member", flat=True))
        if member.pk not in voters or not resolvers.for_consensus(stage, project).filter(pk=citation.pk):
            raise Refused("This is not an open conflict that you resolve by consensus.")
        standing = resolvers.proposals(stage).filter(citation=citation).order_by("pk")
        if standing.filter(member=member, label=label, reason=reason, text=note).exists():
            return
        agreeing = list(standing.filter(**same).exclude(member=member))
        standing.exclude(pk__in=[each.pk for each in agreeing]).update(withdrawn=True)
        own = citation.comments.create(
            on_full_text=stage is FULL_TEXTS, member=member, label=label, reason=reason, text=note
        )
        action = "proposal accepted" if agreeing else "ruling proposed"
        events.record(project, member.user, _named(stage, action), citation=citation, label=own.word)
        if voters <= {member.pk, *(each.member_id for each in agreeing)}:
            reason = next((each.reason for each in (*agreeing, own) if each.reason), None)
            rulings.store(stage, member, citation, label=label, reason=reason, origin=Origin.CONSENSUS)


def agree(stage: Stage, member: Membership, citation: Citation, proposal_id: int, note: str = "") -> None:
    """With the proposal that a page showed, unless it has ended since."""
    with locked(member.project):
        proposal = resolvers.proposals(stage).filter(citation=citation, pk=proposal_id).first()
        if not proposal:
            raise Refused("Nothing was changed, because that proposal was withdrawn or replaced.")
        propose(stage, member, citation, proposal.label, reason=proposal.reason, note=note)


def withdraw_proposal(stage: Stage, member: Membership, citation: Citation) -> None:
    """Safe to repeat."""
    with locked(member.project) as project:
        if resolvers.proposals(stage).filter(citation=citation, member=member).update(withdrawn=True):
            events.record(project, member.user, _named(stage, "proposal withdrawn"), citation=citation)


def _named(stage: Stage, action: str) -> str:
    return f"full-text {action}" if stage is FULL_TEXTS else action
