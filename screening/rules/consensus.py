"""The one function that turns a citation's current decisions into its status."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Label(StrEnum):
    RELEVANT = "relevant"
    MAYBE = "maybe"
    IRRELEVANT = "irrelevant"


class Status(StrEnum):
    UNSCREENED = "unscreened"
    AWAITING_VOTE = "awaiting_vote"
    MAYBE = "maybe"
    CONFLICT = "conflict"
    RELEVANT = "relevant"
    IRRELEVANT = "irrelevant"
    MACHINE_EXCLUDED = "machine_excluded"

    @property
    def wording(self) -> str:
        special = {Status.AWAITING_VOTE: "Awaiting a vote", Status.MACHINE_EXCLUDED: "Excluded by machine"}
        return special.get(self, self.capitalize())


NEEDING_A_VOTE = (Status.UNSCREENED, Status.AWAITING_VOTE)
SETTLED = (Status.RELEVANT, Status.IRRELEVANT)
# In any other status a ruling or a conflict has overtaken the maybe.
WITH_OPEN_MAYBES = (Status.AWAITING_VOTE, Status.MAYBE)


class Vote(NamedTuple):
    member: int
    label: str
    stands_in_for: int | None = None  # the member whose maybe this vote answers, however far it was passed on

    @property
    def counts_for(self) -> int:
        """The member whose maybe this vote answers, or else the voter."""
        return self.stands_in_for or self.member


class Verdict(NamedTuple):
    status: Status
    votes: int  # how many of the required votes are cast
    training_label: int  # what the model learns: 1, -1, or 0 for nothing


SIGNS: dict[str, int] = {Label.RELEVANT: 1, Label.IRRELEVANT: -1}


def counted_votes(votes: Sequence[Vote]) -> list[Vote]:
    """The votes, given oldest first, without the maybes that someone has answered or passed on."""
    definite = [vote for vote in votes if vote.label != Label.MAYBE]
    answered = {vote.counts_for for vote in definite}
    return [*definite, *{vote.counts_for: vote for vote in votes if vote.counts_for not in answered}.values()]


def settle(votes: Sequence[Vote], required: int, ruling: str = "", by_machine: bool = False) -> Verdict:
    """A ruling outranks votes, and any vote outranks the machine."""
    counted = counted_votes(votes)
    if ruling:
        return Verdict(Status(ruling), len(counted), SIGNS[ruling])
    if not counted:
        return Verdict(Status.MACHINE_EXCLUDED if by_machine else Status.UNSCREENED, 0, 0)
    labels = {vote.label for vote in counted}
    definite = labels - {Label.MAYBE}
    if len(counted) < required:
        status = Status.AWAITING_VOTE
    elif len(definite) > 1:
        status = Status.CONFLICT
    else:
        status = Status.MAYBE if Label.MAYBE in labels else Status(counted[0].label)
    return Verdict(status, len(counted), sum(SIGNS[label] for label in definite))
