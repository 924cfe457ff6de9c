"""Citations as the page holds them: rendered, with the member's own work and nobody else's."""

import zlib
from collections.abc import Collection, Sequence
from typing import Any

from django.template.loader import get_template
from django.utils.formats import date_format
from django.utils.text import Truncator

from screening.models.assignments import AssignmentKind
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision
from screening.models.notes import Tag
from screening.models.projects import Membership
from screening.queries.citations.notes import own_notes, tags_on
from screening.queries.deciding.own_votes import earlier_votes, own_votes
from screening.queries.deciding.serving import Why, why_served
from screening.queries.ranking.terms import learning_terms
from screening.stages import ABSTRACTS

Card = dict[str, Any]

WORDING: dict[str, str] = {
    AssignmentKind.MAYBE: "A colleague was unsure of this one, and asks for your decision.",
    AssignmentKind.PILOT: "Pilot round: everyone screens this one.",
    AssignmentKind.ASSIGNED: "Assigned to you.",
    AssignmentKind.MACHINE_CHECK: "Assigned to you.",  # to say more would sway a lead who checks
}


class Cards:
    def __init__(self, member: Membership) -> None:
        self.member = member
        self.terms = learning_terms(member.project)
        # Changes whenever a card that the page holds would be rendered differently.
        self.version = f"{member.project.pool_version}-{zlib.crc32(repr(self.terms).encode())}"

    def of(self, citations: Sequence[Citation], rendered: Collection[int] = ()) -> list[Card]:
        """Those that the page has `rendered` already come without their text."""
        ids = [citation.pk for citation in citations]
        votes, whys = own_votes(ABSTRACTS, self.member, ids), why_served(ABSTRACTS, self.member, ids)
        tags, notes = tags_on(self.member, ids, own=True), own_notes(self.member, ids)
        earlier = earlier_votes(ABSTRACTS, self.member, ids)
        cards = []
        for citation in citations:
            vote, why = votes.get(citation.pk), whys.get(citation.pk)
            card = {
                "id": citation.pk,
                "vote": vote and _described(vote),
                "acts": _acts([vote, *earlier[citation.pk]][:-1]),
                "why": why and _explained(why),
                "tags": [named(tag) for tag in tags[citation.pk]],
                "notes": notes[citation.pk],
            }
            cards.append(card if citation.pk in rendered else card | self._text(citation))
        return cards

    def _text(self, citation: Citation) -> Card:
        return {
            "title": Truncator(str(citation)).chars(160),
            "html": get_template("citations/record.html").render({"citation": citation, "terms": self.terms}),
            "has_abstract": bool(citation.abstract.strip()),
            "version": self.version,
        }


def named(tag: Tag) -> dict[str, str | bool]:
    return {"name": tag.name, "private": tag.is_private}


def _described(vote: BaseDecision) -> dict[str, Any]:
    return {"label": vote.label, "reason": vote.reason_id, "note": vote.note}


def _acts(votes: list[BaseDecision | None]) -> list[dict[str, Any]]:
    """What Undo can take back, oldest first, from the vote that each act left. A withdrawal has no label.

    `order` places an act among those on other citations.
    """
    acts, order = [], 0
    for vote in reversed(votes):
        order = vote.pk if vote else order
        acts.append((_described(vote) if vote else {"label": None}) | {"order": order})
    return acts


def _explained(why: Why) -> dict[str, str] | None:
    if why.kind not in WORDING:
        return None
    due = f" Due on {date_format(why.due, 'j F')}." if why.due else ""
    return {"wording": WORDING[why.kind] + due, "note": why.note}
