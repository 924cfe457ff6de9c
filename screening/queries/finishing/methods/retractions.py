"""The latest check for retractions, and the retracted reports that the review holds."""

from collections.abc import Iterator

from screening.models.events import Event
from screening.models.lookups import LookupKind
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, say
from screening.queries.lookups.retractions import retracted_in_review
from screening.queries.lookups.seeds import are_included


def sentences(review: Review) -> Iterator[Sentence]:
    checks = review.events.filter(action=f"{LookupKind.RETRACTIONS.label} ended", details__checked__gt=0)
    if latest := checks.last():
        yield from _check(latest)
    if retracted := len(retracted_in_review(review.lead)):
        nouns = "included reports" if are_included(review.project) else "relevant records"
        yield say(
            "retracted",
            f"Of the {nouns}, {{reports}} {{reports:is|are}} marked as retracted.",
            reports=retracted,
        )


def _check(ended: Event) -> Iterator[Sentence]:
    found = ended.details
    yield say(
        "retraction_check",
        f"On {{day}}, {{checked:{'relevant ' * found['only_relevant']}record}} {{checked:was|were}} checked "
        "in OpenAlex, which takes its retractions from the Retraction Watch database. It listed "
        + ("{retracted}" if found["found"] else "none")
        + " as retracted.",
        day=ended.created_at,
        checked=found["checked"],
        retracted=found["found"],
    )
    if found["unchecked"]:
        yield say("not_checked", "A further {records} could not be checked.", records=found["unchecked"])
