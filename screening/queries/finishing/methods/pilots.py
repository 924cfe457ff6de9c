"""Each pilot round, as it stood when it ended."""

from collections.abc import Iterator

from django.utils import timezone

from screening.models.assignments import Pilot
from screening.models.decisions import Decision, Origin
from screening.queries.deciding.acts import as_of
from screening.queries.finishing.methods import agreement
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, say


def sentences(review: Review) -> Iterator[Sentence]:
    for pilot in review.project.pilots.order_by("pk"):
        if review.includes(pilot.started_at):
            yield from _pilot(review, pilot)


def _pilot(review: Review, pilot: Pilot) -> Iterator[Sentence]:
    written = Decision.objects.filter(citation__in=pilot.entries.values("citation"), kind="vote").uncarried()
    then = as_of(written.order_by("pk"), pilot.ended_at or timezone.now())
    rows = [row for row in then if row.origin != Origin.IMPORTED and not row.in_bulk]
    if not (votes := [row for row in rows if row.current]):
        return
    drawn, screened = pilot.entries.count(), len({vote.citation_id for vote in votes})
    yield say(
        "pilot",
        "In a pilot that began on {day}, {reviewers:reviewer} screened "
        + ("" if screened == drawn else "{screened} of ")
        + "{drawn:record} drawn at random.",
        day=pilot.started_at,
        reviewers=len({vote.member_id for vote in votes}),
        screened=screened,
        drawn=drawn,
    )
    yield from agreement.in_pilot(review.abstracts, rows)
