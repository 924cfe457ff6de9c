"""Votes from the screening page, which may have waited in a browser or come from a stale tab."""

from typing import Any
from uuid import UUID

from screening.actions.deciding import decisions
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.projects import Membership
from screening.queries.deciding.own_votes import own_votes
from screening.rules.full_text_words import STATUS_WORDS
from screening.stages import FULL_TEXTS, Stage


class ClashError(Refused):
    """The member has a vote on the citation that their page did not show them."""


def vote_as_seen(
    stage: Stage,
    member: Membership,
    citation: Citation,
    *,
    request_id: UUID,
    seen: str | None,
    overrule: bool = False,
    label: str | None = None,
    withdraw: bool = False,
    **details: Any,
) -> None:
    """Cast a vote or, with no label, undo the latest act or `withdraw` the vote. Safe to repeat.

    `seen` is the label that the page showed.
    """
    with locked(member.project):
        standing = own_votes(stage, member, [citation.pk]).get(citation.pk)
        if standing and standing.label != seen and not overrule:
            if decisions.made_by_request(stage, member, request_id):
                return
            if standing.label != label:
                word = STATUS_WORDS[standing.label] if stage is FULL_TEXTS else standing.label
                raise ClashError(f"You had already marked it {word} in another tab or on another device.")
            if not (details.get("reason") or details.get("note")):
                return
        if label:
            decisions.decide(stage, member, citation, label, request_id=request_id, **details)
        elif withdraw:
            decisions.withdraw(stage, member, citation, request_id=request_id)
        elif standing or not seen:  # or else another tab has undone it already
            decisions.undo(stage, member, citation, request_id=request_id)
