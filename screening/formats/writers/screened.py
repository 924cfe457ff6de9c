"""A citation with the work done on it, as exports take it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..fields import items
from ..record import Record
from ..work import own_columns as own
from ..work.earlier_work import FiledDecision

_UNDECIDED = FiledDecision("", "")


@dataclass(frozen=True)
class Screened:
    record: Record
    # The citation's number in Winnow.
    id: int | None = None
    # Its status: relevant, maybe, irrelevant, conflict, or any word for none yet.
    decision: str = ""
    votes: Sequence[FiledDecision] = ()
    # By reviewer, with the notes on their decisions.
    notes: Mapping[str, str] = field(default_factory=dict)
    reasons: Sequence[str] = ()
    tags: Sequence[str] = ()
    probability: float | None = None
    # A value for each of the layout's further columns.
    extra: Mapping[str, object] = field(default_factory=dict)
    ruling: FiledDecision | None = None
    # The two citations of a pair that was kept apart share its number.
    kept_apart: Sequence[int] = ()

    def vote_of(self, name: str) -> FiledDecision:
        return next((vote for vote in self.votes if vote.person == name), _UNDECIDED)


@dataclass(frozen=True)
class Layout:
    """Which work an export shows. Blinding leaves out other reviewers, and the status."""

    reviewers: Sequence[str] = ()
    with_status: bool = True
    extra: Sequence[str] = ()

    def work(self, citation: Screened) -> dict[str, object]:
        """By column, in order. Scripts rely on that order, so a new column goes last."""
        votes = {name: citation.vote_of(name) for name in self.reviewers}
        ruling, tags = citation.ruling or _UNDECIDED, list(citation.tags)
        of_the_team = {
            **{own.STANDS_IN_FOR + name: vote.stands_in_for for name, vote in votes.items()},
            own.RULING: ruling.label,
            own.RULED_BY: ruling.person,
            own.RULING_REASON: ruling.reason,
            own.RULING_NOTE: ruling.note,
            own.KEPT_APART: list(citation.kept_apart),
        }
        return {
            **({"decision": citation.decision} if self.with_status else {}),
            **{own.VOTE + name: vote.label for name, vote in votes.items()},
            "reasons": list(citation.reasons),
            "tags": tags,
            **{own.NOTES + name: citation.notes.get(name, "") for name in self.reviewers},
            "probability": citation.probability,
            **{column: citation.extra.get(column) for column in self.extra},
            **{own.REASON + name: vote.reason for name, vote in votes.items()},
            **{own.VOTE_NOTE + name: vote.note for name, vote in votes.items()},
            **(of_the_team if self.with_status else {}),
            own.TAGS_BY_LINE: "" if items(tags) == tags else "\n".join(tags),
        }
