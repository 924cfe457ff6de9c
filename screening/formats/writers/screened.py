"""A citation with the work done on it, as exports take it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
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


NOT_ASSESSED = Assessed()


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
    full_text: Assessed = NOT_ASSESSED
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
        """By column, in order."""
        columns, ruling, tags = self._blank.copy(), citation.ruling, list(citation.tags)
        cells: dict[str, object] = {
            own.STATUS: citation.decision,
            "reasons": list(citation.reasons),
            "tags": tags,
            "probability": citation.probability,
            own.KEPT_APART: list(citation.kept_apart),
            own.TAGS_BY_LINE: "" if items(tags) == tags else "\n".join(tags),
            **citation.extra,
            **self.warning(citation),
        }
        for name, text in citation.notes.items():
            cells[own.NOTES + name] = text
        for vote in reversed(citation.votes):
            cells[own.VOTE + vote.person], cells[own.STANDS_IN_FOR + vote.person] = (
                vote.label,
                vote.stands_in_for,
            )
            cells[own.REASON + vote.person], cells[own.VOTE_NOTE + vote.person] = vote.reason, vote.note
        if ruling:
            cells |= _of_ruling(ruling)
        if citation.full_text is not NOT_ASSESSED:
            cells |= self._of_full_text(citation.full_text)
        columns.update((name, cells[name]) for name in cells if name in columns)
        return columns

    @cached_property
    def _blank(self) -> dict[str, object]:
        """Most cells stay so. Scripts rely on the order, so a new column goes last."""

        def for_each(prefix: str, value: object = "") -> dict[str, object]:
            return {prefix + name: value for name in self.reviewers}

        of_the_team = for_each(own.STANDS_IN_FOR, _UNDECIDED.stands_in_for) | _of_ruling(_UNDECIDED)
        return {
            **({own.STATUS: ""} if self.with_status else {}),
            **for_each(own.VOTE),
            "reasons": [],
            "tags": [],
            **for_each(own.NOTES),
            "probability": None,
            **dict.fromkeys(self.extra),
            **for_each(own.REASON),
            **for_each(own.VOTE_NOTE),
            **(of_the_team | {own.KEPT_APART: []} if self.with_status else {}),
            own.TAGS_BY_LINE: "",
            **self._of_full_text(NOT_ASSESSED),
            **dict.fromkeys(self.last),
            **self.warning(Screened(Record())),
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
                **_of_ruling(ruling),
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
        return {own.FULL_TEXT + name: value for name, value in columns.items()}


def _of_ruling(ruling: FiledDecision) -> dict[str, object]:
    return {
        own.RULING: ruling.label,
        own.RULED_BY: ruling.person,
        own.RULING_REASON: ruling.reason,
        own.RULING_NOTE: ruling.note,
    }


@dataclass(frozen=True)
class ReportList(Layout):
    """For data extraction: each report's study, its record, and the columns in `extra`."""

    leading = (own.FULL_TEXT + own.STUDY,)

    def work(self, citation: Screened) -> dict[str, object]:
        return {column: citation.extra.get(column) for column in (*self.leading, *self.extra)}
