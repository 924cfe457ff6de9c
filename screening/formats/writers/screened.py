"""A citation with the work done on it, as exports take it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from ..fields import items
from ..record import Record
from ..work import own_columns as own
from ..work.earlier_work import FiledDecision

_UNDECIDED = FiledDecision("", "")
_WITHHELD = (
    "Colleagues' work on this citation is left out, because it still needs your vote. "
    "Vote on it, or turn off 'Leads are blind too' in the protocol, and export again."
)


@dataclass(frozen=True)
class Assessed:
    """The work on a full text, in the second stage's words."""

    # Its status and the reason for that, while it is sought.
    decision: str = ""
    reason: str = ""
    votes: Sequence[FiledDecision] = ()
    ruling: FiledDecision | None = None
    state: str = ""
    study: str = ""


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
    full_text: Assessed = Assessed()
    withheld: bool = False

    def vote_of(self, name: str) -> FiledDecision:
        return next((vote for vote in self.votes if vote.person == name), _UNDECIDED)


@dataclass(frozen=True)
class Layout:
    """Which work an export shows. Blinding leaves out other reviewers, and the status."""

    reviewers: Sequence[str] = ()
    with_status: bool = True
    extra: Sequence[str] = ()
    # Those who have voted on a full text.
    assessors: Sequence[str] = ()
    # Whether any citation lacks work that is withheld from a blind lead.
    withholds: bool = False
    # Like `extra`, but they follow the second stage's.
    last: Sequence[str] = ()

    leading: ClassVar[Sequence[str]] = ()  # the columns that a table puts before the record's fields

    def work(self, citation: Screened) -> dict[str, object]:
        """By column, in order. Scripts rely on that order, so a new column goes last."""
        cast = {vote.person: vote for vote in reversed(citation.votes)}
        votes = {name: cast.get(name, _UNDECIDED) for name in self.reviewers}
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
            **({own.STATUS: citation.decision} if self.with_status else {}),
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
            **{own.FULL_TEXT + name: value for name, value in self._of_full_text(citation.full_text).items()},
            **{column: citation.extra.get(column) for column in self.last},
            **self.warning(citation),
        }

    def warning(self, citation: Screened) -> dict[str, str]:
        return {own.WITHHELD: _WITHHELD * citation.withheld} if self.withholds else {}

    def _of_full_text(self, report: Assessed) -> dict[str, object]:
        ruling, votes = report.ruling or _UNDECIDED, {vote.person: vote for vote in report.votes}
        columns: dict[str, object] = {}
        if self.with_status:
            columns = {
                own.STATUS: report.decision,
                own.STATUS_REASON: report.reason,
                own.STATE: report.state,
                own.STUDY: report.study,
                own.RULING: ruling.label,
                own.RULED_BY: ruling.person,
                own.RULING_REASON: ruling.reason,
                own.RULING_NOTE: ruling.note,
                own.RULING_PASSAGE: ruling.passage,
                own.RULING_PAGE: ruling.page,
            }
        for name in self.assessors:
            vote = votes.get(name, _UNDECIDED)
            columns |= {
                own.VOTE + name: vote.label,
                own.REASON + name: vote.reason,
                own.VOTE_NOTE + name: vote.note,
                own.PASSAGE + name: vote.passage,
                own.PAGE + name: vote.page,
            }
        return columns


@dataclass(frozen=True)
class ReportList(Layout):
    """For data extraction: each report's study, its record, and the columns in `extra`."""

    leading = (own.FULL_TEXT + own.STUDY,)

    def work(self, citation: Screened) -> dict[str, object]:
        return {column: citation.extra.get(column) for column in (*self.leading, *self.extra)}
