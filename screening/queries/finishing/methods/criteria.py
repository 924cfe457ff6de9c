"""Changes to the question and the criteria. In a new review, those before screening began are only drafts."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from screening.queries.columns import microseconds, time_of
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, say

SETTINGS = {
    "description": "Research question",
    "inclusion_criteria": "Inclusion criteria",
    "exclusion_criteria": "Exclusion criteria",
}


@dataclass(frozen=True)
class CriteriaChange:
    at: datetime
    what: str
    old: str
    new: str
    screened: int  # the records that a person had read by then


def changes(review: Review) -> list[CriteriaChange]:
    work = review.abstracts
    if not review.round.is_update and not len(work.rows):
        return []
    began = review.round.started_at if review.round.is_update else time_of(int(work.rows.at[0]))
    if not (
        events := review.project.events.filter(details__setting__in=list(SETTINGS), created_at__gte=began)
    ):
        return []
    rows = work.own_rows
    times = work.first_of_each(rows.where(rows.labelled() & rows.on(work.citations[work.readers > 0]))).at
    return [
        CriteriaChange(
            event.created_at,
            SETTINGS[event.details["setting"]],
            str(event.details.get("old", "")),
            str(event.details.get("new", "")),
            int(times.searchsorted(microseconds(event.created_at))),
        )
        for event in events.order_by("pk")
    ]


def sentences(review: Review, changed: list[CriteriaChange]) -> Iterator[Sentence]:
    if changed:
        when = "for this update" if review.round.is_update else "after screening had begun"
        yield say(
            "criteria_changed",
            f"The question or the criteria were changed {when}, most recently on {{day}}, when "
            "{records:record} had been screened.",
            day=changed[-1].at,
            records=changed[-1].screened,
        )
